/* A graph with its tokens, the values of its vertices, and perhaps a ground to stand on. */
#include <math.h>

#include "render/draw_scene.h"
#include "render/graph_layout.h"

enum { TOKEN_RADIUS = 9, LOOP_RADIUS = 13 };

#define EDGE_PAINT PAINT(.stroke = COLOUR_FAINT, .size = 1.3F)
#define STALK_PAINT PAINT(.stroke = COLOUR_INK, .size = 2)

typedef struct GraphPicture {
    Canvas *canvas;
    const Scene *scene;
    const Graph *graph;
    GraphLayout layout;
    /* The vertex that is drawn as the ground, or -1. */
    int64_t root;
    double radius;
} GraphPicture;

static uint32_t vertex_at(const GraphPicture *picture, Value place) {
    return expect_vertex(picture->canvas->rt, picture->graph, place);
}

/* How many earlier edges join the same vertices the same way. */
static uint32_t copies_before(const Graph *graph, uint32_t index) {
    const Edge *edge = &graph->edges[index];
    uint32_t copies = 0;
    while (copies < index && (edge - copies - 1)->from == edge->from && (edge - copies - 1)->to == edge->to) copies++;
    return copies;
}

/* Each edge at the ground has a foot of its own, under its other end. */
static CanvasArc arc_of_edge(const GraphPicture *picture, uint32_t index) {
    Edge edge = picture->graph->edges[index];
    CanvasArc arc = {picture->layout.centres[edge.from], picture->layout.centres[edge.to], picture->layout.bends[index],
                     picture->radius, picture->radius};
    if (edge.from != picture->root && edge.to != picture->root) return arc;
    CanvasPoint top = edge.from == picture->root ? arc.to : arc.from;
    uint32_t copy = copies_before(picture->graph, index), steps = (copy + 1) / 2;
    return (CanvasArc){{top.x + (copy % 2 ? 22.0 : -22.0) * steps, 0}, top, 0, 0, picture->radius};
}

/* A loop goes on the side of its vertex that is furthest from the other edges. */
static CanvasPoint loop_direction(const GraphPicture *picture, uint32_t vertex) {
    CanvasPoint away = {0, -0.1}, centre = picture->layout.centres[vertex];
    budget_spend(picture->canvas->rt, picture->graph->edge_count);
    for (uint32_t i = 0; i < picture->graph->edge_count; i++) {
        Edge edge = picture->graph->edges[i];
        if ((edge.from == vertex) == (edge.to == vertex)) continue;
        CanvasArc arc = arc_of_edge(picture, i);
        CanvasPoint middle = canvas_arc_point(arc, 0.5);
        double length = fmax(1, hypot(middle.x - centre.x, middle.y - centre.y));
        away = (CanvasPoint){away.x - (middle.x - centre.x) / length, away.y - (middle.y - centre.y) / length};
    }
    if (fabs(away.x) < 0.01 && fabs(away.y) < 0.3 && picture->root >= 0) return (CanvasPoint){1, 0};
    double length = fmax(1e-6, hypot(away.x, away.y));
    return (CanvasPoint){away.x / length, away.y / length};
}

static void draw_edge(const GraphPicture *picture, uint32_t index, Paint paint) {
    Edge edge = picture->graph->edges[index];
    if (edge.from != edge.to) {
        (picture->graph->directed ? canvas_arrow : canvas_arc)(picture->canvas, arc_of_edge(picture, index), paint);
        return;
    }
    double copy = copies_before(picture->graph, index), size = LOOP_RADIUS + 5 * copy;
    CanvasPoint at = picture->layout.centres[edge.from], way = loop_direction(picture, edge.from);
    if (edge.from == picture->root)
        canvas_circle(picture->canvas, (CanvasPoint){2 * at.x + (2.5 * copy + 1) * LOOP_RADIUS, -LOOP_RADIUS},
                      LOOP_RADIUS, paint);
    else
        canvas_circle(
            picture->canvas,
            (CanvasPoint){at.x + way.x * (picture->radius + size - 5), at.y + way.y * (picture->radius + size - 5)},
            size, paint);
}

