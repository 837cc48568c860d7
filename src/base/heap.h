/* Memory outside the arenas. Every byte counts against the memory limit, and failure raises a limit.
 * Sizes are asked for in 64 bits, so that one which a 32-bit processor cannot address is refused rather than cut short.
 */
#ifndef GRUNDY_BASE_HEAP_H
#define GRUNDY_BASE_HEAP_H

#include "base/runtime.h"

/* Like realloc; `block` stays valid if this raises. */
void *heap_resize(Runtime *rt, void *block, uint64_t size);
void *heap_zeroed(Runtime *rt, uint64_t size);
void heap_free(Runtime *rt, void *block);
/* Makes room for `needed` items, at least doubling. */
void *heap_grow(Runtime *rt, void *items, size_t *capacity, uint64_t needed, size_t item_size);
size_t heap_grown_capacity(Runtime *rt, size_t capacity, uint64_t needed, size_t item_size);
_Noreturn void heap_exhausted(Runtime *rt);

/* A growing array. Its owner frees `items`, or it grows in an arena (arena_push); never both. */
#define VECTOR(Type)                                                                                                   \
    struct {                                                                                                           \
        __typeof__(Type) *items;                                                                                       \
        size_t count, capacity;                                                                                        \
    }

#define vector_reserve(rt, vector, needed)                                                                             \
    do {                                                                                                               \
        if (UNLIKELY((needed) > (vector)->capacity))                                                                   \
            (vector)->items =                                                                                          \
                heap_grow(rt, (vector)->items, &(vector)->capacity, needed, sizeof(__typeof__(*(vector)->items)));     \
    } while (0)

#define vector_push(rt, vector, ...)                                                                                   \
    do {                                                                                                               \
        __typeof__(*(vector)->items) pushed = __VA_ARGS__;                                                             \
        vector_reserve(rt, vector, (vector)->count + 1);                                                               \
        (vector)->items[(vector)->count++] = pushed;                                                                   \
    } while (0)

#define vector_free(rt, vector)                                                                                        \
    (heap_free(rt, (vector)->items), (vector)->items = NULL, (vector)->count = (vector)->capacity = 0)

#define arena_push(arena, vector, ...)                                                                                 \
    do {                                                                                                               \
        __typeof__(*(vector)->items) pushed = __VA_ARGS__;                                                             \
        if (!(vector)->items || (vector)->count == (vector)->capacity)                                                 \
            (vector)->items = arena_grow(arena, (vector)->items, &(vector)->capacity, (vector)->count + 1,             \
                                         sizeof(__typeof__(pushed)));                                                  \
        (vector)->items[(vector)->count++] = pushed;                                                                   \
    } while (0)

#endif
