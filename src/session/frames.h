/* Where each part of a match is drawn, so that it stays recognisable from move to move.
 *
 * A frame is a board or a graph as it first appeared. What moves make of it stays in that frame: the regions of a split
 * board keep their cells, and the pieces of a graph keep their vertices. Other parts have a frame with no ground. */
#ifndef GRUNDY_SESSION_FRAMES_H
#define GRUNDY_SESSION_FRAMES_H

#include "value/board.h"
#include "vm/moves.h"

typedef struct MatchFrame {
    /* The index of the part of the starting position that it comes from. */
    uint32_t origin;
    /* A board, a graph or VALUE_NONE; and the vertex that the graph stands on, or VALUE_NONE. */
    Value ground, root;
} MatchFrame;

typedef struct Placement {
    const MatchFrame *frame;
    /* The frame's cell that is the part's (0, 0). */
    Cell offset;
} Placement;

/* Each of these returns a placement for each part, in the arena. */
const Placement *placements_at_start(Arena *arena, Value position);
/* `sites` are those of the option's move. */
const Placement *placements_after(Arena *arena, Value from, const Placement *before, const Option *option, Value sites);

#endif
