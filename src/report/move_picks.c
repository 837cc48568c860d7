#include "report/move_picks.h"

#include "compile/core.h"
#include "report/appearance.h"
#include "report/scene.h"
#include "value/collection.h"
#include "value/graph.h"

typedef struct PickFinder {
    Runtime *rt;
    Part from;
    /* The board or graph, and the coloured edges. Either may be VALUE_NONE. */
    Value ground, drawing, sites;
    ValueList picks;
} PickFinder;

static void add_pick(PickFinder *finder, Value pick) { arena_push(&finder->rt->scratch, &finder->picks, pick); }

static Value pick_of_cell(Runtime *rt, Value cell) { return RECORD(rt, "cell", {"at", cell}); }

static Value pick_of_edge(Runtime *rt, Value edge) {
    return RECORD(rt, "edge", {"from", edge.items[0]}, {"to", edge.items[1]},
                  {edge.count > 2 ? "colour" : NULL, edge.items[edge.count - 1]});
}

static Value pick_of_item(const PickFinder *finder, uint32_t field, int64_t index) {
    return RECORD(finder->rt, "item", {"field", value_string(finder->from.game->layout->fields[field].name)},
                  {"index", value_integer(index)});
}

static const MoveSite *site_at(const PickFinder *finder, Value place) {
    for (uint32_t i = 0; i < finder->sites.count; i++) {
        const MoveSite *site = as_site(finder->sites.items[i]);
        bool is_place = site->site_kind.integer == SITE_CELL || site->site_kind.integer == SITE_VERTEX;
        if (is_place && value_equal(finder->rt, site->at, place)) return site;
    }
    return NULL;
}

static bool reads_places(const PickFinder *finder, const Expr *choices) {
    const Layout *layout = finder->from.game->layout;
    if (choices->kind == EXPR_RANGE || expr_calls(choices, BUILTIN_INDICES, 1)) return false;
    for (uint32_t i = 0; i < layout->field_count; i++)
        if (layout->fields[i].kind != FIELD_PILE && layout->fields[i].kind != FIELD_VAR && expr_reads_slot(choices, i))
            return true;
    return false;
}

/* A direction looks like a cell, and an amount like a vertex. So a place must have been chosen from the board, the
 * graph or the tokens; or else from something that depends on the position, and be one that the move changes. */
static void pick_places(PickFinder *finder, const Expr *choices, Value chosen) {
    Runtime *rt = finder->rt;
    bool on_graph = finder->ground.kind == VALUE_GRAPH;
    bool is_place = on_graph ? graph_find(rt, finder->ground.graph, chosen) >= 0 : is_cell(chosen);
    if (is_place) {
        bool is_there =
            on_graph || board_at(finder->ground.board, scene_cell(chosen).x, scene_cell(chosen).y) != CELL_MISSING;
        if (is_there && (reads_places(finder, choices) || (choices->lowest_slot != NO_SLOT && site_at(finder, chosen))))
            add_pick(finder, on_graph ? RECORD(rt, "vertex", {"at", chosen}) : pick_of_cell(rt, chosen));
    } else if (on_graph && chosen.kind == VALUE_TUPLE && chosen.count == 2) {
        const Graph *graph = finder->ground.graph;
        int64_t from = graph_find(rt, graph, chosen.items[0]), to = graph_find(rt, graph, chosen.items[1]);
        if (from < 0 || to < 0) return;
        if (graph_has_arc(graph, (uint32_t)from, (uint32_t)to) || graph_has_arc(graph, (uint32_t)to, (uint32_t)from))
            add_pick(finder, pick_of_edge(rt, chosen));
        else
            for (uint32_t i = 0; i < 2; i++) pick_places(finder, choices, chosen.items[i]);
    }
}

