/* What a player points at to make a move. Its sites say what changes, which may be far more: in Chomp, a bite removes
 * many cells, and one of them is picked. Picks are read off the rules, and a wrong guess costs only an odd gesture. */
#ifndef GRUNDY_REPORT_MOVE_PICKS_H
#define GRUNDY_REPORT_MOVE_PICKS_H

#include "vm/moves.h"

/* A list of records, in the order that they are chosen: cells, vertices, edges, and items of a `var` (appearance.h).
 * The move is traced. Piles, tokens and coins have none, since their sites are enough. */
Value picks_of_move(Runtime *rt, Part from, const Move *move, Value sites);

#endif