static void draw_ground(const GraphPicture *picture, size_t first_shape) {
    enum { HATCH = 10 };
    Canvas *canvas = picture->canvas;
    CanvasBox box = canvas_box(canvas, first_shape, canvas->shapes.count);
    double left = box.left - 3 * HATCH;
    int64_t hatches = lround((box.right - box.left) / HATCH) + 6;
    for (int64_t i = 1; i <= hatches; i++)
        canvas_segment(canvas, (CanvasPoint){left + (double)i * HATCH, 0},
                       (CanvasPoint){left + (double)i * HATCH - 8, 8}, PAINT(.stroke = COLOUR_FAINT));
    canvas_segment(canvas, (CanvasPoint){left, 0}, (CanvasPoint){left + (double)hatches * HATCH, 0}, STALK_PAINT);
    canvas_text(canvas, (CanvasPoint){left - 8, 0}, ANCHOR_END, PLAIN_TEXT,
                phrase_plain_text(canvas->rt, picture->scene->root));
}

/* A lone token colours its vertex. Several sit on the rims of theirs, from the top left downwards. */
static bool fills_vertex(const GraphPicture *picture) { return picture->scene->tokens.count == 1; }

static CanvasPoint token_centre(const GraphPicture *picture, const SceneToken *token) {
    CanvasPoint at = picture->layout.centres[vertex_at(picture, token->place)];
    TokenCrowd crowd = token_crowd(picture->canvas->rt, picture->scene, token);
    double reach = picture->radius + TOKEN_RADIUS - 3,
           angle = 0.75 * M_PI + crowd.rank * fmin(2.2 * TOKEN_RADIUS / reach, 1.5 * M_PI / crowd.count);
    return (CanvasPoint){at.x + reach * cos(angle), at.y - reach * sin(angle)};
}

static void draw_vertices(const GraphPicture *picture) {
    Canvas *canvas = picture->canvas;
    const Scene *scene = picture->scene;
    int64_t filled =
        fills_vertex(picture) ? graph_find(canvas->rt, picture->graph, as_token(*scene->tokens.items)->place) : -1;
    for (uint32_t v = 0; v < picture->graph->vertex_count; v++) {
        if (v == picture->root) continue;
        CanvasPoint at = picture->layout.centres[v];
        canvas_circle(canvas, at, picture->radius,
                      v == filled ? PAINT(.fill = token_colour(scene, as_token(*scene->tokens.items)),
                                          .stroke = COLOUR_INK, .size = 2.6F)
                                  : PAINT(.fill = COLOUR_WHITE, .stroke = COLOUR_INK));
        canvas_text(canvas, at, ANCHOR_MIDDLE, PLAIN_TEXT, phrase_plain_text(canvas->rt, picture->graph->vertices[v]));
    }
    for (uint32_t i = 0; i < scene->tokens.count && !fills_vertex(picture); i++) {
        const SceneToken *token = as_token(scene->tokens.items[i]);
        draw_token(canvas, scene, token, token_centre(picture, token), TOKEN_RADIUS);
    }
}

static void draw_value_tag(Canvas *canvas, CanvasPoint left, const char *text) {
    double width = fmax(16, 0.87 * canvas_text_width(text) + 6);
    canvas_rectangle(canvas, (CanvasPoint){left.x, left.y - 8}, width, 16,
                     PAINT(.fill = "#e3f1fa", .stroke = COLOUR_BLUE, .size = 0.8F));
    canvas_text(canvas, (CanvasPoint){left.x + width / 2, left.y}, ANCHOR_MIDDLE, PAINT(.bold = true, .size = 12),
                text);
}

static void draw_values(const GraphPicture *picture) {
    Value values = picture->scene->vertex_values;
    for (uint32_t v = 0; v < values.count; v++) {
        CanvasPoint at = picture->layout.centres[v];
        if (values.items[v].kind == VALUE_NONE) continue;
        draw_value_tag(picture->canvas, (CanvasPoint){at.x + 0.35 * picture->radius, at.y - 0.8 * picture->radius - 8},
                       phrase_text(picture->canvas->rt, values.items[v]));
    }
}

/* The edge that joins them, or -1. */
static int64_t edge_between(const GraphPicture *picture, uint32_t from, uint32_t to) {
    for (uint32_t i = 0; i < picture->graph->edge_count; i++) {
        Edge edge = picture->graph->edges[i];
        if ((edge.from == from && edge.to == to) || (!picture->graph->directed && edge.from == to && edge.to == from))
            return i;
    }
    return -1;
}

