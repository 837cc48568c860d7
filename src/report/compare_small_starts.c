/* Small starts are enumerated by sharing a size out among their numbers in every way. A ground takes its area or its
 * number of vertices from that size, and a list takes one for each item after the first. */
#include "report/compare_starts.h"

#include "report/samples.h"
#include "value/board.h"
#include "value/collection.h"
#include "value/graph.h"

enum {
    /* With no bound, the largest size. */
    USUAL_SIZE = 300,
    MOST_ITEMS = 3,
    /* A shape of board is filled in every way with letters and holes if there are no more ways than this. */
    MOST_PICTURES = 128,
    MOST_BOUNDED_PICTURES = 800,
    /* Up to this size every simple graph is tried, and beyond it the path. */
    MOST_FREE_VERTICES = 4,
};

typedef struct StartEnumeration {
    Starts *starts;
    const Layout *layout;
    Value *fields;
    /* The cells or vertices of the ground. */
    Value places;
    StartVisitor *visit;
    void *data;
} StartEnumeration;

static bool fill_field(StartEnumeration *all, uint32_t index, int64_t size);

static bool is_within_bound(const StartEnumeration *all, int64_t number) {
    return all->starts->bound < 0 || number <= all->starts->bound;
}

static bool takes_size(const Layout *layout, const Field *field) {
    return field->kind == FIELD_PILE || (field->kind == FIELD_TOKEN && (field->list || layout->board_field < 0));
}

static bool is_last_to_take_size(const Layout *layout, uint32_t index) {
    while (++index < layout->field_count)
        if (takes_size(layout, &layout->fields[index])) return false;
    return true;
}

/* A slot is a pile, a token on the ground, or one coordinate of any other token. */
static bool fill_slots(StartEnumeration *all, uint32_t index, Value *slots, size_t left, int64_t size) {
    Runtime *rt = all->starts->rt;
    budget_spend(rt, 1);
    if (left == 0) return fill_field(all, index + 1, size);
    nesting_enter(rt);
    bool goes_on = true;
    if (field_has_ground(all->layout, &all->layout->fields[index])) {
        for (uint32_t i = 0; goes_on && i < all->places.count; i++) {
            *slots = all->places.items[i];
            goes_on = fill_slots(all, index, slots + 1, left - 1, size);
        }
    } else {
        int64_t number = left == 1 && is_last_to_take_size(all->layout, index) ? size : 0;
        for (; goes_on && number <= size && is_within_bound(all, number); number++) {
            *slots = value_integer(number);
            goes_on = fill_slots(all, index, slots + 1, left - 1, size - number);
        }
    }
    nesting_leave(rt);
    return goes_on;
}

static uint32_t slots_of_item(const StartEnumeration *all, const Field *field) {
    return field->kind == FIELD_TOKEN ? all->starts->dimensions : 1;
}

static bool fill_items(StartEnumeration *all, uint32_t index, uint32_t count, int64_t size) {
    Runtime *rt = all->starts->rt;
    const Field *field = &all->layout->fields[index];
    size_t mark = arena_mark(&rt->scratch), width = slots_of_item(all, field);
    Value *slots = collection_new_items(rt, (uint64_t)count * width),
          *items = width > 1 ? collection_new_items(rt, count) : slots;
    for (uint32_t i = 0; width > 1 && i < count; i++) items[i] = value_of_items(VALUE_TUPLE, slots + i * width, width);
    all->fields[index] = value_of_items(VALUE_LIST, items, count);
    bool goes_on = fill_slots(all, index, slots, count * width, size);
    arena_release(&rt->scratch, mark);
    return goes_on;
}

static bool is_ascending(Runtime *rt, Value list) {
    for (uint32_t i = 1; i < list.count; i++)
        if (value_compare(rt, list.items[i - 1], list.items[i]) > 0) return false;
    return true;
}

