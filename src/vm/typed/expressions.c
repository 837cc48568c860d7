/* Word code for expressions. */
#include "value/collection.h"
#include "vm/machine.h"
#include "vm/typed/compiler.h"

/* Conditions */

static void branch_on_relation(Compiler *c, Typed left, Operator relation, Typed right, WordLabel label) {
    Coder *code = &c->code;
    if (!code->is_reachable) return;
    if (relation < OPERATOR_IN && left.makes == VALUE_INTEGER && right.makes == VALUE_INTEGER) {
        code_jump_if(code, typed_unbox(c, left).word, relation, typed_unbox(c, right).word, label);
        return;
    }
    bool swaps = relation == OPERATOR_GREATER || relation == OPERATOR_AT_MOST;
    bool negates = relation == OPERATOR_UNEQUAL || relation == OPERATOR_NOT_IN || relation == OPERATOR_AT_MOST ||
                   relation == OPERATOR_AT_LEAST;
    WordRef holds = relation >= OPERATOR_IN        ? typed_contains(c, right, left)
                    : relation <= OPERATOR_UNEQUAL ? typed_equal(c, left, right)
                                                   : typed_less(c, swaps ? right : left, swaps ? left : right);
    code_jump_if(code, holds, negates ? OPERATOR_EQUAL : OPERATOR_UNEQUAL, 0, label);
}

static Operator opposite_of(Operator relation) {
    if (relation >= OPERATOR_IN) return relation == OPERATOR_IN ? OPERATOR_NOT_IN : OPERATOR_IN;
    return relation_negated(relation);
}

static void branch_on_comparison(Compiler *c, const Expr *expr, bool sense, WordLabel label) {
    WordLabel is_false = sense ? code_label(&c->code) : label;
    Typed left = compile_expr(c, expr->operands[0]);
    for (uint32_t i = 1; i < expr->count; i++) {
        Typed right = compile_expr(c, expr->operands[i]);
        Operator relation = expr->relations[i - 1];
        bool decides = sense && i + 1 == expr->count;
        c->code.span = expr->span;
        branch_on_relation(c, left, decides ? relation : opposite_of(relation), right, decides ? label : is_false);
        left = right;
    }
    if (sense) code_place(&c->code, is_false);
}

void compile_branch(Compiler *c, const Expr *condition, bool sense, WordLabel label) {
    Coder *code = &c->code;
    bool varies = condition->lowest_slot != NO_SLOT;
    if (varies && condition->kind == EXPR_NOT) {
        compile_branch(c, condition->operands[0], !sense, label);
    } else if (varies && condition->kind == EXPR_LET) {
        c->slots[condition->index] = compile_expr(c, condition->operands[0]);
        compile_branch(c, condition->operands[1], sense, label);
    } else if (varies && condition->kind == EXPR_COMPARE) {
        branch_on_comparison(c, condition, sense, label);
    } else if (varies && expr_is_connective(condition)) {
        bool decisive = condition->op == OPERATOR_OR;
        WordLabel past = code_label(code);
        compile_branch(c, condition->operands[0], decisive, decisive == sense ? label : past);
        compile_branch(c, condition->operands[1], sense, label);
        code_place(code, past);
    } else {
        WordRef holds = typed_word(c, compile_expr(c, condition), VALUE_TRUTH);
        code_jump_if(code, holds, sense ? OPERATOR_UNEQUAL : OPERATOR_EQUAL, 0, label);
    }
}

static Typed compile_truth(Compiler *c, const Expr *condition) {
    Coder *code = &c->code;
    WordRef holds = word_variable(code, 0, 1);
    WordLabel done = code_label(code);
    word_assign(code, holds, word_constant(code, 1));
    compile_branch(c, condition, true, done);
    bool may_fail = code->is_reachable, may_hold = code->labels.items[done].is_used;
    word_assign(code, holds, 0);
    code_place(code, done);
    return typed_scalar(VALUE_TRUTH, word_within(code, holds, !may_fail, may_hold));
}

