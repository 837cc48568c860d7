/* The names that a text declares, and the tokens from which each can be seen.
 *
 * This reads tokens and not the tree, since a game that is being typed has a syntax error and so has no tree. On a
 * sound text it must agree with compile/scope.c. Tokens are named by their numbers. */
#ifndef GRUNDY_SESSION_EDITOR_SCOPES_H
#define GRUNDY_SESSION_EDITOR_SCOPES_H

#include "session/editor/places.h"
#include "syntax/tokens.h"

#define NO_TOKEN UINT32_MAX

/* The tokens from `begin` up to but not including `end`. */
typedef struct TokenRange {
    uint32_t begin, end;
} TokenRange;

typedef struct Declaration {
    const struct Scopes *scopes;
    GrundyWordKind kind;
    /* For a move with no name, this is the word `move`. */
    uint32_t name;
    TokenRange tokens;
    /* A comprehension's variable is also seen by the item before it. */
    TokenRange seen_from, item;
    /* A greater rank hides a lesser one. It is 0 at the top level. */
    uint32_t rank;
} Declaration;

typedef struct TokenSetting {
    /* The first tokens of its top-level statement and of its innermost one. */
    uint32_t top, statement;
    /* The innermost bracket around it, or NO_TOKEN; and how many there are. */
    uint32_t bracket, depth;
    /* For a bracket, the other of its pair. One that is never closed has the token at which it was given up. */
    uint32_t partner;
    /* The declarations of its top-level statement, by their numbers. */
    TokenRange declarations;
    /* The number of the declaration whose name it is, or NO_TOKEN. */
    uint32_t declares;
    /* It is a `for` or a comma before one of a comprehension's generators. */
    bool starts_generator;
} TokenSetting;

typedef struct Scopes {
    Runtime *rt;
    const Source *source;
    const Token *tokens;
    TokenSetting *settings;
    uint32_t count;
    /* In the order of the text. */
    VECTOR(Declaration) declarations;
    Places places;
    /* The source is the library's or the context's, so the host may have no such file. */
    bool is_loaded;
} Scopes;

/* In the scratch arena, and with no places yet. */
Scopes *scopes_of(Runtime *rt, const Source *source);
/* What a name means inside its top-level statement, or NULL if that is left to the top level. */
const Declaration *scopes_find(const Scopes *scopes, uint32_t name);
/* The token that holds a byte. A word that ends there is taken before a sign that starts there. NO_TOKEN for none. */
uint32_t scopes_token_at(const Scopes *scopes, uint32_t offset);
/* The first token of a statement, after any `move NAME:`. */
uint32_t scopes_action(const Scopes *scopes, uint32_t token);
Span scopes_span(const Scopes *scopes, TokenRange range);
bool declaration_is_seen_from(const Declaration *declaration, uint32_t token);

/* A number beyond either end gives TOKEN_END. */
static inline int scopes_kind(const Scopes *scopes, uint32_t token) {
    return token < scopes->count ? scopes->tokens[token].kind : TOKEN_END;
}

/* The kind of a neighbour in the same top-level statement, or else TOKEN_END. */
static inline int scopes_kind_near(const Scopes *scopes, uint32_t token, int step) {
    uint32_t other = token + (uint32_t)step;
    bool near = other < scopes->count && scopes->settings[other].top == scopes->settings[token].top;
    return near ? scopes->tokens[other].kind : TOKEN_END;
}

/* Whether no bracket of an expression is open around it. */
static inline bool scopes_is_bare(const Scopes *scopes, uint32_t token) {
    uint32_t bracket = scopes->settings[token].bracket;
    return bracket == NO_TOKEN || scopes->tokens[bracket].of_block;
}

/* Whether it is between the braces of a game. */
static inline bool scopes_in_game(const Scopes *scopes, uint32_t token) {
    const TokenSetting *setting = &scopes->settings[token];
    return scopes_kind(scopes, setting->top) == TOKEN_GAME && setting->statement != setting->top;
}

static inline bool scopes_in_move(const Scopes *scopes, uint32_t token) {
    uint32_t statement = scopes->settings[token].statement;
    return scopes_in_game(scopes, token) &&
           (scopes->settings[statement].depth > 1 || scopes_kind(scopes, statement) == TOKEN_MOVE);
}

static inline bool scopes_in_fields(const Scopes *scopes, uint32_t token) {
    int first = scopes_kind(scopes, scopes->settings[token].statement);
    return scopes_in_game(scopes, token) && token_starts_member(first) && first != TOKEN_MOVE;
}

#endif
