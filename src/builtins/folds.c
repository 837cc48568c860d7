/* The built-ins that reduce a collection, one item at a time. */
#include "builtins/builtins.h"
#include "value/characters.h"
#include "value/collection.h"
#include "value/form.h"
#include "value/integer.h"
#include "value/print.h"
#include "vm/construct.h"
#include "vm/operators.h"

static Value *own_items(const Fold *fold) { return fold->rt->store->pending + fold->begin; }
static size_t own_count(const Fold *fold) { return fold->rt->pending_items - fold->begin; }
static int64_t total_or(const Fold *fold, int64_t start) {
    return fold->total.kind == VALUE_NONE ? start : fold->total.integer;
}
static int64_t integer_item(const Fold *fold, Value item) { return expect_integer(fold->rt, fold->builtin->who, item); }
static int64_t natural_item(const Fold *fold, Value item) { return expect_natural(fold->rt, fold->builtin->who, item); }

static bool set_total(Fold *fold, int64_t total) {
    fold->total = value_integer(total);
    return true;
}

static Value finish_from_zero(Fold *fold) { return value_integer(total_or(fold, 0)); }
static Value finish_from_one(Fold *fold) { return value_integer(total_or(fold, 1)); }

static Value finish_item(Fold *fold) {
    if (fold->total.kind == VALUE_NONE)
        raise_error(fold->rt,
                    "%s needs at least one item, and there is none\nTest for that first, with len(...) or any(...).",
                    fold->builtin->who);
    return fold->total;
}

static bool step_len(Fold *fold, Value item) {
    (void)item;
    return set_total(fold, total_or(fold, 0) + 1);
}

static bool step_count(Fold *fold, Value item) {
    return (item.kind == VALUE_TRUTH && !item.integer) || step_len(fold, item);
}
static bool step_product(Fold *fold, Value item) {
    return set_total(fold, integer_multiply(fold->rt, total_or(fold, 1), integer_item(fold, item)));
}
static bool step_nimsum(Fold *fold, Value item) {
    return set_total(fold, total_or(fold, 0) ^ natural_item(fold, item));
}
static bool step_gcd(Fold *fold, Value item) {
    return set_total(fold, integer_gcd(total_or(fold, 0), integer_abs(fold->rt, integer_item(fold, item))));
}

static bool step_lcm(Fold *fold, Value item) {
    int64_t a = total_or(fold, 1), b = integer_abs(fold->rt, integer_item(fold, item));
    return set_total(fold, a == 0 || b == 0 ? 0 : integer_multiply(fold->rt, a / integer_gcd(a, b), b));
}

static bool step_last(Fold *fold, Value item) {
    fold->total = item;
    return true;
}

static bool step_first(Fold *fold, Value item) { return !step_last(fold, item); }

/* Of two confused forms, neither is the less. */
static void require_comparable(const Fold *fold, Value item) {
    Runtime *rt = fold->rt;
    if (!is_form(item) || !is_form(fold->total) || (item.kind != VALUE_FORM && fold->total.kind != VALUE_FORM)) return;
    if (!operate_at_most(rt, item, fold->total) && !operate_at_most(rt, fold->total, item))
        raise_error(rt,
                    "%s cannot choose between %s and %s, which are confused\nCompare numbers instead, such as their "
                    "mean(...) or stops(...).",
                    fold->builtin->who, print_brief(rt, fold->total), print_brief(rt, item));
}

static bool step_min(Fold *fold, Value item) {
    require_comparable(fold, item);
    if (fold->total.kind == VALUE_NONE || operate_less(fold->rt, item, fold->total)) fold->total = item;
    return true;
}

static bool step_max(Fold *fold, Value item) {
    require_comparable(fold, item);
    if (fold->total.kind == VALUE_NONE || operate_less(fold->rt, fold->total, item)) fold->total = item;
    return true;
}

static bool step_all(Fold *fold, Value item) {
    if (item.kind != VALUE_TRUTH) operate_refuse_condition(fold->rt, item);
    fold->total = item;
    return item.integer;
}

