/* Numbers byte strings 0, 1, 2 ... in the order they are first seen, so that callers can keep whatever they know
 * about a key in plain arrays. Keys are compared in full: a hash collision costs time, never an answer. */
#ifndef GRUNDY_BASE_KEYTABLE_H
#define GRUNDY_BASE_KEYTABLE_H

#include "base/heap.h"

#define KEY_ABSENT UINT32_MAX

/* All zeros is an empty table. */
typedef struct KeyTable {
    /* Open addressing; a slot holds 32 bits of hash above the key's number plus one, or 0. */
    uint64_t *slots;
    size_t slot_count;
    VECTOR(size_t) ends;
    VECTOR(char) bytes;
    /* The size of every key, which saves reading `ends`; or 0 if they differ. */
    size_t common_size;
} KeyTable;

typedef struct Key {
    const void *data;
    size_t size;
} Key;

static inline uint32_t keytable_count(const KeyTable *table) { return (uint32_t)table->ends.count; }

/* The bytes move when the table grows. They are aligned for a type if all keys are arrays of that type. */
static inline Key keytable_key(const KeyTable *table, uint32_t number) {
    if (table->common_size > 0) return (Key){table->bytes.items + number * table->common_size, table->common_size};
    size_t begin = number > 0 ? table->ends.items[number - 1] : 0;
    return (Key){table->bytes.items + begin, table->ends.items[number] - begin};
}

uint32_t keytable_find(const KeyTable *table, const void *key, size_t size);
/* The key's number; a new key gets keytable_count() as it was. If this raises, the table is unchanged. */
uint32_t keytable_add(Runtime *rt, KeyTable *table, const void *key, size_t size);

/* In a large table a lookup is mostly waiting for memory, and these two let the waits overlap. The first returns the
 * key's hash and starts to fetch its slot; the second is keytable_find for keys that have been through the first. */
uint32_t keytable_prefetch(const KeyTable *table, Key key);
void keytable_find_all(const KeyTable *table, const Key *keys, const uint32_t *hashes, size_t count, uint32_t *numbers);

void keytable_free(Runtime *rt, KeyTable *table);
/* This is keytable_free in the shape that cleanup_push takes. */
void keytable_cleanup(Runtime *rt, void *table);

#endif
