/* A name is looked for in its own statement, the text, the files that the text uses, and then the context. */
#include "session/editor/meanings.h"

#include <string.h>

#include "base/file.h"
#include "session/editor/unsaved.h"
#include "syntax/parse.h"

void inquiry_run(Grundy *grundy, Inquiry *inquiry, void (*body)(Runtime *rt, void *inquiry)) {
    Runtime *rt = inquiry->rt = &grundy->rt;
    session_try(grundy, body, inquiry);
    keytable_free(rt, &inquiry->own.names);
    keytable_free(rt, &inquiry->used.names);
    keytable_free(rt, &inquiry->suggested);
}

Scopes *inquiry_scopes_of(Runtime *rt, Text text) {
    Source *source = source_new(&rt->scratch, text.name, text.bytes, text.size);
    source->path = text.name;
    Scopes *scopes = scopes_of(rt, source);
    scopes->places = places_of(&rt->scratch, source, text.bytes, text.size);
    return scopes;
}

static void add_top_level(Runtime *rt, TopNames *top, const Scopes *scopes) {
    for (size_t i = 0; i < scopes->declarations.count; i++) {
        const Declaration *declaration = &scopes->declarations.items[i];
        if (declaration->rank > 0) continue;
        const char *name = declaration_name(declaration);
        uint32_t number = keytable_add(rt, &top->names, name, strlen(name));
        if (number == top->declarations.count) arena_push(&rt->scratch, &top->declarations, declaration);
        top->declarations.items[number] = declaration;
    }
}

static const Declaration *find_top_level(const TopNames *top, const char *name) {
    uint32_t number = keytable_find(&top->names, name, strlen(name));
    return number == KEY_ABSENT ? NULL : top->declarations.items[number];
}

typedef struct FileReading {
    const char *path;
    const Scopes *scopes;
} FileReading;

static void read_file(Runtime *rt, void *data) {
    FileReading *reading = data;
    require_file_access(rt, "`use`");
    Text text = unsaved_or_saved(rt, reading->path);
    if (text.bytes) reading->scopes = inquiry_scopes_of(rt, text);
}

static void follow_uses(Inquiry *inquiry, const Scopes *user, uint32_t depth);

/* A file that cannot be read brings no names, and grundy_diagnose says why. */
static const Scopes *follow_use(Inquiry *inquiry, const Scopes *user, uint32_t quoted, uint32_t depth) {
    Runtime *rt = inquiry->rt;
    FileReading reading = {file_resolve(rt, user->source->path, parse_text(rt, user->tokens[quoted].span)), NULL};
    const char *identity = unsaved_identity(rt, reading.path);
    for (size_t i = 0; i < inquiry->files.count; i++)
        if (strcmp(inquiry->files.items[i].identity, identity) == 0) return inquiry->files.items[i].scopes;
    if (depth == LIMIT_USE_DEPTH) return NULL;
    if (!runtime_try(rt, read_file, &reading) && problem_is_exhaustion(&rt->problem)) raise_again(rt);
    arena_push(&rt->scratch, &inquiry->files, (UsedFile){identity, reading.scopes});
    if (reading.scopes) follow_uses(inquiry, reading.scopes, depth + 1);
    return reading.scopes;
}

static bool names_a_file(const Scopes *scopes, uint32_t token) {
    return scopes_kind(scopes, token) == TOKEN_TEXT && scopes_kind_near(scopes, token, -1) == TOKEN_USE;
}

static void follow_uses(Inquiry *inquiry, const Scopes *user, uint32_t depth) {
    for (uint32_t at = 0; at < user->count; at++) {
        const Scopes *used = names_a_file(user, at) ? follow_use(inquiry, user, at, depth) : NULL;
        if (used) add_top_level(inquiry->rt, &inquiry->used, used);
    }
}

void inquiry_begin(Inquiry *inquiry, const Scopes *scopes) {
    Runtime *rt = inquiry->rt;
    inquiry->scopes = scopes;
    arena_push(&rt->scratch, &inquiry->files, (UsedFile){unsaved_identity(rt, inquiry->text.name), NULL});
    follow_uses(inquiry, scopes, 0);
    add_top_level(rt, &inquiry->own, scopes);
}

const Scopes *inquiry_used_file(Inquiry *inquiry, uint32_t quoted) {
    return follow_use(inquiry, inquiry->scopes, quoted, 0);
}

Meaning meaning_of_definition(const Definition *definition) {
    GrundyWordKind kind = definition->builtin                       ? GRUNDY_WORD_BUILTIN
                          : definition->kind == DEFINITION_GAME     ? GRUNDY_WORD_GAME
                          : definition->kind == DEFINITION_FUNCTION ? GRUNDY_WORD_FUNCTION
                                                                    : GRUNDY_WORD_CONSTANT;
    return (Meaning){kind, .definition = definition};
}

const Declaration *declaration_of(Runtime *rt, const Definition *definition) {
    const Source *source = definition->span.source;
    if (definition->builtin || !source) return NULL;
    Scopes *scopes = scopes_of(rt, source);
    scopes->places = places_of(&rt->scratch, source, source->text, source->size);
    scopes->is_loaded = true;
    for (size_t i = 0; i < scopes->declarations.count; i++) {
        const Declaration *declaration = &scopes->declarations.items[i];
        if (declaration->rank == 0 && scopes->tokens[declaration->tokens.begin].span.begin == definition->span.begin)
            return declaration;
    }
    return NULL;
}