static bool step_any(Fold *fold, Value item) { return !step_all(fold, item); }
static Value finish_all(Fold *fold) { return value_truth(total_or(fold, true)); }
static Value finish_any(Fold *fold) { return value_truth(total_or(fold, false)); }

/* Anything but an integer waits until the end, where halving keeps a long sum of lists or positions from being
 * quadratic. */
static bool step_sum(Fold *fold, Value item) {
    if (item.kind == VALUE_INTEGER) return set_total(fold, integer_add(fold->rt, total_or(fold, 0), item.integer));
    if (item.kind == VALUE_TRUTH)
        raise_error(fold->rt, "`sum` cannot add truth values\ncount(...) counts the true ones.");
    collect_push(fold->rt, item.kind == VALUE_GAME ? expect_position(fold->rt, fold->builtin->who, item) : item);
    return true;
}

static Value add_all(Runtime *rt, const Value *items, size_t count) {
    if (count == 1) return items[0];
    Value left = add_all(rt, items, count / 2);
    return operate_binary(rt, OPERATOR_ADD, left, add_all(rt, items + count / 2, count - count / 2));
}

static Value finish_sum(Fold *fold) {
    if (own_count(fold) == 0) return finish_from_zero(fold);
    if (fold->total.kind != VALUE_NONE) collect_push(fold->rt, fold->total);
    Value items = collect_end(fold->rt, fold->begin, VALUE_LIST);
    return add_all(fold->rt, items.items, items.count);
}

/* Repeats are dropped whenever the items have doubled; `total` is how many were left last time. */
static bool step_mex(Fold *fold, Value item) {
    enum { SLACK = 1024 };
    collect_push(fold->rt, value_integer(natural_item(fold, item)));
    if (own_count(fold) < 2 * (size_t)total_or(fold, 0) + SLACK) return true;
    size_t kept = sort_unique(fold->rt, own_items(fold), own_count(fold), sizeof(Value), compare_values);
    fold->rt->pending_items = fold->begin + kept;
    return set_total(fold, (int64_t)kept);
}

static Value finish_mex(Fold *fold) {
    Value set = collect_end(fold->rt, fold->begin, VALUE_SET);
    uint32_t mex = 0;
    while (mex < set.count && set.items[mex].integer == mex) mex++;
    return value_integer(mex);
}

static bool step_tally(Fold *fold, Value item) {
    uint64_t index = (uint64_t)natural_item(fold, item);
    collection_check_size(fold->rt, index + 1);
    while (own_count(fold) <= index) collect_push(fold->rt, value_integer(0));
    own_items(fold)[index].integer++;
    return true;
}

static Value finish_tally(Fold *fold) { return collect_end(fold->rt, fold->begin, VALUE_LIST); }

/* The answers that need no pass over the items, which for a range could take for ever; or VALUE_NONE. */
static Value fold_at_once(const Call *call, Value items) {
    Runtime *rt = call->rt;
    bool (*step)(Fold *, Value) = call->builtin->step;
    int64_t count = sequence_count(items);
    if (step == step_len || (step == step_count && items.kind == VALUE_RANGE)) return value_integer(count);
    if (count == 0) return value_none();
    Value first = sequence_item(items, 0), last = sequence_item(items, count - 1);
    if (step == step_last) return last;
    if (items.kind != VALUE_RANGE) return value_none();
    if (step == step_min || step == step_max)
        return (step == step_min) == (first.integer < last.integer) ? first : last;
    if (step != step_sum) return value_none();
    if (count % 2 == 1) return value_integer(integer_multiply(rt, count, sequence_item(items, count / 2).integer));
    return value_integer(integer_multiply(rt, count / 2, integer_add(rt, first.integer, last.integer)));
}

