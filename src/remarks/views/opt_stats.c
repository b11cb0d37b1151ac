/* The layout of LLVM's opt-stats.py. */
#include "base/display.h"
#include "base/sort.h"
#include "remarks/views/views.h"

#include <inttypes.h>

typedef struct {
    Interner names;
    ARRAY(uint64_t) counts;
} Tally;

static void tally_add(Tally *tally, Text name, uint64_t count) {
    StringId id = interner_add(&tally->names, name);
    ARRAY_COVER(tally->counts, id);
    tally->counts.items[id] += count;
}

/* Writes the ten largest, and frees the tally. */
static void write_top_ten(FILE *out, Tally *tally, uint64_t total, size_t limit) {
    enum { NAME_WIDTH = 30 };
    uint32_t *ids = MEMORY_NEW(uint32_t, tally->counts.count);
    for (uint32_t id = 0; id < tally->counts.count; id++) {
        ids[id] = id;
        tally->counts.items[id] = ~tally->counts.items[id];
    }
    sort_by_keys(ids, tally->counts.items, tally->counts.count);
    for (size_t i = 0; i < MIN(tally->counts.count, MIN(limit, 10)) && ~tally->counts.items[i];
         i++) {
        Buffer name = {0};
        display_add(&name, interner_text(&tally->names, ids[i]));
        fprintf(out, "  %-*s %2.0f%%\n", NAME_WIDTH, buffer_string(&name),
                (double)~tally->counts.items[i] * 100 / (double)total);
        buffer_free(&name);
    }
    free(ids);
    interner_free(&tally->names);
    ARRAY_FREE(tally->counts);
}

/* The script breaks ties by which came first in the input. */
static void tally_in_input_order(const Run *run, Tally *passes, Tally *names) {
    KeySet seen = {0};
    Buffer name = {0};
    for (RemarkId id = 0; id < remark_count(run_remarks(run)); id++) {
        const Remark *remark = remark_at(run_remarks(run), id);
        const StringId key[] = {remark->pass, remark->name};
        if (remark->location.file == NO_ID || !KEYSET_ADD_IF_NEW(&seen, key))
            continue;
        buffer_clear(&name);
        buffer_printf(&name, "%s/%s", run_text(run, remark->pass).data,
                      run_text(run, remark->name).data);
        tally_add(passes, run_text(run, remark->pass), 0);
        tally_add(names, buffer_text(&name), 0);
    }
    buffer_free(&name);
    keyset_free(&seen);
}

static void write_opt_stats(FILE *out, Table *table, Rows rows, size_t limit, const Run *run) {
    Tally passes = {0}, names = {0};
    tally_in_input_order(run, &passes, &names);
    Buffer name = {0};
    uint64_t total = 0;
    for (size_t i = 0; i < rows.count; i++) {
        Row row = rows.rows[i];
        uint64_t count = (uint64_t)table_named_cell(table, row, "distinct").integer;
        Text pass = table_named_cell(table, row, "pass").text;
        buffer_clear(&name);
        buffer_printf(&name, "%s/%s", pass.data, table_named_cell(table, row, "name").text.data);
        tally_add(&passes, pass, count);
        tally_add(&names, buffer_text(&name), count);
        total += count;
    }
    buffer_free(&name);
    fprintf(out, "%-24s %10" PRIu64 "\n\n\nTop 10 remarks by pass:\n", "Total number of remarks",
            total);
    write_top_ten(out, &passes, total, limit);
    fputs("\nTop 10 remarks:\n", out);
    write_top_ten(out, &names, total, limit);
}

const LegacyReport opt_stats_report = {
    .name = "opt-stats",
    .view = &names_view,
    .facts_filter = "!file=null",
    .write = write_opt_stats,
};
