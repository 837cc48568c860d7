/* A thermograph in text. As in the books, values fall from left to right. A row is one step of tax, and a leaning wall
 * crosses one column in it. */
#include <math.h>
#include <string.h>

#include "render/terminal_writer.h"
#include "report/thermograph.h"

enum { MOST_ROWS = 12, MAST_ROWS = 2, LINE_ROOM = 2 * MOST_ROWS + 4 };

static double stop_at(PlottedWall wall, double tax) {
    size_t at = 0;
    while (at + 1 < wall.count && wall.corners[at + 1].tax <= tax) at++;
    const PlottedCorner *below = &wall.corners[at];
    if (at + 1 == wall.count) return below->stop;
    return below->stop + (below[1].stop - below->stop) * (tax - below->tax) / (below[1].tax - below->tax);
}

static Value label_of_row(const PlottedWall walls[2], double step, int row) {
    const PlottedCorner *top = &walls->corners[walls->count - 1];
    if (llround(top->tax / step) == row) return top->exact_tax;
    for (size_t side = 0; side < 2; side++)
        for (size_t i = 0; i < walls[side].count; i++)
            if (llround(walls[side].corners[i].tax / step) == row) return walls[side].corners[i].exact_tax;
    return value_none();
}

void terminal_thermograph(Terminal *terminal) {
    Runtime *rt = terminal->rt;
    PlottedWall walls[] = {thermograph_wall(rt, terminal->report, PLAYER_LEFT),
                           thermograph_wall(rt, terminal->report, PLAYER_RIGHT)};
    double top = walls->corners[walls->count - 1].tax, step = top > 0 ? exp2(ceil(log2(top / MOST_ROWS))) : 1;
    const char *left = phrase_text(rt, walls[0].corners->exact_stop),
               *right = phrase_text(rt, walls[1].corners->exact_stop);
    int height = (int)llround(top / step), mast = 1 + (int)llround(walls->corners->stop / step),
        width = mast + 2 - (int)llround(walls[1].corners->stop / step);
    Columns rows = columns_new(rt, 2, "rl");
    for (int row = height + MAST_ROWS - 1; row >= 0; row--) {
        char line[LINE_ROOM + 1] = {0};
        memset(line, ' ', LINE_ROOM);
        if (row >= height) line[mast] = '|';
        for (size_t side = 0; side < 2 && row < height; side++) {
            long long low = llround(stop_at(walls[side], row * step) / step),
                      high = row + 1 == height ? 0 : llround(stop_at(walls[side], (row + 1) * step) / step);
            line[mast - low] = (char)(low == high ? '|' : side == 0 ? '/' : '\\');
        }
        columns_add(&rows, label_of_row(walls, step, row));
        columns_add(&rows, value_string(scratch_printf(rt, "│%.*s", width, line)));
    }
    terminal_line(terminal, phrase_strong(rt, report_field(terminal->report, "title")));
    terminal->indent += DETAIL_INDENT;
    terminal_columns(terminal, &rows, 1, false);
    int indent = (int)terminal_column_width(&rows, 0) + 1, gap = width - 3 - (int)strlen(left);
    terminal_begin_line(terminal);
    buffer_printf(&terminal->out, "%*s└", indent, "");
    buffer_repeat(&terminal->out, "─", (size_t)width);
    terminal_begin_line(terminal);
    buffer_printf(&terminal->out, "%*s%s", indent + 2, "", left);
    if (top > 0) buffer_printf(&terminal->out, "%*s%s", gap > 1 ? gap : 1, "", right);
    terminal->indent -= DETAIL_INDENT;
    terminal_line(terminal, report_field(terminal->report, "caption"));
}
