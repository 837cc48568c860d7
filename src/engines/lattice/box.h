/* A table of a lattice game covers a box with one corner at the origin, and is filled afresh when a query falls outside
 * it. This chooses the next box. A query is refused if no box that holds it would be quicker than a search. */
#ifndef GRUNDY_ENGINES_LATTICE_BOX_H
#define GRUNDY_ENGINES_LATTICE_BOX_H

#include "analysis/lattice/lattice.h"

typedef struct LatticeBox {
    const Lattice *lattice;
    bool misere;
    /* The number of points along each axis, which is all zeros while the table is empty. */
    Point size;
    /* The nanoseconds that every filling so far was expected to take. */
    double spent;
    bool has_refused;
    /* A test raised an error at some point, which play may never reach. */
    Obstacle obstacle;
} LatticeBox;

typedef struct BoxCost {
    double nanoseconds, bytes;
} BoxCost;

/* About what it takes to fill a box of this size. */
typedef BoxCost BoxEstimate(const LatticeBox *box, const Point *size);

static inline bool box_holds(const LatticeBox *box, const Point *point) {
    bool inside = true;
    for (uint32_t axis = 0; axis < box->lattice->dimensions; axis++) inside &= point->at[axis] < box->size.at[axis];
    return inside;
}

/* Finds the size of a box to hold the point, or returns false. */
bool box_next_size(const Runtime *rt, LatticeBox *box, const Point *point, BoxEstimate *estimate, Point *size);

double box_volume(const Lattice *lattice, const Point *size);
/* The rays of the move that fit in the box. */
uint64_t box_rays_of(const Lattice *lattice, const Point *size, const LatticeMove *move);
/* Whether some point of the box could make the move, its tests aside. */
bool box_allows(const Lattice *lattice, const Point *size, const LatticeMove *move);
/* No point of the box has more options than this. */
double box_most_options(const Lattice *lattice, const Point *size);

#endif
