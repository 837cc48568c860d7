#include "analysis/boards/board_builtins.h"

#include "analysis/boards/reachability.h"
#include "value/collection.h"
#include "value/graph.h"

uint32_t site_of_cell(const Sites *sites, Cell cell) {
    return board_covers(sites->board, cell.x, cell.y) ? (uint32_t)(cell.y * sites->board->width + cell.x) : NO_SITE;
}

static Letters letters_of(const Sites *sites, uint32_t character) {
    uint32_t letter = sites_letter(sites, character);
    return letter == NO_LETTER ? 0 : only_letter(letter);
}

static Cube exists(Executor *executor, uint32_t site) {
    return executor_holds(executor, site, ~only_letter(LETTER_MISSING));
}

Cube model_cell_holds(Executor *executor, Cell cell, uint32_t character) {
    uint32_t site = site_of_cell(executor->sites, cell);
    if (site != NO_SITE) return executor_holds(executor, site, letters_of(executor->sites, character));
    return character == CELL_MISSING ? (Cube){0} : cube_of(executor->rt, 0, 0);
}

SymbolicValue model_cell_content(Executor *executor, Cell cell) {
    uint32_t site = site_of_cell(executor->sites, cell);
    uint32_t letter = site == NO_SITE ? LETTER_MISSING : executor->states[site].written;
    if (letter == NO_LETTER) return (SymbolicValue){.kind = SYMBOLIC_CONTENT, .site = site};
    return symbolic_of(value_character(executor->rt, executor->sites->characters[letter]));
}

static void add_if_possible(Executor *executor, Cases *cases, Cube condition, Value value) {
    if (executor_simplify(executor, &condition)) cases_add(executor, cases, condition, value);
}

/* Boards */

typedef struct Spelling {
    const uint32_t *items;
    int64_t count;
} Spelling;

static Spelling spelling_of(Executor *executor, Value text) {
    Runtime *rt = executor->rt;
    Value items = expect_sequence(rt, TRANSLATABLE("this"), expect_text(rt, TRANSLATABLE("this"), text));
    if (items.count == 0 || items.count > MOST_SITES)
        executor_refuse(executor, TRANSLATABLE("this text is empty or too long"));
    uint32_t *characters = ARENA_ARRAY(&rt->scratch, uint32_t, items.count);
    for (uint32_t i = 0; i < items.count; i++)
        characters[i] = expect_cell_content(rt, TRANSLATABLE("this"), items.items[i]);
    return (Spelling){characters, items.count};
}

static SymbolicValue cells(Executor *executor, Value text) {
    Sites *sites = executor->sites;
    Letters wanted = text.kind == VALUE_NONE ? ~only_letter(LETTER_MISSING) : 0;
    Spelling spelling = text.kind == VALUE_NONE ? (Spelling){0} : spelling_of(executor, text);
    for (int64_t i = 0; i < spelling.count; i++) wanted |= letters_of(sites, spelling.items[i]);
    sites->size_matters |= wanted & only_letter(LETTER_MISSING);
    Cases cases = {0};
    for (int64_t x = 0; x < sites->board->width; x++)
        for (int64_t y = 0; y < sites->board->height; y++)
            add_if_possible(executor, &cases, executor_holds(executor, site_of_cell(sites, (Cell){x, y}), wanted),
                            value_cell(executor->rt, x, y));
    return symbolic_items(VALUE_LIST, cases, false);
}

static SymbolicValue cells_beside(Executor *executor, Cell cell) {
    static const Cell ascending[] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
    Cases cases = {0};
    bool near = cell.x >= -1 && cell.y >= -1 && cell.x <= MOST_SITES && cell.y <= MOST_SITES;
    for (size_t i = 0; near && i < COUNT_OF(ascending); i++) {
        Cell next = {cell.x + ascending[i].x, cell.y + ascending[i].y};
        uint32_t site = site_of_cell(executor->sites, next);
        if (site != NO_SITE)
            add_if_possible(executor, &cases, exists(executor, site), value_cell(executor->rt, next.x, next.y));
    }
    return symbolic_items(VALUE_SET, cases, false);
}

static void add_line(Executor *executor, Cases *cases, Spelling spelling, Cell start, Cell way) {
    Cube line = {0};
    for (int64_t i = 0; i < spelling.count; i++) {
        Cube next = model_cell_holds(executor, (Cell){start.x + i * way.x, start.y + i * way.y}, spelling.items[i]);
        if (!executor_simplify(executor, &next)) return;
        line = cube_and(executor->rt, line, next);
    }
    cases_add(executor, cases, line, value_none());
}

