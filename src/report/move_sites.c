/* The sites that a move touches. Counters, tokens, vertices and edges are read off its trace. Cells are found by
 * comparing the board before and after, or from the trace if the board does not stay in one piece.
 * field_sites.c finds what the trace leaves out. */
#include "report/appearance.h"
#include "report/scene.h"
#include "report/words.h"
#include "value/collection.h"
#include "value/graph.h"

typedef struct SiteFinder {
    Runtime *rt;
    const Layout *layout;
    /* The board or graph before the move, or VALUE_NONE. */
    Value ground;
    ValueList sites;
    /* The board as the trace has left it so far, or NULL. */
    Board *traced;
} SiteFinder;

/* `note` names the pile or the token, and is NULL for any other site. */
static void add_site(SiteFinder *finder, SiteKind kind, const TraceStep *note, Value at, Value to) {
    const Field *field = note && note->field >= 0 ? &finder->layout->fields[note->field] : NULL;
    arena_push(&finder->rt->scratch, &finder->sites,
               ELEMENT(finder->rt, ELEMENT_SITE, MoveSite, value_integer(kind),
                       field ? value_string(field->name) : value_none(),
                       field && field->list ? note->index : value_none(), at, to));
}

static void trace_cell(SiteFinder *finder, int64_t x, int64_t y, uint32_t content) {
    if (!board_covers(finder->ground.board, x, y)) return;
    if (!finder->traced) finder->traced = board_clone(finder->rt, finder->ground.board);
    board_write(finder->traced, x, y, content);
}

/* A cell, or collections of them. */
static void trace_removal(SiteFinder *finder, Value removed) {
    budget_spend(finder->rt, 1);
    if (is_cell(removed))
        trace_cell(finder, scene_cell(removed).x, scene_cell(removed).y, CELL_MISSING);
    else
        for (int64_t i = 0; is_sequence(removed) && i < sequence_count(removed); i++)
            trace_removal(finder, sequence_item(removed, i));
}

static void add_changed_cells(SiteFinder *finder, const Board *after) {
    const Board *before = finder->ground.board;
    budget_spend(finder->rt, board_area(before));
    for (int32_t x = 0; x < before->width; x++)
        for (int32_t y = 0; y < before->height; y++)
            if (board_at(before, x, y) != board_at(after, x, y))
                add_site(finder, SITE_CELL, NULL, value_cell(finder->rt, x, y),
                         value_character(finder->rt, board_at(after, x, y)));
}

/* A pattern whose bottom left corner is at `corner`. */
static void trace_pattern(SiteFinder *finder, const Board *after, Cell corner) {
    budget_spend(finder->rt, board_area(after));
    for (int32_t x = 0; x < after->width; x++)
        for (int32_t y = 0; y < after->height; y++)
            if (board_at(after, x, y) != CELL_WILD)
                trace_cell(finder, corner.x + x, corner.y + y, board_at(after, x, y));
}

static bool is_vertex(const SiteFinder *finder, Value value) {
    return graph_find(finder->rt, finder->ground.graph, value) >= 0;
}

static bool is_pair_of_vertices(const SiteFinder *finder, Value value) {
    return is_sequence(value) && sequence_count(value) == 2 && is_vertex(finder, sequence_item(value, 0)) &&
           is_vertex(finder, sequence_item(value, 1));
}

/* A vertex may itself be a tuple, so that reading is tried before the value is taken for a collection. */
static void add_vertices(SiteFinder *finder, Value removed) {
    if (is_vertex(finder, removed))
        add_site(finder, SITE_VERTEX, NULL, removed, value_none());
    else
        for (int64_t i = 0; is_sequence(removed) && i < sequence_count(removed); i++)
            add_vertices(finder, sequence_item(removed, i));
}

static void add_edges(SiteFinder *finder, Value cut) {
    if (is_pair_of_vertices(finder, cut))
        add_site(finder, SITE_EDGE, NULL, sequence_item(cut, 0), sequence_item(cut, 1));
    else
        for (int64_t i = 0; is_sequence(cut) && i < sequence_count(cut); i++) add_edges(finder, sequence_item(cut, i));
}

static bool are_adjacent(const SiteFinder *finder, Value pair) {
    const Graph *graph = finder->ground.graph;
    uint32_t a = expect_vertex(finder->rt, graph, sequence_item(pair, 0)),
             b = expect_vertex(finder->rt, graph, sequence_item(pair, 1));
    return graph_has_arc(graph, a, b) || graph_has_arc(graph, b, a);
}

