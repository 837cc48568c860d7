#include "base/keytable.h"

#include <string.h>

#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

enum { FIRST_SLOT_COUNT = 16 };

/* Most keys are short, and for those the library's tests of size and its call cost more than the mixing. */
static inline uint32_t hash_key(const void *key, size_t size) {
    if (size < 4 || size > 8) return (uint32_t)XXH3_64bits(key, size);
    uint32_t ends[2];
    memcpy(&ends[0], key, 4);
    memcpy(&ends[1], (const char *)key + size - 4, 4);
    uint64_t mixed = ((uint64_t)ends[1] << 32 | ends[0]) * UINT64_C(0x9E3779B97F4A7C15) + size;
    return (uint32_t)((mixed ^ mixed >> 32) * UINT64_C(0xBF58476D1CE4E5B9) >> 32);
}

/* Whether `width` bytes at each end are the same. With a constant width, that is two comparisons and no call. */
static inline bool same_ends(const char *a, const char *b, size_t size, size_t width) {
    return memcmp(a, b, width) == 0 && memcmp(a + size - width, b + size - width, width) == 0;
}

static inline bool same_key(Key a, Key b) {
    if (a.size != b.size) return false;
    if (a.size >= 4 && a.size <= 8) return same_ends(a.data, b.data, a.size, 4);
    if (a.size > 8 && a.size <= 16) return same_ends(a.data, b.data, a.size, 8);
    return a.size == 0 || memcmp(a.data, b.data, a.size) == 0;
}

/* The slot that holds the key, or the empty one where it belongs. */
static inline uint64_t *probe(const KeyTable *table, uint32_t hash, const void *key, size_t size) {
    size_t mask = table->slot_count - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        uint64_t *slot = &table->slots[at];
        if (*slot == 0) return slot;
        if (*slot >> 32 != hash) continue;
        if (same_key(keytable_key(table, (uint32_t)*slot - 1), (Key){key, size})) return slot;
    }
}

static void double_slots(Runtime *rt, KeyTable *table) {
    size_t count = table->slot_count > 0 ? table->slot_count * 2 : FIRST_SLOT_COUNT;
    uint64_t *slots = heap_zeroed(rt, (uint64_t)count * sizeof *slots);
    for (size_t i = 0; i < table->slot_count; i++) {
        uint64_t slot = table->slots[i];
        if (slot == 0) continue;
        size_t at = (slot >> 32) & (count - 1);
        while (slots[at] != 0) at = (at + 1) & (count - 1);
        slots[at] = slot;
    }
    heap_free(rt, table->slots);
    table->slots = slots;
    table->slot_count = count;
}

uint32_t keytable_find(const KeyTable *table, const void *key, size_t size) {
    if (table->slot_count == 0) return KEY_ABSENT;
    return (uint32_t)*probe(table, hash_key(key, size), key, size) - 1;
}

/* The number of the first key with this hash, or KEY_ABSENT. */
static inline uint32_t likely_number(const KeyTable *table, uint32_t hash) {
    size_t mask = table->slot_count - 1, at = hash & mask;
    while (table->slots[at] >> 32 != hash && table->slots[at] != 0) at = (at + 1) & mask;
    return (uint32_t)table->slots[at] - 1;
}

uint32_t keytable_prefetch(const KeyTable *table, Key key) {
    uint32_t hash = hash_key(key.data, key.size);
    if (table->slot_count > 0) __builtin_prefetch(&table->slots[hash & (table->slot_count - 1)]);
    return hash;
}

/* Each pass starts to fetch what the next one reads. */
void keytable_find_all(const KeyTable *table, const Key *keys, const uint32_t *hashes, size_t count,
                       uint32_t *numbers) {
    for (size_t i = 0; i < count; i++) {
        numbers[i] = table->slot_count > 0 ? likely_number(table, hashes[i]) : KEY_ABSENT;
        if (numbers[i] == KEY_ABSENT) continue;
        __builtin_prefetch(table->common_size > 0 ? keytable_key(table, numbers[i]).data
                                                  : &table->ends.items[numbers[i]]);
    }
    for (size_t i = 0; table->common_size == 0 && i < count; i++)
        if (numbers[i] != KEY_ABSENT) __builtin_prefetch(keytable_key(table, numbers[i]).data);
    for (size_t i = 0; i < count; i++)
        if (numbers[i] != KEY_ABSENT && !same_key(keytable_key(table, numbers[i]), keys[i]))
            numbers[i] = (uint32_t)*probe(table, hashes[i], keys[i].data, keys[i].size) - 1;
}

uint32_t keytable_add(Runtime *rt, KeyTable *table, const void *key, size_t size) {
    if (table->ends.count * 4 >= table->slot_count * 3) double_slots(rt, table);
    uint32_t hash = hash_key(key, size);
    uint64_t *slot = probe(table, hash, key, size);
    if (*slot != 0) return (uint32_t)*slot - 1;

    if (table->ends.count >= LIMIT_MEMO)
        raise_limit(rt, "more than %d positions would have to be remembered\nTry a smaller position.", LIMIT_MEMO);
    vector_reserve(rt, &table->bytes, table->bytes.count + size + 1);
    vector_push(rt, &table->ends, table->bytes.count + size);
    if (size > 0) memcpy(table->bytes.items + table->bytes.count, key, size);
    table->bytes.count += size;
    table->common_size = table->ends.count == 1 || size == table->common_size ? size : 0;
    *slot = (uint64_t)hash << 32 | table->ends.count;
    return keytable_count(table) - 1;
}

void keytable_free(Runtime *rt, KeyTable *table) {
    heap_free(rt, table->slots);
    heap_free(rt, table->ends.items);
    heap_free(rt, table->bytes.items);
    *table = (KeyTable){0};
}

void keytable_cleanup(Runtime *rt, void *table) { keytable_free(rt, table); }
