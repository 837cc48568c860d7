#include "analysis/boards/steps.h"

#include "analysis/boards/board_builtins.h"
#include "value/collection.h"
#include "value/graph.h"
#include "vm/operators.h"

void begin_path(RulePath *run, uint32_t slot_count, Span span) {
    Executor *executor = &run->executor;
    Part part = executor->sites->part;
    executor->span = span;
    executor->slots = ARENA_ZEROS(&executor->rt->scratch, SymbolicValue, slot_count);
    for (uint32_t i = 0; i < part.game->layout->field_count; i++) executor->slots[i] = symbolic_of(part.fields[i]);
    executor->slots[part.game->layout->board_field].kind = SYMBOLIC_BOARD;
    run->blockers = (Cubes){0};
}

typedef struct GuardedBody {
    RulePath *run;
    const Primitive *primitive;
    Value item;
} GuardedBody;

static bool goes_on(const Executor *executor) { return !executor->failed && !executor->split; }

static void run_guarded(RulePath *run, Cube cube, void (*body)(Executor *, const void *), const Primitive *primitive,
                        Value item) {
    executor_run_guarded(&run->executor, cube, body, &(GuardedBody){run, primitive, item}, &(Cases){0});
}

/* The log cannot undo a blocker or an assignment to a name. So meeting one under a guard prevents the merge, and the
 * path branches on the guard instead. */
static bool abandons_guard(Executor *executor) {
    executor->failed |= executor->guard_depth > 0;
    return executor->guard_depth > 0;
}

static Value choose_case(Executor *executor, Cases cases) {
    uint32_t index = executor_fork(executor, cases.count);
    if (executor->failed) return value_none();
    executor_assume(executor, cases.items[index].condition);
    return cases.items[index].value;
}

/* A requirement that forbids things is kept as blockers, since the ways to avoid them all may be very many. */
static void run_guard(RulePath *run, const Expr *condition) {
    Executor *executor = &run->executor;
    if (!goes_on(executor)) return;
    if (condition->kind == EXPR_LET) {
        run_guard(run, symbolic_enter(executor, condition));
        return;
    }
    if (condition->kind == EXPR_BINARY && condition->op == OPERATOR_AND) {
        run_guard(run, condition->operands[0]);
        run_guard(run, condition->operands[1]);
        return;
    }
    bool forbids = condition->kind == EXPR_NOT || is_fold_by(condition, BUILTIN_ALL);
    Cases cases = {0};
    symbolic_test(executor, condition, !forbids, &cases);
    if (!forbids) choose_case(executor, cases);
    for (size_t i = 0; forbids && i < cases.count && !executor->failed; i++) {
        Cube cube = cases.items[i].condition;
        if (!executor_simplify(executor, &cube)) continue;
        if (cube.count == 0)
            executor->failed = true;
        else if (cube.count == 1)
            executor_assume(executor, cube_not(executor->rt, *cube.items));
        else if (!abandons_guard(executor))
            arena_push(&executor->rt->scratch, &run->blockers, cube);
    }
}

static void write_cell(Executor *executor, Cell cell, uint32_t character) {
    uint32_t site = site_of_cell(executor->sites, cell);
    if (site != NO_SITE)
        executor_write(executor, site, character);
    else
        executor->failed |= character != CELL_MISSING;
}

/* Chooses a place where the picture may match, and requires it to. */
static Value choose_match(Executor *executor, const Board *picture) {
    const Board *board = executor->sites->board;
    executor_spend(executor, board_area(picture));
    Cell corner = {1 - picture->width, 1 - picture->height};
    corner.x += executor_fork(executor, (size_t)(board->width - corner.x));
    corner.y += executor_fork(executor, (size_t)(board->height - corner.y));
    bool anchored = false;
    for (int32_t i = 0; i < picture->width * picture->height; i++) {
        Cell cell = {corner.x + i / picture->height, corner.y + i % picture->height};
        if (picture->cells[i] != CELL_WILD)
            executor_assume(executor, model_cell_holds(executor, cell, picture->cells[i]));
        anchored |= picture->cells[i] != CELL_WILD && picture->cells[i] != CELL_MISSING;
    }
    executor->sites->size_matters |= !anchored;
    return value_cell(executor->rt, corner.x, corner.y);
}

