#include "vm/intrinsics.h"

#include "value/board.h"
#include "value/collection.h"
#include "value/graph.h"
#include "value/integer.h"
#include "value/print.h"
#include "vm/construct.h"
#include "vm/fields.h"
#include "vm/operators.h"
#include "vm/partizan.h"

enum { QUARTER_TURNS = 4 };

static Value board_or_graph(const IntrinsicCall *call) {
    int32_t ground = call->part.game->layout->board_field;
    return ground >= 0 ? call->part.fields[ground] : value_none();
}

static Value one_index(const IntrinsicCall *call) {
    return value_integer(expect_integer(call->rt, TRANSLATABLE("the index"), call->args[0]));
}

/* Tokens */

static Value coordinates_of(const Value *place) {
    return place->kind == VALUE_TUPLE ? *place : value_of_items(VALUE_TUPLE, place, 1);
}

static void check_direction(Runtime *rt, Value place, Value direction) {
    bool fits = direction.kind == place.kind && direction.count == place.count;
    for (uint32_t i = 0; fits && i < direction.count; i++) fits = direction.items[i].kind == VALUE_INTEGER;
    if (!fits)
        raise_error(
            rt, "%s is not a direction for a token at %s\n%s", print_with_kind(rt, direction), print_brief(rt, place),
            place.kind == VALUE_INTEGER
                ? translate(rt, "A token on a line moves by an integer, such as -1.")
                : translate(
                      rt, "A direction has as many coordinates as the token; in a plane, `left` or (-1, 2) will do."));
}

static int64_t steps_on_board(const Board *board, Value place, Value direction, int64_t most) {
    int64_t x = place.items[0].integer, y = place.items[1].integer, steps = 0;
    while (steps < most && !__builtin_add_overflow(x, direction.items[0].integer, &x) &&
           !__builtin_add_overflow(y, direction.items[1].integer, &y) && board_at(board, x, y) != CELL_MISSING)
        steps++;
    return steps;
}

static int64_t steps_in_the_open(Runtime *rt, Value place, Value direction, int64_t most) {
    for (uint32_t i = 0; i < place.count; i++) {
        int64_t at = place.items[i].integer, change = direction.items[i].integer;
        int64_t room = change < 0 ? integer_divide(rt, at, integer_abs(rt, change)) : most;
        if (room < most) most = room;
    }
    return most;
}

/* The number of steps from `place` to `other`, or 0 if it is not on the way. */
static int64_t steps_to(Runtime *rt, Value place, Value direction, Value other) {
    int64_t steps = 0;
    for (uint32_t i = 0; i < place.count && other.count == place.count; i++) {
        int64_t gap = integer_subtract(rt, other.items[i].integer, place.items[i].integer),
                change = direction.items[i].integer;
        if (change == 0 && gap == 0) continue;
        if (change == 0 || integer_modulo(rt, gap, change) != 0) return 0;
        int64_t along = integer_divide(rt, gap, change);
        if (along <= 0 || (steps != 0 && along != steps)) return 0;
        steps = along;
    }
    return steps;
}

static int64_t steps_before_solid(const IntrinsicCall *call, Value place, Value direction, int64_t most) {
    const Layout *layout = call->part.game->layout;
    const Field *own = &layout->fields[call->step->targets->field];
    for (uint32_t field = 0; layout->has_solid && field < layout->field_count; field++) {
        if (layout->fields[field].kind != FIELD_TOKEN || !(own->solid || layout->fields[field].solid)) continue;
        Value tokens = field_items(&layout->fields[field], &call->part.fields[field]);
        budget_spend(call->rt, tokens.count);
        for (uint32_t i = 0; i < tokens.count; i++) {
            int64_t steps = steps_to(call->rt, place, direction, coordinates_of(&tokens.items[i]));
            if (steps > 0 && steps <= most) most = steps - 1;
        }
    }
    return most;
}

static Value reach(const IntrinsicCall *call) {
    Runtime *rt = call->rt;
    check_direction(rt, call->args[0], call->args[1]);
    Value place = coordinates_of(&call->args[0]), direction = coordinates_of(&call->args[1]),
          ground = board_or_graph(call);
    int64_t most = call->args[2].kind == VALUE_NONE ? INT64_MAX : expect_integer(rt, "`upto`", call->args[2]);
    bool moves = false;
    for (uint32_t i = 0; i < direction.count; i++) moves |= direction.items[i].integer != 0;
    if (!moves && most > 1) most = 1;

    most = ground.kind == VALUE_BOARD ? steps_on_board(ground.board, place, direction, most)
                                      : steps_in_the_open(rt, place, direction, most);
    most = steps_before_solid(call, place, direction, most);
    if (most == INT64_MAX)
        raise_limit(rt,
                    "a slide by %s never stops, so it has endlessly many moves\nAdd `upto`, give the game a board, or "
                    "slide towards 0.",
                    print_brief(rt, call->args[1]));
    return value_integer(most);
}