/* While they are being filled in, even single piles and tokens are held as lists. */
static bool visit_filled(StartEnumeration *all) {
    Runtime *rt = all->starts->rt;
    size_t mark = arena_mark(&rt->scratch);
    Value *fields = arena_copy(&rt->scratch, all->fields, all->layout->field_count * sizeof(Value));
    bool is_repeat = false;
    for (uint32_t i = 0; i < all->layout->field_count; i++) {
        const Field *field = &all->layout->fields[i];
        if (field->kind <= FIELD_TOKEN && !field->list) fields[i] = fields[i].items[0];
        is_repeat |= field->unordered && !is_ascending(rt, fields[i]);
    }
    bool goes_on = is_repeat || all->visit(fields, all->data);
    arena_release(&rt->scratch, mark);
    return goes_on;
}

static bool fill_field(StartEnumeration *all, uint32_t index, int64_t size) {
    while (index < all->layout->field_count && all->layout->fields[index].kind > FIELD_TOKEN) index++;
    if (index == all->layout->field_count) return size > 0 || visit_filled(all);
    uint32_t fixed = all->layout->fields[index].list ? all->starts->game->defaults[index].count : 1;
    if (fixed > 0) return fill_items(all, index, fixed, size);
    for (uint32_t count = 1; count <= MOST_ITEMS && count - 1 <= size; count++)
        if (!fill_items(all, index, count, size - (count - 1))) return false;
    return true;
}

static bool fill_on(StartEnumeration *all, Value ground, int64_t size) {
    all->fields[all->layout->board_field] = ground;
    if (all->starts->has_tokens) all->places = sample_places(all->starts->rt, ground);
    return fill_field(all, 0, size);
}

/* A board with a side of nothing but holes is a smaller board over again. */
static bool is_cropped(const Board *board) {
    unsigned sides = 0;
    for (int32_t x = 0; x < board->width; x++)
        for (int32_t y = 0; y < board->height; y++)
            if (board_at(board, x, y) != CELL_MISSING)
                sides |= (x == 0 ? 1U : 0) | (y == 0 ? 2U : 0) | (x == board->width - 1 ? 4U : 0) |
                         (y == board->height - 1 ? 8U : 0);
    return sides == 15;
}

/* How many ways there are to fill the area with so many letters, or 0 if there are too many. */
static int64_t picture_count(const Starts *starts, int64_t letters, int64_t area) {
    int64_t count = 1, most = starts->bound >= 0 ? MOST_BOUNDED_PICTURES : MOST_PICTURES;
    for (int64_t i = 0; i < area && count <= most; i++) count *= letters;
    return count <= most ? count : 0;
}

static bool fill_boards(StartEnumeration *all, int64_t area, int64_t size) {
    Runtime *rt = all->starts->rt;
    const RuleMentions *mentions = all->starts->mentions;
    /* Holes are the first to be given up, and then the letters. */
    int64_t alphabet = (int64_t)mentions->alphabet.count,
            letters = picture_count(all->starts, alphabet + 1, area) > 0 ? alphabet + 1
                      : picture_count(all->starts, alphabet, area) > 0   ? alphabet
                                                                         : 1;
    bool goes_on = true;
    for (int64_t picture = 0, count = picture_count(all->starts, letters, area); goes_on && picture < count; picture++)
        for (int64_t rows = 1; goes_on && rows <= area; rows++) {
            if (area % rows != 0) continue;
            size_t mark = arena_mark(&rt->scratch);
            Board *board = board_new(rt, rows, area / rows, CELL_EMPTY);
            for (int64_t i = 0, rest = picture; i < area; i++, rest /= letters)
                board->cells[i] = rest % letters < alphabet ? mentions->alphabet.items[rest % letters] : CELL_MISSING;
            goes_on = !is_cropped(board) || fill_on(all, value_board(board), size);
            arena_release(&rt->scratch, mark);
        }
    return goes_on;
}

