#include "session/frames.h"

#include "report/appearance.h"
#include "report/scene.h"
#include "value/collection.h"
#include "value/graph.h"

/* A drawing of coloured edges counts as their graph. */
static Value ground_of(Runtime *rt, Part part) {
    if (part.game->layout->board_field >= 0) return part.fields[part.game->layout->board_field];
    Value drawing = coloured_drawing(rt, part);
    if (drawing.kind == VALUE_NONE) return drawing;
    Value *pairs = collection_new_items(rt, drawing.count);
    for (uint32_t i = 0; i < drawing.count; i++) pairs[i] = value_of_items(VALUE_TUPLE, drawing.items[i].items, 2);
    return value_graph(graph_from_values(rt, false, value_of_items(VALUE_LIST, NULL, 0),
                                         value_of_items(VALUE_LIST, pairs, drawing.count)));
}

/* By Hackenbush's convention, coloured edges stand on vertex 0. */
static Value root_of(Runtime *rt, Part part, Value ground) {
    if (part.game->layout->board_field >= 0) return ground_vertex(rt, part);
    bool stands = ground.kind == VALUE_GRAPH && graph_find(rt, ground.graph, value_integer(0)) >= 0;
    return stands ? value_integer(0) : value_none();
}

static Placement in_new_frame(Arena *arena, Part part, uint32_t origin) {
    Value ground = ground_of(arena->rt, part);
    MatchFrame frame = {origin, value_copy(arena, ground), value_copy(arena, root_of(arena->rt, part, ground))};
    return (Placement){arena_copy(arena, &frame, sizeof frame), {0, 0}};
}

const Placement *placements_at_start(Arena *arena, Value position) {
    Placement *placements = ARENA_ARRAY(arena, Placement, position.count);
    for (uint32_t i = 0; i < position.count; i++) placements[i] = in_new_frame(arena, position.parts[i], i);
    return placements;
}

/* Whether the region, put at this corner, is made of cells of `rest` and touches no other. */
static bool lies_at(const Board *rest, const Board *region, Cell corner) {
    static const Cell ways[] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    for (int32_t x = 0; x < region->width; x++)
        for (int32_t y = 0; y < region->height; y++)
            for (size_t i = 0; i < COUNT_OF(ways) && board_at(region, x, y) != CELL_MISSING; i++)
                if (board_at(region, x + ways[i].x, y + ways[i].y) !=
                    board_at(rest, corner.x + x + ways[i].x, corner.y + y + ways[i].y))
                    return false;
    return true;
}

/* Finds the region in `rest`, takes it out, and moves the offset to its corner. */
static bool claim_region(Runtime *rt, Board *rest, const Board *region, Cell *offset) {
    for (Cell corner = {0, 0}; corner.x + region->width <= rest->width; corner.x++)
        for (corner.y = 0; corner.y + region->height <= rest->height; corner.y++) {
            budget_spend(rt, board_area(region));
            if (!lies_at(rest, region, corner)) continue;
            for (int32_t x = 0; x < region->width; x++)
                for (int32_t y = 0; y < region->height; y++)
                    if (board_at(region, x, y) != CELL_MISSING)
                        board_write(rest, corner.x + x, corner.y + y, CELL_MISSING);
            *offset = (Cell){offset->x + corner.x, offset->y + corner.y};
            return true;
        }
    return false;
}

/* Likewise for the vertices of a graph, whose flags are set as they are claimed. */
static bool claim_vertices(Runtime *rt, const Graph *whole, bool *claimed, const Graph *piece) {
    for (uint32_t v = 0; v < piece->vertex_count; v++) {
        int64_t index = graph_find(rt, whole, piece->vertices[v]);
        if (index < 0 || claimed[index]) return false;
        claimed[index] = true;
    }
    return true;
}

static Board *board_after(Runtime *rt, const Board *before, Value sites) {
    Board *after = board_clone(rt, before);
    for (uint32_t i = 0; i < sites.count; i++) {
        const MoveSite *site = as_site(sites.items[i]);
        if (site->site_kind.integer == SITE_CELL)
            board_write(after, scene_cell(site->at).x, scene_cell(site->at).y, site_content(site));
    }
    return after;
}

static void place_results(Arena *arena, Part from, Placement old, const Move *move, Value sites,
                          Placement *placements) {
    Runtime *rt = arena->rt;
    Value whole = old.frame->ground;
    Board *rest = whole.kind == VALUE_BOARD ? board_after(rt, ground_of(rt, from).board, sites) : NULL;
    bool *claimed = whole.kind == VALUE_GRAPH ? ARENA_ZEROS(&rt->scratch, bool, whole.graph->vertex_count) : NULL;
    for (uint32_t i = 0; i < move->count; i++) {
        Value ground = ground_of(rt, move->parts[i]);
        placements[i] = old;
        /* A drawing whose last edge has gone leaves its frame empty. */
        bool stays = ground.kind == VALUE_NONE && (whole.kind == VALUE_NONE || move->parts[i].game == from.game);
        if (rest && ground.kind == VALUE_BOARD)
            stays = (move->count == 1 && ground.board->width == rest->width && ground.board->height == rest->height) ||
                    claim_region(rt, rest, ground.board, &placements[i].offset);
        if (claimed && ground.kind == VALUE_GRAPH) stays = claim_vertices(rt, whole.graph, claimed, ground.graph);
        if (!stays) placements[i] = in_new_frame(arena, move->parts[i], old.frame->origin);
    }
}

const Placement *placements_after(Arena *arena, Value from, const Placement *before, const Option *option,
                                  Value sites) {
    uint32_t moved = option->part, made = option->move.count;
    Placement *placements = ARENA_ARRAY(arena, Placement, from.count - 1 + made);
    for (uint32_t i = 0; i < from.count; i++)
        if (i != moved) placements[i < moved ? i : i - 1 + made] = before[i];
    place_results(arena, from.parts[moved], before[moved], &option->move, sites, placements + moved);
    return placements;
}
