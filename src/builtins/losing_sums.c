/* Reads the arguments, and refuses any position whose sums the nim-sum does not decide. */
#include "builtins/losing_sums.h"

#include "builtins/builtins.h"
#include "solve/solver.h"
#include "theory/losing_sums.h"
#include "value/collection.h"
#include "value/print.h"

static int64_t nimber_of(const Call *call, Value item) {
    Runtime *rt = call->rt;
    if (item.kind == VALUE_INTEGER) return expect_natural(rt, call->builtin->who, item);
    if (item.kind != VALUE_POSITION) value_mismatch(rt, call->builtin->who, "positions, or their values", item);
    size_t mark = arena_mark(&rt->scratch);
    bool adds = !item.misere && parts_status(rt, item.parts, item.count) == STATUS_OPEN;
    Value value = adds ? solver_value(rt, item) : value_none();
    if (value.kind != VALUE_INTEGER)
        raise_error(rt,
                    "the nim-sum does not decide sums with %s\nCount them one by one: count(outcome(p + q) == \"P\" "
                    "for p in S, q in S)",
                    print_brief(rt, item));
    arena_release(&rt->scratch, mark);
    return value.integer;
}

Value losing_sums(const Call *call) {
    Runtime *rt = call->rt;
    Value items = call_sequence(call, 0);
    SumChoice choice = {.parts = call_natural(call, 1)};
    for (const Value *option = call->args + 2; option < call->args + call->count; option++) {
        if (value_is_string(*option, "unordered"))
            choice.unordered = true;
        else if (option->kind == VALUE_INTEGER && option->integer > 0 && choice.modulus == 0)
            choice.modulus = option->integer;
        else
            value_mismatch(rt, call->builtin->who, "\"unordered\" or one positive modulus after the number of parts",
                           *option);
    }
    collection_check_size(rt, (uint64_t)sequence_count(items));
    size_t count = (size_t)sequence_count(items);
    int64_t *nimbers = ARENA_ARRAY(&rt->scratch, int64_t, count);
    for (size_t i = 0; i < count; i++) {
        budget_spend(rt, 1);
        nimbers[i] = nimber_of(call, sequence_item(items, (int64_t)i));
    }
    return value_integer(losing_sum_count(rt, nimbers, count, choice));
}
