#include "analysis/boards/sided_table.h"

#include <stdlib.h>

#include "analysis/boards/termination.h"
#include "base/keytable.h"
#include "value/board.h"
#include "vm/game.h"

typedef struct SidedBuilder {
    Arena *arena, workspace;
    SidedTable *table;
    Part part;
    SidedMoves moves;
    Word neighbours[MOST_SIDED_SITES];
    KeyTable shapes;
} SidedBuilder;

static Word site_bit(size_t site) { return (Word)1 << site; }

static Word sites_of(const SidedMoves *moves, const SidedMove *move, bool only_needed) {
    Word sites = 0;
    for (uint32_t site = 0; site < moves->site_count; site++)
        if (only_needed ? rewrite_needs_site(move->sites[site]) : move->sites[site] != REWRITE_NOTHING)
            sites |= site_bit(site);
    return sites;
}

/* Links */

/* Sites that are linked already are nearest of all. */
static int distance_between(const SidedBuilder *builder, size_t a, size_t b) {
    const Sites *sites = &builder->table->sites;
    if (builder->neighbours[a] & site_bit(b)) return 0;
    if (!sites->board) return sites_touch(sites, (uint32_t)a, (uint32_t)b) ? 1 : 2;
    int width = sites->board->width;
    return abs((int)a % width - (int)b % width) + abs((int)a / width - (int)b / width);
}

/* Links the nearest pair of a site in each set, and returns the one in `others`. */
static Word link_nearest(SidedBuilder *builder, Word joined, Word others) {
    size_t from = 0, to = 0;
    int least = INT32_MAX;
    for (Word a = joined; a && least > 0; a &= a - 1)
        for (Word b = others; b && least > 0; b &= b - 1) {
            int distance = distance_between(builder, lowest_bit(a), lowest_bit(b));
            if (distance >= least) continue;
            least = distance;
            from = lowest_bit(a);
            to = lowest_bit(b);
        }
    builder->neighbours[from] |= site_bit(to);
    builder->neighbours[to] |= site_bit(from);
    return site_bit(to);
}

/* Prim's algorithm, for each move in turn. */
static void link_sites(SidedBuilder *builder) {
    SidedTable *table = builder->table;
    const SidedMoves *moves = &builder->moves;
    for (size_t i = 0; i < moves->list.count; i++) {
        Word needed = sites_of(moves, &moves->list.items[i], true),
             used = sites_of(moves, &moves->list.items[i], false);
        Word joined = needed & -needed;
        budget_spend(builder->arena->rt, moves->site_count);
        if (joined == needed) table->playable_alone |= needed;
        while (joined != needed) joined |= link_nearest(builder, joined, needed & ~joined);
        while (joined != used) joined |= link_nearest(builder, needed, used & ~joined);
    }
    for (uint32_t distance = 1; distance < moves->site_count; distance++) {
        Word from = 0;
        for (size_t site = 0; site + distance < moves->site_count; site++)
            if (builder->neighbours[site] & site_bit(site + distance)) from |= site_bit(site);
        if (from) arena_push(builder->arena, &table->links, (SiteLinks){distance, from});
    }
}

/* Shapes */

/* A test of planes that the first position has little of is the likeliest to fail, and goes first. */
static void order_tests(const SidedBuilder *builder, SiteTest *tests, size_t count) {
    const SidedTable *table = builder->table;
    SitePlanes start;
    sided_table_read(builder->arena->rt, table, builder->part, &start);
    for (size_t i = 0, least = SIZE_MAX; i < count; i++) {
        size_t passing = tests[i].negated ? MOST_SIDED_SITES : 0;
        for (size_t plane = 0; plane < table->plane_count; plane++)
            passing += tests[i].planes >> plane & 1 ? bits_count(&start.of[plane], 1) : 0;
        if (passing >= least) continue;
        least = passing;
        SiteTest first = tests[0];
        tests[0] = tests[i];
        tests[i] = first;
    }
}

static MoveShape shape_of(SidedBuilder *builder, const SiteRewrite *rewrites, size_t count) {
    uint32_t plane_count = builder->table->plane_count;
    SiteTest tests[MOST_SIDED_SITES];
    MoveShape shape = {0};
    for (size_t offset = 0; offset < count; offset++) {
        unsigned forbidden = 0;
        for (unsigned plane = 0; plane < plane_count; plane++) {
            unsigned result = rewrite_of(rewrites[offset], plane);
            if (result == MOVE_FORBIDDEN)
                forbidden |= 1U << plane;
            else if (result != plane)
                shape.changes |= site_bit(offset);
            if (result < SITE_ABSENT) shape.turns[plane][result] |= site_bit(offset);
        }
        bool needed = rewrite_needs_site(rewrites[offset]);
        if (needed || forbidden)
            tests[shape.test_count++] = (SiteTest){
                (uint8_t)offset, (uint8_t)(needed ? forbidden ^ ((1U << plane_count) - 1) : forbidden), !needed};
        builder->table->is_packing &=
            rewrites[offset] == REWRITE_NOTHING || (needed && rewrite_of(rewrites[offset], 0) == SITE_ABSENT);
    }
    for (unsigned i = 0; i < plane_count * plane_count; i++)
        shape.turns[i / plane_count][i % plane_count] &= shape.changes;
    order_tests(builder, tests, shape.test_count);
    shape.tests = arena_copy(builder->arena, tests, shape.test_count * sizeof *tests);
    return shape;
}

