/* Periods of a table of values: g(n + length) = g(n) + saltus for every n from `start`. Kayles has start 71, length
 * 12 and saltus 0; Nim has start 0, length 1 and saltus 1. */
#ifndef GRUNDY_ENGINES_PILES_PERIOD_H
#define GRUNDY_ENGINES_PILES_PERIOD_H

#include "base/runtime.h"

struct PileTable;

/* What `period` examines when it is given no limit: this many piles, or what this much work reaches. */
#define PERIOD_PILES (INT64_C(1) << 20)
#define PERIOD_WORK (UINT64_C(1) << 32)

/* docs/proofs.md states each, with its argument. */
typedef enum Theorem {
    THEOREM_NONE,
    THEOREM_WINDOW,
    THEOREM_GUY_SMITH,
    THEOREM_SPARSE_WINDOW,
    THEOREM_ARITHMETIC,
    THEOREM_SPLIT_SALTUS,
    THEOREM_STATE_WINDOW,
} Theorem;

typedef struct Period {
    /* The length is 0 if none was found. */
    int64_t start, length, saltus;
    /* THEOREM_NONE if it was only observed. */
    Theorem theorem;
    /* How many piles were looked at. */
    int64_t examined;
} Period;

/* The least period, if the first `count` values prove one. */
Period period_prove(const struct PileTable *table, int64_t count);
/* The least period that holds over the last half of the first `count` values, twice or more. */
Period period_observe(const struct PileTable *table, int64_t count);

/* "the window argument", and so on. */
const char *theorem_name(Theorem theorem);

#endif
