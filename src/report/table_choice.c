/* `table GAME`: which positions to tabulate when the user names only the game. */
#include "analysis/independence.h"
#include "report/samples.h"
#include "report/table_report.h"
#include "report/words.h"
#include "value/board.h"
#include "value/collection.h"
#include "value/graph.h"
#include "value/print.h"
#include "vm/construct.h"
#include "vm/unfinished.h"

enum {
    PILES_SHOWN = 60,
    GRID_SIDE = 12,
    LARGEST_BOARD = 20,
    LONGEST_PATH = 20,
    /* A table of growing positions stops after one that needed this many moves or positions. */
    ENOUGH_WORK = 5000,
};

typedef struct TableBuilder {
    Runtime *rt;
    const Game *game;
    Value *fields;
    bool misere;
    Value title, variables;
    ValueList rows;
} TableBuilder;

static Value list_of(Runtime *rt, const Value *items, size_t count) {
    return value_of_items(VALUE_LIST, arena_copy(&rt->scratch, items, count * sizeof *items), count);
}

static Value current_position(const TableBuilder *builder) {
    Value position = sample_position(builder->rt, builder->game, builder->fields);
    return position.kind == VALUE_NONE ? position : position_of(position.parts, position.count, builder->misere);
}

/* `second` is NULL in a table of one variable. */
static void begin(TableBuilder *builder, const char *title, const char *first, const char *second) {
    Value names[] = {value_string(first), second ? value_string(second) : value_none()};
    builder->title = value_string(title);
    builder->variables = list_of(builder->rt, names, second ? 2 : 1);
    builder->rows = (ValueList){0};
}

static void note_rows(Runtime *rt, void *data) {
    const TableBuilder *builder = data;
    unfinished_note(
        rt, (Unfinished){.rows = list_value(builder->rows), .variables = builder->variables, .title = builder->title});
}

/* `second` is VALUE_NONE in a table of one variable. Returns whether larger positions are still worth trying. */
static bool add_row(TableBuilder *builder, Value first, Value second, Value position) {
    Runtime *rt = builder->rt;
    if (position.kind == VALUE_NONE) return true;
    Value row = second.kind == VALUE_NONE ? list_of(rt, (Value[]){first, position}, 2)
                                          : list_of(rt, (Value[]){first, second, position}, 3);
    Cleanup cleanup;
    cleanup_push(rt, &cleanup, note_rows, builder);
    uint64_t before = rt->positions_searched;
    arena_push(&rt->scratch, &builder->rows, table_solve_row(rt, row));
    size_t mark = arena_mark(&rt->scratch);
    bool cheap = rt->positions_searched - before + position_options(rt, position, false).count < ENOUGH_WORK;
    arena_release(&rt->scratch, mark);
    cleanup_pop(rt, &cleanup);
    return cheap;
}

static Table finish(const TableBuilder *builder) {
    return table_of_rows(builder->rt, list_value(builder->rows), builder->variables, builder->title);
}

static const char *call_text(const TableBuilder *builder, const char *arguments) {
    return scratch_printf(builder->rt, "%s(%s)", print_brief(builder->rt, value_game(builder->game)), arguments);
}

static Table over_numbers(TableBuilder *builder, uint32_t field) {
    const char *name = builder->game->layout->fields[field].name;
    begin(builder, call_text(builder, name), name, NULL);
    bool cheap = true;
    for (int64_t n = 0; cheap && n < PILES_SHOWN; n++) {
        builder->fields[field] = value_integer(n);
        cheap = add_row(builder, value_integer(n), value_none(), current_position(builder));
    }
    return finish(builder);
}

