/* Runs the grammar on each statement in turn, so that an error in one leaves the others whole. */
#include "syntax/parse.h"

#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "syntax/parser_state.h"

const char *reserved_word(size_t index) {
    return index <= TOKEN_LAST_WORD - TOKEN_FIRST_WORD ? token_name(TOKEN_FIRST_WORD + (int)index) : NULL;
}

static const char *unquote(Parser *parser, Span span) {
    const char *at = span.source->text + span.begin, *end = span.source->text + span.end - 1;
    text_next(&at);
    while (text_is_continuation(*end)) end--;
    char *text = arena_zeroed(parser->arena, (size_t)(end - at) + 1), *next = text;
    for (; at < end; at++) {
        bool escaped = *at == '\\';
        at += escaped;
        if (escaped && !strchr("\"\\n", *at)) {
            error_list_add(parser->errors, span,
                           "this text has an unknown escape\n"
                           "The escapes are \\\" for a quote, \\\\ for a backslash and \\n for a line end.");
            parser->failed = true;
            break;
        }
        *next++ = (char)(escaped && *at == 'n' ? '\n' : *at);
    }
    return text;
}

const char *parse_text(Runtime *rt, Span quoted) {
    return unquote(&(Parser){.arena = &rt->scratch, .errors = &(ErrorList){.arena = &rt->scratch}}, quoted);
}

static Node *leaf(Parser *parser, const Token *token) {
    static const NodeKind kinds[] = {[TOKEN_NAME] = NODE_NAME,
                                     [TOKEN_INTEGER] = NODE_INTEGER,
                                     [TOKEN_SIZE] = NODE_SIZE,
                                     [TOKEN_CODE] = NODE_TEXT,
                                     [TOKEN_TEXT] = NODE_TEXT};
    Node *node = node_new(parser->arena, kinds[token->kind], token->span, NULL, NULL, NULL);
    node->text = token->kind == TOKEN_TEXT ? unquote(parser, token->span) : span_text(parser->arena->rt, token->span);
    return node;
}

int game_yylex(GAME_YYSTYPE *value, Span *span, Parser *parser) {
    if (parser->read >= parser->count) {
        parser->read = parser->count + 1;
        *span = span_end(parser->tokens[parser->count - 1].span);
        return TOKEN_YYEOF;
    }
    const Token *token = &parser->tokens[parser->read++];
    *span = token->span;
    if (token->kind >= TOKEN_NAME && token->kind <= TOKEN_TEXT) value->TOKEN_NAME = leaf(parser, token);
    return token->kind;
}

/* With custom reports, bison calls this only when its stack is full. */
void game_yyerror(const Span *span, Parser *parser, const char *message) {
    (void)span;
    (void)message;
    raise_limit(parser->arena->rt, "this statement is nested too deeply\nName the inner pieces with `let` or `def`.");
}

/* Moves on to the end of the faulty line, past any block it opens, so that one slip draws one message. */
static void skip_faulty_statement(Parser *parser) {
    size_t at = parser->read - 1, depth = 0;
    for (; at < parser->count && (depth > 0 || parser->tokens[at].kind != TOKEN_END); at++) {
        const Token *token = &parser->tokens[at];
        if (token->of_block && token->kind == TOKEN_OPEN_BRACE)
            depth++;
        else if (token->of_block && depth > 0)
            depth--;
    }
    if (at > parser->read) parser->read = at;
}

/* Whether the faulty line starts at the margin with a name, as a query after a forgotten `}` does. */
static bool is_in_query(const Parser *parser) {
    const Token *first = &parser->tokens[parser->read - 1];
    while (first > parser->tokens && !first->starts_line) first--;
    return (first->kind == TOKEN_NAME || first->kind == TOKEN_OPEN_BRACKET) &&
           span_line(first->span).begin == first->span.begin;
}

void parser_reject(Parser *parser, const bool *expected) {
    bool at_end = parser->read > parser->count;
    if (!parser->failed) parser->wanted_more = at_end;
    if (parser->is_open_game && parser->tokens->kind == TOKEN_GAME && !parser->failed && !at_end && is_in_query(parser))
        parser->left_game = parser->quiet = true;
    bool already_reported = parser->quiet || (at_end && parser->is_open_game) ||
                            (!at_end && parser->tokens[parser->read - 1].kind == TOKEN_GAME_YYUNDEF);
    if (!already_reported) syntax_error_report(parser, expected);
    parser->failed = true;
    skip_faulty_statement(parser);
}

