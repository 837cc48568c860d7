#include "analysis/boards/symbolic_value.h"

#include "analysis/boards/board_builtins.h"
#include "value/collection.h"
#include "vm/game.h"
#include "vm/intrinsics.h"
#include "vm/machine.h"
#include "vm/operators.h"

/* What is left of a comprehension, or of a chain of tests, to be run under a guard. */
typedef struct Continuation {
    const Expr *expr;
    uint32_t clause;
    /* The item is a test, and the ways for it to be `sense` are wanted rather than its value. */
    bool tests, sense;
    Cases *out;
} Continuation;

bool is_fold_by(const Expr *expr, BuiltinId id) {
    return expr->kind == EXPR_COMPREHENSION && builtin_is(expr->builtin, id);
}

static Value letter_text(const Executor *executor, uint32_t letter) {
    return value_character(executor->rt, executor->sites->characters[letter]);
}

Value symbolic_concretise(Executor *executor, SymbolicValue symbolic) {
    Runtime *rt = executor->rt;
    if (symbolic.kind == SYMBOLIC_CONCRETE) return symbolic.value;
    if (symbolic.kind == SYMBOLIC_BOARD)
        executor_refuse(executor, TRANSLATABLE("this uses the whole board or graph as a value"));
    if (symbolic.kind == SYMBOLIC_CONTENT) {
        uint32_t letter = 0;
        while (!executor_branch(executor, cube_of(rt, symbolic.site, only_letter(letter)))) letter++;
        return letter_text(executor, letter);
    }
    size_t begin = collect_begin(rt);
    for (size_t i = 0; i < symbolic.items.count; i++)
        if (executor_branch(executor, symbolic.items.items[i].condition))
            collect_push(rt, symbolic.items.items[i].value);
    return collect_end(rt, begin, (ValueKind)symbolic.value.kind);
}

Cases symbolic_cases(Executor *executor, SymbolicValue collection, bool in_order) {
    if (collection.kind == SYMBOLIC_ITEMS && !(in_order && collection.unsorted)) return collection.items;
    Value items = expect_sequence(executor->rt, TRANSLATABLE("this"), symbolic_concretise(executor, collection));
    executor_spend(executor, (uint64_t)sequence_count(items) / 2);
    Cases cases = {0};
    for (int64_t i = 0; i < sequence_count(items); i++) cases_add(executor, &cases, (Cube){0}, sequence_item(items, i));
    return cases;
}

void symbolic_bind(Executor *executor, const Pattern *pattern, SymbolicValue value) {
    if (!pattern) return;
    /* A name for the whole board or graph would go stale when the path next wrote to it. */
    if (pattern->name && value.kind != SYMBOLIC_BOARD) {
        executor->slots[pattern->slot] = value;
        return;
    }
    Value whole = symbolic_concretise(executor, value);
    operate_match(executor->rt, whole, pattern);
    for (uint32_t i = 0; i < pattern->count; i++)
        symbolic_bind(executor, &pattern->items[i], symbolic_of(sequence_item(whole, i)));
}

const Expr *symbolic_enter(Executor *executor, const Expr *let) {
    executor->slots[let->index] = symbolic_evaluate(executor, let->operands[0]);
    return let->operands[1];
}

static Value *values_of(Executor *executor, const Expr *expr, uint32_t first) {
    Value *values = collection_new_items(executor->rt, expr->count - first);
    for (uint32_t i = first; i < expr->count; i++) values[i - first] = concrete_value(executor, expr->operands[i]);
    return values;
}

/* Comprehensions */

static void gather(Executor *executor, const void *data) {
    const Continuation *rest = data;
    const Expr *expr = rest->expr;
    if (rest->clause == expr->clause_count && rest->tests) {
        symbolic_test(executor, expr->operands[0], rest->sense, rest->out);
        return;
    }
    if (rest->clause == expr->clause_count) {
        Value item = concrete_value(executor, expr->operands[0]);
        cases_add(executor, rest->out, (Cube){0}, item);
        return;
    }
    const Clause *clause = &expr->clauses[rest->clause];
    Continuation further = *rest;
    further.clause++;
    Cases cases = {0};
    if (clause->pattern)
        cases = symbolic_cases(executor, symbolic_evaluate(executor, clause->expr), !rest->tests);
    else
        symbolic_test(executor, clause->expr, true, &cases);
    /* The ways for a test to be true may overlap, and must not repeat an item. */
    if (!clause->pattern && cases.count > 1 && !rest->tests) {
        if (concrete_truth(executor, clause->expr)) gather(executor, &further);
        return;
    }
    for (size_t i = 0; i < cases.count; i++) {
        symbolic_bind(executor, clause->pattern, symbolic_of(cases.items[i].value));
        executor_run_guarded(executor, cases.items[i].condition, gather, &further, rest->out);
    }
}