/* The variable's type is known only once both values are, so the first is assigned to it further on. */
static Typed compile_if(Compiler *c, const Expr *expr) {
    Coder *code = &c->code;
    WordLabel otherwise = code_label(code), assign_first = code_label(code), done = code_label(code);
    compile_branch(c, expr->operands[0], false, otherwise);
    Typed first = compile_expr(c, expr->operands[1]);
    bool has_first = code->is_reachable;
    code_jump(code, assign_first);
    code_place(code, otherwise);
    Typed second = compile_expr(c, expr->operands[2]);
    bool has_second = code->is_reachable;
    if (!has_first || !has_second) {
        code_place(code, assign_first);
        return has_first ? first : second;
    }
    c->code.span = expr->span;
    Typed result = typed_variable(c, first, second);
    typed_assign(c, result, second);
    code_jump(code, done);
    code_place(code, assign_first);
    typed_assign(c, result, first);
    code_place(code, done);
    return typed_snapshot(c, result, false);
}

/* Comprehensions */

void compile_bind(Compiler *c, const Pattern *pattern, Typed value) {
    if (pattern && pattern->name) c->slots[pattern->slot] = value;
    if (!pattern || pattern->name || !c->code.is_reachable) return;
    if (value.makes != VALUE_TUPLE && value.makes != VALUE_LIST) coder_refuse(&c->code);
    value = typed_unbox(c, value);
    code_jump_if(&c->code, typed_length(c, value), OPERATOR_UNEQUAL, word_constant(&c->code, pattern->count),
                 c->code.stop);
    for (uint32_t i = 0; i < pattern->count && c->code.is_reachable; i++)
        compile_bind(c, &pattern->items[i], typed_index(c, value, typed_constant(value_integer(i))));
}

typedef struct ClauseRun {
    const Expr *comprehension;
    /* The `for` whose item is being visited. */
    uint32_t clause;
    void (*body)(Compiler *c, const Expr *item, void *data);
    void *data;
} ClauseRun;

static void visit_clauses(Compiler *c, Typed item, WordLabel next, void *data);

static void compile_clauses_from(Compiler *c, ClauseRun run, WordLabel next) {
    const Expr *comprehension = run.comprehension;
    for (; run.clause < comprehension->clause_count && !comprehension->clauses[run.clause].pattern; run.clause++)
        compile_branch(c, comprehension->clauses[run.clause].expr, false, next);
    if (run.clause < comprehension->clause_count)
        typed_each(c, compile_expr(c, comprehension->clauses[run.clause].expr), visit_clauses, &run);
    else if (c->code.is_reachable)
        run.body(c, comprehension->operands[0], run.data);
}

static void visit_clauses(Compiler *c, Typed item, WordLabel next, void *data) {
    ClauseRun run = *(const ClauseRun *)data;
    compile_bind(c, run.comprehension->clauses[run.clause++].pattern, item);
    compile_clauses_from(c, run, next);
}

void compile_clauses(Compiler *c, const Expr *comprehension, void (*body)(Compiler *c, const Expr *item, void *data),
                     void *data) {
    WordLabel done = code_label(&c->code);
    compile_clauses_from(c, (ClauseRun){comprehension, 0, body, data}, done);
    code_place(&c->code, done);
}

static void collect_item(Compiler *c, const Expr *item, void *collector) {
    collector_push(c, compile_expr(c, item), 0, collector);
}

static Typed compile_list(Compiler *c, const Expr *comprehension) {
    const Clause *first = comprehension->clauses;
    if (!first->pattern) coder_refuse(&c->code);
    Typed source = typed_sequence(c, compile_expr(c, first->expr));
    Collector collector = collector_new(c, comprehension->clause_count == 1 && typed_is_unrolled(c, source));
    typed_each(c, source, visit_clauses, &(ClauseRun){comprehension, 0, collect_item, &collector});
    return collector_list(c, &collector);
}

/* Operators */

