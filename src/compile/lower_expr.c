/* Expressions. Collections of constants are folded, and each expression notes which slots it reads. */
#include "base/buffer.h"
#include "base/text.h"
#include "compile/core_expr.h"
#include "compile/lowering.h"
#include "value/board.h"
#include "value/collection.h"
#include "value/integer.h"

/* A longer chain of `+`, `and` or `or` is built as a balanced tree, so that its length is not a depth. */
enum { LONGEST_LEANING_CHAIN = 32 };

Expr *expr_new(Lowering *lowering, ExprKind kind, Span span, uint32_t count) {
    Expr *expr = ARENA_ARRAY(lowering->arena, Expr, 1);
    *expr = (Expr){.kind = kind, .span = span, .lowest_slot = NO_SLOT};
    expr->operands = ARENA_ARRAY(lowering->arena, const Expr *, count);
    return expr;
}

Expr *expr_constant(Lowering *lowering, Span span, Value value) {
    Expr *expr = expr_new(lowering, EXPR_CONSTANT, span, 0);
    expr->value = value;
    return expr;
}

static void add_operand(Expr *expr, const Expr *operand) {
    expr->operands[expr->count++] = operand;
    expr_depend_on(expr, operand);
}

/* An expression whose operands are the node's children, then its list. */
static Expr *lower_children(Lowering *lowering, ExprKind kind, const Node *node) {
    const Node *children[] = {node->a, node->b, node->c};
    Expr *expr = expr_new(lowering, kind, node->span, COUNT_OF(children) + node->list.count);
    for (size_t i = 0; i < COUNT_OF(children); i++)
        if (children[i]) add_operand(expr, lower_expr(lowering, children[i]));
    for (const Node *item = node->list.first; item; item = item->next) add_operand(expr, lower_expr(lowering, item));
    return expr;
}

static const Expr *constant_text(Lowering *lowering, Span span, const char *text) {
    return expr_constant(lowering, span, value_string(lowering_keep(lowering, text)));
}

static int64_t read_digits(Runtime *rt, const char **at) {
    int64_t number = 0;
    for (; (**at >= '0' && **at <= '9') || **at == '_'; ++*at)
        if (**at != '_') number = integer_add(rt, integer_multiply(rt, number, 10), **at - '0');
    return number;
}

typedef struct NumberLiteral {
    const char *text;
    Value value;
} NumberLiteral;

static void read_literal(Runtime *rt, void *data) {
    NumberLiteral *literal = data;
    const char *at = literal->text;
    int64_t number = read_digits(rt, &at);
    literal->value = value_integer(number);
    if (text_next(&at) != '\0') literal->value = value_board(board_new(rt, number, read_digits(rt, &at), CELL_EMPTY));
}

static const Expr *lower_number_or_size(Lowering *lowering, const Node *node) {
    Runtime *rt = lowering->rt;
    NumberLiteral literal = {node->text, value_none()};
    if (!runtime_try(rt, read_literal, &literal)) {
        if (problem_is_exhaustion(&rt->problem)) raise_again(rt);
        rt->problem.span = node->span;
        error_list_add_problem(lowering->errors, &rt->problem);
    }
    return expr_constant(lowering, node->span, value_copy(lowering->arena, literal.value));
}

static const Expr *lower_collection(Lowering *lowering, const Node *node, ValueKind kind) {
    Expr *expr = lower_children(lowering, EXPR_COLLECTION, node);
    expr->makes = kind;
    for (uint32_t i = 0; i < expr->count; i++)
        if (expr->operands[i]->kind != EXPR_CONSTANT) return expr;
    Value *items = ARENA_ARRAY(lowering->arena, Value, expr->count);
    for (uint32_t i = 0; i < expr->count; i++) items[i] = expr->operands[i]->value;
    Value value =
        kind == VALUE_SET ? set_of_items(lowering->rt, items, expr->count) : value_of_items(kind, items, expr->count);
    return expr_constant(lowering, node->span, value);
}

static const Expr *lower_negation(Lowering *lowering, const Node *node) {
    const Expr *expr = lower_children(lowering, EXPR_NEGATE, node), *operand = expr->operands[0];
    if (operand->kind != EXPR_CONSTANT || operand->value.kind != VALUE_INTEGER) return expr;
    return expr_constant(lowering, node->span, value_integer(-operand->value.integer));
}