/* The numbers are two fields, or one field holds both. */
static Table over_two_numbers(TableBuilder *builder, uint32_t first, uint32_t second) {
    Runtime *rt = builder->rt;
    const Field *fields = builder->game->layout->fields;
    const char *down = first != second ? fields[first].name : fields[first].list ? "a" : "x";
    const char *across = first != second ? fields[second].name : fields[first].list ? "b" : "y";
    begin(builder, call_text(builder, scratch_printf(rt, "%s, %s", down, across)), down, across);
    for (int64_t a = 0; a < GRID_SIDE; a++)
        for (int64_t b = 0; b < GRID_SIDE; b++) {
            Value both = value_cell(rt, a, b);
            builder->fields[first] = both.items[0];
            builder->fields[second] = first == second
                                          ? value_of_items(fields[first].list ? VALUE_LIST : VALUE_TUPLE, both.items, 2)
                                          : both.items[1];
            add_row(builder, both.items[0], both.items[1], current_position(builder));
        }
    return finish(builder);
}

static Table over_boards(TableBuilder *builder, uint32_t field) {
    begin(builder, call_text(builder, "rows, columns"), "rows", "columns");
    bool cheap = true;
    for (int64_t area = 1; cheap && area <= LARGEST_BOARD; area++)
        for (int64_t rows = 1; rows * rows <= area; rows++) {
            if (area % rows != 0 || area / rows > GRID_SIDE) continue;
            builder->fields[field] = value_board(board_new(builder->rt, rows, area / rows, CELL_EMPTY));
            cheap &= add_row(builder, value_integer(rows), value_integer(area / rows), current_position(builder));
        }
    return finish(builder);
}

static Table over_paths(TableBuilder *builder, uint32_t field) {
    begin(builder, call_text(builder, "path(n)"), "n", NULL);
    bool cheap = true;
    for (uint32_t n = 1; cheap && n <= LONGEST_PATH; n++) {
        builder->fields[field] = value_graph(graph_path(builder->rt, n));
        cheap = add_row(builder, value_integer(n), value_none(), current_position(builder));
    }
    return finish(builder);
}

static Table over_places(TableBuilder *builder, uint32_t token, uint32_t token_count) {
    Runtime *rt = builder->rt;
    const Field *field = &builder->game->layout->fields[token];
    const Game *component = component_of_token(rt, builder->game, token);
    Value ground = builder->fields[builder->game->layout->board_field], places = sample_places(rt, ground),
          start = builder->fields[token];
    ReportField game = {"game", value_game(builder->game)}, named = {"token", value_string(field->name)};
    const char *title =
        phrase_text(rt, token_count == 1 ? SENTENCE(rt, "table.token", "{game}: {token}", game, named)
                        : component      ? SENTENCE(rt, "table.token_alone", "{game}: {token} alone", game, named)
                                         : SENTENCE(rt, "table.token_among",
                                                    "{game}: {token}, with the other tokens where they start", game, named));
    begin(builder, title, ground.kind == VALUE_BOARD ? "x" : field->name, ground.kind == VALUE_BOARD ? "y" : NULL);
    for (uint32_t i = 0; i < places.count; i++) {
        const Value *place = &places.items[i];
        builder->fields[token] = field->list ? value_of_items(VALUE_LIST, place, 1) : *place;
        Value position = current_position(builder);
        if (component && position.kind != VALUE_NONE)
            position = position_of_part(rt, (Part){component, position.parts->fields}, builder->misere);
        if (ground.kind == VALUE_BOARD)
            add_row(builder, place->items[0], place->items[1], position);
        else
            add_row(builder, *place, value_none(), position);
    }
    builder->fields[token] = start;
    return finish(builder);
}

static Tables over_each_token(TableBuilder *builder) {
    const Layout *layout = builder->game->layout;
    Value places = sample_places(builder->rt, builder->fields[layout->board_field]);
    uint32_t token_count = 0;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        if (layout->fields[i].kind != FIELD_TOKEN) continue;
        if (builder->fields[i].kind == VALUE_NONE && !layout->fields[i].has_default && places.count > 0)
            builder->fields[i] = layout->fields[i].list ? value_of_items(VALUE_LIST, places.items, 0)
                                                        : places.items[token_count % places.count];
        token_count++;
    }
    Tables tables = {0};
    for (uint32_t i = 0; i < layout->field_count; i++)
        if (layout->fields[i].kind == FIELD_TOKEN && layout->fields[i].changes)
            arena_push(&builder->rt->scratch, &tables, over_places(builder, i, token_count));
    return tables;
}