static void run_stamp(Executor *executor, const Expr *stamp) {
    const Board *picture = concrete_value(executor, stamp->operands[0]).items[1].board;
    Cell corner = expect_cell(executor->rt, "`replace`", concrete_value(executor, stamp->operands[1]));
    for (int32_t i = 0; i < picture->width * picture->height && !executor->failed; i++)
        if (picture->cells[i] != CELL_WILD)
            write_cell(executor, (Cell){corner.x + i / picture->height, corner.y + i % picture->height},
                       picture->cells[i]);
}

static void remove_item(Executor *executor, const void *data) {
    const GuardedBody *body = data;
    const Graph *graph = executor->sites->graph;
    Value item = body->item;
    executor_spend(executor, 1);
    if (is_list_or_set(item) || (graph && item.kind == VALUE_TUPLE && graph_find(executor->rt, graph, item) < 0)) {
        for (int64_t i = 0; i < sequence_count(item); i++)
            remove_item(executor, &(GuardedBody){.item = sequence_item(item, i)});
    } else if (!graph) {
        write_cell(executor, expect_cell(executor->rt, "`remove`", item), CELL_MISSING);
    } else if (item.kind != VALUE_INTEGER && item.kind != VALUE_TEXT && item.kind != VALUE_TUPLE) {
        value_mismatch(executor->rt, "`remove`", "vertices", item);
    } else if (graph_find(executor->rt, graph, item) >= 0) {
        executor_write(executor, expect_vertex(executor->rt, graph, item), CELL_MISSING);
    }
}

static void run_remove(RulePath *run, const Expr *list) {
    Executor *executor = &run->executor;
    Cases all = {0};
    for (uint32_t i = 0; i < list->count; i++) {
        SymbolicValue operand = symbolic_evaluate(executor, list->operands[i]);
        if (operand.kind != SYMBOLIC_ITEMS)
            cases_add(executor, &all, (Cube){0}, symbolic_concretise(executor, operand));
        for (size_t j = 0; j < operand.items.count; j++)
            arena_push(&executor->rt->scratch, &all, operand.items.items[j]);
    }
    for (size_t i = 0; i < all.count; i++)
        run_guarded(run, all.items[i].condition, remove_item, NULL, all.items[i].value);
}

static bool joins(const Graph *graph, uint32_t index, Edge ends) {
    Edge edge = graph->edges[index];
    return (edge.from == ends.from && edge.to == ends.to) ||
           (!graph->directed && edge.from == ends.to && edge.to == ends.from);
}

static bool is_known_to_hold(Executor *executor, Cube cube) {
    return executor_simplify(executor, &cube) && cube.count == 0;
}

/* The first copy of the edge that passes the test, or the number of edges. */
static uint32_t find_edge(Executor *executor, Edge ends, bool (*test)(Executor *, Cube)) {
    const Graph *graph = executor->sites->graph;
    uint32_t index = 0;
    while (index < graph->edge_count &&
           !(joins(graph, index, ends) && test(executor, model_edge_exists(executor, index))))
        index++;
    return index;
}

/* Parallel edges are alike, so a copy that is known to be there is cut before any is asked about. */
static void run_cut(Executor *executor, const Expr *edge) {
    Runtime *rt = executor->rt;
    const Graph *graph = executor->sites->graph;
    Value pair = concrete_value(executor, edge);
    if (!is_sequence(pair) || sequence_count(pair) != 2) value_mismatch(rt, "`cut`", "an edge", pair);
    Edge ends = {.from = expect_vertex(rt, graph, sequence_item(pair, 0))};
    ends.to = expect_vertex(rt, graph, sequence_item(pair, 1));
    executor_spend(executor, graph->edge_count / 8);
    uint32_t index = find_edge(executor, ends, is_known_to_hold);
    if (index == graph->edge_count) index = find_edge(executor, ends, executor_branch);
    if (index == graph->edge_count) executor_refuse(executor, TRANSLATABLE("this may cut an edge that is gone"));
    executor_write(executor, graph->vertex_count + index, CELL_MISSING);
}