static const Expr *join_chain(Lowering *lowering, Operator op, const Expr **operands, size_t count) {
    if (count == 1) return operands[0];
    size_t left = count > LONGEST_LEANING_CHAIN ? count / 2 : count - 1;
    Expr *expr = expr_new(lowering, EXPR_BINARY, span_join(operands[0]->span, operands[count - 1]->span), 2);
    expr->op = op;
    add_operand(expr, join_chain(lowering, op, operands, left));
    add_operand(expr, join_chain(lowering, op, operands + left, count - left));
    return expr;
}

static const Expr *lower_binary(Lowering *lowering, const Node *node) {
    size_t count = 1;
    for (const Node *link = node; link->kind == NODE_BINARY && link->op == node->op; link = link->a) count++;
    bool associative = node->op == OPERATOR_ADD || node->op >= OPERATOR_UNION;
    if (!associative || count <= LONGEST_LEANING_CHAIN) {
        Expr *expr = lower_children(lowering, EXPR_BINARY, node);
        expr->op = (Operator)node->op;
        return expr;
    }
    const Expr **operands = ARENA_ARRAY(&lowering->rt->scratch, const Expr *, count);
    const Node *link = node;
    for (size_t i = count - 1; i > 0; i--, link = link->a) operands[i] = lower_expr(lowering, link->b);
    operands[0] = lower_expr(lowering, link);
    return join_chain(lowering, (Operator)node->op, operands, count);
}

static const Expr *lower_comparison(Lowering *lowering, const Node *node) {
    Expr *expr = expr_new(lowering, EXPR_COMPARE, node->span, 1 + node->list.count);
    Operator *relations = ARENA_ARRAY(lowering->arena, Operator, node->list.count);
    add_operand(expr, lower_expr(lowering, node->a));
    for (const Node *link = node->list.first; link; link = link->next) {
        relations[expr->count - 1] = (Operator)link->op;
        add_operand(expr, lower_expr(lowering, link->a));
    }
    expr->relations = relations;
    return expr;
}

/* The item of a tabulated comprehension: its variables and then the item as written. Their names go to `names`. */
static const Expr *table_row(Lowering *lowering, const Expr *item, size_t first_local, Value *names) {
    uint32_t count = (uint32_t)(lowering->scope.locals.count - first_local);
    Expr *row = expr_new(lowering, EXPR_COLLECTION, item->span, count + 1);
    Value *texts = ARENA_ARRAY(lowering->arena, Value, count);
    for (uint32_t i = 0; i < count; i++) {
        const Local *local = &lowering->scope.locals.items[first_local + i];
        texts[i] = value_string(local->name);
        add_operand(row, lower_name(lowering, &(Node){.kind = NODE_NAME, .span = item->span, .text = local->name}));
    }
    add_operand(row, item);
    row->makes = VALUE_LIST;
    *names = value_of_items(VALUE_LIST, texts, count);
    return row;
}

static Expr *lower_comprehension(Lowering *lowering, const Node *node, Value *table_names) {
    size_t outer_locals = lowering->scope.locals.count;
    uint32_t first_slot = lowering->scope.slot_count;
    Expr *expr = expr_new(lowering, EXPR_COMPREHENSION, node->span, 1);
    Clause *clauses = ARENA_ZEROS(lowering->arena, Clause, node->list.count);
    for (const Node *written = node->list.first; written; written = written->next) {
        Clause *clause = &clauses[expr->clause_count++];
        bool generates = written->kind == NODE_GENERATOR;
        clause->expr = lower_expr(lowering, generates ? written->b : written);
        if (generates) clause->pattern = scope_bind(lowering, written->a, false);
        expr_depend_on(expr, clause->expr);
    }
    const Expr *item = lower_expr(lowering, node->a);
    add_operand(expr, table_names ? table_row(lowering, item, outer_locals, table_names) : item);
    lowering->scope.locals.count = outer_locals;
    if (expr->lowest_slot >= first_slot) expr->lowest_slot = NO_SLOT;
    expr->clauses = clauses;
    expr->makes = (ValueKind)node->op;
    return expr;
}

