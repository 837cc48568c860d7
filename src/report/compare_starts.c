/* Starts that are too large to be tried one and all: a ground is drawn first, and then the other fields. */
#include "report/compare_starts.h"

#include "report/compare_labels.h"
#include "report/samples.h"
#include "value/board.h"
#include "value/collection.h"
#include "value/graph.h"

enum {
    SEED = 1935,
    /* The largest sizes that a mention calls for. A token makes moves far more cheaply than a rule that writes. */
    LARGEST_NUMBER = 1 << 21,
    LARGEST_ROOT = 150,
    LONGEST_BOARD = 130,
    LONGEST_TOKEN_BOARD = 1100,
    WIDEST_SQUARE = 10,
    WIDEST_TOKEN_SQUARE = 110,
    MOST_VERTICES = 40,
    LARGEST_CLIQUE = 8,
    LONGEST_LIST = 12,
    /* The largest few of the numbers up to this are tried in pairs. */
    LARGEST_PAIRED = 200,
    MOST_PAIRED = 5,
    /* The largest sizes that are tried unasked. */
    LARGE_NUMBER = 1100,
    LARGE_GROUND = 20,
};

uint64_t starts_random_below(uint64_t *state, uint64_t count) {
    assert(count > 0);
    return scramble(*state += 0x9E3779B97F4A7C15) % count;
}

static int64_t between(Starts *starts, int64_t least, int64_t most) {
    return least + (int64_t)starts_random_below(&starts->random, (uint64_t)(most - least + 1));
}

static bool one_in(Starts *starts, int64_t count) { return between(starts, 1, count) == 1; }

static FieldKind ground_kind(const Starts *starts) {
    const Layout *layout = starts->game->layout;
    return layout->board_field >= 0 ? layout->fields[layout->board_field].kind : FIELD_VAR;
}

Starts starts_new(Runtime *rt, const Game *game, const RuleMentions *mentions, int64_t bound) {
    Starts starts = {rt, game, mentions, bound, .dimensions = 1, .random = SEED};
    for (const Field *field = game->layout->fields; field < game->layout->fields + game->layout->field_count; field++) {
        starts.has_tokens |= field->kind == FIELD_TOKEN;
        if (field->kind == FIELD_VAR && !field->has_default)
            raise_error(rt,
                        "there is no telling what the var `%s` might hold\nGive two positions to start from, as in "
                        "compare(g(...), h(...)).",
                        field->name);
    }
    if (starts.has_tokens && game->layout->board_field < 0) starts.dimensions = sample_token_dimensions(rt, game);
    return starts;
}

static int compare_start_sizes(Runtime *rt, const void *a, const void *b) {
    (void)rt;
    return THREE_WAY(((const StartSize *)a)->size, ((const StartSize *)b)->size);
}

StartSizes starts_sizes(const Starts *starts) {
    Arena *scratch = &starts->rt->scratch;
    bool has_piles = false;
    for (uint32_t i = 0; i < starts->game->layout->field_count; i++)
        has_piles |= starts->game->layout->fields[i].kind == FIELD_PILE;
    bool has_numbers = has_piles || ground_kind(starts) == FIELD_VAR;
    int64_t largest = has_numbers                          ? LARGEST_NUMBER
                      : ground_kind(starts) == FIELD_GRAPH ? MOST_VERTICES
                      : starts->has_tokens                 ? LONGEST_TOKEN_BOARD
                                                           : LONGEST_BOARD;
    StartSizes sizes = {0};
    int64_t needed = 0, greatest = 0;
    for (size_t i = 0; i < starts->mentions->numbers.count; i++) {
        int64_t number = starts->mentions->numbers.items[i];
        if (number < 2 || number >= largest) continue;
        greatest = number;
        /* The last is for a rule that halves the pile first. */
        int64_t past[] = {number, number + 1, number + 2, 2 * number + 2};
        for (size_t j = 0; j < COUNT_OF(past) - !has_numbers; j++) {
            arena_push(scratch, &sizes, (StartSize){past[j], true});
            if (past[j] > needed) needed = past[j];
        }
    }
    /* The largest number may bound the side of a square that is taken. */
    if (has_numbers && greatest > 0 && greatest < LARGEST_ROOT) {
        int64_t square = (greatest + 1) * (greatest + 1);
        arena_push(scratch, &sizes, (StartSize){square, true});
        if (square > needed) needed = square;
    }
    /* Sizes at most double, so that a game which grows costly is noticed in time. */
    for (int64_t size = 5; size < needed || size <= (has_numbers ? LARGE_NUMBER : LARGE_GROUND); size = 2 * size - 1)
        arena_push(scratch, &sizes, (StartSize){size, size < needed});
    sizes.count = sort_unique(starts->rt, sizes.items, sizes.count, sizeof(StartSize), compare_start_sizes);
    return sizes;
}

