/* Two passes. The scanner's pass names the reserved words and joins tokens; the splitter's matches brackets, tells
 * blocks from sets, and decides which line ends close a statement. */
#include "syntax/tokens.h"

#include <string.h>
#include <utf8proc.h>

#include "base/text.h"

static const char *start_of(Span span) { return span.source->text + span.begin; }

bool span_spells(Span span, const char *word) {
    size_t size = span.end - span.begin;
    return *start_of(span) == word[0] && strncmp(start_of(span), word, size) == 0 && word[size] == '\0';
}

int scanner_refuse(Scanner *scanner, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_list_add_v(scanner->errors, scanner->span, format, arguments);
    va_end(arguments);
    return TOKEN_GAME_YYUNDEF;
}

int scanner_spare_brackets(Scanner *scanner) {
    const char *start = start_of(scanner->span);
    uint32_t size = 0, depth = 0;
    for (; scanner->span.begin + size < scanner->span.end; size++) {
        if (strchr("([{", start[size])) depth++;
        if (strchr(")]}", start[size]) && depth-- == 0) break;
    }
    assert(size > 0);
    scanner->span.end = scanner->span.begin + size;
    return (int)size;
}

static int classify_name(Scanner *scanner) {
    Span span = scanner->span;
    for (int kind = TOKEN_FIRST_WORD; kind <= TOKEN_LAST_WORD; kind++)
        if (span_spells(span, token_name(kind))) return kind;
    for (const char *at = start_of(span), *end = span.source->text + span.end; at < end;) {
        const char *start = at;
        uint32_t character = text_next(&at);
        if (character < 0x80) continue;
        utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
        if (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_NL)
            return scanner_refuse(
                scanner, "the character `%.*s` cannot be part of a name\nNames are made of letters, digits and `_`.",
                (int)(at - start), start);
    }
    return TOKEN_NAME;
}

/* `.F6` is a code unless something stands before it whose field it could be. */
static bool completes_code(const Tokens *tokens, Span name) {
    const Token *dot = &tokens->items[tokens->count - 1];
    return dot->kind == TOKEN_DOT && dot->span.end == name.begin &&
           strspn(start_of(name), "0123456789ABCDEFabcdef") == name.end - name.begin &&
           (tokens->count == 1 || dot->starts_line || !token_ends_operand(dot[-1].kind));
}

void scanner_add(Scanner *scanner, int kind) {
    budget_spend(scanner->rt, 1);
    if (kind == TOKEN_END) {
        scanner->at_line_start = true;
        return;
    }
    /* A pasted prompt has been reported, and what follows it is a statement like any other. */
    if (kind == TOKEN_GAME_YYUNDEF && span_spells(scanner->span, "grundy>")) return;
    if (kind == TOKEN_NAME) kind = classify_name(scanner);
    Token token = {.kind = kind, .starts_line = scanner->at_line_start, .span = scanner->span};
    scanner->at_line_start = false;

    Token *last = scanner->tokens.count > 0 ? &scanner->tokens.items[scanner->tokens.count - 1] : NULL;
    if (last && ((kind == TOKEN_IN && last->kind == TOKEN_NOT) ||
                 (kind == TOKEN_NAME && completes_code(&scanner->tokens, token.span)))) {
        last->kind = kind == TOKEN_IN ? TOKEN_NOT_IN : TOKEN_CODE;
        last->span.end = token.span.end;
        return;
    }
    /* After `help` a reserved word is a name, so that `help take` can ask about it. */
    if (last && last->starts_line && !token.starts_line && span_spells(last->span, "help") &&
        (kind > TOKEN_FALSE || (kind >= TOKEN_FIRST_WORD && strchr("\n;", token.span.source->text[token.span.end]))))
        token.kind = TOKEN_NAME;
    arena_push(&scanner->rt->scratch, &scanner->tokens, token);
}

typedef struct Splitter {
    Runtime *rt;
    ErrorList *errors;
    Statements out;
    TokenRun run;
    /* The first token of the innermost statement. */
    size_t statement_begin;
    /* The brackets not yet closed; those of blocks come first. */
    Tokens open;
    size_t blocks;
    /* A block closed by a brace that is less indented than it: the likely one, if a brace turns out to be missing. */
    Span suspect;
    /* Each `then` still waiting for its `else`, which tells that `else` from a branch's. */
    size_t waiting_thens;
    bool after_branch_else;
} Splitter;

static size_t run_length(const Splitter *splitter) { return splitter->out.tokens.count - splitter->run.begin; }
static const Token *last_token(const Splitter *splitter) {
    return &splitter->out.tokens.items[splitter->out.tokens.count - 1];
}
static void emit(Splitter *splitter, Token token) { arena_push(&splitter->rt->scratch, &splitter->out.tokens, token); }

static bool starts_with(const Splitter *splitter, size_t begin, int kind) {
    return begin < splitter->out.tokens.count && splitter->out.tokens.items[begin].kind == kind;
}
static bool in_game(const Splitter *splitter) { return starts_with(splitter, splitter->run.begin, TOKEN_GAME); }
static bool in_loop(const Splitter *splitter) { return starts_with(splitter, splitter->run.begin, TOKEN_FOR); }