static Value call_builtin(Executor *executor, const Builtin *builtin, const Value *arguments, uint32_t count) {
    if (builtin->flags & BUILTIN_QUERY) executor_refuse(executor, TRANSLATABLE("a rule cannot call this"));
    return builtin->call(&(Call){executor->rt, builtin, arguments, count});
}

static SymbolicValue comprehension(Executor *executor, const Expr *expr) {
    Cases items = {0};
    gather(executor, &(Continuation){.expr = expr, .out = &items});
    SymbolicValue all = symbolic_items(expr->makes, items, expr->makes == VALUE_SET);
    if (!expr->builtin) return all;
    Value list = symbolic_concretise(executor, all);
    return symbolic_of(call_builtin(executor, expr->builtin, &list, 1));
}

/* Calls */

static SymbolicValue builtin_call(Executor *executor, const Expr *expr) {
    SymbolicValue first = expr->count > 0 ? symbolic_evaluate(executor, expr->operands[0]) : symbolic_of(value_none());
    if (first.kind == SYMBOLIC_BOARD)
        return model_builtin(executor, expr->builtin, expr->count > 1 ? *values_of(executor, expr, 1) : value_none());
    if (first.kind == SYMBOLIC_ITEMS && expr->count == 1) {
        if (builtin_is(expr->builtin, BUILTIN_SET)) return symbolic_items(VALUE_SET, first.items, true);
        if (builtin_is(expr->builtin, BUILTIN_LIST) && !first.unsorted)
            return symbolic_items(VALUE_LIST, first.items, false);
    }
    Value *arguments = collection_new_items(executor->rt, expr->count);
    for (uint32_t i = 0; i < expr->count; i++)
        arguments[i] = i == 0 ? symbolic_concretise(executor, first) : concrete_value(executor, expr->operands[i]);
    return symbolic_of(call_builtin(executor, expr->builtin, arguments, expr->count));
}

typedef struct Invocation {
    const Definition *function;
    SymbolicValue *slots;
    /* NULL unless every argument is known. */
    const Value *arguments;
} Invocation;

static Invocation invocation_of(Executor *executor, const Expr *call) {
    Value callee = concrete_value(executor, call->operands[0]);
    const Definition *function = callee.kind == VALUE_FUNCTION ? (const Definition *)callee.named : NULL;
    if (!function || call->argument_names || function->parameter_count != call->count - 1)
        executor_refuse(executor, TRANSLATABLE("only calls of `def` functions and built-ins are followed"));
    SymbolicValue *slots = ARENA_ZEROS(&executor->rt->scratch, SymbolicValue, function->slot_count);
    Value *arguments = collection_new_items(executor->rt, function->parameter_count);
    bool known = true;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        slots[i] = symbolic_evaluate(executor, call->operands[i + 1]);
        arguments[i] = slots[i].value;
        known &= slots[i].kind == SYMBOLIC_CONCRETE;
    }
    return (Invocation){function, slots, known ? arguments : NULL};
}

static Value call_known(Runtime *rt, Invocation call) {
    return machine_run_in_rule(rt, machine_code_of(rt, call.function), call.arguments, call.function->parameter_count);
}

static SymbolicValue function_call(Executor *executor, const Expr *expr) {
    Invocation call = invocation_of(executor, expr);
    if (call.arguments) return symbolic_of(call_known(executor->rt, call));
    SymbolicValue *outer = executor->slots;
    executor->slots = call.slots;
    SymbolicValue result = symbolic_evaluate(executor, call.function->body);
    executor->slots = outer;
    return result;
}

/* Operators */

