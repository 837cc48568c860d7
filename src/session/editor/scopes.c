/* Two passes over each top-level statement: the first pairs its brackets, and the second reads its declarations. */
#include "session/editor/scopes.h"

#include <string.h>

enum { RANK_GAME_NAME = 1, RANK_FIELD, RANK_LOCAL };

/* How many brackets are still open at this token, as the splitter of tokens.c has it. */
static uint32_t depth_at(const Scopes *scopes, uint32_t at, const uint32_t *open, uint32_t depth) {
    const Token *token = &scopes->tokens[at];
    if (token->kind == TOKEN_END)
        while (depth > 0 && !scopes->tokens[open[depth - 1]].of_block) depth--;
    if (token_starts_member(token->kind) && token->starts_line && depth > 1) return 1;
    if (!token_closes_bracket(token->kind) || token->stray) return depth;
    for (uint32_t match = depth; match-- > 0;)
        if (scopes->tokens[open[match]].kind + 1 == token->kind) return match;
    return depth;
}

static void pair_brackets(Scopes *scopes, TokenRange top, uint32_t *open) {
    uint32_t depth = 0, statement = top.begin;
    for (uint32_t at = top.begin; at < top.end; at++) {
        const Token *token = &scopes->tokens[at];
        uint32_t partner = NO_TOKEN;
        for (uint32_t kept = depth_at(scopes, at, open, depth); depth > kept;) {
            partner = open[--depth];
            scopes->settings[partner].partner = at;
        }
        if (!token_closes_bracket(token->kind)) partner = NO_TOKEN;
        if (partner != NO_TOKEN && token->of_block) statement = scopes->settings[partner].statement;
        scopes->settings[at] = (TokenSetting){.top = top.begin,
                                              .statement = statement,
                                              .bracket = depth > 0 ? open[depth - 1] : NO_TOKEN,
                                              .depth = depth,
                                              .partner = token_opens_bracket(token->kind) ? top.end : partner,
                                              .declares = NO_TOKEN};
        if (token_opens_bracket(token->kind)) open[depth++] = at;
        if (token->kind == TOKEN_END || (token->of_block && token->kind == TOKEN_OPEN_BRACE)) statement = at + 1;
    }
}

typedef struct ScopeReader {
    Scopes *scopes;
    TokenRange top;
} ScopeReader;

static int kind_at(const ScopeReader *reader, uint32_t at) {
    return at < reader->top.end ? reader->scopes->tokens[at].kind : TOKEN_END;
}

/* Where the bracket around a token ends. */
static uint32_t bracket_end(const ScopeReader *reader, uint32_t at) {
    uint32_t bracket = reader->scopes->settings[at].bracket;
    return bracket == NO_TOKEN ? reader->top.end : reader->scopes->settings[bracket].partner;
}

/* The first token after `from`, in the same bracket and statement, that has one of the kinds; or else their end. The
 * list ends with 0, and a brace counts only if it opens a block. */
static uint32_t next_of(const ScopeReader *reader, uint32_t from, const int *kinds) {
    const Scopes *scopes = reader->scopes;
    uint32_t end = bracket_end(reader, from);
    for (uint32_t at = from + 1; at < end; at++) {
        budget_spend(scopes->rt, 1);
        const Token *token = &scopes->tokens[at];
        if (token->kind == TOKEN_END) return at;
        for (const int *kind = kinds; *kind; kind++)
            if (*kind == token->kind && (*kind != TOKEN_OPEN_BRACE || token->of_block)) return at;
        if (token_opens_bracket(token->kind)) at = scopes->settings[at].partner - 1;
    }
    return end;
}

#define NEXT_OF(reader, from, ...) next_of(reader, from, (const int[]){__VA_ARGS__, 0})

static uint32_t statement_end(const ScopeReader *reader, uint32_t at) { return NEXT_OF(reader, at, TOKEN_END); }

static void declare(const ScopeReader *reader, uint32_t name, Declaration declaration) {
    Scopes *scopes = reader->scopes;
    declaration.scopes = scopes;
    declaration.name = name;
    if (kind_at(reader, name) == TOKEN_NAME) scopes->settings[name].declares = (uint32_t)scopes->declarations.count;
    arena_push(&scopes->rt->scratch, &scopes->declarations, declaration);
}

/* The token after a name, or after names in brackets. It is `at` itself if there are none. */
static uint32_t pattern_end(const ScopeReader *reader, uint32_t at) {
    int kind = kind_at(reader, at);
    if (kind != TOKEN_OPEN_PAREN && kind != TOKEN_OPEN_BRACKET) return at + (kind == TOKEN_NAME);
    for (uint32_t end = reader->scopes->settings[at++].partner; at <= end; at++) {
        budget_spend(reader->scopes->rt, 1);
        int inner = kind_at(reader, at);
        if (inner != TOKEN_NAME && inner != TOKEN_COMMA && inner != TOKEN_OPEN_PAREN && !token_closes_bracket(inner))
            break;
    }
    return at;
}