/* Whether a statement outside any game starts with this word, and has no bracket open. */
static bool in_command(const Splitter *splitter, int kind) {
    return !in_game(splitter) && splitter->open.count == splitter->blocks &&
           starts_with(splitter, splitter->statement_begin, kind);
}

static void drop_trailing_comma(Splitter *splitter) {
    if (run_length(splitter) > 1 && last_token(splitter)->kind == TOKEN_COMMA) splitter->out.tokens.count--;
}

static void end_statement(Splitter *splitter) {
    if (splitter->blocks > 0) drop_trailing_comma(splitter);
    splitter->waiting_thens = 0;
    if (run_length(splitter) == 0) return;
    if (splitter->open.count > 0) {
        emit(splitter, (Token){.kind = TOKEN_END, .span = span_end(last_token(splitter)->span)});
        splitter->statement_begin = splitter->out.tokens.count;
        return;
    }
    splitter->run.end = splitter->out.tokens.count;
    arena_push(&splitter->rt->scratch, &splitter->out.runs, splitter->run);
    splitter->run = (TokenRun){.begin = splitter->out.tokens.count};
    splitter->statement_begin = splitter->run.begin;
    splitter->suspect = (Span){0};
}

void report_unclosed(ErrorList *errors, Span bracket) {
    int kind = *start_of(bracket) == '('   ? TOKEN_OPEN_PAREN
               : *start_of(bracket) == '[' ? TOKEN_OPEN_BRACKET
                                           : TOKEN_OPEN_BRACE;
    error_list_add(errors, bracket, "this `%s` is never closed\nAdd the missing `%s`.", token_name(kind),
                   token_name(kind + 1));
}

static Span likely_unclosed(const Splitter *splitter) {
    const Token *innermost = &splitter->open.items[splitter->open.count - 1];
    return innermost->of_block && splitter->suspect.source ? splitter->suspect : innermost->span;
}

/* Gives up on the open brackets beyond the first `kept`. */
static void abandon_brackets(Splitter *splitter, size_t kept) {
    if (splitter->open.count <= kept) return;
    report_unclosed(splitter->errors, likely_unclosed(splitter));
    splitter->run.unbalanced = true;
    splitter->open.count = kept;
    if (splitter->blocks > kept) splitter->blocks = kept;
}

static bool line_end_counts(const Splitter *splitter, int next) {
    if (run_length(splitter) == 0 || splitter->open.count > splitter->blocks) return false;
    int last = last_token(splitter)->kind;
    if (token_is_operator(last) || last == TOKEN_COMMA || last == TOKEN_COLON || last == TOKEN_THEN ||
        last == TOKEN_ELSE || (last >= TOKEN_ASSIGN && last <= TOKEN_MINUS_ASSIGN))
        return false;
    if (next == TOKEN_AS && in_command(splitter, TOKEN_CHECK)) return false;
    if (next == TOKEN_OPEN_BRACE && in_command(splitter, TOKEN_FOR))
        return last == TOKEN_CLOSE_BRACE && last_token(splitter)->of_block;
    if (next == TOKEN_OPEN_BRACE) return !in_game(splitter) || (last == TOKEN_CLOSE_BRACE && splitter->blocks == 0);
    return next != TOKEN_THEN && next != TOKEN_ELSE;
}

size_t span_indentation(Span span) { return strspn(start_of(span_line(span)), " \t"); }

/* A word that can only start a statement shows, at the start of a line, that whatever is still open was forgotten. */
static void start_line(Splitter *splitter, const Token *token, int following) {
    int kind = token->kind;
    bool used_as_name = following == TOKEN_ASSIGN || following == TOKEN_COMMA || following == TOKEN_CLOSE_PAREN;
    bool starts_statement = kind >= TOKEN_GAME && !used_as_name;
    bool stays_in_loop = in_loop(splitter) && (kind >= TOKEN_CHECK || span_indentation(token->span) > 0);
    if (starts_statement && !stays_in_loop && token_starts_top_level(kind))
        abandon_brackets(splitter, 0);
    else if (starts_statement && !stays_in_loop && token_starts_member(kind))
        abandon_brackets(splitter, splitter->blocks > 0 ? 1 : 0);
    else if (starts_statement)
        abandon_brackets(splitter, splitter->blocks);
    if (starts_statement || line_end_counts(splitter, kind)) end_statement(splitter);
}

static bool opens_block(const Splitter *splitter) {
    if (in_command(splitter, TOKEN_FOR)) return token_ends_operand(last_token(splitter)->kind);
    if (!in_game(splitter) || splitter->open.count > splitter->blocks) return false;
    int last = last_token(splitter)->kind;
    return splitter->blocks == 0 || token_ends_operand(last) || last == TOKEN_MOVE || last == TOKEN_COLON ||
           (last == TOKEN_ELSE && splitter->after_branch_else);
}