/* A player who removes both ends of an edge, as in `remove u, v` or `remove e`, has chosen that edge. */
static void add_removal(SiteFinder *finder, Value operands) {
    Value pair = is_pair_of_vertices(finder, operands) ? operands : operands.items[0];
    if (!is_vertex(finder, pair) && is_pair_of_vertices(finder, pair) && are_adjacent(finder, pair))
        add_edges(finder, pair);
    add_vertices(finder, operands);
}

/* `b[cell] = "x"`, or `b[x, y] = "x"` */
static void trace_assignment(SiteFinder *finder, const TraceStep *note) {
    Value cell = note->index;
    if (cell.kind == VALUE_LIST)
        cell = cell.count == 1 ? *cell.items : value_of_items(VALUE_TUPLE, cell.items, cell.count);
    if (!is_cell(cell) || note->chosen.kind != VALUE_TEXT || note->chosen.count == 0) return;
    const char *content = note->chosen.text;
    trace_cell(finder, scene_cell(cell).x, scene_cell(cell).y, text_next(&content));
}

static void add_step(SiteFinder *finder, const TraceStep *note, bool traces_cells) {
    bool on_graph = finder->ground.kind == VALUE_GRAPH;
    StepKind kind = note->step->kind;
    if (kind == STEP_TAKE) add_site(finder, SITE_COUNTERS, note, value_none(), note->chosen);
    if (kind == STEP_SPLIT_INTO) add_site(finder, SITE_PIECES, note, value_none(), note->chosen);
    if (kind == STEP_SLIDE) add_site(finder, SITE_TOKEN, note, note->before, note->chosen);
    if (kind == STEP_REMOVE && on_graph) add_removal(finder, note->chosen);
    if (kind == STEP_CUT && on_graph) add_edges(finder, note->chosen);
    if (kind == STEP_ASSIGN && traces_cells && note->field == finder->layout->board_field)
        trace_assignment(finder, note);
    if (kind == STEP_REMOVE && traces_cells) trace_removal(finder, note->chosen);
    if (kind == STEP_REPLACE && traces_cells)
        trace_pattern(finder, note->before.items[1].board, scene_cell(note->chosen));
}

/* The head comes last, as it does in its row. */
static Value coin_sites(SiteFinder *finder, Part from, const Move *move) {
    Runtime *rt = finder->rt;
    Value *places = collection_new_items(rt, move->count + 1);
    for (uint32_t i = 0; i <= move->count; i++) {
        Part part = i < move->count ? move->parts[i] : from;
        if (part.game != from.game) return list_value(finder->sites);
        places[i] = coin_place(rt, part);
    }
    sort_items(rt, places, move->count + 1, sizeof *places, compare_values);
    for (uint32_t i = 0; i <= move->count; i++) add_site(finder, SITE_COIN, NULL, places[i], value_none());
    return list_value(finder->sites);
}

Value sites_of_move(Runtime *rt, Part from, const Move *move) {
    const Layout *layout = from.game->layout;
    SiteFinder finder = {
        rt, layout, layout->board_field >= 0 ? from.fields[layout->board_field] : value_none(), {0}, NULL};
    if (move->rule->replaces_part && coin_rules(rt, from.game).turns_coins) return coin_sites(&finder, from, move);
    bool on_board = finder.ground.kind == VALUE_BOARD;
    const Board *after = on_board && move->count == 1 && move->parts->game == from.game
                             ? move->parts->fields[layout->board_field].board
                             : NULL;
    /* A board that was split and cropped no longer lines up with the old one. */
    if (after && (after->width != finder.ground.board->width || after->height != finder.ground.board->height))
        after = NULL;
    VECTOR(const TraceStep *) latest_first = {0};
    for (const TraceStep *note = move->trace; note; note = note->previous)
        if (!note->guard) arena_push(&rt->scratch, &latest_first, note);
    for (size_t i = latest_first.count; i-- > 0;) add_step(&finder, latest_first.items[i], on_board && !after);
    if (!after) after = finder.traced;
    if (after && after != finder.ground.board) add_changed_cells(&finder, after);
    sites_add_differences(rt, from, move, &finder.sites);
    return list_value(finder.sites);
}

Value move_of_option(Runtime *rt, Value position, const Option *option) {
    assert(option->part < position.count);
    return ELEMENT(rt, ELEMENT_MOVE, MoveElement, words_option(rt, position, option), value_integer(option->part),
                   option_result(rt, position, option), sites_of_move(rt, position.parts[option->part], &option->move));
}
