/* A stack of memory: allocate by moving a pointer, free everything above a mark at once.
 * Blocks never move. A mark is the number of bytes below it, so marks can be compared. */
#ifndef GRUNDY_BASE_ARENA_H
#define GRUNDY_BASE_ARENA_H

#include <stddef.h>
#include <stdint.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ARENA_POISONS
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(ARENA_POISONS)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(block, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(block, size) ((void)0)
#endif

typedef struct Runtime Runtime;

typedef struct Arena {
    Runtime *rt;
    struct Chunk *chunk, *spare;
    char *data;
    /* Marks: the start of the current chunk, the first free byte, and the chunk's end. */
    size_t base, top, end;
} Arena;

void arena_add_chunk(Arena *arena, uint64_t size);
void arena_drop_chunks(Arena *arena, size_t mark);
void arena_free(Arena *arena);
/* This is arena_free in the shape that cleanup_push takes. */
void arena_cleanup(Runtime *rt, void *arena);

/* As in base/heap.h, a size is asked for in 64 bits. */
static inline void *arena_alloc(Arena *arena, uint64_t size) {
    size = (size + 7) & ~(uint64_t)7;
    if (size >= arena->end - arena->top) arena_add_chunk(arena, size);
    char *block = arena->data + (arena->top - arena->base);
    arena->top += (size_t)size;
    ASAN_UNPOISON_MEMORY_REGION(block, (size_t)size);
    return block;
}

static inline size_t arena_mark(const Arena *arena) { return arena->top; }

static inline void arena_release(Arena *arena, size_t mark) {
    if (mark < arena->base) arena_drop_chunks(arena, mark);
    if (mark == arena->top) return;
    ASAN_POISON_MEMORY_REGION(arena->data + (mark - arena->base), arena->top - mark);
    arena->top = mark;
}

void *arena_zeroed(Arena *arena, uint64_t size);
void *arena_copy(Arena *arena, const void *block, size_t size);
/* A copy with a terminating NUL. */
char *arena_string(Arena *arena, const char *text, size_t size);
void *arena_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size);

#define ARENA_NEW(arena, Type) ((Type *)arena_zeroed(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (uint64_t)(count)))
#define ARENA_ZEROS(arena, Type, count) ((Type *)arena_zeroed(arena, sizeof(Type) * (uint64_t)(count)))

#endif