static void mark_step(const GraphPicture *picture, MarkedMove *marked, const MoveSite *site) {
    const SceneToken *token = token_of_site(picture->canvas->rt, picture->scene, site);
    uint32_t from = vertex_at(picture, site->at), to = vertex_at(picture, site->to);
    int64_t edge = edge_between(picture, from, to);
    if (edge < 0 || from == to || (!token && marked->mark != MOVE_ARROW)) return;
    double bend = picture->layout.bends[edge] * (picture->graph->edges[edge].from == from ? 1 : -1);
    CanvasArc arc = {picture->layout.centres[from], picture->layout.centres[to], bend, picture->radius + 1,
                     picture->radius + 1};
    if (token && !fills_vertex(picture)) {
        arc.from = token_centre(picture, token);
        arc.from_gap = TOKEN_RADIUS;
        /* It goes round the token's own vertex. */
        CanvasPoint centre = picture->layout.centres[from];
        double side = (arc.to.x - centre.x) * (arc.from.y - centre.y) - (arc.to.y - centre.y) * (arc.from.x - centre.x);
        arc.bend += copysign(picture->radius + 8, side);
    }
    marked->mark = MOVE_ARROW;
    if (token) marked->colour = token_colour(picture->scene, token);
    draw_move_arrow(picture->canvas, arc, marked->colour);
}

/* Only the vertex or edge that the player chose is marked, and not those that go with it. */
static void mark_choice(const GraphPicture *picture, MarkedMove *marked, const MoveSite *site) {
    if (site->site_kind.integer == SITE_VERTEX) {
        canvas_circle(picture->canvas, picture->layout.centres[vertex_at(picture, site->at)], picture->radius + 3,
                      WINNING_OUTLINE);
        marked->mark = MOVE_RING;
    } else if (site->site_kind.integer == SITE_EDGE) {
        uint32_t from = vertex_at(picture, site->at), to = vertex_at(picture, site->to);
        int64_t edge = edge_between(picture, from, to);
        if (edge < 0) edge = edge_between(picture, to, from);
        if (edge < 0) return;
        draw_edge(picture, (uint32_t)edge, PAINT(.stroke = COLOUR_BLUE, .size = 5));
        marked->mark = MOVE_STROKE;
    }
}

static bool is_vertex(const GraphPicture *picture, Value place) {
    return graph_find(picture->canvas->rt, picture->graph, place) >= 0;
}

static void mark_move(const GraphPicture *picture, MarkedMove *marked) {
    Value sites = marked->move->sites;
    for (uint32_t i = 0; i < sites.count; i++) {
        const MoveSite *site = as_site(sites.items[i]);
        if (site->site_kind.integer == SITE_TOKEN && is_vertex(picture, site->at) && is_vertex(picture, site->to))
            mark_step(picture, marked, site);
    }
    for (uint32_t i = 0; i < sites.count && marked->mark == MOVE_UNMARKED; i++)
        mark_choice(picture, marked, as_site(sites.items[i]));
}

void draw_graph(const Panel *panel) {
    Canvas *canvas = panel->canvas;
    const Scene *scene = panel->scene;
    const Graph *graph = scene->ground.graph;
    GraphPicture picture = {canvas, scene, graph,
                            .root = scene->root.kind == VALUE_NONE ? -1 : graph_find(canvas->rt, graph, scene->root)};
    picture.layout = layout_of_graph(canvas->rt, graph, picture.root);
    picture.radius = picture.layout.half.x;
    size_t first = canvas->shapes.count;
    for (uint32_t i = 0; i < graph->edge_count; i++)
        draw_edge(&picture, i, picture.root >= 0 ? STALK_PAINT : EDGE_PAINT);
    for (size_t i = 0; i < panel->move_count; i++) mark_move(&picture, &panel->moves[i]);
    draw_vertices(&picture);
    draw_values(&picture);
    if (picture.root >= 0) draw_ground(&picture, first);
    canvas_settle(canvas, first);
    if (scene->vertex_key.kind == VALUE_NONE) return;
    CanvasPoint symbol = canvas_legend(canvas, scene->vertex_key);
    draw_value_tag(canvas, (CanvasPoint){symbol.x - 8, symbol.y}, "");
}
