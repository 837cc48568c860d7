/* Three ways to place a graph's vertices, and the bends of its edges. */
#include "render/graph_layout.h"

#include <math.h>

enum { ORDERING_SWEEPS = 6, STRESS_SWEEPS = 300, MOST_VERTICES_BY_DISTANCE = 150, MOST_PAIRS_AVOIDED = 40000 };
#define UNSEEN UINT32_MAX

/* The edges at vertex v, loops aside, are edges[first[v]] up to edges[first[v + 1]]. */
typedef struct Incidence {
    uint32_t *first;
    Edge *edges;
} Incidence;

static uint32_t other_end(Edge edge, uint32_t vertex) { return edge.from == vertex ? edge.to : edge.from; }

static Incidence start_layout(GraphLayout *layout) {
    Arena *arena = &layout->rt->scratch;
    layout->centres = ARENA_ZEROS(arena, CanvasPoint, layout->vertex_count);
    Incidence at = {ARENA_ZEROS(arena, uint32_t, layout->vertex_count + 2),
                    ARENA_ARRAY(arena, Edge, 2 * (size_t)layout->edge_count)};
    for (uint32_t i = 0; i < layout->edge_count; i++) {
        Edge edge = layout->edges[i];
        at.first[edge.from + 2] += edge.from != edge.to;
        at.first[edge.to + 2] += edge.from != edge.to;
    }
    for (uint32_t v = 0; v < layout->vertex_count; v++) at.first[v + 2] += at.first[v + 1];
    for (uint32_t i = 0; i < layout->edge_count; i++) {
        Edge edge = layout->edges[i];
        if (edge.from == edge.to) continue;
        at.edges[at.first[edge.from + 1]++] = edge;
        at.edges[at.first[edge.to + 1]++] = edge;
    }
    return at;
}

/* Layers */

typedef struct LayerSlot {
    uint32_t vertex, layer;
    double key;
} LayerSlot;

static int compare_slots(Runtime *rt, const void *left, const void *right) {
    const LayerSlot *a = left, *b = right;
    (void)rt;
    return a->layer != b->layer ? THREE_WAY(a->layer, b->layer) : THREE_WAY(a->key, b->key);
}

/* Kahn's topological sort. A cycle is broken at its first vertex. */
static bool assign_layers(const GraphLayout *layout, Incidence at, LayerSlot *slots) {
    Arena *arena = &layout->rt->scratch;
    uint32_t count = layout->vertex_count, queued = 0, unqueued = 0;
    uint32_t *waiting = ARENA_ZEROS(arena, uint32_t, count), *queue = ARENA_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 0; i < layout->edge_count; i++)
        waiting[layout->edges[i].to] += layout->edges[i].from != layout->edges[i].to;
    for (uint32_t v = 0; v < count; v++) {
        slots[v] = (LayerSlot){.vertex = v};
        if (waiting[v] == 0) queue[queued++] = v;
    }
    bool acyclic = true;
    for (uint32_t next = 0; next < count; next++) {
        if (next == queued) {
            while (waiting[unqueued] == 0) unqueued++;
            waiting[unqueued] = 0;
            queue[queued++] = unqueued;
            acyclic = false;
        }
        uint32_t v = queue[next];
        for (const Edge *edge = at.edges + at.first[v]; edge < at.edges + at.first[v + 1]; edge++) {
            if (edge->from != v || waiting[edge->to] == 0) continue;
            if (slots[edge->to].layer <= slots[v].layer) slots[edge->to].layer = slots[v].layer + 1;
            if (--waiting[edge->to] == 0) queue[queued++] = edge->to;
        }
    }
    return acyclic;
}

static void centre_layers(const GraphLayout *layout, LayerSlot *slots) {
    sort_items(layout->rt, slots, layout->vertex_count, sizeof *slots, compare_slots);
    for (uint32_t first = 0, end = 0; first < layout->vertex_count; first = end) {
        while (end < layout->vertex_count && slots[end].layer == slots[first].layer) end++;
        for (uint32_t i = first; i < end; i++)
            layout->centres[slots[i].vertex] =
                (CanvasPoint){(i - (first + end - 1) / 2.0) * layout->pitch.x, slots[i].layer * layout->pitch.y};
    }
}

