/* Ranges are never stored, and a set is an ascending array, so that union and intersection are merges. */
#include "value/collection.h"

#include <inttypes.h>

#include "base/text.h"

void collection_check_size(Runtime *rt, uint64_t count) {
    if (count > LIMIT_COLLECTION)
        raise_limit(rt,
                    "a collection would grow past %d items\n"
                    "Use a smaller one. A range, or a comprehension inside count, sum or all, stores nothing.",
                    LIMIT_COLLECTION);
}

Value *collection_new_items(Runtime *rt, uint64_t count) {
    collection_check_size(rt, count);
    budget_spend(rt, count);
    return ARENA_ARRAY(&rt->scratch, Value, count);
}

static Value characters_of(Runtime *rt, Value text) {
    size_t count = text_length(text.text, text.count);
    Value *characters = collection_new_items(rt, count);
    const char *at = text.text;
    for (size_t i = 0; i < count; i++) {
        const char *start = at;
        text_next(&at);
        characters[i] = value_text(start, (size_t)(at - start));
    }
    return value_of_items(VALUE_LIST, characters, count);
}

Value expect_sequence(Runtime *rt, const char *who, Value value) {
    if (is_sequence(value)) return value;
    if (value.kind == VALUE_TEXT) return characters_of(rt, value);
    const char *wanted = TRANSLATABLE("a list, range, set or text");
    if (value.kind == VALUE_BOARD) wanted = TRANSLATABLE("a collection, such as cells(b)");
    if (value.kind == VALUE_GRAPH) wanted = TRANSLATABLE("a collection, such as vertices(g) or edges(g)");
    if (value.kind == VALUE_POSITION) wanted = TRANSLATABLE("a collection, such as options(p) or parts(p)");
    if (value.kind == VALUE_INTEGER) wanted = TRANSLATABLE("a collection, such as 1..n or [1, 3]");
    value_mismatch(rt, who, wanted, value);
}

Value *sequence_copy_items(Runtime *rt, Value sequence) {
    int64_t count = sequence_count(sequence);
    Value *items = collection_new_items(rt, (uint64_t)count);
    for (int64_t i = 0; i < count; i++) items[i] = sequence_item(sequence, i);
    return items;
}

static uint64_t distance(int64_t a, int64_t b) { return a < b ? (uint64_t)b - (uint64_t)a : (uint64_t)a - (uint64_t)b; }

static bool range_contains(const Range *range, int64_t item) {
    if (range->step > 0 ? item < range->first : item > range->first) return false;
    uint64_t offset = distance(item, range->first), stride = distance(range->step, 0);
    return stride > 0 && offset % stride == 0 && offset / stride < (uint64_t)range->count;
}

bool sequence_contains(Runtime *rt, Value sequence, Value item) {
    if (sequence.kind == VALUE_RANGE) return item.kind == VALUE_INTEGER && range_contains(sequence.range, item.integer);
    if (sequence.kind == VALUE_SET) return sorted_find(rt, sequence.items, sequence.count, item) >= 0;
    budget_spend(rt, sequence.count);
    for (uint32_t i = 0; i < sequence.count; i++)
        if (value_equal(rt, sequence.items[i], item)) return true;
    return false;
}

Value range_counted(Runtime *rt, int64_t first, int64_t step, int64_t count) {
    Range *range = ARENA_ARRAY(&rt->scratch, Range, 1);
    *range = (Range){first, step, count};
    return (Value){.kind = VALUE_RANGE, .range = range};
}

Value range_between(Runtime *rt, int64_t first, int64_t last, int64_t step) {
    if (step == 0)
        raise_error(rt, "a range cannot go `by 0`\nUse a positive step to count up, a negative one to count down.");
    if (step > 0 ? last < first : last > first) return range_counted(rt, first, step, 0);
    uint64_t steps = distance(first, last) / distance(step, 0);
    if (steps >= INT64_MAX)
        raise_limit(rt, "the range %" PRId64 "..%" PRId64 " has more items than an integer can count", first, last);
    return range_counted(rt, first, step, (int64_t)steps + 1);
}

Value set_of_items(Runtime *rt, Value *items, size_t count) {
    return value_of_items(VALUE_SET, items, sort_unique(rt, items, count, sizeof *items, compare_values));
}

int64_t sorted_find(Runtime *rt, const Value *items, size_t count, Value item) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = value_compare(rt, items[middle], item);
        if (order == 0) return (int64_t)middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

Value set_merge(Runtime *rt, Value left, Value right, unsigned keep) {
    assert(left.kind == VALUE_SET && right.kind == VALUE_SET);
    size_t begin = collect_begin(rt);
    budget_spend(rt, (size_t)left.count + right.count);
    for (uint32_t i = 0, j = 0; i < left.count || j < right.count;) {
        int order = i == left.count ? 1 : -1;
        if (i < left.count && j < right.count) order = value_compare(rt, left.items[i], right.items[j]);
        if (order < 0 && keep & SET_ONLY_LEFT) collect_push(rt, left.items[i]);
        if (order == 0 && keep & SET_BOTH) collect_push(rt, left.items[i]);
        if (order > 0 && keep & SET_ONLY_RIGHT) collect_push(rt, right.items[j]);
        i += order <= 0;
        j += order >= 0;
    }
    Value merged = collect_end(rt, begin, VALUE_LIST);
    merged.kind = VALUE_SET;
    return merged;
}

void collect_make_room(Runtime *rt) {
    Store *store = rt->store;
    size_t capacity = store->pending_capacity > 0 ? store->pending_capacity * 2 : 256;
    collection_check_size(rt, capacity);
    store->pending = heap_resize(rt, store->pending, capacity * sizeof(Value));
    store->pending_capacity = capacity;
}

Value collect_end(Runtime *rt, size_t begin, ValueKind kind) {
    assert(begin <= rt->pending_items);
    size_t count = rt->pending_items - begin;
    Value *items = arena_copy(&rt->scratch, count > 0 ? rt->store->pending + begin : NULL, count * sizeof(Value));
    rt->pending_items = begin;
    return kind == VALUE_SET ? set_of_items(rt, items, count) : value_of_items(kind, items, count);
}
