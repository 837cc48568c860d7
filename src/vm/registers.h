/* Writing and comparing the machine's registers.
 *
 * A value is written as two words. A processor that reads both at once soon afterwards must wait for them to reach its
 * cache, which takes longer than an instruction of ours; so the hot paths also copy a word at a time. */
#ifndef GRUNDY_VM_REGISTERS_H
#define GRUNDY_VM_REGISTERS_H

#include "value/value.h"

static inline void register_copy(Value *to, const Value *from) {
    Value value = {.kind = from->kind, .ascii = from->ascii, .count = from->count, .integer = from->integer};
    to->kind = value.kind;
    to->ascii = value.ascii;
    to->count = value.count;
    to->integer = value.integer;
}

static inline void registers_copy(Value *to, const Value *from, size_t count) {
    for (size_t i = 0; i < count; i++) register_copy(&to[i], &from[i]);
}

static inline bool both_integers(const Value *a, const Value *b) {
    return !UNLIKELY((a->kind | b->kind) != VALUE_INTEGER);
}

/* Whether `whole[index]` is simply one of its stored items. */
static inline bool picks_stored_item(const Value *whole, const Value *index) {
    return (whole->kind == VALUE_LIST || whole->kind == VALUE_TUPLE) && index->kind == VALUE_INTEGER &&
           (uint64_t)index->integer < whole->count;
}

static inline bool registers_equal(Runtime *rt, const Value *a, const Value *b) {
    if (UNLIKELY(a->kind != b->kind || a->kind > VALUE_TRUTH)) return value_compare(rt, *a, *b) == 0;
    return a->integer == b->integer;
}

#endif