static MoveShapes shapes_of_player(SidedBuilder *builder, Player player) {
    Runtime *rt = builder->arena->rt;
    const SidedMoves *moves = &builder->moves;
    VECTOR(MoveShape) shapes = {0};
    for (size_t i = 0; i < moves->list.count; i++) {
        const SidedMove *move = &moves->list.items[i];
        if (move->player != player) continue;
        Word used = sites_of(moves, move, false);
        size_t anchor = lowest_bit(used), count = highest_bit(used) + 1 - anchor;
        uint32_t index = keytable_add(rt, &builder->shapes, &move->sites[anchor], count * sizeof(SiteRewrite));
        if (index == shapes.count)
            arena_push(&builder->workspace, &shapes, shape_of(builder, &move->sites[anchor], count));
        assert(shapes.items);
        builder->table->move_counts[player] += !(shapes.items[index].anchors & site_bit(anchor));
        shapes.items[index].anchors |= site_bit(anchor);
    }
    keytable_free(rt, &builder->shapes);
    builder->shapes = (KeyTable){0};
    return (MoveShapes){arena_copy(builder->arena, shapes.items, shapes.count * sizeof(MoveShape)), shapes.count};
}

/* The table knows nothing of `split`, so what that keeps apart must be independent anyway, and the same when cropped.
 */
static void prove_split_idle(const SidedBuilder *builder, Span span) {
    Runtime *rt = builder->arena->rt;
    const Sites *sites = &builder->table->sites;
    const SidedSymmetries *symmetries = &builder->table->symmetries;
    for (uint32_t site = 0; site < sites->count; site++) FOR_EACH_BIT(other, &builder->neighbours[site], 1) {
            if (!sites_touch(sites, site, (uint32_t)other))
                raise_error_at(rt, span, "this could reach across regions that a `split` keeps apart");
        }
    if (sites->board && (sites->size_matters || (symmetries->width > 1 && !symmetries->slides_x) ||
                         (symmetries->height > 1 && !symmetries->slides_y)))
        raise_error_at(rt, span, "this `split` crops regions, and the rules depend on where a cell is");
}

static void build(Runtime *rt, void *data) {
    SidedBuilder *builder = data;
    SidedTable *table = builder->table;
    const GameDef *def = game_def(builder->part.game);
    if (def->ending_count > 0) raise_error_at(rt, def->endings->span, "this is an end condition");
    sites_init(builder->arena, &table->sites, builder->part);
    /* A region is read with every other site missing. */
    sites_admit(rt, &table->sites, CELL_MISSING, (Span){0});
    Actions actions = actions_of_rules(&builder->workspace, &table->sites);
    termination_prove(rt, &table->sites, actions);

    builder->moves = sided_moves_of(&builder->workspace, &table->sites, actions);
    table->plane_count = builder->moves.plane_count;
    for (size_t letter = 0; letter < MOST_LETTERS; letter++) table->contents[letter] = builder->moves.contents[letter];
    table->is_packing = table->plane_count == 1;
    for (Player player = PLAYER_LEFT; player <= PLAYER_RIGHT; player++)
        table->shapes[player] = shapes_of_player(builder, player);
    link_sites(builder);
    table->symmetries = sided_symmetries_prove(
        builder->arena, &builder->moves, table->sites.board ? (uint32_t)table->sites.board->width : table->sites.count);
    size_t splitter = 0;
    while (splitter < actions.count && !actions.items[splitter].splits) splitter++;
    if (splitter < actions.count) prove_split_idle(builder, actions.items[splitter].rule->span);
}

Obstacle sided_table_build(Arena *arena, SidedTable *table, Part part) {
    Runtime *rt = arena->rt;
    *table = (SidedTable){0};
    SidedBuilder builder = {.arena = arena, .workspace = {.rt = rt}, .table = table, .part = part};
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, keytable_cleanup, &builder.shapes);
    Obstacle obstacle = obstacle_to(rt, &builder.workspace, build, &builder);
    cleanup_pop(rt, &cleanup);
    keytable_free(rt, &builder.shapes);
    return obstacle;
}

bool sided_table_read(Runtime *rt, const SidedTable *table, Part part, SitePlanes *position) {
    uint8_t letters[MOST_SIDED_SITES];
    *position = (SitePlanes){0};
    if (!sites_read(rt, &table->sites, part, letters)) return false;
    for (size_t site = 0; site < table->sites.count; site++)
        if (table->contents[letters[site]] != SITE_ABSENT)
            position->of[table->contents[letters[site]]] |= site_bit(site);
    return true;
}