static Typed combine_tuples(Compiler *c, Operator op, Typed a, Typed b) {
    uint32_t count = a.makes == VALUE_TUPLE ? a.count : b.count;
    Typed *items = typed_new_items(c, count);
    for (uint32_t i = 0; i < count; i++) {
        WordRef left = typed_word(c, a.makes == VALUE_TUPLE ? a.items[i] : a, VALUE_INTEGER),
                right = typed_word(c, b.makes == VALUE_TUPLE ? b.items[i] : b, VALUE_INTEGER);
        items[i] = typed_integer(word_binary(&c->code, op, left, right));
    }
    return typed_fixed(VALUE_TUPLE, items, count);
}

Typed typed_binary(Compiler *c, Operator op, Typed a, Typed b) {
    if (!c->code.is_reachable) return a;
    if (a.makes == VALUE_SET && b.makes == VALUE_SET) return typed_combine_sets(c, op, a, b);
    if (a.makes == VALUE_LIST && b.makes == VALUE_LIST && op == OPERATOR_ADD) return typed_join(c, a, b);
    a = typed_unbox(c, a);
    b = typed_unbox(c, b);
    if (a.makes != VALUE_TUPLE && b.makes != VALUE_TUPLE)
        return typed_integer(
            word_binary(&c->code, op, typed_word(c, a, VALUE_INTEGER), typed_word(c, b, VALUE_INTEGER)));
    if (a.makes == b.makes ? a.count != b.count || op > OPERATOR_SUBTRACT : op != OPERATOR_MULTIPLY)
        coder_refuse(&c->code);
    return combine_tuples(c, op, a, b);
}

static Typed compile_range(Compiler *c, const Typed *args, uint32_t count) {
    WordRef step = count > 2 ? typed_word(c, args[2], VALUE_INTEGER) : word_constant(&c->code, 1);
    if (step == 0 || !word_is_constant(&c->code, step)) coder_refuse(&c->code);
    return typed_range(typed_word(c, args[0], VALUE_INTEGER), typed_word(c, args[1], VALUE_INTEGER),
                       word_low(&c->code, step));
}

static Typed compile_member(Compiler *c, Typed whole, const char *name) {
    whole = typed_unbox(c, whole);
    bool is_coordinate = name[0] >= 'x' && name[0] <= 'z' && name[1] == '\0';
    if (whole.makes != VALUE_TUPLE || !is_coordinate || (uint32_t)(name[0] - 'x') >= whole.count)
        coder_refuse(&c->code);
    return whole.items[name[0] - 'x'];
}

static Typed compile_operation(Compiler *c, const Expr *expr) {
    Typed *args = typed_new_items(c, expr->count), known;
    for (uint32_t i = 0; i < expr->count; i++) args[i] = compile_expr(c, expr->operands[i]);
    c->code.span = expr->span;
    if (!c->code.is_reachable) return typed_integer(0);
    if (call_known(c, expr, args, &known)) return known;
    switch (expr->kind) {
    case EXPR_COLLECTION:
        return expr->makes == VALUE_SET ? typed_set(c, typed_fixed(VALUE_LIST, args, expr->count))
                                        : typed_fixed(expr->makes, args, expr->count);
    case EXPR_RANGE: return compile_range(c, args, expr->count);
    case EXPR_NEGATE: return typed_binary(c, OPERATOR_MULTIPLY, typed_constant(value_integer(-1)), args[0]);
    case EXPR_BINARY: return typed_binary(c, expr->op, args[0], args[1]);
    case EXPR_MEMBER: return compile_member(c, args[0], expr->name);
    case EXPR_INDEX:
        if (args[0].makes == VALUE_BOARD)
            return board_read(c, args[0],
                              expr->count == 2 ? args[1] : typed_fixed(VALUE_TUPLE, args + 1, expr->count - 1));
        if (expr->count == 2) return typed_index(c, args[0], args[1]);
        coder_refuse(&c->code);
    default: coder_refuse(&c->code);
    }
}

