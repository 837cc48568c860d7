/* The misère quotient of a one-pile game, from pile 0 up, and the period of its pretending function.
 *
 * If the classes of the piles meet the conditions of a periodicity theorem, the options of the next pile have the same
 * classes as those of the pile one period below. It can then have that pile's class, and the quotient stays as it is.
 * The game is then solved. docs/proofs.md has the argument. */
#ifndef GRUNDY_ENGINES_QUOTIENT_PILE_QUOTIENT_H
#define GRUNDY_ENGINES_QUOTIENT_PILE_QUOTIENT_H

#include "engines/piles/period.h"
#include "engines/quotient/closure.h"
#include "vm/moves.h"

typedef struct QuotientPile {
    uint32_t heap;
    /* Of the piles up to this one: how many heaps they make, and the sizes of their quotient and its P-portion. */
    uint32_t heap_count, order, p_size;
} QuotientPile;

/* All that a solved game needs is closure.search.verified, `piles` and `period`. */
typedef struct PileQuotient {
    const Game *game;
    HeapClosure closure;
    VECTOR(QuotientPile) piles;
    /* THEOREM_NONE until the game is solved. */
    Period period;
} PileQuotient;

static inline bool pile_quotient_knows(const PileQuotient *found, int64_t pile) {
    return pile < (int64_t)found->piles.count || found->period.theorem != THEOREM_NONE;
}

/* The heap that has the class of a pile that is known. */
static inline uint32_t pile_quotient_heap(const PileQuotient *found, int64_t pile) {
    const Period *period = &found->period;
    if (pile >= (int64_t)found->piles.count) pile = period->start + (pile - period->start) % period->length;
    return found->piles.items[pile].heap;
}

/* Goes on until the pile is known. Returns false if that takes too many classes, or more than `work` in all. */
bool pile_quotient_reach(Runtime *rt, PileQuotient *found, int64_t pile, uint64_t work);
/* The period that the first `count` piles prove, given their own quotient. */
Period pile_quotient_prove(Runtime *rt, const PileQuotient *found, const Quotient *quotient, int64_t count);
/* Whether enough piles could solve the game. */
bool pile_quotient_may_be_solved(Runtime *rt, const Game *game);
void pile_quotient_free(Runtime *rt, PileQuotient *found);

#endif