static void declare_pattern(const ScopeReader *reader, uint32_t at, Declaration declaration) {
    for (uint32_t end = pattern_end(reader, at); at < end; at++)
        if (kind_at(reader, at) == TOKEN_NAME) declare(reader, at, declaration);
}

static void read_heading(const ScopeReader *reader) {
    TokenRange top = reader->top;
    int first = kind_at(reader, top.begin), second = kind_at(reader, top.begin + 1);
    Declaration declaration = {.kind = GRUNDY_WORD_CONSTANT, .tokens = top};
    if (first == TOKEN_NAME && second == TOKEN_ASSIGN) declare(reader, top.begin, declaration);
    if (second != TOKEN_NAME || (first != TOKEN_LET && first != TOKEN_GAME && first != TOKEN_DEF)) return;
    if (first != TOKEN_LET) declaration.kind = first == TOKEN_GAME ? GRUNDY_WORD_GAME : GRUNDY_WORD_FUNCTION;
    declare(reader, top.begin + 1, declaration);
    if (first == TOKEN_LET || !token_opens_bracket(kind_at(reader, top.begin + 2))) return;
    TokenRange heading = {top.begin, pattern_end(reader, top.begin + 2)};
    declare_pattern(
        reader, top.begin + 2,
        (Declaration){.kind = GRUNDY_WORD_PARAMETER, .tokens = heading, .seen_from = top, .rank = RANK_GAME_NAME});
}

/* `at` is the first token of a statement between a game's braces. */
static void read_member(const ScopeReader *reader, uint32_t at) {
    int kind = kind_at(reader, at);
    bool has_name = kind_at(reader, at + 1) == TOKEN_NAME;
    Declaration member = {.tokens = {at, statement_end(reader, at)}, .seen_from = reader->top, .rank = RANK_GAME_NAME};
    if (kind == TOKEN_MOVE) {
        member.kind = GRUNDY_WORD_MOVE;
        member.seen_from = (TokenRange){0};
        declare(reader, at + (has_name && kind_at(reader, at + 2) == TOKEN_COLON), member);
    } else if (kind == TOKEN_LET && has_name) {
        member.kind = GRUNDY_WORD_CONSTANT;
        declare(reader, at + 1, member);
    } else if (token_starts_member(kind)) {
        member.kind = GRUNDY_WORD_FIELD;
        member.rank = RANK_FIELD;
        for (uint32_t end = member.tokens.end; at < end; at = member.tokens.end) {
            member.tokens = (TokenRange){at + 1, NEXT_OF(reader, at, TOKEN_COMMA)};
            if (kind_at(reader, at + 1) == TOKEN_NAME) declare(reader, at + 1, member);
        }
    }
}

static Declaration local_at(const ScopeReader *reader, uint32_t at) {
    return (Declaration){.kind = GRUNDY_WORD_LOCAL, .rank = RANK_LOCAL + reader->scopes->settings[at].depth};
}

/* The names of a `let`, `choose` or `as` are seen by the conditions of its statement, and by the rest of its block. */
static void read_step(const ScopeReader *reader, uint32_t at, uint32_t pattern) {
    const Scopes *scopes = reader->scopes;
    uint32_t first = scopes_action(scopes, at), end = statement_end(reader, at);
    if (first > at) return;
    bool is_whole_move = first != scopes->settings[at].statement;
    Declaration local = local_at(reader, at);
    local.tokens = (TokenRange){first, end};
    local.seen_from =
        (TokenRange){NEXT_OF(reader, first, TOKEN_WHEN, TOKEN_LEAVING), is_whole_move ? end : bracket_end(reader, at)};
    declare_pattern(reader, pattern, local);
}

/* The end of the `PATTERN in EXPRESSION` after a token. The expression may itself start with `if`. */
static uint32_t generator_end(const ScopeReader *reader, uint32_t at) {
    uint32_t in = pattern_end(reader, at + 1);
    bool starts_with_if = kind_at(reader, in) == TOKEN_IN && kind_at(reader, in + 1) == TOKEN_IF;
    return NEXT_OF(reader, starts_with_if ? in + 1 : at, TOKEN_IF, TOKEN_FOR, TOKEN_COMMA, TOKEN_OPEN_BRACE);
}

static void read_loop(const ScopeReader *reader, uint32_t at) {
    Declaration local = local_at(reader, at);
    local.tokens = (TokenRange){at, generator_end(reader, at)};
    local.seen_from = (TokenRange){local.tokens.end, statement_end(reader, at)};
    declare_pattern(reader, at + 1, local);
}

/* `at` is its first `for`. With no brackets, it is the argument in `f ARGS`. */
static void read_comprehension(const ScopeReader *reader, uint32_t at) {
    const TokenSetting *setting = &reader->scopes->settings[at];
    bool bare = scopes_is_bare(reader->scopes, at);
    uint32_t end = statement_end(reader, at);
    Declaration local = local_at(reader, at);
    local.rank += bare;
    local.item = (TokenRange){(bare ? setting->statement : setting->bracket) + 1, at};
    for (; at < end; at = NEXT_OF(reader, at, TOKEN_FOR, TOKEN_COMMA)) {
        reader->scopes->settings[at].starts_generator = true;
        local.tokens = (TokenRange){at + (kind_at(reader, at) == TOKEN_COMMA), generator_end(reader, at)};
        local.seen_from = (TokenRange){local.tokens.end, end};
        declare_pattern(reader, at + 1, local);
    }
}

