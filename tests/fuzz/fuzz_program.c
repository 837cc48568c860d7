/* Any program ends within small limits, says nothing that is unfit for a terminal or a JSON line, and leaves a context
 * that still gives right answers. */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "grundy.h"

static const char few_games[] = "game nim { pile n; move take any }\n"
                                "game kayles { pile n; move { take 1, 2; split into 0..2 } }\n"
                                "game wythoff { piles a, b; move take any; move take any from a and b }\n"
                                "game cram { board b; move replace \"..\" with \"##\" rotated }\n";

static void inspect(void *host, GrundyEvent event, const char *text) {
    bool one_line = *(unsigned *)host & GRUNDY_JSON && event <= GRUNDY_EVENT_ERROR;
    for (; *text; text++)
        if ((unsigned char)*text < ' ' && (one_line || (*text != '\n' && *text != '\t'))) abort();
}

static void inspect_word(void *data, const GrundyWord *word) {
    (void)data;
    GrundyPlace begin = word->range.begin, end = word->range.end;
    if (begin.line != end.line ? begin.line > end.line : begin.column > end.column) abort();
}

static void look_as_an_editor(Grundy *grundy, const char *text, size_t size) {
    GrundyPlace place = {(unsigned)(size % 5), (unsigned)(size % 41)};
    grundy_highlight(grundy, "fuzz", text, size, inspect_word, NULL);
    grundy_outline(grundy, "fuzz", text, size, inspect_word, NULL);
    grundy_look_up(grundy, "fuzz", text, size, place, inspect_word, NULL);
    grundy_suggest(grundy, "fuzz", text, size, place, inspect_word, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char afterwards[] = "check fuzz_value(fuzz_game(11)) == 6";
    static const char beforehand[] = "fuzz_value = value; fuzz_game = kayles";
    unsigned flags = GRUNDY_SANDBOX | GRUNDY_NO_LIBRARY | (size % 3 == 0 ? GRUNDY_JSON : GRUNDY_VERDICTS) |
                     (size % 7 == 0 ? GRUNDY_PLAIN : 0);
    Grundy *grundy = grundy_open(flags, inspect, &flags);
    grundy_set_threads(grundy, 1);
    grundy_run(grundy, "games", few_games, strlen(few_games));
    grundy_run(grundy, "beforehand", beforehand, strlen(beforehand));
    grundy_set_time_limit(grundy, 0.02);
    grundy_set_memory_limit(grundy, 8 << 20);
    look_as_an_editor(grundy, (const char *)data, size);
    GrundyStatus status = grundy_run(grundy, "fuzz", (const char *)data, size);
    grundy_set_time_limit(grundy, 0);
    grundy_set_memory_limit(grundy, 64 << 20);
    if (status != GRUNDY_OK && grundy_run(grundy, "afterwards", afterwards, strlen(afterwards)) != GRUNDY_OK) abort();
    grundy_close(grundy);
    return 0;
}
