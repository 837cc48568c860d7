/* The words of a text, for an editor: one of them with its help and definition, the outline, or the kinds of all. */
#include <string.h>

#include "session/editor/meanings.h"

static void add_definition(GrundyWord *word, const Declaration *declaration) {
    const Scopes *scopes = declaration->scopes;
    Span whole = scopes_span(scopes, declaration->tokens);
    word->file = scopes->source->path ? scopes->source->path : scopes->source->name;
    word->definition = places_range(&scopes->places, whole);
    word->defined_name = places_range(&scopes->places, scopes->tokens[declaration->name].span);
    if (!scopes->is_loaded) return;
    word->file_text = scopes->source->text;
    word->definition_text = span_text(scopes->rt, whole);
}

static const Declaration *field_named(const Declaration *game, const char *name) {
    for (const Declaration *member = game + 1; member < declaration_end(game); member++)
        if (member->kind == GRUNDY_WORD_FIELD && span_spells(game->scopes->tokens[member->name].span, name))
            return member;
    return NULL;
}

static void look_up(Runtime *rt, void *data) {
    Inquiry *inquiry = data;
    const Scopes *scopes = inquiry_scopes_of(rt, inquiry->text);
    uint32_t token = scopes_token_at(scopes, places_offset(&scopes->places, inquiry->place));
    if (token == NO_TOKEN) return;
    inquiry_begin(inquiry, scopes);
    Meaning meaning;
    if (!meaning_of_token(inquiry, token, &meaning)) return;
    const char *name = span_text(rt, scopes->tokens[token].span);
    const Declaration *game = meaning.kind == GRUNDY_WORD_FIELD ? game_of_field(inquiry, token) : NULL;
    if (game) meaning.declaration = field_named(game, name);
    const Scopes *used = meaning.kind == GRUNDY_WORD_FILE ? inquiry_used_file(inquiry, token) : NULL;
    if (!meaning.declaration && !meaning.definition && !meaning.keyword && !used) return;

    GrundyWord word = meaning_describe(rt, meaning);
    word.name = name;
    word.range = places_range(&scopes->places, scopes->tokens[token].span);
    if (used) word.file = used->source->path;
    const Declaration *declaration = meaning.definition ? declaration_of(rt, meaning.definition) : meaning.declaration;
    if (declaration) add_definition(&word, declaration);
    inquiry->visit(inquiry->data, &word);
}

void grundy_look_up(Grundy *grundy, const char *name, const char *text, size_t size, GrundyPlace place,
                    GrundyWordVisit *visit, void *data) {
    inquiry_run(grundy, &(Inquiry){.text = {name, text, size, 1, 0}, place, visit, data}, look_up);
}

static void outline(Runtime *rt, void *data) {
    Inquiry *inquiry = data;
    const Scopes *scopes = inquiry_scopes_of(rt, inquiry->text);
    for (size_t i = 0; i < scopes->declarations.count; i++) {
        const Declaration *declaration = &scopes->declarations.items[i];
        uint32_t top = scopes->settings[declaration->name].top;
        bool in_nameless_game = declaration->rank > 0 && scopes_kind(scopes, top + 1) != TOKEN_NAME;
        if (declaration->kind == GRUNDY_WORD_LOCAL || declaration->kind == GRUNDY_WORD_PARAMETER || in_nameless_game)
            continue;
        GrundyWord word = meaning_describe(rt, meaning_of_declaration(declaration));
        add_definition(&word, declaration);
        word.range = word.defined_name;
        word.is_member = declaration->rank > 0;
        inquiry->visit(inquiry->data, &word);
    }
}

void grundy_outline(Grundy *grundy, const char *name, const char *text, size_t size, GrundyWordVisit *visit,
                    void *data) {
    inquiry_run(grundy, &(Inquiry){.text = {name, text, size, 1, 0}, .visit = visit, .data = data}, outline);
}

static void visit_kind(const Inquiry *inquiry, GrundyWordKind kind, Span span) {
    GrundyWord word = {kind, places_range(&inquiry->scopes->places, span), .name = "", .usage = "", .help = ""};
    inquiry->visit(inquiry->data, &word);
}

/* Between two tokens, a `#` can only start a comment. */
static void visit_comments(const Inquiry *inquiry, uint32_t at, uint32_t end) {
    const Source *source = inquiry->scopes->source;
    for (; at < end; at++) {
        if (source->text[at] != '#') continue;
        Span comment = {source, at, at + (uint32_t)strcspn(source->text + at, "\n")};
        visit_kind(inquiry, source->text[at + 1] == '#' ? GRUNDY_WORD_HELP : GRUNDY_WORD_COMMENT, comment);
        at = comment.end;
    }
}

static void highlight(Runtime *rt, void *data) {
    Inquiry *inquiry = data;
    const Scopes *scopes = inquiry_scopes_of(rt, inquiry->text);
    inquiry_begin(inquiry, scopes);
    uint32_t done = 0;
    for (uint32_t at = 0; at < scopes->count; at++) {
        Span span = scopes->tokens[at].span;
        visit_comments(inquiry, done, span.begin);
        if (span.end > done) done = span.end;
        size_t mark = arena_mark(&rt->scratch);
        Meaning meaning;
        if (meaning_of_token(inquiry, at, &meaning)) visit_kind(inquiry, meaning.kind, span);
        arena_release(&rt->scratch, mark);
    }
    visit_comments(inquiry, done, scopes->source->size);
}

void grundy_highlight(Grundy *grundy, const char *name, const char *text, size_t size, GrundyWordVisit *visit,
                      void *data) {
    inquiry_run(grundy, &(Inquiry){.text = {name, text, size, 1, 0}, .visit = visit, .data = data}, highlight);
}