Cases model_in_line(Executor *executor, Value text) {
    const Board *board = executor->sites->board;
    if (!board) executor_refuse(executor, TRANSLATABLE("a graph has no lines"));
    Spelling spelling = spelling_of(executor, text);
    int64_t margin = spelling.items[0] == CELL_MISSING ? spelling.count : 0;
    Cases cases = {0};
    for (int64_t x = -margin; x < board->width + margin; x++)
        for (int64_t y = -margin; y < board->height + margin; y++)
            for (int64_t way = 0; way < 9; way++)
                if (way != 4) add_line(executor, &cases, spelling, (Cell){x, y}, (Cell){way % 3 - 1, way / 3 - 1});
    return cases;
}

/* Graphs */

Cube model_edge_exists(Executor *executor, uint32_t index) {
    const Graph *graph = executor->sites->graph;
    Edge edge = graph->edges[index];
    Cube ends = cube_and(executor->rt, exists(executor, edge.from), exists(executor, edge.to));
    if (!executor->sites->edges_are_sites) return ends;
    return cube_and(executor->rt, ends, exists(executor, graph->vertex_count + index));
}

static uint32_t vertex_present(Executor *executor, Value vertex) {
    uint32_t site = expect_vertex(executor->rt, executor->sites->graph, vertex);
    if (!executor_branch(executor, exists(executor, site)))
        executor_refuse(executor, TRANSLATABLE("this may ask about a vertex that is gone"));
    return site;
}

static SymbolicValue vertices(Executor *executor) {
    const Graph *graph = executor->sites->graph;
    Cases cases = {0};
    for (uint32_t i = 0; i < graph->vertex_count; i++)
        add_if_possible(executor, &cases, exists(executor, i), graph->vertices[i]);
    return symbolic_items(VALUE_SET, cases, false);
}

static SymbolicValue edges(Executor *executor) {
    Value pairs = graph_edges(executor->rt, executor->sites->graph);
    Cases cases = {0};
    for (uint32_t i = 0; i < pairs.count; i++)
        add_if_possible(executor, &cases, model_edge_exists(executor, i), pairs.items[i]);
    return symbolic_items(VALUE_LIST, cases, false);
}

/* The edges are sorted, so the neighbours come in order, though parallel edges repeat them. */
static SymbolicValue vertices_beside(Executor *executor, uint32_t site) {
    const Graph *graph = executor->sites->graph;
    Cases cases = {0};
    uint32_t previous = NO_SITE;
    bool repeats = false;
    executor_spend(executor, graph->edge_count / 16);
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        Edge edge = graph->edges[i];
        if (edge.from != site && (graph->directed || edge.to != site)) continue;
        uint32_t other = edge.from == site ? edge.to : edge.from;
        if (other == previous && !executor->sites->edges_are_sites) continue;
        repeats |= other == previous;
        previous = other;
        add_if_possible(executor, &cases, model_edge_exists(executor, i), graph->vertices[other]);
    }
    return symbolic_items(VALUE_SET, cases, repeats);
}

static SymbolicValue degree(Executor *executor, uint32_t site) {
    const Graph *graph = executor->sites->graph;
    int64_t total = 0;
    executor_spend(executor, graph->edge_count / 16);
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        int ends = (graph->edges[i].from == site) + (graph->edges[i].to == site);
        if (ends > 0 && executor_branch(executor, model_edge_exists(executor, i))) total += ends;
    }
    return symbolic_of(value_integer(total));
}

SymbolicValue model_builtin(Executor *executor, const Builtin *builtin, Value argument) {
    BuiltinId id = builtin->id;
    const Board *board = executor->sites->board;
    if (board) {
        if (id == BUILTIN_CELLS) return cells(executor, argument);
        if (id == BUILTIN_NEIGHBOURS)
            return cells_beside(executor, expect_cell(executor->rt, TRANSLATABLE("this"), argument));
        executor->sites->size_matters = true;
        if (id == BUILTIN_WIDTH) return symbolic_of(value_integer(board->width));
        if (id == BUILTIN_HEIGHT) return symbolic_of(value_integer(board->height));
    } else {
        if (id == BUILTIN_VERTICES) return vertices(executor);
        if (id == BUILTIN_EDGES) return edges(executor);
        if (id == BUILTIN_NEIGHBOURS) return vertices_beside(executor, vertex_present(executor, argument));
        if (id == BUILTIN_REACHABLE)
            return symbolic_items(
                VALUE_SET, reachability_cases(executor, expect_vertex(executor->rt, executor->sites->graph, argument)),
                false);
        if (id == BUILTIN_DEGREE) return degree(executor, vertex_present(executor, argument));
    }
    if (board) raise_error_at(executor->rt, executor->span, "%s depends on the whole board", builtin->who);
    raise_error_at(executor->rt, executor->span, "%s depends on the whole graph", builtin->who);
}
