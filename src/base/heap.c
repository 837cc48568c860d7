#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

#include "base/system.h"

enum { LARGE_BLOCK = 4 << 20 };

typedef union Header {
    size_t size;
    max_align_t alignment;
} Header;

void heap_exhausted(Runtime *rt) {
    rt->problem = problem_new(rt, PROBLEM_LIMIT, (Span){0},
                              "out of memory, with %zu MiB in use and a limit of %zu MiB\n"
                              "Try a smaller position, check that the game ends, or raise --memory-limit.",
                              rt->memory_used >> 20, rt->memory_limit >> 20);
    rt->problem.out_of_memory = true;
    raise_again(rt);
}

void *heap_resize(Runtime *rt, void *block, uint64_t size) {
    Header *old = block ? (Header *)block - 1 : NULL;
    size_t old_size = old ? old->size : 0;
    if (size > SIZE_MAX / 2) heap_exhausted(rt);
    if (rt->memory_used - old_size + size > rt->memory_limit && rt->on_shortage) rt->on_shortage(rt);
    size_t others = rt->memory_used - old_size;
    if (others + size > rt->memory_limit) heap_exhausted(rt);
    Header *header = realloc(old, sizeof *header + (size_t)size);
    if (!header) heap_exhausted(rt);
    header->size = (size_t)size;
    if (size >= LARGE_BLOCK) system_prefer_large_pages(header, sizeof *header + (size_t)size);
    rt->memory_used = others + header->size;
    return header + 1;
}

void *heap_zeroed(Runtime *rt, uint64_t size) { return memset(heap_resize(rt, NULL, size), 0, (size_t)size); }

void heap_free(Runtime *rt, void *block) {
    if (!block) return;
    Header *header = (Header *)block - 1;
    rt->memory_used -= header->size;
    free(header);
}

size_t heap_grown_capacity(Runtime *rt, size_t capacity, uint64_t needed, size_t item_size) {
    uint64_t grown = (uint64_t)capacity * 2 > needed ? (uint64_t)capacity * 2 : needed + 8;
    if (grown > SIZE_MAX / 2 / item_size) heap_exhausted(rt);
    return (size_t)grown;
}

void *heap_grow(Runtime *rt, void *items, size_t *capacity, uint64_t needed, size_t item_size) {
    size_t grown = heap_grown_capacity(rt, *capacity, needed, item_size);
    items = heap_resize(rt, items, (uint64_t)grown * item_size);
    *capacity = grown;
    return items;
}