static const char *count_mistake(Runtime *rt, const char *name, uint32_t least, uint32_t most, uint32_t count) {
    if (count >= least && count <= most) return NULL;
    uint32_t bound = count < least ? least : most;
    return scratch_printf(rt,
                          least == most   ? translate_plural(rt, "`%s` takes %u argument, but got %u",
                                                             "`%s` takes %u arguments, but got %u", bound)
                          : count < least ? translate_plural(rt, "`%s` takes at least %u argument, but got %u",
                                                             "`%s` takes at least %u arguments, but got %u", bound)
                                          : translate_plural(rt, "`%s` takes at most %u argument, but got %u",
                                                             "`%s` takes at most %u arguments, but got %u", bound),
                          name, bound, count);
}

const char *builtin_count_mistake(Runtime *rt, const Builtin *builtin, uint32_t count) {
    const char *mistake = count_mistake(rt, builtin->named.name, builtin->least, builtin->most, count);
    return mistake ? message_printf(rt, "%s\nIt is used like this: %s", mistake, translate(rt, builtin->usage)) : NULL;
}

const char *function_count_mistake(Runtime *rt, const Definition *function, uint32_t count) {
    const char *name = function->named.name;
    const char *mistake = count_mistake(rt, name, function->parameter_count, function->parameter_count, count);
    return mistake ? message_printf(rt, "%s\n`source %s` shows its definition.", mistake, name) : NULL;
}

/* Whether it is a term such as P-positions. */
static bool is_hyphenated(const Node *node) {
    const Node *first = node;
    while (first->kind == NODE_BINARY && first->op == OPERATOR_SUBTRACT && first->b->kind == NODE_NAME &&
           first->a->span.end + 1 == first->b->span.begin)
        first = first->a;
    return first != node && first->kind == NODE_NAME;
}

static const Expr *lower_first_argument(Lowering *lowering, const Node *node, const Builtin *callee) {
    const Expr *expr = lower_expr(lowering, node);
    if (!callee->hooks || !callee->hooks->misere_game || expr->kind != EXPR_BUILTIN) return expr;
    bool misere = builtin_is(expr->builtin, BUILTIN_MISERE);
    if (!misere && !builtin_is(expr->builtin, BUILTIN_NORMAL)) return expr;
    Expr *replaced = expr_new(lowering, EXPR_BUILTIN, expr->span, 1);
    replaced->builtin = misere ? callee->hooks->misere_game : callee->hooks->normal_game;
    add_operand(replaced, expr->operands[0]);
    return replaced;
}

static const Expr *lower_builtin_call(Lowering *lowering, const Node *node, const Builtin *builtin) {
    const char *mistake = builtin_count_mistake(lowering->rt, builtin, node->list.count);
    if (mistake) LOAD_ERROR(lowering, node->span, "%s", mistake);
    const Node *only = node->list.count == 1 ? node->list.first : NULL;
    bool comprehends = only && only->kind == NODE_COMPREHENSION && only->op == VALUE_LIST;
    if (comprehends && builtin->step) {
        Expr *fold = lower_comprehension(lowering, only, NULL);
        fold->builtin = builtin;
        fold->span = node->span;
        return fold;
    }
    Expr *expr = expr_new(lowering, EXPR_BUILTIN, node->span, node->list.count + 2);
    expr->builtin = builtin;
    expr->may_query = builtin->flags & BUILTIN_QUERY;
    if (comprehends && builtin->flags & BUILTIN_TABULATES) {
        Value names;
        Expr *rows = lower_comprehension(lowering, only, &names);
        rows->builtin = builtin->hooks ? builtin->hooks->gathers_rows : NULL;
        add_operand(expr, rows);
        add_operand(expr, expr_constant(lowering, only->span, names));
        add_operand(expr, constant_text(lowering, only->span, span_excerpt(lowering->rt, only->a->span)));
    } else if (only && only->kind == NODE_NAME && builtin->flags & BUILTIN_QUOTES &&
               !scope_find(lowering, only->text)) {
        add_operand(expr, constant_text(lowering, only->span, only->text));
    } else if (only && builtin->flags & BUILTIN_QUOTES && is_hyphenated(only)) {
        add_operand(expr, constant_text(lowering, only->span, span_text(lowering->rt, only->span)));
    } else {
        for (const Node *item = node->list.first; item; item = item->next)
            add_operand(expr, item == node->list.first ? lower_first_argument(lowering, item, builtin)
                                                       : lower_expr(lowering, item));
    }
    return expr;
}

