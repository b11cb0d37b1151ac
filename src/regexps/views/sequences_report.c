/* The layout of V8's regexp-sequences.py. */
#include "base/display.h"
#include "regexps/views/views.h"

#include <inttypes.h>

static void write_regexp_sequences(FILE *out, Table *table, Rows rows, size_t limit,
                                   const Run *run) {
    for (int64_t length = 1; length <= run_regexps(run)->sequence_length; length++) {
        fprintf(out, "\nMost common of length %" PRId64 "\n\n", length);
        size_t written = 0;
        for (size_t i = 0; i < rows.count && written < limit; i++) {
            Row row = rows.rows[i];
            double percent = cell_number(table_named_cell(table, row, "percent"));
            if (percent < 1 || table_named_cell(table, row, "length").integer != length)
                continue;
            written++;
            Buffer sequence = {0};
            display_add(&sequence, table_named_cell(table, row, "sequence").text);
            fprintf(out, "%s: %" PRId64 " (%.2f %%) - Loops: %" PRId64 " (%.2f %%)\n",
                    buffer_string(&sequence), table_named_cell(table, row, "count").integer,
                    percent, table_named_cell(table, row, "loops").integer,
                    cell_number(table_named_cell(table, row, "loop_percent")));
            buffer_free(&sequence);
        }
    }
}

const LegacyReport regexp_sequences_report = {
    .name = "regexp-sequences",
    .view = &sequences_view,
    .facts_filter = "",
    .write = write_regexp_sequences,
};
