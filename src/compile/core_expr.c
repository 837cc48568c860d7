/* Copies expressions into the rule core, with constant propagation and inlining.
 *
 * An inlined function gets fresh slots above all others, so an inner scope still has higher slots than an outer one,
 * which `lowest_slot` relies on. An argument that is a slot or a constant is substituted. Any other is bound by an
 * EXPR_LET, so that it is still computed once and first. */
#include "compile/core_expr.h"

#include "value/collection.h"

/* Past either bound a call stays a call, which is slower but means the same. */
enum { MOST_INLINED_NODES = 4096, DEEPEST_INLINING = LIMIT_NESTING / 4 };

/* The function whose body is being copied. */
typedef struct Inlining {
    const struct Inlining *caller;
    const Definition *function;
    uint32_t first_slot;
    /* What each parameter stands for. */
    const Expr **arguments;
} Inlining;

typedef struct ExprCopy {
    CoreScope *scope;
    /* NULL in the rule's own text. */
    const Inlining *inlining;
    uint32_t depth;
    /* The expression is a term of a `become`. */
    bool is_term;
} ExprCopy;

static const Expr *copy_expr(ExprCopy copy, const Expr *expr);

CoreScope core_scope_new(Arena *arena, const Value *constants, uint32_t slot_count) {
    return (CoreScope){arena, constants, slot_count, MOST_INLINED_NODES};
}

void expr_depend_on(Expr *expr, const Expr *inner) {
    if (inner->lowest_slot < expr->lowest_slot) expr->lowest_slot = inner->lowest_slot;
    expr->may_query |= inner->may_query;
}

Expr *core_node(CoreScope *scope, ExprKind kind, Span span, const Expr *const *operands, uint32_t count) {
    Expr *expr = ARENA_NEW(scope->arena, Expr);
    *expr = (Expr){.kind = kind, .span = span, .count = count, .lowest_slot = NO_SLOT};
    expr->operands = ARENA_ARRAY(scope->arena, const Expr *, count);
    for (uint32_t i = 0; i < count; i++) expr_depend_on(expr, expr->operands[i] = operands[i]);
    return expr;
}

const Expr *core_constant(CoreScope *scope, Span span, Value value) {
    Expr *expr = core_node(scope, EXPR_CONSTANT, span, NULL, 0);
    expr->value = value;
    return expr;
}

const Expr *core_slot(CoreScope *scope, Span span, uint32_t slot) {
    Expr *expr = core_node(scope, EXPR_SLOT, span, NULL, 0);
    expr->index = expr->lowest_slot = slot;
    return expr;
}

const Expr *core_binary(CoreScope *scope, Span span, Operator op, const Expr *left, const Expr *right) {
    bool compares = op >= OPERATOR_EQUAL;
    Expr *expr = core_node(scope, compares ? EXPR_COMPARE : EXPR_BINARY, span, (const Expr *[]){left, right}, 2);
    expr->op = op;
    if (compares) expr->relations = &expr->op;
    return expr;
}

static Value indices_of_list(const Call *call) { return range_counted(call->rt, 0, 1, call->args->count); }
static Value lesser_integer(const Call *call) { return call->args[call->args[1].integer < call->args[0].integer]; }

const Expr *core_indices(CoreScope *scope, Span span, const Expr *list) {
    static const Builtin indices = {{"indices", 0}, .id = BUILTIN_INDICES, .who = "`indices`", .call = indices_of_list};
    Expr *expr = core_node(scope, EXPR_BUILTIN, span, &list, 1);
    expr->builtin = &indices;
    return expr;
}

const Expr *core_least(CoreScope *scope, Span span, const Expr *left, const Expr *right) {
    static const Builtin least = {{"min", 0}, .id = BUILTIN_MIN, .who = "`min`", .call = lesser_integer};
    Expr *expr = core_node(scope, EXPR_BUILTIN, span, (const Expr *[]){left, right}, 2);
    expr->builtin = &least;
    return expr;
}