static const Expr *lower_call(Lowering *lowering, const Node *node) {
    const Expr *callee = lower_expr(lowering, node->a);
    const Definition *known = callee->kind == EXPR_GLOBAL ? callee->definition : NULL;
    if (known && known->builtin) return lower_builtin_call(lowering, node, known->builtin);
    bool is_function = known && known->kind == DEFINITION_FUNCTION;
    const char *mistake = is_function ? function_count_mistake(lowering->rt, known, node->list.count) : NULL;
    if (mistake) LOAD_ERROR(lowering, node->span, "%s", mistake);

    Expr *expr = expr_new(lowering, EXPR_CALL, node->span, 1 + node->list.count);
    expr->may_query = !known || known->kind != DEFINITION_GAME;
    add_operand(expr, callee);
    for (const Node *argument = node->list.first; argument; argument = argument->next) {
        bool named = argument->kind == NODE_NAMED && !is_function;
        if (named && !expr->argument_names)
            expr->argument_names = ARENA_ZEROS(lowering->arena, const char *, node->list.count);
        if (named) expr->argument_names[expr->count - 1] = lowering_keep(lowering, argument->a->text);
        add_operand(expr, lower_expr(lowering, named ? argument->b : argument));
    }
    return expr;
}

static const Expr *lower_member(Lowering *lowering, const Node *node) {
    const Expr *whole = lower_expr(lowering, node->a);
    const Builtin *builtin = whole->kind == EXPR_GLOBAL ? whole->definition->builtin : NULL;
    Expr *expr = expr_new(lowering, EXPR_MEMBER, node->span, 1);
    if (builtin && builtin->flags & BUILTIN_HAS_MEMBERS) {
        expr->kind = EXPR_BUILTIN;
        expr->builtin = builtin;
        expr->may_query = builtin->flags & BUILTIN_QUERY;
        add_operand(expr, constant_text(lowering, node->b->span, node->b->text));
        return expr;
    }
    expr->name = lowering_keep(lowering, node->b->text);
    add_operand(expr, whole);
    return expr;
}

static const Expr *lower_by_kind(Lowering *lowering, const Node *node) {
    switch (node->kind) {
    case NODE_NAME: return lower_name(lowering, node);
    case NODE_INTEGER:
    case NODE_SIZE: return lower_number_or_size(lowering, node);
    case NODE_TEXT: return constant_text(lowering, node->span, node->text);
    case NODE_TRUTH: return expr_constant(lowering, node->span, value_truth(node->op));
    case NODE_TUPLE: return lower_collection(lowering, node, VALUE_TUPLE);
    case NODE_LIST: return lower_collection(lowering, node, VALUE_LIST);
    case NODE_SET: return lower_collection(lowering, node, VALUE_SET);
    case NODE_COMPREHENSION: return lower_comprehension(lowering, node, NULL);
    case NODE_RANGE: return lower_children(lowering, EXPR_RANGE, node);
    case NODE_NEGATE: return lower_negation(lowering, node);
    case NODE_NOT: return lower_children(lowering, EXPR_NOT, node);
    case NODE_BINARY: return lower_binary(lowering, node);
    case NODE_COMPARE: return lower_comparison(lowering, node);
    case NODE_IF: return lower_children(lowering, EXPR_IF, node);
    case NODE_CALL: return lower_call(lowering, node);
    case NODE_INDEX: return lower_children(lowering, EXPR_INDEX, node);
    case NODE_MEMBER: return lower_member(lowering, node);
    default:
        LOAD_ERROR(lowering, node->span,
                   "only a game takes arguments by name\nLeave out `%s =`, or write `==` to compare.", node->a->text);
        return expr_constant(lowering, node->span, value_none());
    }
}

const Expr *lower_expr(Lowering *lowering, const Node *node) {
    budget_spend(lowering->rt, 1);
    nesting_enter(lowering->rt);
    const Expr *expr = lower_by_kind(lowering, node);
    nesting_leave(lowering->rt);
    return expr;
}

const Expr *lower_command(Lowering *lowering, const Node *node) {
    const Expr *expr = lower_expr(lowering, node);
    const Builtin *builtin = expr->kind == EXPR_GLOBAL ? expr->definition->builtin : NULL;
    return builtin && builtin->flags & BUILTIN_COMMAND ? lower_builtin_call(lowering, node, builtin) : expr;
}