static bool fill_graphs(StartEnumeration *all, uint32_t count, int64_t size) {
    Runtime *rt = all->starts->rt;
    if (count > MOST_FREE_VERTICES) return fill_on(all, value_graph(graph_path(rt, count)), size);
    Value vertices = value_of_items(VALUE_LIST, sequence_copy_items(rt, range_counted(rt, 0, 1, count)), count);
    for (uint32_t chosen = 0; chosen < 1U << count * (count - 1) / 2; chosen++) {
        VECTOR(Edge) edges = {0};
        for (uint32_t v = 1, bit = 0; v < count; v++)
            for (uint32_t u = 0; u < v; u++, bit++)
                if (chosen >> bit & 1) arena_push(&rt->scratch, &edges, (Edge){u, v});
        /* A token can go to and fro on an edge for ever, so only arcs give its game any values to tell apart. */
        for (int directed = 0; directed <= (all->starts->has_tokens && chosen > 0); directed++)
            if (!fill_on(all, value_graph(graph_new(rt, directed, vertices, edges.items, edges.count)), size))
                return false;
    }
    return true;
}

/* The largest size that the fields other than the ground can share out. */
static int64_t largest_size(const StartEnumeration *all) {
    int64_t size = 0, bound = all->starts->bound;
    for (uint32_t i = 0; i < all->layout->field_count; i++) {
        const Field *field = &all->layout->fields[i];
        if (!takes_size(all->layout, field)) continue;
        uint32_t fixed = field->list ? all->starts->game->defaults[i].count : 1, items = fixed > 0 ? fixed : MOST_ITEMS;
        if (fixed == 0) size += MOST_ITEMS - 1;
        if (!field_has_ground(all->layout, field))
            size += (bound < 0 ? USUAL_SIZE : bound) * items * slots_of_item(all, field);
    }
    return bound < 0 && size > USUAL_SIZE ? USUAL_SIZE : size;
}

bool starts_small(Starts *starts, bool on_default_ground, StartVisitor *visit, void *data) {
    Runtime *rt = starts->rt;
    const Layout *layout = starts->game->layout;
    if (starts->bound >= 0) collection_check_size(rt, (uint64_t)starts->bound + 1);
    StartEnumeration all = {starts, layout, sample_blank_fields(rt, starts->game), .visit = visit, .data = data};
    bool varies_ground = layout->board_field >= 0 && !on_default_ground, goes_on = true;
    int64_t most = largest_size(&all), most_ground = !varies_ground      ? 0
                                                     : starts->bound < 0 ? USUAL_SIZE
                                                                         : starts->bound;
    for (int64_t size = 0; goes_on && size <= most + most_ground; size++) {
        size_t mark = arena_mark(&rt->scratch);
        if (!varies_ground)
            goes_on = on_default_ground ? fill_on(&all, starts->game->defaults[layout->board_field], size)
                                        : fill_field(&all, 0, size);
        for (int64_t ground = size - most > 1 ? size - most : 1; goes_on && ground <= size && ground <= most_ground;
             ground++)
            goes_on = layout->fields[layout->board_field].kind == FIELD_BOARD
                          ? fill_boards(&all, ground, size - ground)
                          : fill_graphs(&all, (uint32_t)ground, size - ground);
        arena_release(&rt->scratch, mark);
    }
    return goes_on;
}

static int64_t size_of_fields(const Layout *layout, const Value *fields) {
    int64_t size = 0;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (field_is_note(&layout->fields[i])) continue;
        if (fields[i].kind != VALUE_BOARD)
            size += sample_size(fields[i]) + (layout->fields[i].list ? fields[i].count : 0);
        for (size_t j = 0; fields[i].kind == VALUE_BOARD && j < board_area(fields[i].board); j++)
            size += 1 + (fields[i].board->cells[j] != CELL_EMPTY);
    }
    return size;
}

int64_t position_size(Value position) {
    int64_t size = 0;
    for (uint32_t i = 0; i < position.count; i++)
        size += size_of_fields(position.parts[i].game->layout, position.parts[i].fields);
    return size;
}
