/* A scatter plot or a heat map in text. */
#include <string.h>

#include "render/table_layout.h"
#include "render/terminal_writer.h"
#include "report/scale.h"

enum { PLOT_COLUMNS = 84, PLOT_ROWS = 17, HEAT_SIDE = 44, BRAILLE = 0x2800 };

static size_t place_on(const Scale *scale, int64_t level, size_t places) {
    return (size_t)(scale_fraction(scale, level) * (double)(places - 1) + 0.5);
}

/* Each row is a label and a line of the plot. The axis below them is `width` long. */
static void draw_with_axis(Terminal *terminal, const Columns *rows, size_t width, const char *low, const char *name,
                           const char *high) {
    size_t used = strlen(low) + strlen(high);
    int indent = (int)terminal_column_width(rows, 0) + 1;
    terminal_columns(terminal, rows, 1, false);
    terminal_begin_line(terminal);
    buffer_printf(&terminal->out, "%*s└", indent, "");
    buffer_repeat(&terminal->out, "─", width);
    terminal_begin_line(terminal);
    buffer_printf(&terminal->out, "%*s%s%*s%s  %s", indent + 1, "", low, (int)(width > used ? width - used : 1), "",
                  high, name);
}

static Value p_mark(Runtime *rt, const char *symbol) {
    return phrase_emphasised(rt, EMPHASIS_GOOD, value_string(symbol));
}

/* With room for every point each is a dot of its own. Otherwise braille patterns fit eight in a character. */
static void draw_scatter(Terminal *terminal, const Table *table) {
    static const uint8_t dots[4][2] = {{0x40, 0x80}, {0x04, 0x20}, {0x02, 0x10}, {0x01, 0x08}};
    enum { ORDINARY = 1, P_POSITION = 2 };
    Runtime *rt = terminal->rt;
    Scale up = table_scale(rt, table), across = table_abscissa_scale(table);
    bool roomy = scale_span(&across) < PLOT_COLUMNS && scale_span(&up) < PLOT_ROWS, any_p = false;
    size_t columns = roomy ? (size_t)scale_span(&across) + 1 : PLOT_COLUMNS,
           rows = roomy ? (size_t)scale_span(&up) + 1 : PLOT_ROWS;
    size_t spread = roomy && 2 * columns <= PLOT_COLUMNS ? 2 : 1;
    uint8_t *canvas = ARENA_ZEROS(&rt->scratch, uint8_t, columns * rows);
    for (uint32_t i = 0; i < table->rows.count; i++) {
        int64_t level;
        if (!table_level(table_entry(table, i), &level)) continue;
        size_t x = place_on(&across, table_abscissa(table, i), roomy ? columns : 2 * columns),
               y = place_on(&up, level, roomy ? rows : 4 * rows);
        any_p |= table_row_is_p(table, i);
        if (roomy)
            canvas[y * columns + x] = table_row_is_p(table, i) ? P_POSITION : ORDINARY;
        else
            canvas[y / 4 * columns + x / 2] |= dots[y % 4][x % 2];
    }
    Columns lines = columns_new(rt, 2, "rl");
    if (table_has_points(table)) {
        columns_add(&lines, table->ordinate);
        columns_end_row(&lines);
    }
    for (size_t y = rows; y-- > 0;) {
        Value symbols[PLOT_COLUMNS];
        for (size_t x = 0; x < columns; x++) {
            uint8_t cell = canvas[y * columns + x];
            if (cell != 0 && roomy)
                symbols[x] = cell == P_POSITION ? p_mark(rt, "○") : value_string("●");
            else
                symbols[x] = value_character(rt, cell != 0 ? (uint32_t)BRAILLE + cell : ' ');
        }
        columns_add(&lines, value_string(roomy           ? scale_label(rt, &up, up.low + (int64_t)y)
                                         : y == 0        ? scale_label(rt, &up, up.low)
                                         : y + 1 == rows ? scale_label(rt, &up, up.high)
                                                         : ""));
        columns_add(&lines,
                    SERIES(rt, "", value_string("│"), phrase_series(rt, spread > 1 ? " " : "", symbols, columns)));
    }
    draw_with_axis(terminal, &lines, (columns - 1) * spread + 1, scale_label(rt, &across, across.low),
                   value_to_string(rt, table->variables.items[0]), scale_label(rt, &across, across.high));
    if (roomy && any_p) terminal_line(terminal, SENTENCE(rt, "key.ring", "○ marks a P-position."));
    if (up.unplotted > 0) terminal_line(terminal, scale_unplotted_words(rt, &up));
}

