/* What an editor asks about a text. In the texts here, `@` marks the cursor. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/support.h"
#include "session/editor/scopes.h"

static Grundy *grundy;
static char said[1 << 16];

#define SAY(...) snprintf(said + strlen(said), sizeof said - strlen(said), __VA_ARGS__)

typedef void WordQuestion(Grundy *grundy, const char *name, const char *text, size_t size, GrundyPlace place,
                          GrundyWordVisit *visit, void *data);

/* The place of a byte of UTF-8, counted as an editor would. */
static GrundyPlace place_of(const char *text, const char *at) {
    GrundyPlace place = {0};
    for (; text < at; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte == '\n' || (byte == '\r' && text[1] != '\n'))
            place = (GrundyPlace){place.line + 1, 0};
        else if (byte < 0x80 || byte >= 0xC0)
            place.column += byte >= 0xF0 ? 2 : 1;
    }
    return place;
}

static const char *ask(WordQuestion *question, const char *marked, GrundyWordVisit *visit) {
    char text[1024];
    const char *cursor = strchr(marked, '@');
    snprintf(text, sizeof text, "%.*s%s", (int)(cursor - marked), marked, cursor + 1);
    said[0] = '\0';
    question(grundy, "main.game", text, strlen(text), place_of(marked, cursor), visit, NULL);
    return said;
}

static void say_definition(void *data, const GrundyWord *word) {
    (void)data;
    SAY("%s", grundy_word_kind_name(word->kind));
    if (word->file && strcmp(word->file, "main.game") != 0) SAY(" %s", word->file);
    if (word->file && !word->file_text) SAY(" %u:%u", word->defined_name.begin.line, word->defined_name.begin.column);
}

static void say_help(void *data, const GrundyWord *word) {
    (void)data;
    SAY("%s|%s", word->usage, word->help);
}

static void say_name(void *data, const GrundyWord *word) {
    (void)data;
    SAY("%s%s ", said[0] ? "" : " ", word->name);
}

static void say_range(void *data, const GrundyWord *word) {
    (void)data;
    SAY("%s %u:%u-%u ", grundy_word_kind_name(word->kind), word->range.begin.line, word->range.begin.column,
        word->range.end.column);
}

