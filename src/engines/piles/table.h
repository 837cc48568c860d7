/* The values of a one-pile game, from pile 0 up, and the period that they have been proved to have.
 *
 * Every value below `count` is exact, whatever error or interruption has happened. Piles below the shape's threshold
 * are called exceptional: the rules may treat them specially, so their options come from the move generator, unless an
 * earlier shape covers them. */
#ifndef GRUNDY_ENGINES_PILES_TABLE_H
#define GRUNDY_ENGINES_PILES_TABLE_H

#include "analysis/takebreak/takebreak.h"
#include "base/heap.h"
#include "engines/piles/kernels.h"
#include "engines/piles/period.h"
#include "engines/piles/sparse_space.h"
#include "vm/moves.h"

/* The piles that one table can hold. */
#define LIMIT_TABLE (INT64_C(1) << 31)

/* What a move from the move generator costs, in the units of `work`. */
enum { WORK_PER_GENERATED_MOVE = 256 };

/* The amounts from `first` to `last`. */
typedef struct AmountRange {
    int64_t first, last;
} AmountRange;

/* What an OpenTake allows, up to `tested`. */
typedef struct Amounts {
    VECTOR(AmountRange) ranges;
    int64_t tested, count;
} Amounts;

/* For each total and each number of pieces, the set of the values of the splits (engines/piles/sequential.c). */
typedef struct SplitSets {
    uint64_t *bits;
    size_t words;
    int64_t totals, capacity;
} SplitSets;

typedef struct PileTable {
    Runtime *rt;
    const Game *game;
    /* NULL if the game has no take-and-break shape. */
    const TakeBreak *shape;
    /* That or an earlier one, which the piles now being computed follow. `amounts`, `splits` and `rare` are for it. */
    const TakeBreak *stretch;
    const Kernels *kernels;
    /* The values are those of misere.h. */
    bool misere;
    /* If set, it gives each value in place of the shape's engines, and adds to `work`. */
    uint32_t (*evaluate)(struct PileTable *table, int64_t pile);

    /* Two bytes a pile, until some value needs four: then `narrow` is NULL. */
    uint16_t *narrow;
    uint32_t *wide;
    int64_t count, capacity;
    /* A power of two above every value, and so above every nim-sum of them. */
    size_t bound;
    /* Roughly, the options that have been looked at. */
    uint64_t work, work_at_checkpoint;

    /* A proof is looked for each time that the count reaches a checkpoint. */
    int64_t checkpoint;
    /* The first checkpoint by which the work allowed to a plain `period` had been spent, or 0. */
    int64_t affordable;
    Period period;
    /* An exceptional pile or a test did something that only the general engine can deal with. */
    Obstacle obstacle;

    Amounts *amounts;
    SplitSets splits;
    RarePiles rare;
    /* NULL until the cache has been asked (engines/piles/cached.h). */
    struct CachedPiles *cached;
} PileTable;

PileTable table_new(Runtime *rt, const Game *game, const TakeBreak *shape, const Kernels *kernels);
void table_free(PileTable *table);

/* Computes values until there are `count`, a period is proved, or an obstacle is met. */
void table_extend(PileTable *table, int64_t count);
/* As table_extend, but it also stops at the first checkpoint by which this much work has been done. */
void table_explore(PileTable *table, int64_t count, uint64_t work);

static inline uint32_t table_at(const PileTable *table, int64_t pile) {
    assert_costly(0 <= pile && pile < table->count);
    return table->narrow ? table->narrow[pile] : table->wide[pile];
}

static inline bool table_knows(const PileTable *table, int64_t pile) {
    return pile < table->count || table->period.theorem != THEOREM_NONE;
}

/* The value of a pile that the table knows. If no pile splits, a value is at most its pile. Otherwise the engine has
 * checked that it cannot overflow. */
static inline int64_t table_value(const PileTable *table, int64_t pile) {
    if (pile < table->count) return table_at(table, pile);
    const Period *period = &table->period;
    assert_costly(period->theorem != THEOREM_NONE);
    int64_t along = pile - period->start;
    return table_at(table, period->start + along % period->length) + along / period->length * period->saltus;
}

/* For the engines: adds the value of the next pile, for which there is room. */
void table_append(PileTable *table, uint32_t value);
/* For the engines: one of the piles that a move of the next pile leaves. Raises an error unless the table holds it. */
int64_t table_smaller_pile(const PileTable *table, const Move *move, uint32_t index);

#endif
