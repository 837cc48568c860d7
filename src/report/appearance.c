/* Recognises coin-turning games, and graphs that stand on a ground. */
#include "report/appearance.h"

#include <string.h>

#include "compile/core.h"
#include "syntax/dot.h"
#include "value/board.h"
#include "value/collection.h"
#include "value/graph.h"
#include "vm/moves.h"

enum { COINS_TRIED_IN_A_ROW = 8, COINS_TRIED_IN_A_SQUARE = 4, MOST_MOVES_TRIED = 2000, LONGEST_ROW = 200 };

typedef struct CoinTrial {
    const Game *game;
    Cell head;
    size_t moves;
    /* A bit for each place that some move from this head leaves a head at, in a row of coins. */
    uint32_t reached;
    bool refuted, grows, uses_zero, has_gaps;
} CoinTrial;

static Cell cell_of(Part part) {
    return (Cell){part.fields[0].integer, part.game->layout->field_count > 1 ? part.fields[1].integer : 1};
}

static SinkReply try_move(Runtime *rt, const Move *move, void *data) {
    CoinTrial *trial = data;
    int64_t area = 0;
    for (uint32_t i = 0; i < move->count && !trial->refuted; i++) {
        trial->refuted = move->parts[i].game != trial->game;
        if (trial->refuted) break;
        Cell at = cell_of(move->parts[i]), head = trial->head;
        trial->refuted = at.x > head.x || at.y > head.y || (at.x == head.x && at.y == head.y);
        for (uint32_t j = 0; j < i; j++) trial->refuted |= part_compare(rt, move->parts[i], move->parts[j]) == 0;
        if (trial->refuted) break;
        trial->uses_zero |= at.x == 0 || at.y == 0;
        trial->reached |= 1U << at.x;
        area += at.x * at.y;
    }
    trial->grows |= area > trial->head.x * trial->head.y;
    return trial->refuted || ++trial->moves > MOST_MOVES_TRIED ? SINK_STOP : SINK_NEXT;
}

static void try_small_heads(Runtime *rt, void *data) {
    CoinTrial *trial = data;
    bool is_row = trial->game->layout->field_count == 1;
    int64_t width = is_row ? COINS_TRIED_IN_A_ROW : COINS_TRIED_IN_A_SQUARE, height = is_row ? 1 : width;
    for (int64_t i = 0; i < width * height && !trial->refuted; i++) {
        trial->head = (Cell){1 + i % width, 1 + i / width};
        trial->reached = 0;
        Value fields[] = {value_integer(trial->head.x), value_integer(trial->head.y)};
        /* An end condition may rule out coin 0, but a head can always be turned. */
        Part part = {trial->game, fields};
        trial->refuted = part_status(rt, part) != STATUS_OPEN;
        if (!trial->refuted) moves_generate(rt, part, try_move, trial);
        /* Adding its lowest bit to an unbroken run of bits gives the bit above the run. */
        uint32_t run = trial->reached;
        trial->has_gaps |= trial->head.x > 1 && run + (run & -run) != 1U << trial->head.x;
    }
}

/* The `become` that ends a rule which does nothing else to the position, or NULL. */
static const Step *lone_become(const Step *step) {
    for (; step; step = step->next) {
        if (step->kind == STEP_BECOME) return step;
        if (step->kind == STEP_BRANCH && lone_become(step->body)) return lone_become(step->body);
        if (step->kind == STEP_TAKE || step->kind == STEP_SPLIT_INTO) return NULL;
    }
    return NULL;
}

CoinRules coin_rules(Runtime *rt, const Game *game) {
    const GameDef *def = game_def(game);
    const Layout *layout = game->layout;
    bool fits = layout->field_count >= 1 && layout->field_count <= 2 && !game_is_sudden(def) && !game->ignored &&
                !game->partizan,
         names_places = layout->field_count == 1;
    for (uint32_t i = 0; fits && i < layout->field_count; i++)
        fits = layout->fields[i].kind == FIELD_PILE && !layout->fields[i].list;
    for (uint32_t i = 0; fits && i < def->rule_count; i++) {
        const Step *become = lone_become(def->rules[i].steps);
        fits = become != NULL;
        const Expr *made = fits ? become->operands[0] : NULL;
        if (made && made->kind != EXPR_CONSTANT)
            names_places &= made->kind == EXPR_CALL && made->count == 2 && made->operands[1]->kind == EXPR_SLOT;
    }
    if (!fits) return (CoinRules){0};
    CoinTrial trial = {.game = game};
    size_t mark = arena_mark(&rt->scratch);
    bool ran = runtime_try(rt, try_small_heads, &trial);
    if (!ran && problem_is_exhaustion(&rt->problem)) raise_again(rt);
    arena_release(&rt->scratch, mark);
    return (CoinRules){ran && !trial.refuted && (trial.grows || (names_places && !trial.uses_zero && !trial.has_gaps)),
                       !trial.uses_zero};
}