/* A square block of the grid is drawn as a P-position if it holds one, and otherwise as its first entry. */
static Value shade_of(Runtime *rt, const Table *table, const TableGrid *grid, const Scale *scale, size_t left,
                      size_t top, size_t side) {
    static const char *const shades[] = {"··", "░░", "▒▒", "▓▓", "██"};
    int64_t first = -1, level;
    for (size_t y = top; y < top + side && y < grid->down.count; y++)
        for (size_t x = left; x < left + side && x < grid->across.count; x++) {
            int64_t row = grid->rows[y * grid->across.count + x];
            if (row >= 0 && table_row_is_p(table, (size_t)row)) return p_mark(rt, "[]");
            if (first < 0) first = row;
        }
    if (first < 0) return value_string("  ");
    bool has_level = table_level(table_entry(table, (size_t)first), &level);
    return value_string(has_level ? shades[place_on(scale, level, COUNT_OF(shades))] : "??");
}

static void draw_heat_map(Terminal *terminal, const Table *table) {
    Runtime *rt = terminal->rt;
    TableGrid grid = table_grid(rt, table);
    Scale scale = table_scale(rt, table);
    size_t longest = grid.across.count > grid.down.count ? grid.across.count : grid.down.count, side = 1;
    while (longest > side * HEAT_SIDE) side++;
    Columns lines = columns_new(rt, 2, "rl");
    columns_add(&lines, value_string(grid.down_name));
    columns_end_row(&lines);
    for (size_t y = 0; y < grid.down.count; y += side) {
        Value symbols[1 + HEAT_SIDE] = {value_string("│")};
        size_t count = 1;
        for (size_t x = 0; x < grid.across.count; x += side)
            symbols[count++] = shade_of(rt, table, &grid, &scale, x, y, side);
        columns_add(&lines, phrase_plain(rt, grid.down.items[y]));
        columns_add(&lines, phrase_series(rt, "", symbols, count));
    }
    draw_with_axis(terminal, &lines, (grid.across.count + side - 1) / side * 2,
                   phrase_plain_text(rt, grid.across.items[0]), grid.across_name,
                   phrase_plain_text(rt, grid.across.items[grid.across.count - 1]));
    terminal_begin_line(terminal);
    buffer_printf(&terminal->out, "%s ··░░▒▒▓▓██ %s", scale_label(rt, &scale, scale.low),
                  scale_label(rt, &scale, scale.high));
    if (table_has_p(table))
        terminal_put(terminal, SERIES(rt, "", value_string("   [] "), SENTENCE(rt, "key.p", "P-position")));
    if (scale.unplotted > 0)
        terminal_put(terminal, SERIES(rt, "", value_string("   ?? "), SENTENCE(rt, "key.special", "special value")));
    if (side > 1)
        terminal_line(terminal, SENTENCE(rt, "key.blocks", "Each square stands for {side} by {side} entries.",
                                         {"side", phrase_count(side)}));
}

void terminal_chart(Terminal *terminal) {
    Table table = table_of_report(terminal->report);
    terminal_line(terminal, phrase_strong(terminal->rt, table.title));
    terminal->indent += DETAIL_INDENT;
    if (table.variables.count == 1)
        draw_scatter(terminal, &table);
    else
        draw_heat_map(terminal, &table);
    terminal->indent -= DETAIL_INDENT;
}
