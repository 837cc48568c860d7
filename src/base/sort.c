#include "base/sort.h"

#include <string.h>

typedef struct Sorter {
    Runtime *rt;
    size_t size;
    Comparison *compare;
    char *spare;
} Sorter;

static void merge_sort(const Sorter *sorter, char *items, size_t count) {
    if (count < 2) return;
    size_t size = sorter->size;
    char *right = items + count / 2 * size, *right_end = items + count * size;
    merge_sort(sorter, items, count / 2);
    merge_sort(sorter, right, count - count / 2);
    budget_spend(sorter->rt, count);
    if (sorter->compare(sorter->rt, right - size, right) <= 0) return;

    char *left = memcpy(sorter->spare, items, count / 2 * size), *left_end = left + count / 2 * size;
    for (; left < left_end; items += size) {
        char **next = right < right_end && sorter->compare(sorter->rt, right, left) < 0 ? &right : &left;
        memcpy(items, *next, size);
        *next += size;
    }
}

void sort_items(Runtime *rt, void *items, size_t count, size_t size, Comparison *compare) {
    if (count < 2) return;
    size_t mark = arena_mark(&rt->scratch);
    Sorter sorter = {rt, size, compare, arena_alloc(&rt->scratch, count / 2 * size)};
    merge_sort(&sorter, items, count);
    arena_release(&rt->scratch, mark);
}

size_t sort_unique(Runtime *rt, void *items, size_t count, size_t size, Comparison *compare) {
    if (count < 2) return count;
    sort_items(rt, items, count, size, compare);
    char *bytes = items;
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (compare(rt, bytes + (kept - 1) * size, bytes + i * size) != 0)
            memmove(bytes + kept++ * size, bytes + i * size, size);
    return kept;
}

int compare_uint32(Runtime *rt, const void *a, const void *b) {
    (void)rt;
    return THREE_WAY(*(const uint32_t *)a, *(const uint32_t *)b);
}

int compare_int64(Runtime *rt, const void *a, const void *b) {
    (void)rt;
    return THREE_WAY(*(const int64_t *)a, *(const int64_t *)b);
}
