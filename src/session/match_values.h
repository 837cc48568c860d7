/* The answer to `values` in a match. */
#ifndef GRUNDY_SESSION_MATCH_VALUES_H
#define GRUNDY_SESSION_MATCH_VALUES_H

#include "session/match_moves.h"

/* A report of the values of the position, its parts, its tokens' places and its options, as far as they are in reach.
 */
Value match_values(const Match *match, MatchMoves moves);

#endif