bool layout_in_layers(GraphLayout *layout) {
    Incidence at = start_layout(layout);
    LayerSlot *slots = ARENA_ARRAY(&layout->rt->scratch, LayerSlot, layout->vertex_count);
    bool acyclic = assign_layers(layout, at, slots);
    centre_layers(layout, slots);
    for (int sweep = 0; sweep < ORDERING_SWEEPS; sweep++) {
        budget_spend(layout->rt, layout->edge_count);
        for (LayerSlot *slot = slots; slot < slots + layout->vertex_count; slot++) {
            uint32_t v = slot->vertex;
            slot->key = layout->centres[v].x;
            for (uint32_t i = at.first[v]; i < at.first[v + 1]; i++)
                slot->key += layout->centres[other_end(at.edges[i], v)].x;
            slot->key /= 1 + at.first[v + 1] - at.first[v];
        }
        centre_layers(layout, slots);
    }
    return acyclic;
}

/* From a root */

/* A breadth-first search. `order` lists the vertices reached so far, and a depth is UNSEEN until then. */
typedef struct LayoutSearch {
    uint32_t *order, *depths, *parents, count;
} LayoutSearch;

static LayoutSearch search_new(const GraphLayout *layout) {
    Arena *arena = &layout->rt->scratch;
    uint32_t count = layout->vertex_count;
    LayoutSearch search = {ARENA_ARRAY(arena, uint32_t, count), ARENA_ARRAY(arena, uint32_t, count),
                           ARENA_ZEROS(arena, uint32_t, count), 0};
    for (uint32_t v = 0; v < count; v++) search.depths[v] = UNSEEN;
    return search;
}

static void search_from(LayoutSearch *search, Incidence at, uint32_t start, uint32_t depth) {
    search->depths[start] = depth;
    search->order[search->count++] = start;
    for (uint32_t next = search->count - 1; next < search->count; next++)
        for (uint32_t v = search->order[next], i = at.first[v]; i < at.first[v + 1]; i++) {
            uint32_t other = other_end(at.edges[i], v);
            if (search->depths[other] != UNSEEN) continue;
            search->depths[other] = search->depths[v] + 1;
            search->parents[other] = v;
            search->order[search->count++] = other;
        }
}

void layout_from_root(GraphLayout *layout, uint32_t root) {
    Incidence at = start_layout(layout);
    LayoutSearch search = search_new(layout);
    uint32_t count = layout->vertex_count;
    search_from(&search, at, root, 0);
    /* What does not reach the root floats beside the rest. */
    for (uint32_t v = 0; v < count; v++) {
        if (search.depths[v] != UNSEEN) continue;
        search.parents[v] = root;
        search_from(&search, at, v, 1);
    }
    double *widths = ARENA_ZEROS(&layout->rt->scratch, double, count),
           *free_from = ARENA_ZEROS(&layout->rt->scratch, double, count);
    for (uint32_t i = count; i-- > 1;) {
        uint32_t v = search.order[i];
        widths[v] = fmax(widths[v], layout->pitch.x);
        widths[search.parents[v]] += widths[v];
    }
    layout->centres[root].x = widths[root] / 2;
    for (uint32_t i = 1; i < count; i++) {
        uint32_t v = search.order[i];
        free_from[v] = free_from[search.parents[v]];
        free_from[search.parents[v]] += widths[v];
        layout->centres[v] = (CanvasPoint){free_from[v] + widths[v] / 2, -layout->pitch.y * search.depths[v]};
    }
}

/* By distances */

static void place_in_ring(const GraphLayout *layout) {
    double count = layout->vertex_count, radius = count > 1 ? layout->pitch.x / (2 * sin(M_PI / count)) : 0;
    for (uint32_t v = 0; v < layout->vertex_count; v++) {
        double angle = 2 * M_PI * (v - (layout->vertex_count % 2 ? 0 : 0.5)) / count;
        layout->centres[v] = (CanvasPoint){radius * sin(angle), -radius * cos(angle)};
    }
}

/* All the distances, row by row. Vertices with no path between them count as just beyond the longest. */
static double *all_distances(const GraphLayout *layout, Incidence at, double *longest) {
    size_t count = layout->vertex_count;
    double *distances = ARENA_ARRAY(&layout->rt->scratch, double, count *count);
    *longest = 0;
    for (uint32_t v = 0; v < count; v++) {
        LayoutSearch search = search_new(layout);
        budget_spend(layout->rt, layout->edge_count);
        search_from(&search, at, v, 0);
        *longest = fmax(*longest, search.depths[search.order[search.count - 1]]);
        for (size_t other = 0; other < count; other++) distances[v * count + other] = search.depths[other];
    }
    for (size_t i = 0; i < count * count; i++) distances[i] = fmin(distances[i], *longest + 1);
    return distances;
}

