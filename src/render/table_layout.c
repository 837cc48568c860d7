/* Lays a table out as a grid, as a sequence folded into rows, or as a list. */
#include "render/table_layout.h"

#include <string.h>

#include "render/terminal_writer.h"
#include "value/collection.h"

enum { USUAL_ROW_LENGTH = 10, LONGEST_ROW = 40, WIDEST_FOLDED_ENTRY = 9 };

static Value values_of_variable(Runtime *rt, const Table *table, uint32_t variable) {
    Value *items = collection_new_items(rt, table->rows.count);
    for (uint32_t i = 0; i < table->rows.count; i++) items[i] = table->rows.items[i].items[variable];
    return set_of_items(rt, items, table->rows.count);
}

TableGrid table_grid(Runtime *rt, const Table *table) {
    const Value *names = table->variables.items;
    uint32_t across = value_is_string(names[0], "x") && value_is_string(names[1], "y") ? 0 : 1;
    TableGrid grid = {.across_name = value_to_string(rt, names[across]),
                      .down_name = value_to_string(rt, names[!across]),
                      .across = values_of_variable(rt, table, across),
                      .down = values_of_variable(rt, table, !across),
                      .upright = value_is_string(names[across], "x") && value_is_string(names[!across], "y")};
    uint64_t area = (uint64_t)grid.across.count * grid.down.count;
    collection_check_size(rt, area);
    int64_t *rows = memset(ARENA_ARRAY(&rt->scratch, int64_t, area), -1, (size_t)area * sizeof *rows);
    for (uint32_t i = 0; i < table->rows.count; i++) {
        const Value *row = table->rows.items[i].items;
        int64_t down = sorted_find(rt, grid.down.items, grid.down.count, row[!across]);
        rows[(grid.upright ? grid.down.count - 1 - down : down) * grid.across.count +
             sorted_find(rt, grid.across.items, grid.across.count, row[across])] = i;
    }
    Value *top_first = sequence_copy_items(rt, grid.down);
    for (uint32_t i = 0; grid.upright && i < grid.down.count; i++)
        top_first[i] = grid.down.items[grid.down.count - 1 - i];
    grid.down = value_of_items(VALUE_LIST, top_first, grid.down.count);
    grid.rows = rows;
    return grid;
}

/* A negative row is a gap. */
static void add_entry(Columns *columns, const Table *table, int64_t row) {
    Runtime *rt = columns->rt;
    if (row < 0)
        columns_add(columns, value_none());
    else
        columns_add(columns, phrase_emphasised(rt, table_row_is_p(table, (size_t)row) ? EMPHASIS_GOOD : EMPHASIS_NONE,
                                               phrase_plain(rt, table_entry(table, (size_t)row))));
}

/* A table may be large, so its cells are not left to grow by doubling. */
static Columns columns_with_room(Runtime *rt, size_t count, const char *alignment, size_t rows) {
    Columns columns = columns_new(rt, count, alignment);
    columns.cells = (ValueList){ARENA_ARRAY(&rt->scratch, Value, count * rows), 0, count * rows};
    return columns;
}

static Columns as_grid(Runtime *rt, const Table *table) {
    TableGrid grid = table_grid(rt, table);
    Columns columns = columns_with_room(rt, grid.across.count + 1, "r", grid.down.count + 1);
    columns_add(&columns, SERIES(rt, " \\ ", value_string(grid.down_name), value_string(grid.across_name)));
    for (uint32_t x = 0; x < grid.across.count; x++) columns_add(&columns, phrase_plain(rt, grid.across.items[x]));
    for (size_t y = 0; y < grid.down.count; y++) {
        columns_add(&columns, phrase_plain(rt, grid.down.items[y]));
        for (size_t x = 0; x < grid.across.count; x++) add_entry(&columns, table, grid.rows[y * grid.across.count + x]);
    }
    return columns;
}

