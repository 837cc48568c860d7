/* Tables and lists of moves as CSV, with one entry to a line, which is what data tools expect. The headings are keys
 * for programs, so they are not sentences. */
#include <string.h>

#include "render/format.h"
#include "render/table_layout.h"
#include "render/terminal.h"
#include "report/deferred_values.h"
#include "report/document.h"
#include "value/print.h"

/* A spreadsheet would run a text that starts like a formula, unless an apostrophe comes first. */
static void add_field(Buffer *out, Value value, bool first) {
    if (!first) buffer_add(out, ",");
    if (value.kind == VALUE_INTEGER) print_value(out, value);
    if (value.kind == VALUE_INTEGER || value.kind == VALUE_NONE) return;
    const char *text = terminal_value(out->rt, value, false);
    bool formula = text[0] && strchr("=+-@\t", text[0]), quoted = formula || strpbrk(text, ",;\"\n");
    if (quoted) buffer_add(out, formula ? "\"'" : "\"");
    for (; *text; text++) buffer_add_bytes(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    if (quoted) buffer_add(out, "\"");
}

static void add_moves(void *out, Value block, Value report) {
    if (element_kind(block) != ELEMENT_MOVE_LIST) return;
    Value moves = report_field(report, "moves");
    for (uint32_t row = 0; row < moves.count; row++) {
        for (size_t i = 0; i < MOVE_COLUMNS; i++)
            add_field(out, report_field(moves.items[row], move_columns[i]), i == 0);
        if (report_field(report, "player").kind != VALUE_NONE) add_field(out, report_field(report, "player"), false);
        buffer_add(out, "\n");
    }
}

static void add_tables(Buffer *out, Tables tables) {
    bool several = tables.count > 1, positions = tables.items->outcomes.count > 0;
    if (several) buffer_add(out, "table");
    for (uint32_t i = 0; i < tables.items->variables.count; i++)
        add_field(out, tables.items->variables.items[i], i == 0 && !several);
    add_field(out, table_has_points(tables.items) ? tables.items->ordinate : value_string("value"), false);
    buffer_add(out, positions ? ",outcome\n" : "\n");
    for (const Table *table = tables.items; table < tables.items + tables.count; table++)
        for (uint32_t row = 0; row < table->rows.count; row++) {
            budget_spend(out->rt, 8);
            if (several) add_field(out, table->title, true);
            for (uint32_t i = 0; i <= table->variables.count; i++)
                add_field(out, table->rows.items[row].items[i], i == 0 && !several);
            if (positions) add_field(out, table->outcomes.items[row], false);
            buffer_add(out, "\n");
        }
}

static bool holds(Value report) { return report_has_tables(report) || document_count(report, ELEMENT_MOVE_LIST) > 0; }

static void write_csv(Buffer *out, Value report) {
    if (report_has_tables(report)) {
        add_tables(out, tables_of_report(out->rt, report));
    } else {
        buffer_add(out, "move,result,value,outcome,rule");
        buffer_add(out, is_partizan(report_field(report, "position")) ? ",player\n" : "\n");
        document_visit(with_deferred_values(out->rt, report), add_moves, out);
    }
}

const Format csv_format = {.extension = ".csv", .holds = holds, .write = write_csv};
