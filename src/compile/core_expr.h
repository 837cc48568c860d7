/* Expressions of the rule core: copies of the user's, and those that a statement implies. Private to src/compile. */
#ifndef GRUNDY_COMPILE_CORE_EXPR_H
#define GRUNDY_COMPILE_CORE_EXPR_H

#include "compile/core.h"

/* The state of lowering one rule or ending. */
typedef struct CoreScope {
    Arena *arena;
    const Value *constants;
    uint32_t slot_count;
    /* How many more nodes inlining may make. */
    int64_t inlining_left;
} CoreScope;

CoreScope core_scope_new(Arena *arena, const Value *constants, uint32_t slot_count);
/* A copy with the game's constants filled in, and calls of functions that are not recursive inlined. */
const Expr *core_expr(CoreScope *scope, const Expr *expr);
/* The same for the operand of a `become`. The calls that are terms of its sum are marked as lenient. */
const Expr *core_sum(CoreScope *scope, const Expr *expr);

/* Notes that `expr` reads the slots that `inner` does, and may query if that may. */
void expr_depend_on(Expr *expr, const Expr *inner);

const Expr *core_constant(CoreScope *scope, Span span, Value value);
const Expr *core_slot(CoreScope *scope, Span span, uint32_t slot);
/* The caller fills in whatever else the kind needs. */
Expr *core_node(CoreScope *scope, ExprKind kind, Span span, const Expr *const *operands, uint32_t count);
const Expr *core_binary(CoreScope *scope, Span span, Operator op, const Expr *left, const Expr *right);
/* `indices` of a list, and `min` of two integers. */
const Expr *core_indices(CoreScope *scope, Span span, const Expr *list);
const Expr *core_least(CoreScope *scope, Span span, const Expr *left, const Expr *right);

#endif