/* A table with no title, if no range suits the game. */
static Table over_unnamed_fields(TableBuilder *builder) {
    const Layout *layout = builder->game->layout;
    uint32_t first = 0, last = layout->field_count - 1;
    if (layout->unnamed_count < 1 || layout->unnamed_count > 2) return (Table){0};
    while (!layout->fields[first].unnamed) first++;
    while (!layout->fields[last].unnamed) last--;
    const Field *field = &layout->fields[first], *other = &layout->fields[last];
    if (field->kind != other->kind || field->kind == FIELD_VAR || (field->list && field->has_default))
        return (Table){0};
    if (field->kind == FIELD_BOARD) return over_boards(builder, first);
    if (field->kind == FIELD_GRAPH) return over_paths(builder, first);
    uint32_t dimensions = field->kind == FIELD_TOKEN ? sample_token_dimensions(builder->rt, builder->game) : 1;
    uint32_t numbers = dimensions * (field->list ? 2 : 1) + (first != last ? dimensions * (other->list ? 2 : 1) : 0);
    if (numbers > 2) return (Table){0};
    return numbers == 1 ? over_numbers(builder, first) : over_two_numbers(builder, first, last);
}

static Table over_items(Runtime *rt, Value list) {
    TableBuilder builder = {.rt = rt};
    begin(&builder, phrase_text(rt, SENTENCE(rt, "table.items", "item i")), "i", NULL);
    collection_check_size(rt, (uint64_t)sequence_count(list));
    for (int64_t i = 0; i < sequence_count(list); i++)
        arena_push(&rt->scratch, &builder.rows, list_of(rt, (Value[]){value_integer(i), sequence_item(list, i)}, 2));
    return finish(&builder);
}

static Tables only(Runtime *rt, Table table) {
    Tables tables = {0};
    arena_push(&rt->scratch, &tables, table);
    return tables;
}

Tables tables_for(Runtime *rt, const char *who, Value subject) {
    if (is_list_or_set(subject)) return only(rt, over_items(rt, subject));
    if (subject.kind == VALUE_FAMILY) expect_position(rt, who, subject);
    if (subject.kind != VALUE_GAME && (subject.kind != VALUE_POSITION || subject.count != 1))
        value_mismatch(rt, who, "a game, or a range of entries such as `kayles(n) for n in 0..20`", subject);
    const Game *game = subject.kind == VALUE_GAME ? subject.game : subject.parts->game;
    const Layout *layout = game->layout;
    TableBuilder builder = {rt, game, sample_blank_fields(rt, game),
                            .misere = subject.kind == VALUE_GAME ? layout->misere : subject.misere};
    if (layout->board_field >= 0) builder.fields[layout->board_field] = game->defaults[layout->board_field];
    for (uint32_t i = 0; subject.kind == VALUE_POSITION && i < layout->field_count; i++)
        builder.fields[i] = subject.parts->fields[i];

    Tables tables = layout->board_field >= 0 && builder.fields[layout->board_field].kind != VALUE_NONE
                        ? over_each_token(&builder)
                        : (Tables){0};
    if (tables.count > 0) return tables;
    Table table = subject.kind == VALUE_GAME ? over_unnamed_fields(&builder) : (Table){0};
    if (table.title.kind != VALUE_TEXT)
        raise_error(rt,
                    "%s cannot tell which positions of `%s` to show\nSay which, with one or two variables, as in: "
                    "table kayles(n) for n in 0..20",
                    who, layout->named.name);
    return only(rt, table);
}
