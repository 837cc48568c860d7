/* A match as data, for a host that draws it. docs/embedding.md gives the keys. All of it is in the scratch arena. */
#ifndef GRUNDY_SESSION_MATCH_DATA_H
#define GRUNDY_SESSION_MATCH_DATA_H

#include "session/match_moves.h"

enum { MOVES_AS_DATA = 2000, MOST_MOVES_AS_DATA = 20000 };

/* Only JSON shows data, and it is costly to make. Otherwise each function below gives VALUE_NONE, or adds nothing. */
bool match_has_data(const Match *match);

/* The present position, where it is drawn, who is to move, and the moves so far. */
Value match_data_state(const Match *match);
/* The report of `show`, with at most `most` of the moves. */
Value match_data_turn(const Match *match, MatchMoves moves, size_t most);
/* The label is null if the option is not listed. */
Value match_data_move(const Match *match, MatchMoves moves, const Option *option);

#endif