/* One cell in `hole_odds` is a hole, unless that is 0. */
static Value random_board(Starts *starts, int64_t rows, int64_t columns, int64_t hole_odds) {
    Board *board = board_new(starts->rt, rows, columns, CELL_EMPTY);
    int64_t letters = (int64_t)starts->mentions->alphabet.count - 1, empty_odds = between(starts, 2, 5);
    for (size_t i = 0; i < board_area(board) && (hole_odds > 0 || letters > 0); i++) {
        if (hole_odds > 0 && i > 0 && one_in(starts, hole_odds))
            board->cells[i] = CELL_MISSING;
        else if (letters > 0 && !one_in(starts, empty_odds))
            board->cells[i] = starts->mentions->alphabet.items[between(starts, 1, letters)];
    }
    return value_board(board);
}

typedef enum GraphForm { GRAPH_PATH, GRAPH_STAR, GRAPH_CLIQUE, GRAPH_AT_RANDOM } GraphForm;

/* Arcs are tried only under tokens, and loops and parallel edges only if edges are cut. Elsewhere, rules that are
 * right for simple graphs would be failed for what they do on graphs that they were never meant for. */
static Value random_graph(Starts *starts, uint32_t count, GraphForm form) {
    Runtime *rt = starts->rt;
    bool at_random = form == GRAPH_AT_RANDOM, directed = at_random && starts->has_tokens && one_in(starts, 2);
    int64_t odds = between(starts, 2, 3);
    VECTOR(Edge) edges = {0};
    for (uint32_t v = 0; v < count; v++)
        for (uint32_t u = 0; u < v; u++) {
            bool is_joined =
                at_random ? one_in(starts, odds) : form == GRAPH_CLIQUE || u == (form == GRAPH_PATH ? v - 1 : 0);
            if (is_joined)
                arena_push(&rt->scratch, &edges, directed && one_in(starts, 2) ? (Edge){v, u} : (Edge){u, v});
        }
    if (at_random && starts->mentions->cuts && edges.count > 0 && one_in(starts, 2)) {
        Edge twin = edges.items[between(starts, 0, (int64_t)edges.count - 1)];
        arena_push(&rt->scratch, &edges, one_in(starts, 2) ? twin : (Edge){twin.to, twin.to});
    }
    Value vertices = value_of_items(VALUE_LIST, sequence_copy_items(rt, range_counted(rt, 0, 1, count)), count);
    return value_graph(graph_new(rt, directed, vertices, edges.items, edges.count));
}

/* How the fields other than the ground are drawn. */
typedef struct StartRecipe {
    Value ground;
    /* Numbers are at most `usual`, but for the one whose turn is `chosen`, which is `size`. */
    int64_t usual, size, chosen;
    /* If positive, the length of each list. */
    int64_t length;
    /* If from 0 to 3, the corner of the board or the end of the graph where the first token of each field stands. */
    int corner;
    bool keeps_defaults;
    /* Unless it is NULL, the numbers are instead these two in turn. */
    const int64_t *pair;
} StartRecipe;

static Value random_number(Starts *starts, StartRecipe *recipe) {
    if (recipe->pair) return value_integer(recipe->pair[recipe->chosen++ % 2]);
    if (recipe->chosen-- == 0) return value_integer(recipe->size);
    /* In a start that is large all round, the numbers are close together. */
    bool is_close = recipe->usual == recipe->size && recipe->size > 2;
    return value_integer(between(starts, is_close ? recipe->size - 2 : 0, recipe->usual));
}

