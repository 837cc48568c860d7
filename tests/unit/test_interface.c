/* The calls that hosts need, through grundy.h alone. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "grundy.h"

#define TEST(name) static void name(__attribute__((unused)) void **state)

typedef struct Host {
    Grundy *grundy;
    /* All that has been said since the last run, and the last event alone. */
    char said[1 << 16], last[1 << 14];
    /* For a handler that plays to the end. */
    const char *const *answers;
} Host;

static void append(Host *host, const char *text) {
    size_t size = strlen(host->said);
    snprintf(host->said + size, sizeof host->said - size, "%s\n", text);
    snprintf(host->last, sizeof host->last, "%s", text);
}

static void receive(void *data, GrundyEvent event, const char *text) {
    Host *host = data;
    if (event != GRUNDY_EVENT_PROGRESS) append(host, text);
    if (strcmp(text, "enough") == 0) grundy_quit(host->grundy);
}

static void host_open(Host *host, unsigned flags) {
    host->said[0] = '\0';
    host->grundy = grundy_open(flags, receive, host);
    assert_non_null(host->grundy);
}

static GrundyStatus run(Host *host, const char *text) {
    host->said[0] = '\0';
    return grundy_run(host->grundy, "test", text, strlen(text));
}

TEST(flags_and_options_shape_a_run) {
    Host host;
    host_open(&host, GRUNDY_VERDICTS | GRUNDY_COLOUR_MESSAGES);
    grundy_set_threads(host.grundy, 1);
    assert_int_equal(run(&host, "nim(3)"), GRUNDY_OK);
    assert_true(strstr(host.said, "take 3") && !strchr(host.said, '\033'));
    const char *text = "1 / 0\n6 * 7\ncheck true";
    assert_int_equal(
        grundy_run_with(host.grundy, "piece", text, strlen(text), 10, GRUNDY_RUN_PAST_ERRORS | GRUNDY_RUN_SUMMARY),
        GRUNDY_ERROR);
    assert_true(strstr(host.said, "piece:10:1") && strchr(host.said, '\033') && strstr(host.said, "\n42\n"));
    assert_string_equal(host.last, "piece: 1 check passed, 0 failed");
    assert_int_equal(grundy_worse(GRUNDY_LIMIT, GRUNDY_ERROR), GRUNDY_ERROR);
    grundy_close(host.grundy);
}

TEST(quitting_ends_one_run) {
    Host host;
    host_open(&host, GRUNDY_NO_LIBRARY);
    run(&host, "\"enough\"; 2");
    assert_true(grundy_has_quit(host.grundy));
    assert_string_equal(host.said, "enough\n");
    run(&host, "1; 2");
    assert_false(grundy_has_quit(host.grundy));
    assert_string_equal(host.said, "1\n2\n");
    grundy_close(host.grundy);
}

static void play_to_the_end(void *data, Grundy *grundy) {
    Host *host = data;
    while (grundy_match_prompt(grundy)) assert_int_equal(grundy_match_answer(grundy, *host->answers++), GRUNDY_OK);
}

static void leave_open(void *data, Grundy *grundy) {
    (void)data;
    assert_non_null(grundy_match_prompt(grundy));
}

TEST(a_handler_that_plays_to_the_end_gives_play_its_value) {
    Host host;
    host_open(&host, 0);
    assert_int_equal(run(&host, "play nim(1)"), GRUNDY_ERROR);
    grundy_on_match(host.grundy, play_to_the_end);
    host.answers = (const char *const[]){"me", "nim(1, 1)", "1", "grundy", NULL};
    assert_int_equal(run(&host, "[play(nim(1, 2)).winner, play(nim(2, 2)).winner]"), GRUNDY_OK);
    assert_string_equal(host.last, "[\"me\", \"nobody\"]");
    assert_null(grundy_match_prompt(host.grundy));
    grundy_close(host.grundy);
}

TEST(an_open_match_waits_for_one_answer_at_a_time) {
    Host host;
    host_open(&host, GRUNDY_JSON | GRUNDY_LETTERED_MOVES);
    grundy_on_match(host.grundy, leave_open);
    assert_int_equal(grundy_match_answer(host.grundy, "a"), GRUNDY_ERROR);
    assert_int_equal(run(&host, "play nim(9); play nim(2, 3)"), GRUNDY_OK);
    assert_string_equal(grundy_match_prompt(host.grundy), "who starts");
    static const char *const answers[] = {"me", "b", "undo", "nonsense", "play nim(1)", "e", "take 2", "a"};
    for (size_t i = 0; grundy_match_prompt(host.grundy); i++) {
        assert_int_equal(run(&host, "value cram(3, 4)"), GRUNDY_OK);
        assert_int_equal(grundy_match_answer(host.grundy, i < 8 ? answers[i] : "a"), GRUNDY_OK);
    }
    assert_non_null(strstr(host.last, "\"positions\": [\"nim(2, 3)\", \"nim(2, 2)\", "));
    /* Closing frees a match that is still open. */
    run(&host, "play nim(4)");
    grundy_close(host.grundy);
}

