/* A sequence as a b-file of the OEIS: an index and a term on each line. */
#include <inttypes.h>

#include "render/format.h"
#include "report/scale.h"

static bool is_one_sequence(Tables tables) { return tables.count == 1 && table_is_sequence(tables.items); }

static bool is_integer_sequence(Runtime *rt, Value report) {
    Tables tables = tables_of_report(rt, report);
    bool suits = is_one_sequence(tables);
    for (uint32_t row = 0; suits && row < tables.items->rows.count; row++)
        suits = table_entry(tables.items, row).kind == VALUE_INTEGER;
    return suits;
}

static void write_b_file(Buffer *out, Value report) {
    Tables tables = tables_of_report(out->rt, report);
    const Table *table = tables.items;
    if (!is_one_sequence(tables))
        raise_error(out->rt, "a .txt table is an OEIS b-file, which needs one variable that counts up by ones\nSave it "
                             "as .csv instead.");
    Value caveat = report_field(report, "caveat");
    if (caveat.kind == VALUE_TEXT) buffer_printf(out, "# %s\n", value_to_string(out->rt, caveat));
    for (uint32_t row = 0; row < table->rows.count; row++)
        buffer_printf(out, "%" PRId64 " %" PRId64 "\n", table_abscissa(table, row),
                      expect_integer(out->rt, TRANSLATABLE("a b-file"), table_entry(table, row)));
}

const Format b_file_format = {
    .extension = ".txt", .holds = report_has_tables, .suits = is_integer_sequence, .write = write_b_file};