Value coin_place(Runtime *rt, Part part) {
    return part.game->layout->field_count == 1 ? part.fields[0] : value_pair(rt, part.fields[0], part.fields[1]);
}

typedef struct GroundSearch {
    Part part;
    Value vertex;
} GroundSearch;

/* It looks for `reachable(g, v)`, where v is a constant or a field that no move changes. */
static void search_expr(const Expr *expr, void *data) {
    GroundSearch *search = data;
    const Layout *layout = search->part.game->layout;
    if (!expr) return;
    if (expr_calls(expr, BUILTIN_REACHABLE, 2)) {
        const Expr *from = expr->operands[1];
        if (from->kind == EXPR_CONSTANT) search->vertex = from->value;
        if (from->kind == EXPR_SLOT && from->index < layout->field_count && !layout->fields[from->index].changes)
            search->vertex = search->part.fields[from->index];
    }
    for (uint32_t i = 0; i < expr->count; i++) search_expr(expr->operands[i], data);
    for (uint32_t i = 0; expr->kind == EXPR_COMPREHENSION && i < expr->clause_count; i++)
        search_expr(expr->clauses[i].expr, data);
}

static void search_block(const Primitive *primitive, GroundSearch *search) {
    for (; primitive; primitive = primitive->next) {
        primitive_each_expr(primitive, search_expr, search);
        for (uint32_t i = 0; i < primitive->block_count; i++) search_block(primitive->blocks[i], search);
    }
}

Value ground_vertex(Runtime *rt, Part part) {
    const Layout *layout = part.game->layout;
    if (layout->board_field < 0 || !layout->fields[layout->board_field].changes) return value_none();
    Value graph = part.fields[layout->board_field];
    if (graph.kind != VALUE_GRAPH || graph.graph->directed) return value_none();
    const Core *core = game_core(rt, part.game);
    GroundSearch search = {part, value_none()};
    for (uint32_t i = 0; i < core->rule_count; i++) search_block(core->rules[i].body, &search);
    bool is_there = search.vertex.kind != VALUE_NONE && graph_find(rt, graph.graph, search.vertex) >= 0;
    return is_there ? search.vertex : value_none();
}

static void read_drawing(Runtime *rt, void *value) { *(Value *)value = dot_coloured_edges(rt, *(Value *)value); }

static bool is_coloured_edge(Runtime *rt, Value edge) {
    return edge.kind == VALUE_TUPLE && edge.count == 3 && edge.items[2].kind == VALUE_TEXT &&
           edge.items[0].kind != VALUE_TUPLE && may_be_vertex(rt, edge.items[0]) && edge.items[1].kind != VALUE_TUPLE &&
           may_be_vertex(rt, edge.items[1]);
}

static Value as_coloured_edges(Runtime *rt, Value value) {
    if (value.kind == VALUE_TEXT && strstr(value_to_string(rt, value), "color") &&
        !runtime_try(rt, read_drawing, &value) && problem_is_exhaustion(&rt->problem))
        raise_again(rt);
    if ((value.kind != VALUE_LIST && value.kind != VALUE_SET) || value.count == 0) return value_none();
    for (uint32_t i = 0; i < value.count; i++)
        if (!is_coloured_edge(rt, value.items[i])) return value_none();
    return value;
}

Value coloured_drawing(Runtime *rt, Part part) {
    const Layout *layout = part.game->layout;
    Value edges = value_none();
    for (uint32_t i = 0; layout->board_field < 0 && i < layout->field_count && edges.kind == VALUE_NONE; i++)
        if (layout->fields[i].kind == FIELD_VAR && layout->fields[i].changes)
            edges = as_coloured_edges(rt, part.fields[i]);
    return edges;
}

Value variable_row(Runtime *rt, Part part, uint32_t field) {
    const Field *declared = &part.game->layout->fields[field];
    Value value = part.fields[field];
    if (declared->kind != FIELD_VAR || !declared->changes || (value.kind != VALUE_TEXT && !is_list_or_set(value)) ||
        as_coloured_edges(rt, value).kind != VALUE_NONE)
        return value_none();
    Value items = expect_sequence(rt, "`play`", value);
    if (sequence_count(items) > LONGEST_ROW) return value_none();
    return value_of_items(VALUE_LIST, sequence_copy_items(rt, items), (size_t)sequence_count(items));
}