static Value advance(const IntrinsicCall *call) {
    Value shift = call->args[1];
    if (call->args[2].integer > 1) shift = operate_binary(call->rt, OPERATOR_MULTIPLY, call->args[2], shift);
    return operate_binary(call->rt, OPERATOR_ADD, call->args[0], shift);
}

static Value free_neighbours(const IntrinsicCall *call) {
    Runtime *rt = call->rt;
    const Graph *graph = board_or_graph(call).graph;
    int64_t vertex = graph_find(rt, graph, call->args[0]);
    if (vertex < 0) return value_none();
    Value neighbours = graph_neighbours(rt, graph, (uint32_t)vertex);
    size_t begin = collect_begin(rt);
    for (uint32_t i = 0; i < neighbours.count; i++)
        if (!token_is_blocked(rt, call->part, call->step->targets->field, call->args[1].integer, neighbours.items[i]))
            collect_push(rt, neighbours.items[i]);
    return collect_end(rt, begin, VALUE_LIST);
}

/* Pictures */

static void collect_turns(const IntrinsicCall *call, const Board *before, const Board *after) {
    Runtime *rt = call->rt;
    for (int turn = 0; turn < (call->step->rotated ? QUARTER_TURNS : 1); turn++) {
        collect_push(rt, value_pair(rt, value_board(before), value_board(after)));
        before = board_turned(rt, before);
        after = board_turned(rt, after);
    }
}

static Value picture_images(const IntrinsicCall *call) {
    Runtime *rt = call->rt;
    const Board *before = expect_board(rt, "`replace`", call->args[0]),
                *after = expect_board(rt, "`with`", call->args[1]);
    if (before->width != after->width || before->height != after->height)
        raise_error(rt,
                    "the two pictures of `replace` differ in size: %dx%d and %dx%d\n"
                    "Give them the same rows and columns; `?` stands for a cell that does not matter.",
                    before->height, before->width, after->height, after->width);
    if (board_area(before) == 0)
        raise_error(rt, "the pictures of `replace` are empty\nDraw at least one cell, such as \".\".");
    size_t begin = collect_begin(rt);
    collect_turns(call, before, after);
    for (int left_right = 0; call->step->mirrored && left_right < 2; left_right++)
        collect_turns(call, board_mirrored(rt, before, left_right), board_mirrored(rt, after, left_right));
    return collect_end(rt, begin, VALUE_SET);
}

static bool matches_at(const Board *board, const Board *picture, int64_t x, int64_t y) {
    const uint32_t *wanted = picture->cells;
    for (int64_t i = 0; i < picture->width; i++)
        for (int64_t j = 0; j < picture->height; j++, wanted++)
            if (*wanted != CELL_WILD && *wanted != board_at(board, x + i, y + j)) return false;
    return true;
}

static Value matches(const IntrinsicCall *call) {
    Runtime *rt = call->rt;
    const Board *board = board_or_graph(call).board, *picture = call->args[0].items[0].board;
    size_t begin = collect_begin(rt);
    for (int64_t x = 1 - picture->width; x < board->width && board_area(board) > 0; x++) {
        budget_spend(rt, (uint64_t)board->height * board_area(picture) / 4);
        for (int64_t y = 1 - picture->height; y < board->height; y++)
            if (matches_at(board, picture, x, y)) collect_push(rt, value_cell(rt, x, y));
    }
    return collect_end(rt, begin, VALUE_LIST);
}

static Value stamp(const IntrinsicCall *call) {
    Board *board = board_clone(call->rt, board_or_graph(call).board);
    const Board *picture = call->args[0].items[1].board;
    const uint32_t *written = picture->cells;
    int64_t x = call->args[1].items[0].integer, y = call->args[1].items[1].integer;
    for (int64_t i = 0; i < picture->width; i++)
        for (int64_t j = 0; j < picture->height; j++, written++)
            if (*written != CELL_WILD && !board_write(board, x + i, y + j, *written)) return value_none();
    return value_board(board);
}

/* Removing */

static void remove_cells(Runtime *rt, Board *board, Value cells) {
    if (!is_list_or_set(cells)) {
        Cell cell = expect_cell(rt, "`remove`", cells);
        board_write(board, cell.x, cell.y, CELL_MISSING);
        return;
    }
    nesting_enter(rt);
    budget_spend(rt, cells.count);
    for (int64_t i = 0; i < sequence_count(cells); i++) remove_cells(rt, board, sequence_item(cells, i));
    nesting_leave(rt);
}