static SymbolicValue indexing(Executor *executor, const Expr *expr) {
    Runtime *rt = executor->rt;
    SymbolicValue whole = symbolic_evaluate(executor, expr->operands[0]);
    const Value *indexes = values_of(executor, expr, 1);
    if (whole.kind != SYMBOLIC_BOARD || !executor->sites->board)
        return symbolic_of(operate_index(rt, symbolic_concretise(executor, whole), indexes, expr->count - 1));
    return model_cell_content(executor, cell_of_indexes(rt, indexes, expr->count - 1));
}

static bool is_sorted_set(SymbolicValue set) { return value_kind(set.value) == VALUE_SET && !set.unsorted; }

/* `left - right`, for sets in order. An item that `right` may hold stays on the condition that it does not. */
static SymbolicValue set_difference(Executor *executor, Cases left, Cases right) {
    Runtime *rt = executor->rt;
    Cases kept = {0};
    const Case *other = right.items, *end = right.items + right.count;
    for (const Case *item = left.items; item < left.items + left.count; item++) {
        while (other < end && value_compare(rt, other->value, item->value) < 0) other++;
        Cube removed = other < end ? other->condition : (Cube){0};
        bool meets = other < end && value_equal(rt, other->value, item->value) && executor_simplify(executor, &removed);
        if (meets && removed.count == 1)
            cases_add(executor, &kept, cube_and(rt, item->condition, cube_not(rt, *removed.items)), item->value);
        else if (!meets || !executor_branch(executor, removed))
            cases_add(executor, &kept, item->condition, item->value);
    }
    return symbolic_items(VALUE_SET, kept, false);
}

static SymbolicValue binary(Executor *executor, const Expr *expr) {
    SymbolicValue left = symbolic_evaluate(executor, expr->operands[0]),
                  right = symbolic_evaluate(executor, expr->operands[1]);
    if (expr->op == OPERATOR_SUBTRACT && is_sorted_set(left) && is_sorted_set(right) &&
        (left.kind == SYMBOLIC_ITEMS || right.kind == SYMBOLIC_ITEMS)) {
        Cases items = symbolic_cases(executor, left, true);
        return set_difference(executor, items, symbolic_cases(executor, right, true));
    }
    ValueKind kind = expr->op == OPERATOR_ADD ? VALUE_LIST : VALUE_SET;
    bool joins = (expr->op == OPERATOR_ADD || expr->op == OPERATOR_UNION) && value_kind(left.value) == kind &&
                 value_kind(right.value) == kind;
    if (!joins || (left.kind == SYMBOLIC_CONCRETE && right.kind == SYMBOLIC_CONCRETE)) {
        Value first = symbolic_concretise(executor, left);
        return symbolic_of(operate_binary(executor->rt, expr->op, first, symbolic_concretise(executor, right)));
    }
    Cases sides[] = {symbolic_cases(executor, left, false), {0}}, both = {0};
    sides[1] = symbolic_cases(executor, right, false);
    for (const Cases *side = sides; side < sides + 2; side++)
        for (size_t i = 0; i < side->count; i++) arena_push(&executor->rt->scratch, &both, side->items[i]);
    return symbolic_items(kind, both, kind == VALUE_SET);
}

static bool is_test(const Expr *expr) {
    return expr_is_connective(expr) || expr->kind == EXPR_NOT || expr->kind == EXPR_COMPARE ||
           is_fold_by(expr, BUILTIN_ANY) || is_fold_by(expr, BUILTIN_ALL) ||
           (expr->kind == EXPR_BUILTIN && builtin_is(expr->builtin, BUILTIN_IN_LINE));
}

static Value strict_value(Executor *executor, const Expr *expr) {
    Runtime *rt = executor->rt;
    Value *operands = values_of(executor, expr, 0);
    if (expr_is_intrinsic(expr, INTRINSIC_IMAGES)) return intrinsic_run(rt, expr, executor->sites->part, operands);
    switch (expr->kind) {
    case EXPR_CONSTANT: return expr->value;
    case EXPR_GLOBAL: return definition_value(rt, expr->definition);
    case EXPR_COLLECTION:
        return expr->makes == VALUE_SET ? set_of_items(rt, operands, expr->count)
                                        : value_of_items(expr->makes, operands, expr->count);
    case EXPR_RANGE:
        return operate_range(rt, operands[0], operands[1], expr->count > 2 ? operands[2] : value_integer(1));
    case EXPR_NEGATE: return operate_negate(rt, operands[0]);
    case EXPR_MEMBER: return operate_member(rt, operands[0], expr->name);
    default: executor_refuse(executor, TRANSLATABLE("this kind of expression is not followed"));
    }
}

