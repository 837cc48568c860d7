/* Both run through the allowed sizes in rising order, and through the items of one size in lexicographic order. */
#include "builtins/enumerations.h"

#include "builtins/builtins.h"
#include "value/collection.h"
#include "value/integer.h"
#include "value/print.h"

/* A count that is too large for an integer. */
#define TOO_MANY ((uint64_t)INT64_MAX + 1)

typedef struct Enumeration {
    Runtime *rt;
    /* The set, or the number to be partitioned; and a size, a collection of sizes, or VALUE_NONE for all. */
    Value whole, sizes;
    /* The size of the present item, which is -1 before the first. */
    int64_t size, largest;
    /* The indexes of its members, or its parts. */
    int64_t *numbers;
} Enumeration;

static bool allows_size(const Enumeration *items, int64_t size) {
    budget_spend(items->rt, 1);
    if (items->sizes.kind == VALUE_NONE) return true;
    if (items->sizes.kind == VALUE_INTEGER) return items->sizes.integer == size;
    return sequence_contains(items->rt, items->sizes, value_integer(size));
}

static int64_t largest_size(Value sizes, int64_t possible) {
    if (sizes.kind == VALUE_NONE) return possible;
    if (sizes.kind == VALUE_INTEGER) return integer_min(sizes.integer, possible);
    int64_t largest = 0, count = sequence_count(sizes);
    /* The extremes of a range are its ends. */
    for (int64_t i = 0; i < count; i += sizes.kind == VALUE_RANGE && count > 1 ? count - 1 : 1)
        if (sequence_item(sizes, i).kind == VALUE_INTEGER)
            largest = integer_max(largest, sequence_item(sizes, i).integer);
    return integer_min(largest, possible);
}

static Enumeration enumeration_of(const Call *call, Value whole, int64_t possible) {
    Value sizes = call->count > 1 ? call->args[1] : value_none();
    if (call->count > 1 && sizes.kind != VALUE_INTEGER && !is_list_or_set(sizes))
        value_mismatch(call->rt, call->builtin->who, "a size or a range of sizes", sizes);
    return (Enumeration){call->rt, whole, sizes, -1, largest_size(sizes, possible), NULL};
}

static Enumeration *begin(Enumeration items) {
    uint64_t room = items.largest > 0 ? (uint64_t)items.largest : 0;
    collection_check_size(items.rt, room);
    items.numbers = ARENA_ARRAY(&items.rt->scratch, int64_t, room);
    return arena_copy(&items.rt->scratch, &items, sizeof items);
}

static bool next_size(Enumeration *items) {
    while (items->size < items->largest)
        if (allows_size(items, ++items->size)) return true;
    return false;
}

static uint64_t add_counts(uint64_t a, uint64_t b) { return a >= TOO_MANY - b ? TOO_MANY : a + b; }

static Value count_value(const Call *call, uint64_t count) {
    if (count == TOO_MANY)
        raise_limit(call->rt, "there are too many %s to count in 64 bits\nAsk for fewer, or for only some sizes.",
                    call->builtin->who);
    return value_integer((int64_t)count);
}

static Value list_all(Enumeration items, Value (*next)(void *)) {
    Enumeration *state = begin(items);
    size_t first = collect_begin(items.rt);
    for (Value item; (item = next(state)).kind != VALUE_NONE;) collect_push(items.rt, item);
    return collect_end(items.rt, first, VALUE_LIST);
}

/* Subsets */

static Enumeration subsets_of(const Call *call) {
    Runtime *rt = call->rt;
    Value given = call_sequence(call, 0),
          set = set_of_items(rt, sequence_copy_items(rt, given), (size_t)sequence_count(given));
    if (set.count != sequence_count(given))
        raise_error(
            rt,
            "`subsets` needs distinct items, but %s repeats one\nUse subsets(indices(p)) to choose among equal piles.",
            print_brief(rt, given));
    return enumeration_of(call, set, set.count);
}

/* The common factor is divided out first, so that a product overflows only if the result would. */
static uint64_t binomial(int64_t n, int64_t k) {
    int64_t result = 1;
    k = integer_min(k, n - k);
    for (int64_t i = 1; i <= k; i++) {
        int64_t common = integer_gcd(result, i);
        if (__builtin_mul_overflow(result / common, (n - k + i) / (i / common), &result)) return TOO_MANY;
    }
    return (uint64_t)result;
}

