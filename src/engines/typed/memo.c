#include "engines/typed/memo.h"

#include <string.h>

#include "base/heap.h"

enum {
    FIRST_CAPACITY = 1 << 11,
    /* A smaller table grows fourfold. */
    LARGE_CAPACITY = 1 << 20,
    /* An array is so much quicker that it may be this many times larger. */
    DENSE_ALLOWANCE = 4,
    /* Past this many stores for each slot, a search is only going round in circles. */
    MOST_TURNOVER = 8,
};

bool memory_allows(const Runtime *rt, uint64_t bytes) {
    uint64_t share = rt->memory_limit - rt->memory_limit / 8;
    return bytes <= share && rt->memory_used <= share - bytes;
}

/* The slots end with a margin, so that probing never wraps round. */
static uint64_t bytes_of_slots(uint64_t capacity, uint32_t words) {
    return (capacity + MEMO_PROBES) * words * sizeof(uint64_t);
}

static bool prefers_dense(const Runtime *rt, const Memo *memo, uint64_t capacity) {
    uint64_t bytes = memo->key_count * sizeof(uint16_t);
    return memo->key_count > 0 && bytes <= DENSE_ALLOWANCE * bytes_of_slots(capacity, 1) && memory_allows(rt, bytes);
}

static void allocate(Runtime *rt, Memo *memo, uint64_t capacity) {
    if (prefers_dense(rt, memo, capacity)) {
        uint64_t bytes = memo->key_count * sizeof(uint16_t);
        memo->dense = memset(heap_resize(rt, NULL, bytes), 0xFF, (size_t)bytes);
        return;
    }
    memo->slots = heap_zeroed(rt, bytes_of_slots(capacity, memo->words));
    memo->capacity = capacity;
    memo->shift = (uint32_t)__builtin_clzll(capacity) + 1;
}

static Memo closed_memo(const PositionType *type) {
    return (Memo){.key_count = type->word_count == 1 ? type->last_key[0] + 1 : 0, .words = type->word_count};
}

void memo_open(Runtime *rt, Memo *memo, const PositionType *type) {
    if (memo_is_open(memo)) return;
    *memo = closed_memo(type);
    allocate(rt, memo, FIRST_CAPACITY);
}

void memo_free(Runtime *rt, Memo *memo) {
    heap_free(rt, memo->dense);
    heap_free(rt, memo->slots);
    *memo = (Memo){0};
}

static uint64_t place_count(const Memo *memo) { return memo->dense ? memo->key_count : memo->capacity + MEMO_PROBES; }

static uint16_t entry_at(const Memo *memo, uint64_t place, uint64_t key[MOST_KEY_WORDS]) {
    key[0] = place;
    if (memo->dense) return memo->dense[place];
    assert(memo->slots);
    const uint64_t *slot = memo->slots + place * memo->words;
    key[0] = slot[0] & low_bits(FIRST_WORD_BITS);
    for (uint32_t i = 1; i < memo->words; i++) key[i] = slot[i];
    return (uint16_t)((slot[0] >> FIRST_WORD_BITS) - 1);
}

void memo_grow(Runtime *rt, Memo *memo) {
    uint64_t capacity = memo->capacity * 4, key[MOST_KEY_WORDS] = {0}, count = 0;
    if (memo->capacity >= LARGE_CAPACITY / 2 || !memory_allows(rt, bytes_of_slots(capacity, memo->words)))
        capacity /= 2;
    memo->is_at_limit = !prefers_dense(rt, memo, capacity) && !memory_allows(rt, bytes_of_slots(capacity, memo->words));
    if (memo->is_at_limit && memo->count > MOST_TURNOVER * memo->capacity) {
        memo->count = memo->capacity;
        heap_exhausted(rt);
    }
    Memo grown = {.key_count = memo->key_count, .words = memo->words};
    if (memo->is_at_limit) {
        /* A table twice as large is worth more than all that this one holds. */
        if (!memory_allows(rt, bytes_of_slots(memo->capacity, memo->words))) return;
        memo_free(rt, memo);
        allocate(rt, &grown, capacity);
        *memo = grown;
        return;
    }
    allocate(rt, &grown, capacity);
    for (uint64_t place = 0; place < place_count(memo); place++) {
        uint16_t entry = entry_at(memo, place, key);
        if (entry != MEMO_UNKNOWN) memo_store(&grown, key, grown.words, entry, count++);
    }
    grown.count = count;
    memo_free(rt, memo);
    *memo = grown;
}

static void free_memo(Runtime *rt, void *memo) { memo_free(rt, memo); }

/* What has not been moved when memory or time runs short is forgotten. */
void memo_rekey(Runtime *rt, Memo *memo, const PositionType *before, const PositionType *after) {
    Memo old = *memo;
    uint64_t capacity = FIRST_CAPACITY, key[MOST_KEY_WORDS] = {0}, count = 0;
    while (capacity < 2 * old.count) capacity *= 2;
    *memo = closed_memo(after);
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, free_memo, &old);
    if (memo_is_open(&old) && memory_allows(rt, bytes_of_slots(capacity, memo->words))) allocate(rt, memo, capacity);
    for (uint64_t place = 0; memo_is_open(memo) && place < place_count(&old); place++) {
        uint16_t entry = entry_at(&old, place, key);
        if (entry == MEMO_UNKNOWN) continue;
        size_t mark = arena_mark(&rt->scratch);
        budget_spend(rt, 4);
        if (position_key(rt, after, position_of_key(rt, before, key), key))
            memo_store(memo, key, memo->words, entry, count++);
        arena_release(&rt->scratch, mark);
    }
    memo->count = count;
    cleanup_pop(rt, &cleanup);
    memo_free(rt, &old);
}
