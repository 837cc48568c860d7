/* What a line editor asks about a half-typed text: whether it is whole, and how its last word could end. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "session/session.h"
#include "syntax/parse.h"
#include "syntax/tokens.h"

typedef struct Draft {
    const char *bytes;
    size_t size;
    GrundyCompleteness completeness;
} Draft;

static void find_completeness(Runtime *rt, void *data) {
    Draft *draft = data;
    const Source *source = source_new(&rt->scratch, "", draft->bytes, draft->size);
    Parsed parsed = parse_source(rt, source, &(ErrorList){.arena = &rt->scratch});
    Span end = {source, source->size, source->size}, help = span_help_comment(end);
    if (parsed.game_left_open)
        draft->completeness = parsed.game_is_faulty ? GRUNDY_FAULTY_GAME : GRUNDY_UNFINISHED_GAME;
    else if (parsed.unfinished || (parsed.statements.count == 0 && help.begin < help.end))
        draft->completeness = GRUNDY_UNFINISHED;
    else if (parsed.unbalanced)
        draft->completeness = GRUNDY_UNBALANCED;
}

GrundyCompleteness grundy_completeness(Grundy *grundy, const char *text, size_t size) {
    Draft draft = {text, size, GRUNDY_COMPLETE};
    /* If even this fails, running the text will say why. */
    session_try(grundy, find_completeness, &draft);
    return draft.completeness;
}

typedef struct Completing {
    Runtime *rt;
    const char *text;
    /* The word being typed is the bytes from `start` to `cursor`. */
    size_t size, start, cursor;
    GrundyOffer *offer;
    void *data;
    KeyTable offered;
} Completing;

static void offer_if_it_fits(void *data, const char *word) {
    Completing *completing = data;
    if (strncmp(word, completing->text + completing->start, completing->cursor - completing->start) != 0) return;
    uint32_t count = keytable_count(&completing->offered);
    if (keytable_add(completing->rt, &completing->offered, word, strlen(word)) == count)
        completing->offer(completing->data, word);
}

static void offer_names_in(Completing *completing, const char *text, size_t size) {
    Runtime *rt = completing->rt;
    ErrorList ignored = {.arena = &rt->scratch};
    Tokens tokens = tokens_of(rt, source_new(&rt->scratch, "", text, size), &ignored).tokens;
    for (size_t i = 0; i < tokens.count; i++)
        if (tokens.items[i].kind == TOKEN_NAME) offer_if_it_fits(completing, span_text(rt, tokens.items[i].span));
}

static bool is_in_word(char byte) { return (unsigned char)byte >= 0x80 || isalnum((unsigned char)byte) || byte == '_'; }

static void offer_words(Runtime *rt, void *data) {
    Completing *completing = data;
    session_each_name(rt->session, offer_if_it_fits, completing);
    size_t end = completing->cursor;
    while (end < completing->size && is_in_word(completing->text[end])) end++;
    offer_names_in(completing, completing->text, completing->start);
    offer_names_in(completing, completing->text + end, completing->size - end);
}

size_t grundy_complete(Grundy *grundy, const char *text, size_t size, size_t cursor, GrundyOffer *offer, void *data) {
    assert(cursor <= size);
    Completing completing = {&grundy->rt, text, size, cursor, cursor, offer, data, {0}};
    while (completing.start > 0 && is_in_word(text[completing.start - 1])) completing.start--;
    /* Running out of a limit only makes the list shorter. */
    session_try(grundy, offer_words, &completing);
    keytable_free(&grundy->rt, &completing.offered);
    return completing.start;
}