static Typed compile_intrinsic(Compiler *c, const Expr *call) {
    Typed *args = typed_new_items(c, call->count), result;
    for (uint32_t i = 0; i < call->count; i++) args[i] = compile_expr(c, call->operands[i]);
    c->code.span = call->span;
    if (!c->code.is_reachable) return typed_integer(0);
    Typed ground = c->layout->board_field >= 0 ? c->slots[c->layout->board_field] : typed_constant(value_none());
    Value pictures = args->kind == TYPED_CONSTANT ? args->value : value_none();
    switch ((Intrinsic)call->index) {
    case INTRINSIC_INDEX: return typed_integer(typed_word(c, args[0], VALUE_INTEGER));
    case INTRINSIC_REACH: return token_reach(c, call->step->targets->field, args);
    case INTRINSIC_ADVANCE:
        return typed_binary(c, OPERATOR_ADD, args[0], typed_binary(c, OPERATOR_MULTIPLY, args[2], args[1]));
    case INTRINSIC_FREE_NEIGHBOURS: return token_free_neighbours(c, call->step->targets->field, args);
    case INTRINSIC_IMAGES:
        if (call_known(c, call, args, &result)) return result;
        break;
    case INTRINSIC_MATCHES:
        if (pictures.kind == VALUE_TUPLE) return board_matches(c, ground, pictures.items[0]);
        break;
    case INTRINSIC_STAMP:
        if (pictures.kind == VALUE_TUPLE) return board_stamped(c, ground, pictures.items[1], args[1]);
        break;
    case INTRINSIC_REMOVE: return (ground.makes == VALUE_BOARD ? board_without : graph_without)(c, ground, args[0]);
    case INTRINSIC_CUT: return graph_cut(c, ground, typed_index(c, args[0], typed_integer(0)));
    default: break;
    }
    coder_refuse(&c->code);
}

static Typed compile_varying(Compiler *c, const Expr *expr) {
    if (expr->kind == EXPR_NOT || expr->kind == EXPR_COMPARE || expr_is_connective(expr)) return compile_truth(c, expr);
    switch (expr->kind) {
    case EXPR_IF: return compile_if(c, expr);
    case EXPR_INTRINSIC: return compile_intrinsic(c, expr);
    case EXPR_CALL:
    case EXPR_BUILTIN: return compile_call(c, expr);
    case EXPR_LET:
        c->slots[expr->index] = compile_expr(c, expr->operands[0]);
        return compile_expr(c, expr->operands[1]);
    case EXPR_COMPREHENSION:
        if (expr->builtin) return compile_call(c, expr);
        return expr->makes == VALUE_SET ? typed_set(c, compile_list(c, expr)) : compile_list(c, expr);
    default: return compile_operation(c, expr);
    }
}

/* An expression that reads no slot is computed once, however many copies of it are compiled. */
static Typed compile_invariant(Compiler *c, const Expr *expr) {
    Coder *code = &c->code;
    for (size_t i = 0; i < c->invariants.count; i++)
        if (c->invariants.items[i].expr == expr) return typed_constant(c->invariants.items[i].value);
    Value *slots = ARENA_ZEROS(code->arena, Value, c->slot_count);
    Value value = value_copy(code->arena, machine_evaluate_in_rule(code->arena, expr, slots, c->slot_count));
    if (value.kind == VALUE_NONE) code_jump(code, code->stop);
    arena_push(code->arena, &c->invariants, (KnownExpr){expr, value});
    return typed_constant(value);
}

Typed compile_expr(Compiler *c, const Expr *expr) {
    if (!c->code.is_reachable) return typed_integer(0);
    if (expr->kind == EXPR_CONSTANT) return typed_constant(expr->value);
    if (expr->kind == EXPR_SLOT) return c->slots[expr->index];
    c->code.span = expr->span;
    nesting_enter(c->code.rt);
    Typed result = expr->lowest_slot == NO_SLOT ? compile_invariant(c, expr) : compile_varying(c, expr);
    nesting_leave(c->code.rt);
    return result;
}