Value fold_call(const Call *call) {
    Runtime *rt = call->rt;
    const Builtin *builtin = call->builtin;
    if (builtin->step == step_len && call->args[0].kind == VALUE_TEXT) {
        if (call->args[0].text_form == TEXT_PLAIN) budget_spend(rt, call->args[0].count / 16);
        return value_integer(characters_count(call->args[0]));
    }
    bool several = call->count > 1 || (builtin->most > 1 && call->args[0].kind == VALUE_INTEGER);
    Value items = several ? value_of_items(VALUE_LIST, call->args, call->count) : call_sequence(call, 0);
    Value result = fold_at_once(call, items);
    if (result.kind != VALUE_NONE) return result;
    Fold fold = {rt, builtin, value_none(), collect_begin(rt)};
    for (int64_t i = 0; i < sequence_count(items) && builtin->step(&fold, sequence_item(items, i)); i++)
        budget_spend(rt, 1);
    result = builtin->finish(&fold);
    rt->pending_items = fold.begin;
    return result;
}

static const Builtin builtins[] = {
    FOLD(BUILTIN_MEX, "mex", ANY_COUNT, 0, step_mex, finish_mex, "mex(S), mex(a, b, ...)",
         "The minimum excluded value: the least natural number that is not there. mex(0, 1, 3, 7) is 2."),
    FOLD(BUILTIN_NIMSUM, "nimsum", ANY_COUNT, 0, step_nimsum, finish_from_zero, "nimsum(S), nimsum(a, b, ...)",
         "The nim-sum: binary addition without carrying. For two numbers, a xor b is the same."),
    FOLD(BUILTIN_MIN, "min", ANY_COUNT, 0, step_min, finish_item, "min(S), min(a, b, ...)", "The least item."),
    FOLD(BUILTIN_MAX, "max", ANY_COUNT, 0, step_max, finish_item, "max(S), max(a, b, ...)", "The greatest item."),
    FOLD(BUILTIN_GCD, "gcd", ANY_COUNT, 0, step_gcd, finish_from_zero, "gcd(S), gcd(a, b, ...)",
         "The greatest common divisor."),
    FOLD(BUILTIN_LCM, "lcm", ANY_COUNT, 0, step_lcm, finish_from_one, "lcm(S), lcm(a, b, ...)",
         "The least common multiple."),
    FOLD(BUILTIN_SUM, "sum", ANY_COUNT, 0, step_sum, finish_sum, "sum(S)",
         "The items added with +, be they numbers, positions, tuples, lists or texts; 0 if there are none."),
    FOLD(BUILTIN_PRODUCT, "product", ANY_COUNT, 0, step_product, finish_from_one, "product(S)",
         "The numbers multiplied together."),
    FOLD(BUILTIN_LEN, "len", 1, BUILTIN_FORGETS, step_len, finish_from_zero, "len(S)",
         "The length: how many items or characters."),
    FOLD(BUILTIN_COUNT, "count", 1, BUILTIN_FORGETS, step_count, finish_from_zero, "count(S)",
         "How many items are not false."),
    FOLD(BUILTIN_ALL, "all", 1, BUILTIN_FORGETS, step_all, finish_all, "all(C for x in S)",
         "Whether every item is true. It stops at the first that is not."),
    FOLD(BUILTIN_ANY, "any", 1, BUILTIN_FORGETS, step_any, finish_any, "any(C for x in S)",
         "Whether some item is true. It stops at the first that is."),
    FOLD(BUILTIN_FIRST, "first", 1, 0, step_first, finish_item, "first(S)",
         "The first item. A comprehension goes no further."),
    FOLD(BUILTIN_LAST, "last", 1, 0, step_last, finish_item, "last(S)", "The last item."),
    FOLD(BUILTIN_OTHER, "tally", 1, 0, step_tally, finish_tally, "tally(S)",
         "How often each of 0..max(S) occurs: tally([0, 2, 2]) is [1, 0, 2]."),
};

const BuiltinGroup fold_builtins = {TRANSLATABLE("totals"), builtins, COUNT_OF(builtins)};