static void read_declarations(const ScopeReader *reader) {
    const Scopes *scopes = reader->scopes;
    read_heading(reader);
    for (uint32_t at = reader->top.begin; at < reader->top.end; at++) {
        const TokenSetting *setting = &scopes->settings[at];
        int kind = kind_at(reader, at), next = kind_at(reader, at + 1);
        bool in_game = scopes_in_game(scopes, at), starts_action = at == scopes_action(scopes, at);
        bool in_block = in_game ? scopes_in_move(scopes, at) : setting->statement != setting->top;
        if (in_game && setting->depth == 1 && at == setting->statement && kind != TOKEN_END) read_member(reader, at);
        if (kind == TOKEN_FOR && starts_action)
            read_loop(reader, at);
        else if (kind == TOKEN_FOR && !setting->starts_generator)
            read_comprehension(reader, at);
        else if (in_block && scopes_is_bare(scopes, at) &&
                 (kind == TOKEN_LET || kind == TOKEN_CHOOSE || kind == TOKEN_AS))
            read_step(reader, at, at + 1);
        else if (in_block && !in_game && starts_action && kind == TOKEN_NAME && next == TOKEN_ASSIGN)
            read_step(reader, at, at);
    }
}

Scopes *scopes_of(Runtime *rt, const Source *source) {
    Statements statements = tokens_of(rt, source, &(ErrorList){.arena = &rt->scratch});
    Scopes *scopes = ARENA_NEW(&rt->scratch, Scopes);
    *scopes = (Scopes){.rt = rt,
                       .source = source,
                       .tokens = statements.tokens.items,
                       .settings = ARENA_ZEROS(&rt->scratch, TokenSetting, statements.tokens.count),
                       .count = (uint32_t)statements.tokens.count};
    uint32_t *open = ARENA_ARRAY(&rt->scratch, uint32_t, scopes->count);
    for (size_t i = 0; i < statements.runs.count; i++) {
        TokenRange top = {(uint32_t)statements.runs.items[i].begin, (uint32_t)statements.runs.items[i].end};
        uint32_t first = (uint32_t)scopes->declarations.count;
        pair_brackets(scopes, top, open);
        read_declarations(&(ScopeReader){scopes, top});
        for (uint32_t at = top.begin; at < top.end; at++)
            scopes->settings[at].declarations = (TokenRange){first, (uint32_t)scopes->declarations.count};
    }
    return scopes;
}

static bool range_holds(TokenRange range, uint32_t token) { return token >= range.begin && token < range.end; }

bool declaration_is_seen_from(const Declaration *declaration, uint32_t token) {
    return range_holds(declaration->seen_from, token) || range_holds(declaration->item, token);
}

const Declaration *scopes_find(const Scopes *scopes, uint32_t name) {
    const TokenSetting *setting = &scopes->settings[name];
    if (setting->declares != NO_TOKEN) return &scopes->declarations.items[setting->declares];
    const char *word = span_text(scopes->rt, scopes->tokens[name].span);
    const Declaration *best = NULL;
    budget_spend(scopes->rt, 1 + setting->declarations.end - setting->declarations.begin);
    for (uint32_t i = setting->declarations.begin; i < setting->declarations.end; i++) {
        const Declaration *declaration = &scopes->declarations.items[i];
        if (declaration_is_seen_from(declaration, name) && (!best || declaration->rank >= best->rank) &&
            span_spells(scopes->tokens[declaration->name].span, word))
            best = declaration;
    }
    return best;
}

uint32_t scopes_token_at(const Scopes *scopes, uint32_t offset) {
    uint32_t found = NO_TOKEN;
    for (uint32_t at = 0; at < scopes->count && scopes->tokens[at].span.begin <= offset; at++) {
        const Token *token = &scopes->tokens[at];
        if (token->kind == TOKEN_END || token->kind == TOKEN_APPLY || token->span.end < offset) continue;
        if (found == NO_TOKEN || token->kind == TOKEN_NAME || token_is_word(token->kind)) found = at;
    }
    return found;
}

uint32_t scopes_action(const Scopes *scopes, uint32_t token) {
    uint32_t first = scopes->settings[token].statement;
    if (scopes_kind(scopes, first) != TOKEN_MOVE) return first;
    return first + (scopes_kind_near(scopes, first, 2) == TOKEN_COLON ? 3 : 1);
}

Span scopes_span(const Scopes *scopes, TokenRange range) {
    assert(range.begin < range.end && range.end <= scopes->count);
    return span_join(scopes->tokens[range.begin].span, scopes->tokens[range.end - 1].span);
}