/* The start is given by the distances from four vertices that lie far apart, which leaves a grid untwisted. */
static void place_by_pivots(const GraphLayout *layout, const double *distances) {
    size_t count = layout->vertex_count;
    const double *pivots[] = {distances, distances, distances, distances, distances};
    for (size_t i = 1; i < COUNT_OF(pivots); i++) {
        double best = -1;
        for (size_t v = 0; v < count; v++) {
            double product = 1;
            for (size_t j = i > 1; j < i; j++) product *= pivots[j][v];
            if (product > best) pivots[i] = distances + v * count;
            best = fmax(best, product);
        }
    }
    for (size_t v = 0; v < count; v++)
        layout->centres[v] = (CanvasPoint){(pivots[1][v] - pivots[2][v]) / 2 + 0.02 * cos((double)v),
                                           (pivots[3][v] - pivots[4][v]) / 2 + 0.02 * sin((double)v)};
}

static void lessen_stress(const GraphLayout *layout, const double *distances, size_t v) {
    CanvasPoint *centres = layout->centres, sum = {0, 0};
    double total = 0;
    for (size_t other = 0; other < layout->vertex_count; other++) {
        if (other == v) continue;
        double wanted = distances[v * layout->vertex_count + other], weight = 1 / (wanted * wanted),
               dx = centres[v].x - centres[other].x, dy = centres[v].y - centres[other].y,
               stretch = wanted / fmax(sqrt(dx * dx + dy * dy), 1e-6);
        sum.x += weight * (centres[other].x + stretch * dx);
        sum.y += weight * (centres[other].y + stretch * dy);
        total += weight;
    }
    centres[v] = (CanvasPoint){sum.x / total, sum.y / total};
}

/* Turns the drawing so that its edges are as level and upright as can be, and it is wider than it is high. */
static void turn_and_scale(const GraphLayout *layout, double scale) {
    CanvasPoint *centres = layout->centres, mean = {0, 0}, spread = {0, 0};
    for (uint32_t i = 0; i < layout->edge_count; i++) {
        CanvasPoint a = centres[layout->edges[i].from], b = centres[layout->edges[i].to];
        double angle = 4 * atan2(b.y - a.y, b.x - a.x);
        mean = (CanvasPoint){mean.x + cos(angle), mean.y + sin(angle)};
    }
    double angle = -atan2(mean.y, mean.x) / 4;
    CanvasPoint origin = centres[0], side = {0, 0};
    for (CanvasPoint *at = centres; at < centres + layout->vertex_count; at++) {
        double x = (at->x - origin.x) * scale, y = (at->y - origin.y) * scale;
        *at = (CanvasPoint){x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)};
        spread = (CanvasPoint){fmax(spread.x, fabs(at->x)), fmax(spread.y, fabs(at->y))};
        side = (CanvasPoint){side.x + at->x, side.y + at->y};
    }
    /* The first vertex goes to the top left. */
    for (CanvasPoint *at = centres; at < centres + layout->vertex_count; at++) {
        *at = (CanvasPoint){at->x * copysign(1, side.x), at->y * copysign(1, side.y)};
        if (spread.y > 1.1 * spread.x) *at = (CanvasPoint){at->y, at->x};
    }
}

void layout_by_distances(GraphLayout *layout) {
    Incidence at = start_layout(layout);
    size_t count = layout->vertex_count;
    double longest = 0, closest = 1;
    const double *distances = count <= MOST_VERTICES_BY_DISTANCE ? all_distances(layout, at, &longest) : NULL;
    if (!distances || longest < 2 || (longest == 2 && layout->edge_count >= count)) {
        place_in_ring(layout);
        return;
    }
    place_by_pivots(layout, distances);
    for (size_t i = 0; i < STRESS_SWEEPS * count; i++) {
        budget_spend(layout->rt, count / 4);
        lessen_stress(layout, distances, i % count);
    }
    const CanvasPoint *centres = layout->centres;
    for (size_t v = 0; v < count; v++)
        for (size_t other = 0; other < v; other++)
            closest = fmin(closest, hypot(centres[v].x - centres[other].x, centres[v].y - centres[other].y));
    if (closest < 0.2)
        place_in_ring(layout);
    else
        turn_and_scale(layout, fmax(layout->pitch.x, 3 * layout->half.x / closest));
}

/* Bends */

/* How many of the points along the edge fall on or beside another vertex. */
static size_t collisions(const GraphLayout *layout, Edge edge, double bend) {
    enum { CLEARANCE = 5, STEP = 10, MOST_STEPS = 200 };
    CanvasArc arc = {.from = layout->centres[edge.from], .to = layout->centres[edge.to], .bend = bend};
    size_t found = 0, steps = (size_t)fmin(MOST_STEPS, hypot(arc.to.x - arc.from.x, arc.to.y - arc.from.y) / STEP);
    budget_spend(layout->rt, steps * layout->vertex_count / 8);
    for (size_t i = 1; i < steps; i++) {
        CanvasPoint point = canvas_arc_point(arc, (double)i / (double)steps);
        for (uint32_t v = 0; v < layout->vertex_count; v++)
            found += fabs(point.x - layout->centres[v].x) < layout->half.x + CLEARANCE &&
                     fabs(point.y - layout->centres[v].y) < layout->half.y + CLEARANCE && v != edge.from &&
                     v != edge.to;
    }
    return found;
}

