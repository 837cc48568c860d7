/* From a text to statements of tokens. This is where line ends get their meaning and brackets are matched, which
 * leaves the grammar free of conflicts and lets a missing bracket be reported where it was opened. */
#ifndef GRUNDY_SYNTAX_TOKENS_H
#define GRUNDY_SYNTAX_TOKENS_H

#include "syntax/error_list.h"

#include "parser.h"

typedef struct Token {
    int kind;
    bool starts_line;
    /* A brace around statements rather than around a set. */
    bool of_block;
    /* A closing bracket that matches none. */
    bool stray;
    Span span;
} Token;

typedef VECTOR(Token) Tokens;

typedef struct TokenRun {
    size_t begin, end;
    /* Its brackets do not match, which has been reported. */
    bool unbalanced;
    /* It is a game or loop that the text ends inside, which has not been reported: the bracket likely unclosed. */
    Span open_bracket;
} TokenRun;

typedef struct Statements {
    Tokens tokens;
    VECTOR(TokenRun) runs;
} Statements;

/* The result is in the scratch arena. */
Statements tokens_in(Runtime *rt, Span span, ErrorList *errors);
static inline Statements tokens_of(Runtime *rt, const Source *source, ErrorList *errors) {
    return tokens_in(rt, (Span){source, 0, source->size}, errors);
}

bool span_spells(Span span, const char *word);
/* The spaces and tabs that start the span's line. */
size_t span_indentation(Span span);

void report_unclosed(ErrorList *errors, Span bracket);

/* Defined in the grammar. */
const char *token_name(int kind);

enum { TOKEN_FIRST_WORD = TOKEN_XOR, TOKEN_LAST_WORD = TOKEN_BECOME };
_Static_assert(TOKEN_BY == TOKEN_EQUAL + 21 && TOKEN_CHECK == TOKEN_GAME + 3 && TOKEN_MOVE == TOKEN_PILE + 7 &&
                   TOKEN_TAKE == TOKEN_MOVE + 1 && TOKEN_BECOME == TOKEN_TAKE + 9,
               "the tests below rely on the order of the grammar's tokens");
static inline bool token_is_word(int kind) { return kind >= TOKEN_FIRST_WORD && kind <= TOKEN_LAST_WORD; }
static inline bool token_is_operator(int kind) { return kind >= TOKEN_EQUAL && kind <= TOKEN_BY; }
static inline bool token_is_literal(int kind) {
    return (kind >= TOKEN_INTEGER && kind <= TOKEN_TEXT) || kind == TOKEN_TRUE || kind == TOKEN_FALSE;
}
static inline bool token_opens_bracket(int kind) {
    return kind == TOKEN_OPEN_PAREN || kind == TOKEN_OPEN_BRACKET || kind == TOKEN_OPEN_BRACE;
}
static inline bool token_closes_bracket(int kind) {
    return kind == TOKEN_CLOSE_PAREN || kind == TOKEN_CLOSE_BRACKET || kind == TOKEN_CLOSE_BRACE;
}
static inline bool token_ends_operand(int kind) {
    return kind == TOKEN_NAME || token_is_literal(kind) || token_closes_bracket(kind) || kind == TOKEN_GAME_YYUNDEF;
}
static inline bool token_starts_top_level(int kind) { return kind >= TOKEN_GAME && kind <= TOKEN_CHECK; }
static inline bool token_starts_member(int kind) { return kind >= TOKEN_PILE && kind <= TOKEN_MOVE; }
static inline bool token_starts_action(int kind) { return kind >= TOKEN_TAKE && kind <= TOKEN_BECOME; }

/* Between grammar/scanner.l and tokens.c. */
typedef struct Scanner {
    Runtime *rt;
    ErrorList *errors;
    /* The span of the text just matched. */
    Span span;
    bool at_line_start;
    Tokens tokens;
} Scanner;

/* Scans `size` bytes, from the end of the scanner's span. */
void scanner_run(Scanner *scanner, uint32_t size);
void scanner_add(Scanner *scanner, int kind);
/* Reports a mistake, and returns the token that stands for it. */
int scanner_refuse(Scanner *scanner, const char *format, ...) PRINTF_LIKE(2, 3);

/* Ends the text just matched before the first bracket that it closes without having opened, and returns its size. */
int scanner_spare_brackets(Scanner *scanner);

static inline void scanner_advance(Scanner *scanner, uint32_t size) {
    scanner->span.begin = scanner->span.end;
    scanner->span.end += size;
}

#endif