typedef struct OptionalList {
    const Expr *expr;
    Cases *items;
    /* Set if the expression turns out to be no list. */
    SymbolicValue *other;
    uint32_t outer_depth;
} OptionalList;

static void add_optional_items(Executor *executor, const void *data) {
    const OptionalList *list = data;
    SymbolicValue value = symbolic_evaluate(executor, list->expr);
    bool is_list =
        (value.kind == SYMBOLIC_CONCRETE || value.kind == SYMBOLIC_ITEMS) && value_kind(value.value) == VALUE_LIST;
    if (!is_list && executor->guard_depth > list->outer_depth)
        executor->skipped_forks++;
    else if (!is_list)
        *list->other = value;
    Cases cases = is_list ? symbolic_cases(executor, value, true) : (Cases){0};
    for (size_t i = 0; i < cases.count; i++) arena_push(&executor->rt->scratch, list->items, cases.items[i]);
}

/* The items of `if c then list else []` are there on the condition c, which then needs no fork. So the cells that a
 * piece can slide to are one list, and not a path for each way of blocking all its rays. */
static SymbolicValue conditional(Executor *executor, const Expr *expr) {
    const Expr *otherwise = expr->operands[2];
    Cases ways = {0}, items = {0};
    symbolic_test(executor, expr->operands[0], true, &ways);
    if (ways.count == 1 && otherwise->kind == EXPR_CONSTANT && otherwise->value.kind == VALUE_LIST &&
        otherwise->value.count == 0) {
        SymbolicValue other = symbolic_items(VALUE_NONE, items, false);
        executor_run_guarded(executor, ways.items->condition, add_optional_items,
                             &(OptionalList){expr->operands[1], &items, &other, executor->guard_depth}, &items);
        return other.kind == SYMBOLIC_ITEMS && other.value.kind == VALUE_NONE ? symbolic_items(VALUE_LIST, items, false)
                                                                              : other;
    }
    for (size_t i = 0; i < ways.count; i++)
        if (executor_branch(executor, ways.items[i].condition)) return symbolic_evaluate(executor, expr->operands[1]);
    return symbolic_evaluate(executor, otherwise);
}

static SymbolicValue evaluate_by_kind(Executor *executor, const Expr *expr) {
    if (is_test(expr)) return symbolic_of(value_truth(concrete_truth(executor, expr)));
    switch (expr->kind) {
    case EXPR_COMPREHENSION: return comprehension(executor, expr);
    case EXPR_BINARY: return binary(executor, expr);
    case EXPR_IF: return conditional(executor, expr);
    case EXPR_LET: return symbolic_evaluate(executor, symbolic_enter(executor, expr));
    case EXPR_CALL: return function_call(executor, expr);
    case EXPR_BUILTIN: return builtin_call(executor, expr);
    case EXPR_INDEX: return indexing(executor, expr);
    default: return symbolic_of(strict_value(executor, expr));
    }
}

SymbolicValue symbolic_evaluate(Executor *executor, const Expr *expr) {
    if (expr->kind == EXPR_SLOT) return executor->slots[expr->index];
    executor_spend(executor, 1);
    nesting_enter(executor->rt);
    SymbolicValue result = evaluate_by_kind(executor, expr);
    nesting_leave(executor->rt);
    return result;
}

/* Tests */

/* Adds the cases, or else the one way for none of them to hold. */
static void add_with_sense(Executor *executor, Cases cases, bool sense, Cases *out) {
    Cube none = {0};
    for (size_t i = 0; i < cases.count; i++) {
        Cube cube = cases.items[i].condition;
        if (!executor_simplify(executor, &cube)) continue;
        if (sense)
            cases_add(executor, out, cube, value_none());
        else if (cube.count == 1)
            none = cube_and(executor->rt, none, cube_not(executor->rt, *cube.items));
        else if (executor_branch(executor, cube))
            return;
    }
    if (!sense) cases_add(executor, out, none, value_none());
}

