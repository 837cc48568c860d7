/* A stable merge sort. Unlike qsort, its comparison gets the context and may raise. */
#ifndef GRUNDY_BASE_SORT_H
#define GRUNDY_BASE_SORT_H

#include "base/runtime.h"

#define THREE_WAY(a, b) (((a) > (b)) - ((a) < (b)))

typedef int Comparison(Runtime *rt, const void *a, const void *b);

void sort_items(Runtime *rt, void *items, size_t count, size_t size, Comparison *compare);
/* Sorts, keeps the first of each run of equal items, and returns how many are left. */
size_t sort_unique(Runtime *rt, void *items, size_t count, size_t size, Comparison *compare);

Comparison compare_uint32, compare_int64;

#endif