TEST(a_name_leads_to_the_declaration_in_scope) {
    static const char *const cases[][2] = {
        {"n = 1\ngame g { move take n@; pile n }", "field 1:27"},
        {"k = 1\ngame g { pile n; move take any as k when k@ > 1 }", "local 1:34"},
        {"k = 1\ngame g { pile n; move take 1..k@ as k }", "constant 0:0"},
        {"k = 1\ngame g { pile n; move take 1 as k; move take k@ }", "constant 0:0"},
        {"game g[k] { pile n; move { let k = k@ + 1; take k } }", "parameter 0:7"},
        {"game g[k] { pile n; move { let k = k + 1; take k@ } }", "local 0:31"},
        {"game g[k] { pile n; move { if true { let k = 1 }; take k@ } }", "parameter 0:7"},
        {"game g { pile n; move { choose (a, (b, c)) in S; take c@ } }", "local 0:39"},
        {"game g { piles p[]; move for i in indices(p) if i > 0 { take 1 from p[i@] } }", "local 0:29"},
        {"game g { pile n; move take most@; let most = 3 }", "constant 0:37"},
        {"def f(x) = [x@ for x in x]", "local 0:18"},
        {"def f(x) = [x for x in x@]", "parameter 0:6"},
        {"[[x@ for x in 1..2] for x in 1..3]", "local 0:8"},
        {"[a for a in 1..3, (b, c) in [(a, a)] if b@ > 1]", "local 0:19"},
        {"table nim(a@, b) for a in 0..3, b in 0..3", "local 0:20"},
        {"for n in 1..3 { p = nim(n); value p@ }", "local 0:16"},
        {"for n in 1..3 { n }\nn@", ""},
        {"f@(1)\ndef f(x) = x", "function 1:4"},
        {"nim@(1)\nnim = 2", "game library/piles.game"},
        {"def f() = nim@\nnim = 2", "constant 1:0"},
        {"game g { pile n }\nn = 1\ng(n@ = n)", "field 0:14"},
        {"game g[s] { pile n }\nn = 1\ng[1](2).n@", "field 0:17"},
        {"subtraction[1](n@ = 3)", "field library/piles.game"},
        {"game g { pile n }\ndef f(p) = p.n@", ""},
        {"game g { pile n; move take any@ }", "keyword"},
        {"game g { pile n; move take 1 when any@(n > k for k in [1]) }", "builtin"},
        {"win = 1\ngame g { pile n; win@ when n == win }", "keyword"},
        {"# nim@", ""},
        {"\"nim@\"", ""},
        /* Texts with mistakes. */
        {"game g {\n  pile n\n  move { take 1 as k when (\n  move take ^ n@", "field 1:7"},
        {"game g {\n  pile n\n  move { choose j in\n    take j@ +* }\n}", "local 2:16"},
        {"def f(x = (\ndef h(y) = f@(y", "function 0:4"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (strcmp(ask(grundy_look_up, cases[i][0], say_definition), cases[i][1]) != 0)
            fail_msg("%s\ngave \"%s\", and not \"%s\"", cases[i][0], said, cases[i][1]);
}

TEST(a_word_has_its_usage_and_help) {
    static const char *const cases[][2] = {
        {"## Mine.\n## Example: g[1](2)\ngame g@[s] { var v = 2 * s; tokens t[] = [1] solid; pile n; move ? }",
         "g[s](n, v = 2 * s, t = [1])|Mine.\nExample: `g[1](2)`"},
        {"## Twice.\ndef twice(p) = p + p\n@twice", "twice(p)|Twice."},
        {"def f(p) = p@", "def f(p)|A parameter of `f`."},
        {"game g {\n  ## The heaps.\n  piles a, b = 2\n  move take b@ }", "piles b = 2|The heaps."},
        {"game g { pile n; move m: take any as k when k@ > 1 }", "take any as k when k > 1|"},
        {"nim@", "nim(n)|Take any number of counters from one pile.\nExample: `nim(3, 4, 5)`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(ask(grundy_look_up, cases[i][0], say_help), cases[i][1]);
    assert_non_null(strstr(ask(grundy_look_up, "check 1 as@ \"Q\"", say_help), "Silent when"));
    assert_non_null(strstr(ask(grundy_look_up, "game g { win when@ true }", say_help), "End conditions"));
    for (int kind = TOKEN_FIRST_WORD; kind <= TOKEN_LAST_WORD; kind++) {
        char text[32];
        snprintf(text, sizeof text, "%s@", token_name(kind));
        assert_true(strlen(ask(grundy_look_up, text, say_help)) > 20);
    }
}

TEST(suggestions_fit_their_place) {
    /* A text, how the suggestions start, and a word that is not among them. */
    static const char *const cases[][3] = {
        {"x = 1\ngame g[s] {\n  pile n\n  move { take 1 as k; require @", " k n s x g ", " value "},
        {"game g { pile n; move take 1 as k; move { ta@ } }", " take split ", " k "},
        {"game g { pile n; move take @ }", " any all n g ", " move "},
        {"game g {\n  @\n}", " move pile ", " nim "},
        {"game g { board b; move replace \"o\" with \".\" ro@ }", " with rotated mirrored as when ", " nim "},
        {"def f(a) = [@ for b in a]", " b a f ", " mover "},
        {"nim = 1\nva@", " game def let use check for nim ", " take "},
        {"wythoff(1, 2).@", " a b ", " nim "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ask(grundy_suggest, cases[i][0], say_name);
        if (strncmp(said, cases[i][1], strlen(cases[i][1])) != 0 || strstr(said, cases[i][2]))
            fail_msg("%s\ngave %.200s", cases[i][0], said);
    }
    assert_null(strstr(strstr(ask(grundy_suggest, "nim = 1\n@", say_name), " nim ") + 1, " nim "));
    static const char *const silent[] = {"# ni@", "x#@",     "\"ni@m\"", "\"ni@",
                                         "12@",   "game n@", "def f(a@", "[1 for n@"};
    for (size_t i = 0; i < COUNT_OF(silent); i++) assert_string_equal(ask(grundy_suggest, silent[i], say_name), "");
}

static void say_entry(void *data, const GrundyWord *word) {
    (void)data;
    SAY("%s%s %u-%u ", word->is_member ? "." : "", word->name, word->definition.begin.line, word->definition.end.line);
}

static const char *highlight(const char *text) {
    said[0] = '\0';
    grundy_highlight(grundy, "main.game", text, strlen(text), say_range, NULL);
    return said;
}

TEST(the_outline_and_the_kinds_survive_mistakes) {
    const char *text = "game g[s] {\n piles a, b\n let c = (\n move m: take 1 as k\n move {\n ^ }\n}\nf(\ndef f(x) =";
    said[0] = '\0';
    grundy_outline(grundy, "main.game", text, strlen(text), say_entry, NULL);
    assert_string_equal(said, "g 0-6 .a 1-1 .b 1-1 .c 2-2 .m 3-3 .move 4-5 f 8-8 ");
    assert_string_equal(highlight("## a\nvalue nim(4x5, zz, \"#\"); # b\nnot \"open"),
                        "help 0:0-4 builtin 1:0-5 game 1:6-9 number 1:10-13 text 1:19-22 comment 1:25-28 "
                        "keyword 2:0-3 text 2:4-9 ");
}

static void say_mistake(void *data, const GrundyDiagnostic *found) {
    (void)data;
    SAY("%u:%u-%u ", found->range.begin.line, found->range.begin.column, found->range.end.column);
    if (found->used_path)
        SAY("%s %u:%u ", found->used_path, found->used_range.begin.line, found->used_range.begin.column);
}

static const char *diagnose(const char *text) {
    said[0] = '\0';
    grundy_diagnose(grundy, "main.game", text, strlen(text), say_mistake, NULL);
    return said;
}

TEST(places_are_those_of_the_text_as_given) {
    /* Composed and decomposed accents, marks out of order, Hangul, a letter that composing splits, and emoji. */
    static const char *const pieces[] = {"a",      "\t",     "é",      "e\u0301", "q\u0301",      "a\u0302\u0323",
                                         "\u212B", "\u0958", "\uFEFF", "😀",       "\u1112\u1161", "👩\u200D💻",
                                         "≤",      "\x01"};
    static const char *const line_ends[] = {"\n", "\r\n", "\r", "\f", "\u2028", "; "};
    Random random = {1};
    for (int round = 0; round < 500; round++) {
        char text[512], expected[64];
        int size = snprintf(text, sizeof text, "%s", round % 2 ? "\uFEFF" : "");
        for (int line = 0; line < 3; line++) {
            text[size++] = '"';
            for (uint32_t count = random_below(&random, 8); count > 0; count--)
                size += sprintf(text + size, "%s", pieces[random_below(&random, COUNT_OF(pieces))]);
            size += sprintf(text + size, "\"%s", line_ends[random_below(&random, COUNT_OF(line_ends))]);
        }
        GrundyPlace place = place_of(text, text + size);
        sprintf(text + size, "e\u0301te\u0301 + 1");
        snprintf(expected, sizeof expected, "%u:%u-%u ", place.line, place.column, place.column + 5);
        assert_string_equal(diagnose(text), expected);
        sprintf(text + size, "e\u0301te\u0301 = 1; 1 + ét@é");
        snprintf(expected, sizeof expected, "constant %u:%u", place.line, place.column);
        assert_string_equal(ask(grundy_look_up, text, say_definition), expected);
    }
}

static void set_unsaved(const char *path, const char *text) {
    assert_true(grundy_set_unsaved(grundy, path, text, text ? strlen(text) : 0));
}

TEST(use_reads_unsaved_files) {
    set_unsaved("near.game", "use \"./far.game\"\nnim = 1\nboth = 1");
    set_unsaved("far.game", "\"😀\"; def far(x) = x\nboth = 2");
    assert_string_equal(ask(grundy_look_up, "use \"near.game\"\nfar@", say_definition), "function far.game 0:10");
    assert_string_equal(ask(grundy_look_up, "use \"near.game\"\nboth@", say_definition), "constant near.game 2:0");
    assert_string_equal(ask(grundy_look_up, "use \"near.game\"\nnim@", say_definition), "constant near.game 1:0");
    assert_string_equal(ask(grundy_look_up, "use \"ne@ar.game\"", say_definition), "file near.game 0:0");
    assert_string_equal(diagnose("use \"near.game\"\nfar(nim)"), "");
    set_unsaved("far.game", "use \"near.game\"\n\"😀\"; far = ^");
    assert_string_equal(diagnose("1\nuse \"near.game\""), "1:0-15 far.game 0:0 1:0-15 far.game 1:12 ");
    assert_string_equal(ask(grundy_look_up, "use \"near.game\"\nfar@", say_definition), "constant far.game 1:6");
    set_unsaved("near.game", NULL);
    set_unsaved("far.game", NULL);
    assert_string_equal(diagnose("use \"near.game\""), "0:0-15 ");
    assert_string_equal(ask(grundy_look_up, "use \"near.game\"\nfar@", say_definition), "");
}

static void note_top_level(void *is_top_level, const GrundyWord *word) {
    bool is_member = word->kind == GRUNDY_WORD_CONSTANT && word->definition.begin.column > 0;
    *(int *)is_top_level = word->kind >= GRUNDY_WORD_BUILTIN && word->kind <= GRUNDY_WORD_CONSTANT && !is_member;
}

/* The compiler notes each mention of a top-level name, so any other name must be found in an inner scope. */
static void compare_with_compiler(Runtime *rt, void *data) {
    const Definition *definition = data;
    const char *text = span_text(rt, definition->span);
    const Scopes *scopes = scopes_of(rt, source_new(&rt->scratch, "", text, strlen(text)));
    for (uint32_t at = 2; at < scopes->count; at++) {
        if (scopes->tokens[at].kind != TOKEN_NAME || scopes->tokens[at - 1].kind == TOKEN_DOT) continue;
        uint32_t offset = scopes->tokens[at].span.begin;
        int is_top_level = -1, is_mentioned = 0;
        grundy_look_up(grundy, "", text, strlen(text), place_of(text, text + offset), note_top_level, &is_top_level);
        for (size_t i = 0; i < definition->references.count; i++)
            is_mentioned |= definition->references.items[i].span.begin == definition->span.begin + offset;
        if (is_top_level != is_mentioned) SAY("%s: %d at %.20s\n", definition->named.name, is_top_level, text + offset);
    }
}

TEST(scopes_agree_with_the_compiler_on_the_library) {
    const Names *library = &grundy->environment.tiers[TIER_LIBRARY];
    assert_true(library->definitions.count > 50);
    said[0] = '\0';
    for (size_t i = 0; i < library->definitions.count; i++)
        assert_true(session_try(grundy, compare_with_compiler, library->definitions.items[i]));
    assert_string_equal(said, "");
}

static void count_word(void *count, const GrundyWord *word) { *(size_t *)count += word->name != NULL; }

TEST(typing_runs_nothing_and_keeps_no_memory) {
    static const char text[] =
        "use \"u.game\"\nx = first(n for n in 1..10**18 if n < 0)\ngame g[s] { piles p[] = [1], q\n"
        "move m: for (i, j) in s { take any as k from p[i] when nim(n = k).n > 0 }; win when q }";
    size_t count = 0, memory = 0;
    for (int round = 0; round < 2; round++) {
        memory = grundy->rt.memory_used;
        for (size_t size = 0; size < sizeof text; size++) {
            GrundyPlace place = place_of(text, text + size);
            set_unsaved("u.game", size % 2 ? "u = 1" : "u = (");
            grundy_diagnose(grundy, "main.game", text, size, NULL, NULL);
            grundy_highlight(grundy, "main.game", text + size, sizeof text - 1 - size, count_word, &count);
            grundy_outline(grundy, "main.game", text, size, count_word, &count);
            grundy_look_up(grundy, "main.game", text, size, place, count_word, &count);
            grundy_suggest(grundy, "main.game", text, size, place, count_word, &count);
        }
    }
    assert_true(count > 1000);
    assert_int_equal(grundy->rt.memory_used, memory);
    assert_int_equal(grundy->environment.tiers[TIER_USER].definitions.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_name_leads_to_the_declaration_in_scope),
                                       cmocka_unit_test(a_word_has_its_usage_and_help),
                                       cmocka_unit_test(suggestions_fit_their_place),
                                       cmocka_unit_test(the_outline_and_the_kinds_survive_mistakes),
                                       cmocka_unit_test(places_are_those_of_the_text_as_given),
                                       cmocka_unit_test(use_reads_unsaved_files),
                                       cmocka_unit_test(scopes_agree_with_the_compiler_on_the_library),
                                       cmocka_unit_test(typing_runs_nothing_and_keeps_no_memory)};
    grundy = grundy_open(0, NULL, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    grundy_close(grundy);
    return failures;
}