static bool relation_holds(Runtime *rt, Operator op, Value left, Value right) {
    switch (op) {
    case OPERATOR_EQUAL: return value_equal(rt, left, right);
    case OPERATOR_UNEQUAL: return !value_equal(rt, left, right);
    case OPERATOR_LESS: return operate_less(rt, left, right);
    case OPERATOR_AT_MOST: return operate_at_most(rt, left, right);
    case OPERATOR_GREATER:
    case OPERATOR_AT_LEAST: {
        Value greater = left, lesser = right;
        return (op == OPERATOR_GREATER ? operate_less : operate_at_most)(rt, lesser, greater);
    }
    default: return operate_in(rt, left, right) == (op == OPERATOR_IN);
    }
}

/* One side is the content of a site, and the other is known. */
static void test_content(Executor *executor, Operator op, SymbolicValue left, SymbolicValue right, bool sense,
                         Cases *out) {
    Letters letters = 0;
    for (uint32_t letter = 0; letter < executor->sites->letter_count; letter++) {
        Value text = letter_text(executor, letter);
        if (relation_holds(executor->rt, op, left.kind == SYMBOLIC_CONCRETE ? left.value : text,
                           right.kind == SYMBOLIC_CONCRETE ? right.value : text) == sense)
            letters |= only_letter(letter);
    }
    uint32_t site = left.kind == SYMBOLIC_CONTENT ? left.site : right.site;
    cases_add(executor, out, cube_of(executor->rt, site, letters), value_none());
}

/* The items that a call of `len` or `count` counts. False for any other expression, or if they are all known. */
static bool counted_items(Executor *executor, const Expr *expr, Cases *items) {
    bool skips_false = expr_calls(expr, BUILTIN_COUNT, 1) || is_fold_by(expr, BUILTIN_COUNT);
    Cases all = {0};
    if (is_fold_by(expr, BUILTIN_COUNT) || is_fold_by(expr, BUILTIN_LEN)) {
        gather(executor, &(Continuation){.expr = expr, .out = &all});
    } else {
        if (!skips_false && !expr_calls(expr, BUILTIN_LEN, 1)) return false;
        SymbolicValue collection = symbolic_evaluate(executor, expr->operands[0]);
        if (collection.kind != SYMBOLIC_ITEMS) return false;
        all = collection.items;
    }
    for (const Case *item = all.items; item < all.items + all.count; item++)
        if (!skips_false || item->value.kind != VALUE_TRUTH || item->value.integer)
            arena_push(&executor->rt->scratch, items, *item);
    return true;
}

/* A comparison such as `len(items) == 0` or `len(items) > 0` asks only whether there is an item, so it needs no fork.
 * Returns false for any other comparison. */
static bool test_emptiness(Executor *executor, const Expr *expr, bool sense, Cases *out) {
    const Expr *bound = expr->operands[1];
    Operator op = expr->relations[0];
    if (expr->count != 2 || bound->kind != EXPR_CONSTANT || bound->value.kind != VALUE_INTEGER ||
        bound->value.integer > 1 || op >= OPERATOR_IN)
        return false;
    bool holds[3];
    for (int64_t count = 0; count < 3; count++)
        holds[count] = relation_holds(executor->rt, op, value_integer(count), bound->value);
    if (holds[0] == holds[1] || holds[1] != holds[2]) return false;
    Cases items = {0};
    if (!counted_items(executor, expr->operands[0], &items)) return false;
    add_with_sense(executor, items, sense == holds[1], out);
    return true;
}

static void test_comparison(Executor *executor, const Expr *expr, bool sense, Cases *out) {
    if (test_emptiness(executor, expr, sense, out)) return;
    Runtime *rt = executor->rt;
    Operator op = expr->relations[0];
    SymbolicValue left = symbolic_evaluate(executor, expr->operands[0]),
                  right = symbolic_evaluate(executor, expr->operands[1]);
    bool single = expr->count == 2;
    if (single && left.kind == SYMBOLIC_CONCRETE && right.kind == SYMBOLIC_ITEMS && op >= OPERATOR_IN) {
        Cases matches = {0};
        for (size_t i = 0; i < right.items.count; i++)
            if (value_equal(rt, left.value, right.items.items[i].value))
                arena_push(&rt->scratch, &matches, right.items.items[i]);
        add_with_sense(executor, matches, sense == (op == OPERATOR_IN), out);
    } else if (single && left.kind == SYMBOLIC_ITEMS && right.kind == SYMBOLIC_CONCRETE && op <= OPERATOR_UNEQUAL &&
               value_kind(right.value) == left.value.kind && sequence_count(right.value) == 0) {
        add_with_sense(executor, left.items, sense == (op == OPERATOR_UNEQUAL), out);
    } else if (single && left.kind == SYMBOLIC_CONCRETE && right.kind == SYMBOLIC_CONTENT) {
        test_content(executor, op, left, right, sense, out);
    } else if (single && left.kind == SYMBOLIC_CONTENT) {
        test_content(executor, op, left, symbolic_of(symbolic_concretise(executor, right)), sense, out);
    } else {
        Value before = symbolic_concretise(executor, left);
        bool holds = true;
        for (uint32_t i = 1; holds && i < expr->count; i++) {
            Value next = i == 1 ? symbolic_concretise(executor, right) : concrete_value(executor, expr->operands[i]);
            holds = relation_holds(rt, expr->relations[i - 1], before, next);
            before = next;
        }
        if (holds == sense) cases_add(executor, out, (Cube){0}, value_none());
    }
}