static void close_bracket(Splitter *splitter, Token *token) {
    size_t match = splitter->open.count;
    size_t lowest = token->kind == TOKEN_CLOSE_BRACE ? 0 : splitter->blocks;
    while (match > lowest && splitter->open.items[match - 1].kind + 1 != token->kind) match--;
    token->stray = match == lowest;
    if (token->stray) return;
    assert(splitter->blocks <= splitter->open.count);
    abandon_brackets(splitter, match);
    drop_trailing_comma(splitter);
    const Token *opener = &splitter->open.items[match - 1];
    token->of_block = opener->of_block;
    if (opener->of_block) {
        if (token->starts_line && !splitter->suspect.source &&
            span_indentation(token->span) < span_indentation(opener->span))
            splitter->suspect = opener->span;
        end_statement(splitter);
        splitter->blocks--;
    }
    splitter->open.count--;
}

static bool starts_arguments(const Splitter *splitter, int kind) {
    return in_command(splitter, TOKEN_NAME) && splitter->out.tokens.count == splitter->statement_begin + 1 &&
           (kind == TOKEN_NAME || kind == TOKEN_OPEN_BRACE || token_is_literal(kind));
}

static void take_token(Splitter *splitter, Token token) {
    if (starts_arguments(splitter, token.kind)) emit(splitter, (Token){.kind = TOKEN_APPLY, .span = token.span});
    switch (token.kind) {
    case TOKEN_NAME:
        if (in_command(splitter, TOKEN_CHECK) && token_ends_operand(last_token(splitter)->kind) &&
            span_spells(token.span, "worth"))
            token.kind = TOKEN_WORTH;
        break;
    case TOKEN_SEMICOLON:
        abandon_brackets(splitter, splitter->blocks);
        end_statement(splitter);
        return;
    case TOKEN_OPEN_PAREN:
    case TOKEN_OPEN_BRACKET:
    case TOKEN_OPEN_BRACE:
        token.of_block = token.kind == TOKEN_OPEN_BRACE && opens_block(splitter);
        splitter->blocks += token.of_block;
        if (splitter->open.count == LIMIT_NESTING)
            raise_limit(splitter->rt,
                        "brackets are nested more than %d deep\nName the inner pieces with `let` or `def`.",
                        LIMIT_NESTING);
        arena_push(&splitter->rt->scratch, &splitter->open, token);
        break;
    case TOKEN_CLOSE_PAREN:
    case TOKEN_CLOSE_BRACKET:
    case TOKEN_CLOSE_BRACE: close_bracket(splitter, &token); break;
    case TOKEN_THEN: splitter->waiting_thens++; break;
    case TOKEN_ELSE:
        splitter->after_branch_else = splitter->waiting_thens == 0;
        splitter->waiting_thens -= !splitter->after_branch_else;
        break;
    default: break;
    }
    emit(splitter, token);
    if (token.of_block && token.kind == TOKEN_OPEN_BRACE) splitter->statement_begin = splitter->out.tokens.count;
}

/* `help misère play` would be a syntax error, so its words become one name. Returns how many tokens they are, or 0. */
static size_t help_words(const Token *first, const Token *end) {
    const Token *token = first;
    bool side_by_side = false;
    for (; token < end && !token->starts_line && token->kind != TOKEN_SEMICOLON; token++) {
        if (token->kind != TOKEN_NAME && token->kind != TOKEN_MINUS && !token_is_word(token->kind)) return 0;
        side_by_side |= token > first && !token_is_operator(token->kind) && !token_is_operator(token[-1].kind) &&
                        (token->kind == token[-1].kind || token + 1 == end || token[1].starts_line) &&
                        token[-1].kind == TOKEN_NAME;
    }
    return side_by_side ? (size_t)(token - first) : 0;
}

Statements tokens_in(Runtime *rt, Span span, ErrorList *errors) {
    Scanner scanner = {
        .rt = rt, .errors = errors, .span = {span.source, span.begin, span.begin}, .at_line_start = true};
    scanner_run(&scanner, span.end - span.begin);
    Splitter splitter = {.rt = rt, .errors = errors};
    for (size_t i = 0; i < scanner.tokens.count; i++) {
        const Token *token = &scanner.tokens.items[i];
        if (token->starts_line) start_line(&splitter, token, i + 1 < scanner.tokens.count ? token[1].kind : TOKEN_END);
        bool asks_help = run_length(&splitter) == 1 && span_spells(last_token(&splitter)->span, "help");
        size_t words = asks_help ? help_words(token, scanner.tokens.items + scanner.tokens.count) : 0;
        take_token(&splitter, words > 0
                                  ? (Token){.kind = TOKEN_NAME, .span = span_join(token->span, token[words - 1].span)}
                                  : *token);
        i += words > 0 ? words - 1 : 0;
    }
    if (splitter.blocks > 0) {
        splitter.run.open_bracket = likely_unclosed(&splitter);
        splitter.open.count = splitter.blocks = 0;
    }
    abandon_brackets(&splitter, 0);
    end_statement(&splitter);
    return splitter.out;
}
