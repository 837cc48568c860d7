/* Where to draw a graph's vertices, and how far to bend its edges. */
#ifndef GRUNDY_RENDER_GRAPH_LAYOUT_H
#define GRUNDY_RENDER_GRAPH_LAYOUT_H

#include "render/canvas.h"
#include "value/graph.h"

/* The caller gives the members down to `pitch`. */
typedef struct GraphLayout {
    Runtime *rt;
    uint32_t vertex_count, edge_count;
    const Edge *edges;
    /* Half the width and height of a vertex; and the distance between neighbouring ones, across and down. */
    CanvasPoint half, pitch;
    CanvasPoint *centres;
    /* For each edge, as in a CanvasArc. */
    double *bends;
} GraphLayout;

/* Arcs point down: each vertex is in the layer of its longest path from a source, and a layer is put in order by the
 * mean place of each vertex's neighbours (the barycentre method). Returns false if some arcs point back up. */
bool layout_in_layers(GraphLayout *layout);
/* A breadth-first tree grows upwards from the root, at y = 0, with each vertex centred under its children. */
void layout_from_root(GraphLayout *layout, uint32_t root);
/* Distances on the page follow those in the graph (stress majorization), so a path is straight and a grid is square.
 * A dense or a large graph is set in a ring. */
void layout_by_distances(GraphLayout *layout);

/* Once the vertices are placed, this parts parallel edges and takes edges round the vertices in their way. */
void layout_bend_edges(GraphLayout *layout);

/* The whole layout that suits a graph whose vertices are labelled circles. `root` is its ground, or -1. */
GraphLayout layout_of_graph(Runtime *rt, const Graph *graph, int64_t root);

#endif
