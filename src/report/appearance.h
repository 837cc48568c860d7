/* What a game looks like on a table, read off its rules. A wrong guess costs only a less familiar picture, since each
 * of these drawings shows the whole position. */
#ifndef GRUNDY_REPORT_APPEARANCE_H
#define GRUNDY_REPORT_APPEARANCE_H

#include "value/position.h"

/* In a coin-turning game a part is one head, and its one or two piles are that head's place. A move replaces it by
 * heads at distinct earlier places. Splitting a pile can look the same, so some move must also leave more than the
 * pile held, as from 5 to 3 and 4; or else the rules must name the one other coin, from a run that ends next to the
 * head. The small positions are tried to find this out. */
typedef struct CoinRules {
    bool turns_coins;
    /* The number of the first coin: 0 or 1. */
    int64_t first;
} CoinRules;

CoinRules coin_rules(Runtime *rt, const Game *game);
/* A number or a cell, for a part of such a game. */
Value coin_place(Runtime *rt, Part part);

/* The vertex that the rest of the part's graph must be able to reach, as in Hackenbush; or VALUE_NONE. */
Value ground_vertex(Runtime *rt, Part part);

/* A game with no board or graph may keep its drawing in a `var`, as a list of (u, v, colour) or as a text in DOT. This
 * is that list, or VALUE_NONE. */
Value coloured_drawing(Runtime *rt, Part part);
/* The items of a changing `var` that holds a short list or text; or VALUE_NONE. */
Value variable_row(Runtime *rt, Part part, uint32_t field);

#endif