static Value random_place(Starts *starts, const StartRecipe *recipe, int corner) {
    if (recipe->ground.kind == VALUE_GRAPH) {
        int64_t last = (int64_t)recipe->ground.graph->vertex_count - 1;
        return last < 0 ? value_integer(0)
                        : recipe->ground.graph->vertices[corner < 0 ? between(starts, 0, last) : corner % 2 * last];
    }
    const Board *board = recipe->ground.board;
    if (corner >= 0 || board_area(board) == 0)
        return value_cell(starts->rt, corner == 1 || corner == 2 ? 0 : board->width - 1,
                          corner % 2 ? 0 : board->height - 1);
    size_t at = (size_t)starts_random_below(&starts->random, board_area(board));
    while (at > 0 && board->cells[at] == CELL_MISSING) at--;
    return value_cell(starts->rt, (int64_t)at / board->height, (int64_t)at % board->height);
}

static Value random_item(Starts *starts, StartRecipe *recipe, const Field *field, bool is_first) {
    if (field_has_ground(starts->game->layout, field))
        return random_place(starts, recipe, is_first ? recipe->corner : -1);
    if (field->kind == FIELD_PILE || starts->dimensions == 1) return random_number(starts, recipe);
    Value *coordinates = collection_new_items(starts->rt, starts->dimensions);
    for (uint32_t i = 0; i < starts->dimensions; i++) coordinates[i] = random_number(starts, recipe);
    return value_of_items(VALUE_TUPLE, coordinates, starts->dimensions);
}

static bool visit_recipe(Starts *starts, StartRecipe recipe, StartVisitor *visit, void *data) {
    const Game *game = starts->game;
    Value *fields = sample_blank_fields(starts->rt, game);
    for (uint32_t i = 0; i < game->layout->field_count; i++) {
        const Field *field = &game->layout->fields[i];
        if (field->kind == FIELD_VAR || (recipe.keeps_defaults && field->has_default)) continue;
        if (field->kind > FIELD_TOKEN) {
            fields[i] = recipe.ground;
            continue;
        }
        int64_t length = !field->list                  ? 1
                         : game->defaults[i].count > 0 ? game->defaults[i].count
                         : recipe.length > 0           ? recipe.length
                                                       : between(starts, 1, 2);
        Value *items = collection_new_items(starts->rt, (uint64_t)length);
        for (int64_t j = 0; j < length; j++) items[j] = random_item(starts, &recipe, field, j == 0);
        fields[i] = field->list ? value_of_items(VALUE_LIST, items, (size_t)length) : items[0];
        /* Solid tokens cannot all stand in one corner. */
        if (field->kind == FIELD_TOKEN && game->layout->has_solid) recipe.corner = -1;
    }
    return visit(fields, data);
}

static Value default_ground(const Starts *starts) {
    int32_t index = starts->game->layout->board_field;
    return index >= 0 ? starts->game->defaults[index] : value_none();
}

static Value middling_ground(Starts *starts) {
    static const int64_t hole_odds[] = {0, 0, 8, 4};
    if (ground_kind(starts) == FIELD_GRAPH)
        return random_graph(starts, (uint32_t)between(starts, 3, 7), GRAPH_AT_RANDOM);
    if (ground_kind(starts) != FIELD_BOARD) return value_none();
    bool is_long = one_in(starts, 4), is_upright = one_in(starts, 2);
    int64_t across = is_long ? between(starts, 1, 2) : between(starts, 3, 4),
            along = is_long ? between(starts, 5, 9) : between(starts, 3, 5);
    return random_board(starts, is_upright ? along : across, is_upright ? across : along,
                        hole_odds[between(starts, 0, (int64_t)COUNT_OF(hole_odds) - 1)]);
}