/* A faulty statement still names what it would have defined, so that uses of that name draw no message of their own. */
static Node *broken_statement(Parser *parser) {
    const Token *tokens = parser->tokens, *name = NULL;
    if (parser->count > 1 && tokens[1].kind == TOKEN_NAME &&
        (tokens[0].kind == TOKEN_GAME || tokens[0].kind == TOKEN_DEF || tokens[0].kind == TOKEN_LET))
        name = &tokens[1];
    if (parser->count > 1 && tokens[0].kind == TOKEN_NAME && tokens[1].kind == TOKEN_ASSIGN) name = &tokens[0];
    if (parser->count > 3 && tokens[1].kind == TOKEN_APPLY && tokens[2].kind == TOKEN_NAME &&
        tokens[3].kind == TOKEN_OPEN_BRACE)
        name = &tokens[2];
    Span span = span_join(tokens[0].span, tokens[parser->count - 1].span);
    return node_new(parser->arena, NODE_BROKEN, span, name ? leaf(parser, name) : NULL, NULL, NULL);
}

static size_t count_bytes(Span span, char byte) {
    size_t count = 0;
    for (uint32_t at = span.begin; at < span.end; at++) count += span.source->text[at] == byte;
    return count;
}

/* Whether more lines of a faulty game are likely to follow: its `{` ends a line, and no `}` was lost in a comment. */
static bool seems_to_go_on(const Parser *parser) {
    size_t brace = 0;
    while (brace < parser->count && !parser->tokens[brace].of_block) brace++;
    assert(brace < parser->count);
    Span rest = parser->tokens[brace].span;
    rest.end = rest.source->size;
    size_t next = brace + 1;
    while (next < parser->count && parser->tokens[next].kind == TOKEN_END) next++;
    bool ends_line = next == parser->count || parser->tokens[next].starts_line;
    return ends_line && count_bytes(rest, '{') > count_bytes(rest, '}');
}

/* A game that the text ends inside is unfinished if all is well so far. Otherwise its first fault is what matters. */
static void judge_open_game(const Parser *parser, TokenRun run, Parsed *parsed) {
    bool faulty = (parser->failed && !parser->wanted_more) || run.unbalanced;
    if (!faulty || parser->left_game) report_unclosed(parser->errors, run.open_bracket);
    parsed->game_left_open = !faulty || seems_to_go_on(parser);
    parsed->game_is_faulty = faulty && parsed->game_left_open;
    parsed->unfinished = !faulty;
    parsed->unbalanced = parser->left_game;
}

static Parsed parse_span(Runtime *rt, Span span, ErrorList *errors) {
    Statements statements = tokens_in(rt, span, errors);
    Parsed parsed = {0};
    for (size_t i = 0; i < statements.runs.count; i++) {
        TokenRun run = statements.runs.items[i];
        Parser parser = {.arena = &rt->scratch,
                         .errors = errors,
                         .tokens = statements.tokens.items + run.begin,
                         .count = run.end - run.begin,
                         .quiet = run.unbalanced,
                         .is_open_game = run.open_bracket.source != NULL};
        bool sound = game_yyparse(&parser) == 0 && !parser.failed && !run.unbalanced;
        parsed.statements = nodes_add(parsed.statements, sound ? parser.statement : broken_statement(&parser));
        parsed.unfinished = parser.wanted_more;
        parsed.unbalanced |= run.unbalanced;
        if (parser.is_open_game) judge_open_game(&parser, run, &parsed);
    }
    return parsed;
}

Parsed parse_source(Runtime *rt, const Source *source, ErrorList *errors) {
    return parse_span(rt, (Span){source, 0, source->size}, errors);
}

NodeList parse_swallowed_constants(Runtime *rt, Span broken) {
    ErrorList ignored = {.arena = &rt->scratch};
    Tokens tokens = tokens_in(rt, broken, &ignored).tokens;
    size_t margin = span_indentation(broken);
    VECTOR(uint32_t) starts = {0};
    for (const Token *token = tokens.items + 1; token + 1 < tokens.items + tokens.count; token++)
        if (token->starts_line && span_indentation(token->span) <= margin &&
            (token->kind == TOKEN_LET || (token->kind == TOKEN_NAME && token[1].kind == TOKEN_ASSIGN)))
            arena_push(&rt->scratch, &starts, token->span.begin);
    NodeList constants = {0};
    for (size_t i = 0; i < starts.count; i++) {
        Span piece = {broken.source, starts.items[i], i + 1 < starts.count ? starts.items[i + 1] : broken.end};
        Node *node = parse_span(rt, piece, &ignored).statements.first;
        if (!node || node->kind != NODE_LET) continue;
        node->next = NULL;
        constants = nodes_add(constants, node);
    }
    return constants;
}