static void pick_item(PickFinder *finder, const Expr *choices, Value chosen) {
    bool by_index = expr_calls(choices, BUILTIN_INDICES, 1);
    const Expr *row = by_index ? choices->operands[0] : choices;
    if (row->kind != EXPR_SLOT || row->index >= finder->from.game->layout->field_count) return;
    Value items = variable_row(finder->rt, finder->from, row->index);
    for (uint32_t i = 0; i < items.count; i++)
        if (by_index ? chosen.integer == i : value_equal(finder->rt, items.items[i], chosen)) {
            add_pick(finder, pick_of_item(finder, row->index, i));
            return;
        }
}

/* With no choice to go by, the picks in a row are the items between those that stay at its two ends. */
static void pick_changed_items(PickFinder *finder, Part to, uint32_t field) {
    Runtime *rt = finder->rt;
    Value before = variable_row(rt, finder->from, field), after = variable_row(rt, to, field);
    if (after.kind == VALUE_NONE) return;
    uint32_t first = 0, end = before.count, other_end = after.count;
    while (first < end && first < other_end && value_equal(rt, before.items[first], after.items[first])) first++;
    while (end > first && other_end > first && value_equal(rt, before.items[end - 1], after.items[other_end - 1]))
        end--, other_end--;
    for (uint32_t i = first; i < end; i++)
        if (before.count != after.count || !value_equal(rt, before.items[i], after.items[i]))
            add_pick(finder, pick_of_item(finder, field, i));
}

/* A stone that leaves its cell empty is picked, and then the cell that it goes to. */
static void pick_stone(PickFinder *finder) {
    Runtime *rt = finder->rt;
    Value from, to;
    if (finder->picks.count > 1 || !sites_move_a_stone(finder->ground.board, finder->sites, &from, &to)) return;
    if (site_content(site_at(finder, from)) != CELL_EMPTY) return;
    if (finder->picks.count == 0) add_pick(finder, pick_of_cell(rt, from));
    if (value_equal(rt, *finder->picks.items, pick_of_cell(rt, from))) add_pick(finder, pick_of_cell(rt, to));
}

/* `choose x in ...; choose y in ...` picks the cell (x, y), if the move changes it. */
static void pick_coordinates(PickFinder *finder, const TraceStep *x, const TraceStep *y) {
    if (x->chosen.kind != VALUE_INTEGER || y->chosen.kind != VALUE_INTEGER) return;
    Value cell = value_pair(finder->rt, x->chosen, y->chosen);
    if (site_at(finder, cell)) add_pick(finder, pick_of_cell(finder->rt, cell));
}

Value picks_of_move(Runtime *rt, Part from, const Move *move, Value sites) {
    const Layout *layout = from.game->layout;
    PickFinder finder = {rt,
                         from,
                         layout->board_field >= 0 ? from.fields[layout->board_field] : value_none(),
                         coloured_drawing(rt, from),
                         sites,
                         {0}};
    VECTOR(const TraceStep *) latest_first = {0};
    for (const TraceStep *note = move->trace; note; note = note->previous)
        if (!note->guard && note->step->kind == STEP_CHOOSE) arena_push(&rt->scratch, &latest_first, note);
    for (size_t i = latest_first.count; i-- > 0;) {
        const TraceStep *note = latest_first.items[i];
        if (finder.ground.kind != VALUE_NONE) pick_places(&finder, note->step->operands[0], note->chosen);
        if (finder.drawing.kind != VALUE_NONE && sequence_contains(rt, finder.drawing, note->chosen))
            add_pick(&finder, pick_of_edge(rt, note->chosen));
        pick_item(&finder, note->step->operands[0], note->chosen);
    }
    if (finder.ground.kind == VALUE_BOARD && finder.picks.count == 0 && latest_first.count == 2)
        pick_coordinates(&finder, latest_first.items[1], latest_first.items[0]);
    if (finder.ground.kind == VALUE_BOARD) pick_stone(&finder);
    bool is_bare = finder.picks.count == 0 && sites.count == 0 && move->count == 1 && move->parts->game == from.game;
    for (uint32_t i = 0; is_bare && i < layout->field_count; i++) pick_changed_items(&finder, *move->parts, i);
    return list_value(finder.picks);
}
