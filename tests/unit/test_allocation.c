/* Fails each allocation in turn. Nothing may crash or leak, and the same context must then give the right answer. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "../support/support.h"

/* The linker sends the library's calls here. */
void *real_realloc(void *block, size_t size) __asm__("__real_realloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *failing_realloc(void *block, size_t size) __asm__("__wrap_realloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");

/* Allocations left before the one that fails; negative for none. */
static long countdown = -1;

static bool fails_now(void) { return countdown >= 0 && countdown-- == 0; }
void *failing_realloc(void *block, size_t size) { return fails_now() ? NULL : real_realloc(block, size); }
void *failing_calloc(size_t count, size_t size) { return fails_now() ? NULL : real_calloc(count, size); }
static void *failing_malloc(size_t size) { return fails_now() ? NULL : malloc(size); }

static const char games[] = "game nim { pile n; move take any }\n"
                            "game kayles { pile n; move { take 1, 2; split into 0..2 } }\n"
                            "game wythoff { piles a, b; move take any; move take any from a and b }\n";

/* Each ends in a check that is true. */
static const char *const programs[] = {
    "game officers { pile n; move { take 1; split into 1..2 } }\nanalyse officers; period(officers, 3000); explain "
    "kayles(10**18)\ncheck period(kayles).length == 12",
    "check value(kayles(300) + nim(70) + wythoff(9, 9)) == 4 xor 70 xor 16",
    "def f(n) = if n < 2 then [n] else [f(n - 1)[0] + f(n - 2)[0]]\ncheck f(80) == [23416728348467685]",
    "check genus(kayles(5)) == \"4^146\" and outcome(misere(kayles(9, 8))) == \"N\" and remoteness(nim(3, 3)) == 6",
    "check quotient(kayles, 9).order == 18 and quotient(kayles(5)).p_size == 3\nexplain misere(kayles(9, 5))",
    "game p { pile n; var u = false; move take 1, 3; move u = true when not u and n > 2 }\n"
    "guess(kayles, 20); guess(nim(3, 4)); period(n % 3 for n in 1..9)\ncheck period(p).proved",
    "game ring[h] { graph g = h; tokens t[]; move step t }\n"
    "explain ring[\"a -> b -> c -> a; c -> d\"](\"a\", \"d\")\ncheck outcome(ring[\"0 -> 1 -> 0\"](0)) == \"D\"",
    "game cram { board b; move { replace \"..\" with \"##\" rotated; split b } }\n"
    "tree cram(2, 3); table cram(r, c) for r in 1..2, c in 1..3; moves cram(2, 2)\ncheck value(cram(3, 4)) == 1",
    "game c { board b; move replace \"..\" with \"##\" rotated; lose when b[0, 0] == \"#\" }\n"
    "game k { graph g; move { choose (u, v) in edges(g); remove u, v } }\n"
    "analyse c(2, 2)\ncheck value(k(lattice(4, 5))) == 2 and winning(c(1, 3)) == [c(\".##\")]",
    "game e { pile n; var m = 0; move { take any as k when k != m; m = k } }\ncheck value(e(70)) >= value(e(1))",
    "game g { pile n; move take any as k when k != 2 }\n"
    "why(g(5), g(3)); plot g; referee([g(3), g(1)])\ncheck compare(nim, g, 9).position == nim(2)",
    "game d { board b; move Left: replace \"./.\" with \"#/#\"; move Right: replace \"..\" with \"##\" }\n"
    "explain(d(2, 2) - d(1, 3) + form(\"^\")); thermograph d(2, 3); winner(d(3, 5) + 1, Left); winner(d(4, 4), Left)\n"
    "check canonical(d(3, 3)) == form(\"+-1\")",
    "game s { pile n; move Left: take 1; move Right: take 2 }\nplot outcome(misere(s(n))) for n in 0..3\n"
    "check winner(s(9), Left) == Right and canonical(s(3) + nim(2)) == canonical(s(3)) + form(\"*2\")",
};

static void fail_each_allocation(const char *program, unsigned flags) {
    for (long survivors = 0;; survivors++) {
        Grundy *grundy = grundy_open(flags | GRUNDY_NO_LIBRARY, NULL, NULL);
        assert_int_equal(grundy_run(grundy, "games", games, strlen(games)), GRUNDY_OK);
        countdown = survivors;
        GrundyStatus status = grundy_run(grundy, "sample", program, strlen(program));
        bool one_failed = countdown < 0;
        countdown = -1;
        assert_true(status == GRUNDY_OK || (one_failed && status == GRUNDY_LIMIT));
        assert_int_equal(grundy_run(grundy, "again", program, strlen(program)), GRUNDY_OK);
        grundy_close(grundy);
        if (!one_failed) {
            assert_true(survivors > 5);
            return;
        }
    }
}

TEST(programs_survive_any_failed_allocation) {
    for (size_t i = 0; i < COUNT_OF(programs); i++) fail_each_allocation(programs[i], 0);
    fail_each_allocation(programs[2], GRUNDY_PLAIN);
}

TEST(json_survives_any_failed_allocation) {
    json_set_alloc_funcs(failing_malloc, free);
    fail_each_allocation("moves nim(2)\ncheck true", GRUNDY_JSON);
}

static void leave_open(void *host, Grundy *grundy) {
    (void)host;
    (void)grundy;
}

static void ignore_word(void *data, const char *word) {
    (void)data;
    (void)word;
}

static void ignore_meaning(void *data, const GrundyWord *word) {
    (void)data;
    (void)word;
}

static void look_as_an_editor(Grundy *grundy) {
    static const char used[] = "def f(x) = x", text[] = "use \"unsaved.game\"\nf(g(1).n)";
    grundy_set_unsaved(grundy, "unsaved.game", used, strlen(used));
    grundy_diagnose(grundy, "text", text, strlen(text), NULL, NULL);
    grundy_look_up(grundy, "text", text, strlen(text), (GrundyPlace){1, 7}, ignore_meaning, NULL);
    grundy_suggest(grundy, "text", text, strlen(text), (GrundyPlace){1, 2}, ignore_meaning, NULL);
    grundy_outline(grundy, "used", used, strlen(used), ignore_meaning, NULL);
    grundy_highlight(grundy, "text", text, strlen(text), ignore_meaning, NULL);
}

/* Returns the worst status of a short visit that uses each of the calls for hosts. */
static GrundyStatus edit_and_play(Grundy *grundy) {
    static const char first[] = "game g { pile n; move take 1, 2 }; p = g(9); play(p, \"me\")",
                      second[] = "game g { pile n; move take 1 }; q = [g(1), p]";
    static const char *const answers[] = {"1", "hint", "undo", "g(8)", "resign"};
    GrundyStatus status = grundy_run(grundy, "first", first, strlen(first));
    if (status != GRUNDY_OK) return status;
    look_as_an_editor(grundy);
    grundy_completeness(grundy, second, 12);
    grundy_complete(grundy, second, strlen(second), 2, ignore_word, NULL);
    status = grundy_diagnose(grundy, "second", second, strlen(second), NULL, NULL);
    status = grundy_worse(status, grundy_run(grundy, "second", second, strlen(second)));
    for (size_t i = 0; i < COUNT_OF(answers); i++)
        status = grundy_worse(status, grundy_match_answer(grundy, answers[i]));
    return status;
}

TEST(the_calls_for_hosts_survive_any_failed_allocation) {
    bool one_failed = true;
    long survivors = 0;
    for (; one_failed; survivors++) {
        Grundy *grundy = grundy_open(GRUNDY_NO_LIBRARY, NULL, NULL);
        grundy_on_match(grundy, leave_open);
        countdown = survivors;
        GrundyStatus status = edit_and_play(grundy);
        one_failed = countdown < 0;
        countdown = -1;
        assert_true(status == GRUNDY_OK || (one_failed && status == GRUNDY_LIMIT));
        assert_int_equal(edit_and_play(grundy), GRUNDY_OK);
        assert_null(grundy_match_prompt(grundy));
        grundy_close(grundy);
    }
    assert_true(survivors > 20);
}

TEST(opening_survives_any_failed_allocation) {
    Grundy *grundy = NULL;
    long survivors = 0;
    for (; !grundy; survivors++) {
        countdown = survivors;
        grundy = grundy_open(0, NULL, NULL);
    }
    assert_true(countdown >= 0 && survivors > 10);
    countdown = -1;
    grundy_close(grundy);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(programs_survive_any_failed_allocation),
                                       cmocka_unit_test(json_survives_any_failed_allocation),
                                       cmocka_unit_test(the_calls_for_hosts_survive_any_failed_allocation),
                                       cmocka_unit_test(opening_survives_any_failed_allocation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
