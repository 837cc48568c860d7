/* The legal moves of a match's present position, traced, in the scratch arena.
 *
 * A part such as nim(10**12) has too many to list. It is given a sample, and its other moves are looked for among those
 * that use the numbers in the user's answer. */
#ifndef GRUNDY_SESSION_MATCH_MOVES_H
#define GRUNDY_SESSION_MATCH_MOVES_H

#include "session/match.h"

typedef struct MatchMoves {
    /* In the order of player_options. A move's label follows from its index here. */
    Options listed;
    /* For each part, whether it has only a sample; and whether any has. */
    const bool *is_sampled;
    bool has_samples;
} MatchMoves;

MatchMoves match_moves(const Match *match);
/* The moves of the sampled parts that use a number in the text, or that could leave parts with those numbers. */
Options match_moves_for_text(const Match *match, MatchMoves moves, const char *text);
/* Whether the number is, or is in, something that the move takes, chooses or sets. */
bool move_uses_number(const Move *move, int64_t number);
/* The index of the option among those listed, or -1. */
int64_t match_moves_find(const Match *match, MatchMoves moves, const Option *option);

/* Runs of the rules that have one result are one move, but a player sees several ways to make it: a domino may go at
 * either end of a strip. These are all the runs of a part that is not sampled, for the player to move. */
Options match_runs(const Match *match, uint32_t part);

#endif