/* Whether running `expr` can come to name the function. Running out of `work` counts as yes. */
static bool may_name(const Expr *expr, const Definition *function, uint32_t depth, int64_t *work) {
    if (--*work < 0 || depth > DEEPEST_INLINING) return true;
    if (expr->kind == EXPR_GLOBAL)
        return expr->definition == function ||
               (expr->definition->body && may_name(expr->definition->body, function, depth + 1, work));
    for (uint32_t i = 0; i < expr->count; i++)
        if (may_name(expr->operands[i], function, depth + 1, work)) return true;
    for (uint32_t i = 0; i < expr->clause_count; i++)
        if (may_name(expr->clauses[i].expr, function, depth + 1, work)) return true;
    return false;
}

/* The function that a copied call runs, if it can be inlined. A recursive one must keep its memo, and a call that reads
 * no slot is computed only once anyway. */
static const Definition *function_to_inline(ExprCopy copy, const Expr *call) {
    const Expr *callee = call->operands[0];
    if (callee->kind != EXPR_CONSTANT || callee->value.kind != VALUE_FUNCTION) return NULL;
    const Definition *function = (const Definition *)callee->value.named;
    if (call->argument_names || call->count - 1 != function->parameter_count || call->lowest_slot == NO_SLOT)
        return NULL;
    for (const Inlining *outer = copy.inlining; outer; outer = outer->caller)
        if (outer->function == function) return NULL;
    int64_t work = copy.scope->inlining_left;
    return may_name(function->body, function, copy.depth, &work) ? NULL : function;
}

static bool is_atom(const Expr *expr) { return expr->kind == EXPR_SLOT || expr->kind == EXPR_CONSTANT; }

static const Expr *inline_call(ExprCopy copy, const Definition *function, const Expr *call) {
    CoreScope *scope = copy.scope;
    const Expr *const *given = call->operands + 1;
    Inlining inlining = {copy.inlining, function, scope->slot_count,
                         ARENA_ARRAY(scope->arena, const Expr *, function->parameter_count)};
    scope->slot_count += function->slot_count;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        inlining.arguments[i] =
            is_atom(given[i]) ? given[i] : core_slot(scope, given[i]->span, inlining.first_slot + i);
    uint32_t depth = copy.depth + function->parameter_count;
    const Expr *body = copy_expr((ExprCopy){scope, &inlining, depth, false}, function->body);
    for (uint32_t i = function->parameter_count; i-- > 0;) {
        if (is_atom(given[i])) continue;
        Expr *let = core_node(scope, EXPR_LET, call->span, (const Expr *[]){given[i], body}, 2);
        let->index = inlining.first_slot + i;
        if (let->lowest_slot >= let->index) let->lowest_slot = NO_SLOT;
        body = let;
    }
    return body;
}

static uint32_t copied_slot(ExprCopy copy, uint32_t slot) {
    return copy.inlining ? copy.inlining->first_slot + slot : slot;
}

static Pattern copy_pattern(ExprCopy copy, Pattern pattern) {
    const Pattern *items = pattern.items;
    if (pattern.name) pattern.slot = copied_slot(copy, pattern.slot);
    pattern.items = ARENA_ARRAY(copy.scope->arena, Pattern, pattern.count);
    for (uint32_t i = 0; i < pattern.count; i++) pattern.items[i] = copy_pattern(copy, items[i]);
    return pattern;
}

static uint32_t first_slot_of(const Pattern *pattern) {
    uint32_t first = pattern->name ? pattern->slot : NO_SLOT;
    for (uint32_t i = 0; first == NO_SLOT && i < pattern->count; i++) first = first_slot_of(&pattern->items[i]);
    return first;
}