static bool meaning_of_name(const Inquiry *inquiry, uint32_t token, Meaning *meaning) {
    const Scopes *scopes = inquiry->scopes;
    const Declaration *found = scopes_find(scopes, token);
    const char *name = span_text(inquiry->rt, scopes->tokens[token].span);
    const Declaration *own = found ? NULL : find_top_level(&inquiry->own, name);
    /* Above its `let`, a statement sees what a constant's name meant before. Games and functions see it anywhere. */
    int statement = scopes_kind(scopes, scopes->settings[token].top);
    bool too_early = own && own->kind == GRUNDY_WORD_CONSTANT && token < own->tokens.end && statement != TOKEN_GAME &&
                     statement != TOKEN_DEF;
    if (own && !too_early) found = own;
    if (!found) found = find_top_level(&inquiry->used, name);
    const Definition *definition = found ? NULL : environment_find(&inquiry->rt->session->environment, TIER_USER, name);
    if (definition)
        *meaning = meaning_of_definition(definition);
    else if (found || own)
        *meaning = meaning_of_declaration(found ? found : own);
    return definition || found || own;
}

static bool names_a_field(const Scopes *scopes, uint32_t token) {
    return scopes_kind_near(scopes, token, -1) == TOKEN_DOT ||
           (scopes_kind_near(scopes, token, 1) == TOKEN_ASSIGN &&
            scopes_kind(scopes, scopes->settings[token].bracket) == TOKEN_OPEN_PAREN);
}

const Declaration *game_of_field(const Inquiry *inquiry, uint32_t token) {
    const Scopes *scopes = inquiry->scopes;
    if (!names_a_field(scopes, token)) return NULL;
    /* This goes back over `(arguments)` and `[parameters]`, to the token after the game's name. */
    uint32_t at = scopes_kind_near(scopes, token, -1) == TOKEN_DOT ? token - 1 : scopes->settings[token].bracket;
    static const int closers[] = {TOKEN_CLOSE_PAREN, TOKEN_CLOSE_BRACKET};
    for (size_t i = 0; i < COUNT_OF(closers) && at != NO_TOKEN; i++)
        if (scopes_kind_near(scopes, at, -1) == closers[i]) at = scopes->settings[at - 1].partner;
    Meaning game;
    if (at == NO_TOKEN || scopes_kind_near(scopes, at, -1) != TOKEN_NAME || names_a_field(scopes, at - 1) ||
        !meaning_of_name(inquiry, at - 1, &game) || game.kind != GRUNDY_WORD_GAME)
        return NULL;
    return game.declaration ? game.declaration : declaration_of(inquiry->rt, game.definition);
}

/* Whether a name stands where it is a keyword, as `win` does before `when`. */
static bool acts_as_keyword(const Scopes *scopes, uint32_t token, const char *name) {
    const TokenSetting *setting = &scopes->settings[token];
    if (!scopes_in_game(scopes, token) || !scopes_is_bare(scopes, token)) return false;
    int before = scopes_kind_near(scopes, token, -1), after = scopes_kind_near(scopes, token, 1);
    const char *words = "";
    if (setting->depth == 1 && token == setting->statement)
        words = " end win lose draw misere misère ";
    else if (token_ends_operand(before))
        words = scopes_in_fields(scopes, token) ? " unordered solid " : " rotated mirrored ";
    else if ((before == TOKEN_TAKE || before == TOKEN_COMMA) && after != TOKEN_OPEN_PAREN &&
             scopes_kind(scopes, scopes_action(scopes, token)) == TOKEN_TAKE)
        words = " any all ";
    return strstr(words, scratch_printf(scopes->rt, " %s ", name));
}

/* A word that several statements share has the help of the one that it is in. */
static const char *help_word(const Scopes *scopes, uint32_t token) {
    int kind = scopes_kind(scopes, token), first = scopes_kind(scopes, scopes_action(scopes, token));
    if (kind == TOKEN_NOT_IN) return "not";
    bool follows_first = (kind == TOKEN_AS && first == TOKEN_CHECK) || (kind == TOKEN_BY && first == TOKEN_STEP) ||
                         (kind == TOKEN_IN && first == TOKEN_CHOOSE) ||
                         (kind == TOKEN_WHEN && !scopes_in_move(scopes, token));
    bool is_shared = follows_first && scopes_is_bare(scopes, token) && scopes_action(scopes, token) < token;
    return span_text(scopes->rt, scopes->tokens[is_shared ? scopes_action(scopes, token) : token].span);
}

bool meaning_of_token(const Inquiry *inquiry, uint32_t token, Meaning *meaning) {
    const Scopes *scopes = inquiry->scopes;
    int kind = scopes_kind(scopes, token);
    Span span = scopes->tokens[token].span;
    if (token_is_word(kind) || kind == TOKEN_NOT_IN || kind == TOKEN_WORTH ||
        (kind == TOKEN_NAME && acts_as_keyword(scopes, token, span_text(inquiry->rt, span))))
        *meaning = (Meaning){GRUNDY_WORD_KEYWORD, .keyword = span_spells(span, "⊕") ? "xor" : help_word(scopes, token)};
    else if (kind == TOKEN_TEXT || (kind == TOKEN_GAME_YYUNDEF && span.source->text[span.begin] == '"'))
        *meaning = (Meaning){.kind = names_a_file(scopes, token) ? GRUNDY_WORD_FILE : GRUNDY_WORD_TEXT};
    else if (token_is_literal(kind))
        *meaning = (Meaning){.kind = GRUNDY_WORD_NUMBER};
    else if (kind == TOKEN_NAME && names_a_field(scopes, token))
        *meaning = (Meaning){.kind = GRUNDY_WORD_FIELD};
    else
        return kind == TOKEN_NAME && meaning_of_name(inquiry, token, meaning);
    return true;
}
