/* The theorem that proves a saltus in a game that splits, such as Lasker's Nim. docs/proofs.md has its argument. */
#ifndef GRUNDY_ENGINES_PILES_SALTUS_H
#define GRUNDY_ENGINES_PILES_SALTUS_H

#include "engines/piles/table.h"

/* The theorem is checked on every split, which is too slow for more pieces than this. */
enum { MOST_PIECES_WITH_SALTUS = 3 };

/* For a table of nimbers in which g(n + p) = g(n) + s from pile `a` to pile `count` - 1. The saltus must be a power of
 * two, and every option of a larger pile must have a piece of at least a + p, unless it takes an open amount. */
bool split_saltus_holds(const PileTable *table, int64_t count, int64_t a, int64_t p, int64_t s);

#endif