static void flag_vertices(Runtime *rt, const Graph *graph, bool *flags, Value vertices) {
    budget_spend(rt, 1);
    /* A tuple that is no vertex of the graph stands for its items, as an edge does for its ends. */
    if (!is_list_or_set(vertices)) {
        if (vertices.kind != VALUE_INTEGER && vertices.kind != VALUE_TEXT && vertices.kind != VALUE_TUPLE)
            value_mismatch(rt, "`remove`", "vertices", vertices);
        int64_t index = graph_find(rt, graph, vertices);
        if (index >= 0) flags[index] = true;
        if (index >= 0 || vertices.kind != VALUE_TUPLE) return;
    }
    nesting_enter(rt);
    for (int64_t i = 0; i < sequence_count(vertices); i++) flag_vertices(rt, graph, flags, sequence_item(vertices, i));
    nesting_leave(rt);
}

static Value remove_sites(const IntrinsicCall *call) {
    Runtime *rt = call->rt;
    Value ground = board_or_graph(call);
    if (ground.kind == VALUE_BOARD) {
        Board *board = board_clone(rt, ground.board);
        remove_cells(rt, board, call->args[0]);
        return value_board(board);
    }
    bool *flags = ARENA_ZEROS(&rt->scratch, bool, ground.graph->vertex_count);
    flag_vertices(rt, ground.graph, flags, call->args[0]);
    return value_graph(graph_without_vertices(rt, ground.graph, flags));
}

static Value cut(const IntrinsicCall *call) {
    Runtime *rt = call->rt;
    Value edge = call->args[0].items[0];
    if (!is_sequence(edge) || sequence_count(edge) != 2) value_mismatch(rt, "`cut`", "an edge, such as (0, 1)", edge);
    const Graph *graph =
        graph_without_edge(rt, board_or_graph(call).graph, sequence_item(edge, 0), sequence_item(edge, 1));
    if (!graph)
        raise_error(rt, "there is no edge %s to cut\nPick one that exists, with `choose e in edges(g)`.",
                    print_brief(rt, edge));
    return value_graph(graph);
}

/* Replacing the part */

static Value copies_with(const IntrinsicCall *call, uint32_t field, Value values) {
    Runtime *rt = call->rt;
    size_t size = call->part.game->layout->field_count * sizeof(Value);
    Part *parts = ARENA_ARRAY(&rt->scratch, Part, values.count);
    for (uint32_t i = 0; i < values.count; i++) {
        Value *fields = arena_copy(&rt->scratch, call->part.fields, size);
        fields[field] = values.items[i];
        parts[i] = (Part){call->part.game, fields};
    }
    return position_of(parts, values.count, false);
}

static Value split_pile(const IntrinsicCall *call) {
    return copies_with(call, call->step->targets->field, call->args[0]);
}

static Value split_regions(const IntrinsicCall *call) {
    Value ground = call->args[0];
    Value regions =
        ground.kind == VALUE_BOARD ? board_regions(call->rt, ground.board) : graph_regions(call->rt, ground.graph);
    return copies_with(call, (uint32_t)call->part.game->layout->board_field, regions);
}

static Value become(const IntrinsicCall *call) {
    bool misere = call->part.game->layout->misere, partizan = call->part.game->partizan;
    Value position = partizan && is_form(call->args[0]) ? position_of_form(call->rt, call->args[0], misere)
                                                        : expect_position(call->rt, "`become`", call->args[0]);
    if (!partizan && is_partizan(position))
        raise_error(call->rt,
                    "an impartial game cannot become the partizan position %s\nMake this game partizan too: write the "
                    "move twice, as `move Left:` and `move Right:`.",
                    print_brief(call->rt, position));
    if (position.kind == VALUE_POSITION && position.misere != misere)
        raise_error(
            call->rt,
            misere ? translate(call->rt,
                               "a misère game cannot become the normal-play position %s\nPut misere(...) around it.")
                   : translate(call->rt,
                               "a normal-play game cannot become the misère position %s\nPut normal(...) around it."),
            print_brief(call->rt, position));
    return position;
}

Value intrinsic_run(Runtime *rt, const Expr *call, Part part, const Value *args) {
    static Value (*const definitions[])(const IntrinsicCall *) = {[INTRINSIC_INDEX] = one_index,
                                                                  [INTRINSIC_REACH] = reach,
                                                                  [INTRINSIC_ADVANCE] = advance,
                                                                  [INTRINSIC_FREE_NEIGHBOURS] = free_neighbours,
                                                                  [INTRINSIC_IMAGES] = picture_images,
                                                                  [INTRINSIC_MATCHES] = matches,
                                                                  [INTRINSIC_STAMP] = stamp,
                                                                  [INTRINSIC_REMOVE] = remove_sites,
                                                                  [INTRINSIC_CUT] = cut,
                                                                  [INTRINSIC_SPLIT_PILE] = split_pile,
                                                                  [INTRINSIC_SPLIT_REGIONS] = split_regions,
                                                                  [INTRINSIC_BECOME] = become};
    assert(call->kind == EXPR_INTRINSIC && call->index < COUNT_OF(definitions));
    return definitions[call->index](&(IntrinsicCall){rt, part, call->step, args});
}