static Columns as_folded(Runtime *rt, const Table *table) {
    size_t length = table->period > 0 && table->period <= LONGEST_ROW ? (size_t)table->period : USUAL_ROW_LENGTH;
    if (length <= USUAL_ROW_LENGTH / 2) length *= USUAL_ROW_LENGTH / length;
    if (length > table->rows.count) length = table->rows.count;
    assert(length > 0);
    Columns columns = columns_with_room(rt, length + 1, "r", table->rows.count / length + 2);
    columns_add(&columns, SERIES(rt, " ", table->variables.items[0], value_string("+")));
    for (size_t i = 0; i < length; i++) columns_add(&columns, phrase_count(i));
    for (size_t first = 0; first < table->rows.count; first += length) {
        columns_add(&columns, table->rows.items[first].items[0]);
        for (size_t i = first; i < first + length && i < table->rows.count; i++) add_entry(&columns, table, (int64_t)i);
    }
    columns_end_row(&columns);
    return columns;
}

static Columns as_list(Runtime *rt, const Table *table) {
    Columns columns = columns_with_room(rt, 2, "rl", table->rows.count + 1);
    columns_add(&columns, table->variables.items[0]);
    columns_add(&columns, table_has_points(table)     ? table->ordinate
                          : table->outcomes.count > 0 ? SENTENCE(rt, "heading.value", "value")
                                                      : table->title);
    for (uint32_t i = 0; i < table->rows.count; i++) {
        columns_add(&columns, phrase_plain(rt, table->rows.items[i].items[0]));
        add_entry(&columns, table, i);
    }
    return columns;
}

static bool has_short_entries(Runtime *rt, const Table *table) {
    size_t mark = arena_mark(&rt->scratch), width = 0;
    for (uint32_t i = 0; i < table->rows.count && width <= WIDEST_FOLDED_ENTRY; i++) {
        width = terminal_width(rt, phrase_plain(rt, table_entry(table, i)));
        arena_release(&rt->scratch, mark);
    }
    return width <= WIDEST_FOLDED_ENTRY;
}

Tabulation tabulate_table(Runtime *rt, const Table *table) {
    Columns columns = table->variables.count == 2                                ? as_grid(rt, table)
                      : table_is_sequence(table) && has_short_entries(rt, table) ? as_folded(rt, table)
                                                                                 : as_list(rt, table);
    return (Tabulation){table->title, columns,
                        table_has_p(table) ? SENTENCE(rt, "key.bold_p", "P-positions are in bold.") : value_none()};
}

const char *const move_columns[MOVE_COLUMNS] = {"words", "result", "value", "outcome", "rule"};

Tabulation tabulate_moves(Runtime *rt, Value report) {
    Value moves = report_field(report, "moves"), key = value_none();
    Value headings[MOVE_COLUMNS] = {SENTENCE(rt, "heading.move", "move"), SENTENCE(rt, "heading.result", "result"),
                                    SENTENCE(rt, "heading.value", "value"), SENTENCE(rt, "heading.outcome", "outcome"),
                                    SENTENCE(rt, "heading.rule", "rule")};
    Columns columns = columns_with_room(rt, MOVE_COLUMNS, "llrll", moves.count + 1);
    for (size_t i = 0; i < MOVE_COLUMNS; i++) columns_add(&columns, headings[i]);
    for (uint32_t row = 0; row < moves.count; row++) {
        bool wins = report_field(moves.items[row], "winning").integer;
        if (wins && key.kind == VALUE_NONE) key = SENTENCE(rt, "key.bold_winning", "Winning moves are in bold.");
        for (size_t i = 0; i < MOVE_COLUMNS; i++)
            columns_add(&columns, phrase_emphasised(rt, wins ? EMPHASIS_GOOD : EMPHASIS_NONE,
                                                    phrase_plain(rt, report_field(moves.items[row], move_columns[i]))));
    }
    Value title = report_field(report, "position"), player = report_field(report, "player");
    if (player.kind != VALUE_NONE)
        title = SENTENCE(rt, "heading.moves_of", "{position}, with {player} to move", {"position", title},
                         {"player", player});
    return (Tabulation){title, columns, key};
}
