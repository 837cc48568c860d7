/* Whether a move is legal, and whether it is good: for `why`, `referee` and `play`. */
#ifndef GRUNDY_REPORT_REFEREE_H
#define GRUNDY_REPORT_REFEREE_H

#include "vm/moves.h"

/* The traced move from one position to the other, or NULL. The pieces of a split may be listed in any order, and what
 * has been emptied may be left out (report/emptied.h). */
const Option *referee_find_move(Runtime *rt, Value from, Value to, Movers movers);
const Option *referee_find_among(Runtime *rt, Value from, Value to, Options options);
/* For a legal move that gives away a win or a draw, a phrase that says so and names a better one; or VALUE_NONE. */
Value referee_blunder(Runtime *rt, Value from, Value to, Player mover);

/* Why there is no such move (why.c): a phrase, and a block of details. */
typedef struct Objection {
    Value summary, details;
} Objection;

Objection referee_objection(Runtime *rt, Value from, Value to, Movers movers);

/* Whether two lists of parts are the same in some order. */
bool parts_are_permuted(Runtime *rt, const Part *a, const Part *b, size_t count);

#endif
