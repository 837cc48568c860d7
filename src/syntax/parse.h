/* Parsing a source text. */
#ifndef GRUNDY_SYNTAX_PARSE_H
#define GRUNDY_SYNTAX_PARSE_H

#include "syntax/error_list.h"
#include "syntax/tree.h"

typedef struct Parsed {
    /* A statement with a mistake is a NODE_BROKEN. */
    NodeList statements;
    /* The text ends too early, with nothing wrong before that; it ends inside a game; some bracket is never closed. */
    bool unfinished, game_left_open, unbalanced;
    /* The game left open has an error that no further line can mend, though its layout says that more will come. */
    bool game_is_faulty;
} Parsed;

/* The tree is in the scratch arena. */
Parsed parse_source(Runtime *rt, const Source *source, ErrorList *errors);
/* The constants that a NODE_BROKEN seems to have taken in by lacking a bracket: those that start at its margin. */
NodeList parse_swallowed_constants(Runtime *rt, Span broken);

/* What a token in quotes stands for, in the scratch arena. */
const char *parse_text(Runtime *rt, Span quoted);

/* The reserved words in turn, then NULL. */
const char *reserved_word(size_t index);

#endif