static void test_rest(Executor *executor, const void *data) {
    const Continuation *rest = data;
    symbolic_test(executor, rest->expr, rest->sense, rest->out);
}

static void test_connective(Executor *executor, const Expr *expr, bool sense, Cases *out) {
    Cases left = {0};
    symbolic_test(executor, expr->operands[0], sense, &left);
    Continuation right = {.expr = expr->operands[1], .sense = sense, .out = out};
    if (sense == (expr->op == OPERATOR_AND)) {
        for (size_t i = 0; i < left.count; i++)
            executor_run_guarded(executor, left.items[i].condition, test_rest, &right, out);
        return;
    }
    size_t first = out->count;
    add_with_sense(executor, left, true, out);
    for (size_t i = first; i < out->count; i++)
        if (out->items[i].condition.count == 0) return;
    test_rest(executor, &right);
}

static void test_value(Executor *executor, Value value, bool sense, Cases *out) {
    if (value.kind != VALUE_TRUTH) operate_refuse_condition(executor->rt, value);
    if (value.integer == sense) cases_add(executor, out, (Cube){0}, value_none());
}

static void test_call(Executor *executor, const Expr *expr, bool sense, Cases *out) {
    Invocation call = invocation_of(executor, expr);
    if (call.arguments) {
        test_value(executor, call_known(executor->rt, call), sense, out);
        return;
    }
    SymbolicValue *outer = executor->slots;
    executor->slots = call.slots;
    symbolic_test(executor, call.function->body, sense, out);
    executor->slots = outer;
}

static void test_line(Executor *executor, const Expr *expr, bool sense, Cases *out) {
    if (symbolic_evaluate(executor, expr->operands[0]).kind == SYMBOLIC_BOARD)
        add_with_sense(executor, model_in_line(executor, concrete_value(executor, expr->operands[1])), sense, out);
    else
        test_value(executor, builtin_call(executor, expr).value, sense, out);
}

void symbolic_test(Executor *executor, const Expr *condition, bool sense, Cases *out) {
    executor_spend(executor, 1);
    nesting_enter(executor->rt);
    if (condition->kind == EXPR_LET) {
        symbolic_test(executor, symbolic_enter(executor, condition), sense, out);
    } else if (condition->kind == EXPR_CALL) {
        test_call(executor, condition, sense, out);
    } else if (!is_test(condition)) {
        test_value(executor, concrete_value(executor, condition), sense, out);
    } else if (condition->kind == EXPR_NOT) {
        symbolic_test(executor, condition->operands[0], !sense, out);
    } else if (condition->kind == EXPR_COMPARE) {
        test_comparison(executor, condition, sense, out);
    } else if (expr_is_connective(condition)) {
        test_connective(executor, condition, sense, out);
    } else if (condition->kind == EXPR_BUILTIN) {
        test_line(executor, condition, sense, out);
    } else {
        bool any = is_fold_by(condition, BUILTIN_ANY);
        Cases decisive = {0};
        gather(executor, &(Continuation){.expr = condition, .tests = true, .sense = any, .out = &decisive});
        add_with_sense(executor, decisive, sense == any, out);
    }
    nesting_leave(executor->rt);
}

bool concrete_truth(Executor *executor, const Expr *condition) {
    Cases cases = {0};
    symbolic_test(executor, condition, true, &cases);
    for (size_t i = 0; i < cases.count; i++)
        if (executor_branch(executor, cases.items[i].condition)) return true;
    return false;
}