static void note_diagnostic(void *host, const GrundyDiagnostic *found) {
    char line[2048];
    const char *slash = strrchr(found->file, '/');
    snprintf(line, sizeof line, "%d %s %u:%u-%u:%u %.12s", found->status, slash ? slash + 1 : found->file, found->line,
             found->column, found->end_line, found->end_column, found->message);
    assert_true(found->hint[0] && !strchr(found->message, '\n'));
    append(host, line);
}

static const char *diagnose(Host *host, const char *name, const char *text, GrundyStatus status) {
    host->said[0] = '\0';
    assert_int_equal(grundy_diagnose(host->grundy, name, text, strlen(text), note_diagnostic, host), status);
    return host->said;
}

TEST(diagnosing_places_each_mistake_and_runs_nothing) {
    Host host;
    host_open(&host, 0);
    run(&host, "mine = 1");
    assert_string_equal(diagnose(&host, "a", "x = 1 / 0\nmine = value(cram(9, 9)) + mine\nquit", GRUNDY_OK), "");
    assert_string_equal(
        diagnose(&host, "a", "\"é😀\" + nope\ncheck x == mine\ngame g {\n  pile n\n  move take kk\n}", GRUNDY_ERROR),
        "2 a 1:8-1:12 unknown name\n2 a 2:7-2:8 unknown name\n2 a 5:13-5:15 unknown name\n");
    assert_memory_equal(diagnose(&host, "a", "game h { pile n; move take 1 | 2 }", GRUNDY_OK), "0 a 1:", 6);
    diagnose(&host, "a", "mine = 2", GRUNDY_OK);
    run(&host, "mine");
    assert_string_equal(host.said, "1\n");
    assert_int_equal(run(&host, "g"), GRUNDY_ERROR);
    grundy_close(host.grundy);
}

/* Writes the file, or removes it if there is no text. */
static void put_file(const char *folder, const char *name, const char *text) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    if (!text) {
        assert_int_equal(remove(path), 0);
        return;
    }
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

TEST(diagnosing_follows_use_without_running_its_constants) {
    static const char *const files[][2] = {{"deep.game", "slow = value(cram(9, 9))\ndef f(n) = wrong"},
                                           {"near.game", "use \"deep.game\"\nbroken = 1 / 0\nnot_checked"},
                                           {"round.game", "use \"main.game\"\ny = 1"},
                                           {"main.game", ""}};
    char folder[] = "/tmp/grundy-test-XXXXXX", name[256];
    assert_non_null(mkdtemp(folder));
    snprintf(name, sizeof name, "%s/main.game", folder);
    for (size_t i = 0; i < 4; i++) put_file(folder, files[i][0], files[i][1]);
    Host host;
    host_open(&host, 0);
    assert_string_equal(
        diagnose(&host, name, "use \"near.game\"\nuse \"deep.game\"\nf(slow + broken) + no", GRUNDY_ERROR),
        "2 deep.game 2:12-2:17 unknown name\n2 main.game 3:20-3:22 unknown name\n");
    assert_string_equal(diagnose(&host, name, "\nuse \"lost\"\nfrom_it", GRUNDY_ERROR),
                        "2 main.game 2:1-2:11 cannot read \n");
    assert_memory_equal(diagnose(&host, name, "use \"round.game\"\ny", GRUNDY_LIMIT), "3 round.game 1:1-1:16", 21);
    grundy_close(host.grundy);
    host_open(&host, GRUNDY_SANDBOX);
    assert_string_equal(diagnose(&host, name, "use \"near.game\"", GRUNDY_ERROR),
                        "2 main.game 1:1-1:16 `use` is not\n");
    grundy_close(host.grundy);
    for (size_t i = 0; i < 4; i++) put_file(folder, files[i][0], NULL);
    assert_int_equal(rmdir(folder), 0);
}