static bool visit_grounds_of_size(Starts *starts, int64_t size, StartVisitor *visit, void *data) {
    Value grounds[3];
    size_t count = 0;
    if (ground_kind(starts) == FIELD_GRAPH && size <= MOST_VERTICES) {
        grounds[count++] = random_graph(starts, (uint32_t)size, GRAPH_PATH);
        grounds[count++] = random_graph(starts, (uint32_t)size, GRAPH_STAR);
        if (size <= LARGEST_CLIQUE) grounds[count++] = random_graph(starts, (uint32_t)size, GRAPH_CLIQUE);
    }
    if (ground_kind(starts) == FIELD_BOARD && size <= (starts->has_tokens ? LONGEST_TOKEN_BOARD : LONGEST_BOARD) + 2) {
        /* Most pieces need more than one row to fit. */
        int64_t breadth = size / 2 <= LARGE_GROUND ? 2 : 1;
        grounds[count++] = random_board(starts, breadth, size, 0);
        grounds[count++] = random_board(starts, size, breadth, 0);
        if (size <= (starts->has_tokens ? WIDEST_TOKEN_SQUARE : WIDEST_SQUARE))
            grounds[count++] = random_board(starts, size, size, 0);
    }
    for (size_t i = 0; i < count; i++)
        for (int corner = 0; corner < (!starts->has_tokens ? 1 : i == 2 ? 4 : 2); corner++)
            if (!visit_recipe(starts, (StartRecipe){grounds[i], 4, .chosen = -1, .corner = corner}, visit, data))
                return false;
    return true;
}

bool starts_of_size(Starts *starts, int64_t size, StartVisitor *visit, void *data) {
    const Layout *layout = starts->game->layout;
    int64_t numbers = 0;
    bool has_list = false;
    for (const Field *field = layout->fields; field < layout->fields + layout->field_count; field++) {
        has_list |= field->list;
        if (field->kind > FIELD_TOKEN || field_has_ground(layout, field)) continue;
        numbers += (int64_t)(field->kind == FIELD_TOKEN ? starts->dimensions : 1) * (field->list ? 2 : 1);
    }
    size_t mark = arena_mark(&starts->rt->scratch);
    bool goes_on = visit_grounds_of_size(starts, size, visit, data);
    StartRecipe recipe = {middling_ground(starts), 3, size, .length = 2, .corner = -1};
    for (; goes_on && recipe.chosen < numbers; recipe.chosen++) goes_on = visit_recipe(starts, recipe, visit, data);
    recipe.usual = size;
    recipe.chosen = 0;
    if (goes_on && numbers > 1) goes_on = visit_recipe(starts, recipe, visit, data);
    recipe = (StartRecipe){recipe.ground, layout->has_solid ? size * size : 2, .chosen = -1, size, .corner = -1};
    if (goes_on && has_list && size <= LONGEST_LIST) goes_on = visit_recipe(starts, recipe, visit, data);
    arena_release(&starts->rt->scratch, mark);
    return goes_on;
}

void starts_from_pairs(Starts *starts, StartVisitor *visit, void *data) {
    if (ground_kind(starts) != FIELD_VAR) return;
    const int64_t *numbers = starts->mentions->numbers.items;
    size_t end = starts->mentions->numbers.count;
    while (end > 0 && numbers[end - 1] > LARGEST_PAIRED) end--;
    size_t first = end > MOST_PAIRED ? end - MOST_PAIRED : 0;
    bool goes_on = true;
    for (size_t i = first; i < end; i++)
        for (size_t j = first; j < end; j++)
            for (int64_t past = 0; goes_on && past <= 1; past++) {
                size_t mark = arena_mark(&starts->rt->scratch);
                int64_t pair[] = {numbers[i] + past, numbers[j] + past};
                goes_on = visit_recipe(starts, (StartRecipe){value_none(), .length = 2, .corner = -1, .pair = pair},
                                       visit, data);
                arena_release(&starts->rt->scratch, mark);
            }
}

void starts_random(Starts *starts, StartVisitor *visit, void *data) {
    static const int64_t largest[] = {3, 6, 12, 40};
    bool has_default = false, goes_on = true;
    for (uint32_t i = 0; i < starts->game->layout->field_count; i++) {
        const Field *field = &starts->game->layout->fields[i];
        has_default |= field->has_default && field->kind != FIELD_VAR;
    }
    for (size_t turn = 0; goes_on; turn++) {
        size_t mark = arena_mark(&starts->rt->scratch);
        StartRecipe recipe = {middling_ground(starts), .chosen = -1, .corner = -1};
        recipe.length = between(starts, 2, 5);
        recipe.usual = largest[between(starts, 0, (int64_t)COUNT_OF(largest) - 1)];
        recipe.keeps_defaults = has_default && turn % 3 == 0;
        if (recipe.keeps_defaults && default_ground(starts).kind != VALUE_NONE) recipe.ground = default_ground(starts);
        goes_on = visit_recipe(starts, recipe, visit, data);
        arena_release(&starts->rt->scratch, mark);
    }
}