static void run_assignment(Executor *executor, const Expr *place, const Expr *source) {
    Runtime *rt = executor->rt;
    SymbolicValue value = symbolic_evaluate(executor, source);
    if (place->kind == EXPR_SLOT && place->index >= executor->sites->part.game->layout->field_count) {
        if (!abandons_guard(executor)) symbolic_bind(executor, &(Pattern){.name = "", .slot = place->index}, value);
        return;
    }
    if (place->kind != EXPR_INDEX || place->count > 3 || !executor->sites->board ||
        symbolic_evaluate(executor, place->operands[0]).kind != SYMBOLIC_BOARD || place->operands[0]->kind != EXPR_SLOT)
        executor_refuse(executor, TRANSLATABLE("only assignments to a name or to one cell are followed"));
    Value indexes[2];
    for (uint32_t i = 1; i < place->count; i++) indexes[i - 1] = concrete_value(executor, place->operands[i]);
    uint32_t character = expect_cell_content(rt, TRANSLATABLE("a cell"), symbolic_concretise(executor, value));
    write_cell(executor, cell_of_indexes(rt, indexes, place->count - 1), character);
}

static void run_write(RulePath *run, const Primitive *write) {
    const Expr *source = write->expr;
    if (expr_is_intrinsic(source, INTRINSIC_STAMP))
        run_stamp(&run->executor, source);
    else if (expr_is_intrinsic(source, INTRINSIC_REMOVE))
        run_remove(run, source->operands[0]);
    else if (expr_is_intrinsic(source, INTRINSIC_CUT))
        run_cut(&run->executor, source->operands[0]->operands[0]);
    else
        run_assignment(&run->executor, write->place, source);
}

static void run_first_block(Executor *executor, const void *data) {
    const GuardedBody *body = data;
    symbolic_bind(executor, body->primitive->pattern, symbolic_of(body->item));
    run_block(body->run, body->primitive->blocks[0]);
}

static void run_branch(RulePath *run, const Primitive *branch) {
    Cases cases = {0};
    symbolic_test(&run->executor, branch->expr, true, &cases);
    if (cases.count == 1 && !branch->blocks[1])
        run_guarded(run, cases.items->condition, run_first_block, branch, value_none());
    else
        run_block(run, branch->blocks[!concrete_truth(&run->executor, branch->expr)]);
}

static void run_loop(RulePath *run, const Primitive *loop) {
    Executor *executor = &run->executor;
    Cases items = symbolic_cases(executor, symbolic_evaluate(executor, loop->expr), true);
    for (size_t i = 0; i < items.count && goes_on(executor); i++)
        run_guarded(run, items.items[i].condition, run_first_block, loop, items.items[i].value);
}

static _Noreturn void refuse_primitive(const Executor *executor) {
    executor_refuse(executor, TRANSLATABLE("this does more than change the board or graph"));
}

static void run_choice(Executor *executor, const Primitive *choice) {
    const Expr *source = choice->expr;
    if (choice->domain != DOMAIN_ITEMS) refuse_primitive(executor);
    Value chosen = expr_is_intrinsic(source, INTRINSIC_MATCHES)
                       ? choose_match(executor, concrete_value(executor, source->operands[0]).items[0].board)
                       : choose_case(executor, symbolic_cases(executor, symbolic_evaluate(executor, source), false));
    if (!executor->failed) symbolic_bind(executor, choice->pattern, symbolic_of(chosen));
}

void run_block(RulePath *run, const Primitive *block) {
    Executor *executor = &run->executor;
    for (; block && goes_on(executor); block = block->next) {
        executor->span = block->span;
        executor_spend(executor, 1);
        switch (block->kind) {
        case PRIMITIVE_CHOOSE: run_choice(executor, block); break;
        case PRIMITIVE_EITHER: run_block(run, block->blocks[executor_fork(executor, block->block_count)]); break;
        case PRIMITIVE_BIND: symbolic_bind(executor, block->pattern, symbolic_evaluate(executor, block->expr)); break;
        case PRIMITIVE_WRITE: run_write(run, block); break;
        case PRIMITIVE_GUARD: run_guard(run, block->expr); break;
        case PRIMITIVE_BRANCH: run_branch(run, block); break;
        case PRIMITIVE_LOOP: run_loop(run, block); break;
        case PRIMITIVE_YIELD:
            executor->split = expr_is_intrinsic(block->expr, INTRINSIC_SPLIT_REGIONS);
            if (block->expr && !executor->split) refuse_primitive(executor);
            break;
        }
    }
}