static void copy_clauses(ExprCopy copy, Expr *comprehension) {
    Clause *clauses =
        arena_copy(copy.scope->arena, comprehension->clauses, comprehension->clause_count * sizeof(Clause));
    uint32_t first_own = NO_SLOT;
    copy.is_term = false;
    for (Clause *clause = clauses; clause < clauses + comprehension->clause_count; clause++) {
        expr_depend_on(comprehension, clause->expr = copy_expr(copy, clause->expr));
        if (!clause->pattern) continue;
        Pattern pattern = copy_pattern(copy, *clause->pattern);
        clause->pattern = arena_copy(copy.scope->arena, &pattern, sizeof pattern);
        if (first_own == NO_SLOT) first_own = first_slot_of(&pattern);
    }
    comprehension->clauses = clauses;
    if (comprehension->lowest_slot >= first_own) comprehension->lowest_slot = NO_SLOT;
}

/* Whether the operand becomes part of the sum that the expression makes, rather than being used on the way to it. */
static bool passes_terms_on(const Expr *expr, uint32_t operand) {
    if (expr->builtin)
        return expr->builtin->id == BUILTIN_SUM || expr->builtin->id == BUILTIN_MISERE ||
               expr->builtin->id == BUILTIN_NORMAL;
    return (expr->kind == EXPR_IF && operand > 0) || expr->kind == EXPR_BINARY || expr->kind == EXPR_COLLECTION ||
           expr->kind == EXPR_COMPREHENSION;
}

static const Expr *copy_compound(ExprCopy copy, const Expr *source) {
    Arena *arena = copy.scope->arena;
    Expr *expr = arena_copy(arena, source, sizeof *source);
    expr->operands = ARENA_ARRAY(arena, const Expr *, source->count);
    expr->lowest_slot = NO_SLOT;
    expr->lenient = copy.is_term && source->kind == EXPR_CALL;
    for (uint32_t i = 0; i < source->count; i++) {
        ExprCopy inner = copy;
        inner.is_term &= passes_terms_on(source, i);
        expr_depend_on(expr, expr->operands[i] = copy_expr(inner, source->operands[i]));
    }
    if (expr->kind == EXPR_COMPREHENSION) copy_clauses(copy, expr);
    const Expr *first = expr->count > 0 ? expr->operands[0] : expr;
    if (expr->kind == EXPR_IF && first->kind == EXPR_CONSTANT && first->value.kind == VALUE_TRUTH)
        return expr->operands[first->value.integer ? 1 : 2];
    const Definition *function = expr->kind == EXPR_CALL ? function_to_inline(copy, expr) : NULL;
    return function ? inline_call(copy, function, expr) : expr;
}

static const Expr *copy_expr(ExprCopy copy, const Expr *expr) {
    CoreScope *scope = copy.scope;
    budget_spend(scope->arena->rt, 1);
    scope->inlining_left -= copy.inlining != NULL;
    copy.depth++;
    switch (expr->kind) {
    case EXPR_CONSTANT: return expr;
    case EXPR_GAME_CONSTANT: return core_constant(scope, expr->span, scope->constants[expr->index]);
    case EXPR_GLOBAL:
        return expr->definition->value.kind == VALUE_NONE ? expr
                                                          : core_constant(scope, expr->span, expr->definition->value);
    case EXPR_SLOT:
        if (!copy.inlining) return expr;
        if (expr->index >= copy.inlining->function->parameter_count)
            return core_slot(scope, expr->span, copied_slot(copy, expr->index));
        Expr *argument = arena_copy(scope->arena, copy.inlining->arguments[expr->index], sizeof *argument);
        argument->span = expr->span;
        return argument;
    default: return copy_compound(copy, expr);
    }
}

const Expr *core_expr(CoreScope *scope, const Expr *expr) { return copy_expr((ExprCopy){.scope = scope}, expr); }

const Expr *core_sum(CoreScope *scope, const Expr *expr) {
    return copy_expr((ExprCopy){.scope = scope, .is_term = true}, expr);
}