typedef struct BentEdge {
    Edge ends;
    uint32_t index;
} BentEdge;

static int compare_ends(Runtime *rt, const void *left, const void *right) {
    Edge a = ((const BentEdge *)left)->ends, b = ((const BentEdge *)right)->ends;
    (void)rt;
    return a.from != b.from ? THREE_WAY(a.from, b.from) : THREE_WAY(a.to, b.to);
}

static double clearest_bend(const GraphLayout *layout, Edge edge, double spread) {
    enum { BENDS_TRIED = 17 };
    double best = 0;
    size_t least = SIZE_MAX;
    for (int i = 0; i < BENDS_TRIED && least > 0; i++) {
        int steps = (i + 1) / 2;
        double bend = (i % 2 ? 0.5 : -0.5) * steps * (layout->half.x + 8);
        size_t found =
            collisions(layout, edge, bend - spread) + (spread > 0 ? collisions(layout, edge, bend + spread) : 0);
        if (found >= least) continue;
        least = found;
        best = bend;
    }
    return best;
}

void layout_bend_edges(GraphLayout *layout) {
    enum { PARALLEL_GAP = 16 };
    uint32_t count = layout->edge_count;
    BentEdge *edges = ARENA_ARRAY(&layout->rt->scratch, BentEdge, count);
    layout->bends = ARENA_ZEROS(&layout->rt->scratch, double, count);
    for (uint32_t i = 0; i < count; i++) {
        Edge edge = layout->edges[i];
        edges[i] = (BentEdge){edge.from <= edge.to ? edge : (Edge){edge.to, edge.from}, i};
    }
    sort_items(layout->rt, edges, count, sizeof *edges, compare_ends);
    bool avoids = (size_t)count * layout->vertex_count <= MOST_PAIRS_AVOIDED;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_ends(layout->rt, &edges[first], &edges[end]) == 0) end++;
        double spread = PARALLEL_GAP * (end - first - 1) / 2.0,
               least = (avoids ? clearest_bend(layout, edges[first].ends, spread) : 0) - spread;
        for (uint32_t i = first; i < end; i++) {
            bool is_turned = layout->edges[edges[i].index].from != edges[i].ends.from;
            layout->bends[edges[i].index] = (is_turned ? -1 : 1) * (least + PARALLEL_GAP * (i - first));
        }
    }
}

/* Choosing a layout */

enum { LEAST_RADIUS = 14, GREATEST_RADIUS = 45, MOST_LAYERS_ACROSS = 8 };

/* The circles grow to hold the longest label, such as a tuple. */
static double radius_of_vertices(Runtime *rt, const Graph *graph) {
    double radius = LEAST_RADIUS;
    for (uint32_t v = 0; v < graph->vertex_count; v++)
        radius = fmax(radius, 2 + canvas_text_width(phrase_plain_text(rt, graph->vertices[v])) / 2);
    return fmin(radius, GREATEST_RADIUS);
}

/* A short digraph takes less paper if its arcs point to the right. */
static void lay_across_if_short(GraphLayout *layout) {
    double depth = 0, breadth = 0;
    for (uint32_t v = 0; v < layout->vertex_count; v++) {
        depth = fmax(depth, layout->centres[v].y);
        breadth = fmax(breadth, 2 * layout->centres[v].x);
    }
    for (uint32_t v = 0; v < layout->vertex_count && depth >= breadth && depth < MOST_LAYERS_ACROSS * layout->pitch.y;
         v++)
        layout->centres[v] = (CanvasPoint){layout->centres[v].y, layout->centres[v].x};
}

GraphLayout layout_of_graph(Runtime *rt, const Graph *graph, int64_t root) {
    double radius = radius_of_vertices(rt, graph), pitch = 2 * radius + (root >= 0 ? 34 : 50);
    GraphLayout layout = {rt,           graph->vertex_count,      graph->edge_count,
                          graph->edges, .half = {radius, radius}, .pitch = {pitch, pitch}};
    if (root >= 0)
        layout_from_root(&layout, (uint32_t)root);
    else if (graph->directed && layout_in_layers(&layout))
        lay_across_if_short(&layout);
    else
        layout_by_distances(&layout);
    layout_bend_edges(&layout);
    return layout;
}
