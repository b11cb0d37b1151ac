#include "tests/support/samples.h"

const char *sample_remark(const char *kind, const char *pass, unsigned line, const char *message) {
    return test_printf("--- !%s\nPass:            %s\nName:            Name\n"
                       "DebugLoc:        { File: a.c, Line: %u, Column: 1 }\n"
                       "Function:        f\nArgs:\n  - String:          %s\n...\n",
                       kind, pass, line, message);
}

void sample_add_step(Buffer *out, uint32_t pc, int32_t position, const char *instruction) {
    buffer_printf(out, "pc = %02x, sp = 0, curpos = %d, curchar = 0000002c (,), %s\n", pc, position,
                  instruction);
}

const Sample samples[] = {
    {"tests/fixtures/plain/small.opt.yaml", "remarks vectorization"},
    {"tests/fixtures/logs/clang22.txt", "remarks vectorization"},
    {"tests/fixtures/plain/awkward.trace", "patterns bytecode tree"},
    {"tests/fixtures/plain/summary.log", "counters"},
    {"data/demo/before/console.log", "stages"},
    {"data/demo/before/per-graph.txt", "graphs"},
    {0},
};

Text sample_text(const Sample *sample) {
    return read_whole(source_path(sample->path));
}

const char *views_as_text(Study *study, const char *names) {
    Buffer all = {0};
    for (Text rest = text_of(names); rest.length;) {
        Text name = arena_copy(test_arena(), text_take_field(&rest, " "));
        Table *table = open_view(name.data, study, NULL);
        for (Row row = 0; row < table->row_count; row++) {
            for (size_t column = 0; column < table->column_count; column++) {
                cell_add_exact(&all, table_cell(table, row, column));
                buffer_add_char(&all, column + 1 < table->column_count ? ',' : '\n');
            }
        }
    }
    return arena_keep(test_arena(), &all).data;
}

Text replaced(Text text, const char *old, const char *fresh) {
    Buffer out = {0};
    while (text_contains(text, old)) {
        buffer_add(&out, text_take_field(&text, old));
        buffer_add_string(&out, fresh);
    }
    buffer_add(&out, text);
    return arena_keep(test_arena(), &out);
}

Text joined(Text first, Text second) {
    Buffer out = {0};
    buffer_add(&out, first);
    buffer_add(&out, second);
    return arena_keep(test_arena(), &out);
}
