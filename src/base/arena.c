#include "base/arena.h"

#include <string.h>

#include "base/heap.h"

enum { SMALLEST_CHUNK = 4 << 10, LARGEST_CHUNK = 1 << 20 };

typedef struct Chunk {
    struct Chunk *below;
    size_t base, size;
    char data[];
} Chunk;

static void use_chunk(Arena *arena, Chunk *chunk) {
    arena->chunk = chunk;
    arena->data = chunk->data;
    arena->base = chunk->base;
    arena->end = chunk->base + chunk->size;
}

static void free_chunk(Arena *arena, Chunk *chunk) {
    if (chunk) ASAN_UNPOISON_MEMORY_REGION(chunk->data, chunk->size);
    heap_free(arena->rt, chunk);
}

void arena_add_chunk(Arena *arena, uint64_t size) {
    Chunk *chunk = arena->spare;
    if (chunk && chunk->size > size) {
        arena->spare = NULL;
    } else {
        size_t usual = arena->top < SMALLEST_CHUNK ? SMALLEST_CHUNK : arena->top;
        if (usual > LARGEST_CHUNK) usual = LARGEST_CHUNK;
        uint64_t capacity = size < usual ? usual : size + 8;
        chunk = heap_resize(arena->rt, NULL, sizeof *chunk + capacity);
        chunk->size = (size_t)capacity;
        ASAN_POISON_MEMORY_REGION(chunk->data, chunk->size);
    }
    chunk->below = arena->chunk;
    chunk->base = arena->top;
    use_chunk(arena, chunk);
}

void arena_drop_chunks(Arena *arena, size_t mark) {
    while (mark < arena->base) {
        Chunk *dropped = arena->chunk;
        arena->top = dropped->base;
        use_chunk(arena, dropped->below);
        /* One spare stops a loop that straddles a chunk's end from calling malloc on every turn. */
        if (dropped->size > LARGEST_CHUNK) {
            free_chunk(arena, dropped);
        } else {
            ASAN_POISON_MEMORY_REGION(dropped->data, dropped->size);
            free_chunk(arena, arena->spare);
            arena->spare = dropped;
        }
    }
}

void arena_free(Arena *arena) {
    free_chunk(arena, arena->spare);
    for (Chunk *chunk = arena->chunk, *below; chunk; chunk = below) {
        below = chunk->below;
        free_chunk(arena, chunk);
    }
    *arena = (Arena){.rt = arena->rt};
}

void arena_cleanup(Runtime *rt, void *arena) {
    (void)rt;
    arena_free(arena);
}

void *arena_zeroed(Arena *arena, uint64_t size) { return memset(arena_alloc(arena, size), 0, (size_t)size); }

void *arena_copy(Arena *arena, const void *block, size_t size) {
    void *copy = arena_alloc(arena, size);
    return size > 0 ? memcpy(copy, block, size) : copy;
}

char *arena_string(Arena *arena, const char *text, size_t size) {
    char *copy = arena_alloc(arena, size + 1);
    if (size > 0) memcpy(copy, text, size);
    copy[size] = '\0';
    return copy;
}

void *arena_grow(Arena *arena, void *items, size_t *capacity, size_t needed, size_t item_size) {
    size_t grown = heap_grown_capacity(arena->rt, *capacity, needed, item_size);
    void *larger = arena_alloc(arena, (uint64_t)grown * item_size);
    if (*capacity > 0) memcpy(larger, items, *capacity * item_size);
    *capacity = grown;
    return larger;
}