TEST(completeness_says_whether_to_read_on) {
    static const struct {
        const char *text;
        GrundyCompleteness completeness;
    } cases[] = {{"", GRUNDY_COMPLETE},
                 {"1 +* 2", GRUNDY_COMPLETE},
                 {"game g { pile n }", GRUNDY_COMPLETE},
                 {"1 +", GRUNDY_UNFINISHED},
                 {"[1,\n2", GRUNDY_UNFINISHED},
                 {"game g { pile n", GRUNDY_UNFINISHED_GAME},
                 {"game g {\npile 21\n", GRUNDY_FAULTY_GAME},
                 {"nim(3\nnim(4)", GRUNDY_UNBALANCED}};
    Grundy *grundy = grundy_open(GRUNDY_NO_LIBRARY, NULL, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_int_equal(grundy_completeness(grundy, cases[i].text, strlen(cases[i].text)), cases[i].completeness);
    grundy_close(grundy);
}

static void note_word(void *host, const char *word) { append(host, word); }

TEST(completion_offers_words_names_and_the_texts_own_names_once) {
    Host host;
    host_open(&host, 0);
    run(&host, "requested = 1");
    const char *text = "requested + é + requ_half\ngame g { pile requiem }";
    size_t start = (size_t)(strstr(text, "requ_half") - text);
    assert_int_equal(grundy_complete(host.grundy, text, strlen(text), start + 4, note_word, &host), start);
    assert_string_equal(host.said, "require\nrequested\nrequiem\n");
    grundy_close(host.grundy);
}

TEST(decoding_needs_no_context) {
    static const char wide[] = "\xFF\xFE\xE9\0\x1B\0\r\0\n\0";
    char *text = grundy_decode(wide, sizeof wide - 1);
    assert_string_equal(text, "é\uFFFD\n");
    free(text);
}

static void note_bytes(void *host, const char *bytes, size_t size) {
    snprintf(((Host *)host)->last, sizeof((Host *)host)->last, "%.*s", (int)size, bytes);
}

TEST(lines_have_html_and_the_newest_reports_can_be_exported) {
    Host host;
    host_open(&host, GRUNDY_JSON | GRUNDY_HTML);
    run(&host, "table(nim(n) for n in 1..2)");
    assert_non_null(strstr(host.last, "<td>2</td>"));
    assert_non_null(strstr(host.last, "\"export\": 1"));
    assert_int_equal(grundy_export(host.grundy, 1, ".txt", note_bytes, &host), GRUNDY_OK);
    assert_string_equal(host.last, "1 1\n2 2\n");
    assert_int_equal(grundy_export(host.grundy, 1, ".dot", note_bytes, &host), GRUNDY_ERROR);
    run(&host, "error(\"<i>\")");
    assert_non_null(strstr(strstr(host.last, "\"html\""), "&#60;i&#62;"));
    run(&host, "show nim(1, 2)");
    assert_true(strstr(host.last, "take 1") && strstr(host.last, "\"play\": \"nim(1, 2)\""));
    run(&host, "for n in 1..49 { tree nim(1) }; table(nim(n) for n in 0..10**5)");
    assert_true(strstr(host.last, "\"result\": null") && strstr(host.last, "too long"));
    assert_int_equal(grundy_export(host.grundy, 1, ".txt", note_bytes, &host), GRUNDY_ERROR);
    assert_non_null(strstr(host.last, "no longer kept"));
    grundy_close(host.grundy);
}

static void note_definition(void *data, const char *name) {
    Host *host = data;
    append(host, name);
    if (strcmp(name, "last") == 0) grundy_quit(host->grundy);
}

TEST(a_run_may_make_its_definitions_alone_and_each_is_announced) {
    Host host;
    host_open(&host, 0);
    grundy_on_define(host.grundy, note_definition);
    const char *text = "a = 2; 1 / 0; check false; for n in 1..2 { n }; def f(n) = n; b = f(a); quit; c = 3";
    assert_int_equal(grundy_run_with(host.grundy, "test", text, strlen(text), 1, GRUNDY_RUN_DEFINITIONS), GRUNDY_OK);
    assert_string_equal(host.said, "f\na\nb\n");
    assert_int_equal(run(&host, "b; last = 1; d = 1 / 0"), GRUNDY_OK);
    assert_string_equal(host.said, "2\nlast\n");
    assert_int_equal(run(&host, "e = 1 / 0; def last(n) = n"), GRUNDY_OK);
    grundy_close(host.grundy);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_and_options_shape_a_run),
        cmocka_unit_test(a_run_may_make_its_definitions_alone_and_each_is_announced),
        cmocka_unit_test(quitting_ends_one_run),
        cmocka_unit_test(a_handler_that_plays_to_the_end_gives_play_its_value),
        cmocka_unit_test(an_open_match_waits_for_one_answer_at_a_time),
        cmocka_unit_test(diagnosing_places_each_mistake_and_runs_nothing),
        cmocka_unit_test(diagnosing_follows_use_without_running_its_constants),
        cmocka_unit_test(completeness_says_whether_to_read_on),
        cmocka_unit_test(completion_offers_words_names_and_the_texts_own_names_once),
        cmocka_unit_test(lines_have_html_and_the_newest_reports_can_be_exported),
        cmocka_unit_test(decoding_needs_no_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