static uint64_t subset_count(Enumeration items) {
    uint64_t total = 0;
    while (total < TOO_MANY && next_size(&items)) total = add_counts(total, binomial(items.whole.count, items.size));
    return total;
}

static Value next_subset(void *state) {
    Enumeration *items = state;
    int64_t *chosen = items->numbers, movable = items->size;
    while (movable > 0 && chosen[movable - 1] == items->whole.count - items->size + movable - 1) movable--;
    if (movable > 0)
        chosen[movable - 1]++;
    else if (next_size(items))
        movable = 0;
    else
        return value_none();
    for (int64_t i = movable; i < items->size; i++) chosen[i] = i > 0 ? chosen[i - 1] + 1 : 0;
    budget_spend(items->rt, 1);
    Value *members = collection_new_items(items->rt, (uint64_t)items->size);
    for (int64_t i = 0; i < items->size; i++) members[i] = items->whole.items[chosen[i]];
    return value_of_items(VALUE_SET, members, (size_t)items->size);
}

static void *begin_subsets(const Call *call) { return begin(subsets_of(call)); }
static Value count_subsets(const Call *call) { return count_value(call, subset_count(subsets_of(call))); }

Value list_subsets(const Call *call) {
    Enumeration items = subsets_of(call);
    if (subset_count(items) > LIMIT_COLLECTION)
        raise_limit(call->rt,
                    "the subsets of %u items would be a list of more than %d\nUse fewer items, or only some sizes, as "
                    "in subsets(S, 1..2).",
                    items.whole.count, LIMIT_COLLECTION);
    return list_all(items, next_subset);
}

static const Builtin subset_counter = {{"subsets", 0}, .who = "`subsets`", .call = count_subsets};
const BuiltinHooks subset_hooks = {
    .begin_items = begin_subsets, .next_item = next_subset, .counts_items = &subset_counter};

/* Partitions */

static Enumeration partitions_of(const Call *call) {
    int64_t n = call_natural(call, 0);
    Enumeration items = enumeration_of(call, value_integer(n), n);
    /* Only 0 has a partition with no parts. */
    if (n > 0) items.size = 0;
    return items;
}

/* Those of n into k parts are as many as those of n - k into parts of at most k. */
static uint64_t partition_count(Enumeration items) {
    Runtime *rt = items.rt;
    int64_t n = items.whole.integer;
    if (n == 0) return allows_size(&items, 0);
    if (items.largest <= 2) return (uint64_t)(allows_size(&items, 1) + (allows_size(&items, 2) ? n / 2 : 0));
    collection_check_size(rt, (uint64_t)n);
    size_t mark = arena_mark(&rt->scratch);
    uint64_t *ways = ARENA_ZEROS(&rt->scratch, uint64_t, n), total = 0;
    ways[0] = 1;
    for (int64_t k = 1; k <= items.largest && total < TOO_MANY; k++) {
        for (int64_t sum = k; sum <= n - k; sum++) ways[sum] = add_counts(ways[sum], ways[sum - k]);
        budget_spend(rt, (uint64_t)n / 16);
        if (allows_size(&items, k)) total = add_counts(total, ways[n - k]);
    }
    arena_release(&rt->scratch, mark);
    return total;
}

static Value next_partition(void *state) {
    Enumeration *items = state;
    if (items->size <= 0 || !partition_next(items->numbers, items->size)) {
        if (!next_size(items)) return value_none();
        if (items->size > 0) partition_first(items->numbers, items->size, items->whole.integer);
    }
    budget_spend(items->rt, 1);
    Value *parts = collection_new_items(items->rt, (uint64_t)items->size);
    for (int64_t i = 0; i < items->size; i++) parts[i] = value_integer(items->numbers[i]);
    return value_of_items(VALUE_LIST, parts, (size_t)items->size);
}

static void *begin_partitions(const Call *call) { return begin(partitions_of(call)); }
static Value count_partitions(const Call *call) { return count_value(call, partition_count(partitions_of(call))); }

Value list_partitions(const Call *call) {
    Enumeration items = partitions_of(call);
    /* Counting first refuses a huge list before it has filled the memory. */
    collection_check_size(call->rt, partition_count(items));
    return list_all(items, next_partition);
}

static const Builtin partition_counter = {{"partitions", 0}, .who = "`partitions`", .call = count_partitions};
const BuiltinHooks partition_hooks = {
    .begin_items = begin_partitions, .next_item = next_partition, .counts_items = &partition_counter};
