#include "pypy/views/jit_rows.h"

#include "base/path.h"
#include "pypy/analysis/jit_contexts.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_spots.h"
#include "pypy/analysis/jit_times.h"
#include "pypy/analysis/jit_walk.h"
#include "table/filter.h"

#include <inttypes.h>

bool jit_has_traces(const Run *run) {
    return run_jit(run)->traces.count > 0;
}

bool jit_has_attempts(const Run *run) {
    return run_jit(run)->attempts.count > 0;
}

size_t jit_count_repeats(const Scope *scope) {
    const Run *run = scope->study->run;
    return run_has_repeats(run) && !scope->focus.length ? MAX(run_jit(run)->logs.count, 1) : 0;
}

Cell jit_input_cell(const Run *run, uint32_t log) {
    return cell_text(run_input_path(run, run_jit(run)->logs.items[log].input));
}

Cell jit_percent_cell(double percent) {
    return percent < 0 ? CELL_UNKNOWN : cell_real(percent);
}

Cell jit_samples_cell(const Run *run, uint32_t log, Time time) {
    return run_jit_sampling(run, log).is_sampled ? cell_count(time.samples) : CELL_UNKNOWN;
}

Cell jit_time_cell(const Run *run, uint32_t log, Time time) {
    double whole = run_jit_sampling(run, log).whole.weight;
    return whole > 0 ? cell_real(time.weight * 100 / whole) : CELL_UNKNOWN;
}

bool jit_show_time(Table *table, const Run *run) {
    bool is_timed = run_has_jit_time(run);
    Time whole = run_jit_samples(run)->whole;
    view_show_if(table, table_column(table, "samples"), is_timed);
    view_show_if(table, table_column(table, "time_percent"), is_timed);
    if (is_timed)
        table->columns[table_column(table, "samples")].sample_weight =
            whole.weight / (double)whole.samples;
    return is_timed;
}

/* Shares of two runs of different lengths do not compare, but samples do. */
void jit_rank_by_time(Table *table, const Scope *scope) {
    if (!jit_show_time(table, scope->study->run))
        return;
    view_rank_by(table, table_column(table, scope->comparing ? "samples" : "time_percent"));
    if (!scope->comparing)
        return;
    table->columns[table_column(table, "samples")].rank = 1;
    table->columns[table_column(table, "time_percent")].rank = 4;
}

void jit_end_detail(Detail *detail, const Run *run, uint32_t log) {
    detail->complete = true;
    if (run_jit(run)->logs.count > 1)
        detail_printf(detail, TONE_DIM, "%s %u, from %s",
                      run_has_repeats(run) ? "As in repeat" : "Process", log + 1,
                      jit_input_cell(run, log).text.data);
}

void jit_note_missing_counts(Table *table, const Run *run) {
    ARRAY_EACH(log, run_jit(run)->logs)
        if (log->trace_count && !log->has_counts)
            table->missing_evidence = "lacks jit-backend-counts, or ended before writing them";
}

void jit_extend_choices(Table *table, size_t column) {
    Interner known = {0};
    for (Text rest = text_of(table->columns[column].choices); rest.length;)
        interner_add(&known, text_take_field(&rest, ", "));
    for (Row row = 0; row < table->row_count; row++) {
        Cell value = table_cell(table, row, column);
        if (value.type == CELL_TEXT && interner_find(&known, value.text) == NO_ID)
            table->columns[column].has_other_values = true;
    }
    interner_free(&known);
}

void jit_show_processes(Table *table, const Run *run, size_t input_column, size_t process_column) {
    const JitLog *logs = run_jit(run)->logs.items;
    bool several_inputs = false, share_an_input = false;
    for (size_t i = 1; i < run_jit(run)->logs.count; i++) {
        several_inputs |= logs[i].input != logs[i - 1].input;
        share_an_input |= logs[i].input == logs[i - 1].input;
    }
    view_show_if(table, input_column, several_inputs && !run_has_repeats(run));
    view_show_if(table, process_column, share_an_input && !run_has_repeats(run));
}

/* Repeats pair with the first process of a run that has none. */
void jit_key_add_process(Buffer *key, const Run *run, uint32_t process) {
    table_key_add(key, cell_count(run_has_repeats(run) ? 0 : process));
}

void jit_filter_add_process(Buffer *filter, const Run *run, uint32_t log) {
    if (!run_has_repeats(run))
        filter_add_equal(filter, "process", cell_count(log + 1));
}

JitLocation jit_whole_line(Study *study, PlaceId place) {
    JitLocation at = *jit_location_at(study, place);
    if (at.line != JIT_UNKNOWN || at.code.data)
        at.offset = JIT_UNKNOWN;
    return at;
}

/* The free text of some locations holds addresses, which differ from run to run. */
static void add_name(Buffer *key, Text name) {
    while (name.length) {
        buffer_add(key, text_take_field(&name, "0x"));
        text_take_while(&name, char_is_hex);
    }
    buffer_add_char(key, '\0');
}

/* A regexp goes by its code, whichever way the log separates the numbers. */
static void add_code(Buffer *key, Text code) {
    for (size_t i = 0; i < code.length; i++)
        if (code.data[i] != ',' && code.data[i] != '.')
            buffer_add_char(key, code.data[i]);
}

bool jit_key_add_place(Buffer *key, const JitLocation *at, unsigned round) {
    static const struct {
        bool file, first_line, line, offset;
    } rounds[] = {
        {true, true, true, true},     {true, false, true, true},   {false, false, true, true},
        {true, false, true, false},   {false, false, true, false}, {true, false, false, false},
        {false, false, false, false},
    };
    if (round >= COUNT_OF(rounds))
        return false;
    if (at->code.data)
        add_code(key, at->code);
    else
        add_name(key, at->function);
    if (rounds[round].file)
        add_name(key, path_ending(at->file, 1));
    if (rounds[round].first_line)
        table_key_add(key, cell_integer(at->first_line));
    if (rounds[round].line && at->line != JIT_UNKNOWN)
        table_key_add(key, cell_integer((int64_t)at->line - at->first_line));
    if (rounds[round].offset)
        table_key_add(key, cell_integer(at->offset));
    return true;
}

SourcePlace jit_source_place(Study *study, uint32_t log, PlaceId place) {
    const JitLocation *at = jit_location_at(study, place);
    if (!jit_location_has_source(at))
        return (SourcePlace){0};
    return (SourcePlace){study_source(study, at->file, run_jit(study->run)->logs.items[log].input),
                         jit_best_line(at), 0};
}

Text jit_source_text(Study *study, uint32_t log, PlaceId place) {
    SourcePlace source = jit_source_place(study, log, place);
    if (!source.file || jit_location_at(study, place)->line < 1 ||
        source.line > source.file->line_count)
        return TEXT("");
    return text_trim(source.file->lines[source.line - 1]);
}

Text jit_short_name(const JitLocation *at) {
    enum { NAME_MOST = 40 };
    if (!at->function.data)
        return TEXT("an unknown place");
    return at->file.data || at->code.data || at->function.length <= NAME_MOST
               ? at->function
               : text_head(at->function, text_find(at->function, " ["));
}

void jit_add_place(Buffer *out, Study *study, PlaceId place) {
    const JitLocation *at = jit_location_at(study, place);
    buffer_add(out, jit_short_name(at));
    if (!at->file.data)
        return;
    buffer_printf(out, " (%.*s:%u", TEXT_ARGS(path_ending(at->file, 1)), jit_best_line(at));
    if (at->line == JIT_UNKNOWN && at->offset != JIT_UNKNOWN)
        buffer_printf(out, ", bytecode %d", at->offset);
    buffer_add_char(out, ')');
}

const char *jit_place_words(Arena *arena, Study *study, PlaceId place) {
    Buffer words = {0};
    jit_add_place(&words, study, place);
    return arena_keep(arena, &words).data;
}

Text jit_place_title(Arena *arena, Study *study, PlaceId place) {
    const JitLocation *at = jit_location_at(study, place);
    if (at->line != JIT_UNKNOWN)
        return arena_printf(arena, "%.*s:%d", TEXT_ARGS(at->function), at->line);
    return arena_copy(arena, jit_short_name(at));
}

static Text with_loop_terms(Arena *arena, Study *study, const JitLoop *loop, Buffer *filter) {
    const JitLocation *at = jit_location_at(study, loop->place);
    filter_add_equal(filter, "kind", cell_string(jit_loop_kind_name(loop->kind)));
    filter_add_equal(filter, "function", cell_text(loop->name));
    filter_add_equal(filter, "file", cell_text(at->file));
    filter_add_equal(filter, "first_line", cell_if_known(at->first_line));
    filter_add_equal(filter, "offset", cell_if_known(at->offset));
    return arena_keep(arena, filter);
}

Text jit_loop_cursor(Arena *arena, Study *study, uint32_t loop_id) {
    const JitLoop *loop = &jit_loops(study)->items[loop_id];
    Buffer filter = {0};
    jit_filter_add_process(&filter, study->run, loop->log);
    return with_loop_terms(arena, study, loop, &filter);
}

Link jit_link_to_ops(Arena *arena, Study *study, uint32_t loop_id) {
    const JitLoop *loop = &jit_loops(study)->items[loop_id];
    Text title = jit_place_title(arena, study, loop->place);
    Buffer where = {0};
    filter_add_equal(&where, "process", cell_count(loop->log + 1));
    return (Link){.view = jit_ops_view.name,
                  .title = title,
                  .offer = arena_printf(arena, "The operations of %s", title.data),
                  .selection = {.where = with_loop_terms(arena, study, loop, &where),
                                .focus = TEXT("one loop")}};
}

Link jit_link_to_guard(Arena *arena, Study *study, uint32_t bridge) {
    Link link = jit_link_to_ops(arena, study, jit_loops(study)->loop_of[bridge]);
    Buffer cursor = {0};
    if (run_jit(study->run)->traces.items[bridge].parent != NO_ID)
        filter_add_equal(&cursor, "leads_to", cell_text(jit_trace_name(arena, study, bridge)));
    link.cursor = arena_keep(arena, &cursor);
    return link;
}

Link jit_link_to_line(Arena *arena, Study *study, uint32_t loop, PlaceId place) {
    Link link = jit_link_to_ops(arena, study, loop);
    const JitLocation *at = jit_location_at(study, place);
    Buffer cursor = {0};
    if (jit_loops(study)->items[loop].kind == JIT_LOOP_PLAIN)
        buffer_add_string(&cursor, "part!=\"first pass\"");
    filter_add_equal(&cursor, "function", cell_text(at->function));
    filter_add_equal(&cursor, "line", cell_if_known(at->line));
    link.cursor = arena_keep(arena, &cursor);
    return link;
}

/* A line can stand in a trace several times, so the cursor also goes by the time. */
Text jit_hot_line_cursor(Arena *arena, Study *study, uint32_t trace, PlaceId place) {
    const JitPlaces *places = jit_places(study);
    const JitContexts *contexts = jit_contexts(study);
    const JitTimes *times = jit_times(study);
    PlaceId shown = place;
    Time most = {0};
    for (JitWalk walk = jit_walk(study, trace); jit_walk_next(&walk);) {
        uint32_t op = walk.next - 1;
        PlaceId maker = contexts->items[contexts->of_op[op].context].place;
        if (places->items[maker].line_id == places->items[place].line_id &&
            times->of_op[op].weight > most.weight) {
            most = times->of_op[op];
            shown = maker;
        }
    }
    Buffer cursor = {0};
    if (run_jit(study->run)->traces.items[trace].label_count > 1)
        buffer_add_string(&cursor, "part!=\"first pass\"");
    filter_add_equal(&cursor, "trace", cell_text(jit_trace_name(arena, study, trace)));
    filter_add_equal(&cursor, "function", cell_text(places->items[shown].at.function));
    filter_add_equal(&cursor, "line", cell_if_known(places->items[shown].at.line));
    /* Half of it, since the median of repeats can be less than their mean. */
    if (most.samples)
        buffer_printf(&cursor, " time_percent>=%.3f", jit_time_percent(study->run, most) / 2);
    return arena_keep(arena, &cursor);
}

Link jit_link_to_source(Arena *arena, Study *study, PlaceId place) {
    const JitLocation *at = jit_location_at(study, place);
    Buffer cursor = {0};
    filter_add_equal(&cursor, "line", cell_count(jit_best_line(at)));
    return (Link){.view = jit_lines_view.name,
                  .title = arena_copy(arena, path_ending(at->file, 1)),
                  .offer = TEXT("The source, with the time of each line"),
                  .selection.focus = arena_copy(arena, at->file),
                  .cursor = arena_keep(arena, &cursor)};
}

Text jit_trace_name(Arena *arena, Study *study, uint32_t trace_id) {
    const JitTrace *trace = &run_jit(study->run)->traces.items[trace_id];
    switch (trace->kind) {
    case JIT_TRACE_LOOP: return arena_printf(arena, "loop %" PRIu64, trace->id);
    case JIT_TRACE_ENTRY: return arena_printf(arena, "entry %" PRIu64, trace->id);
    case JIT_TRACE_BRIDGE:
        return arena_printf(arena, "bridge %u", jit_starts(study)[trace_id].number);
    default: return TEXT("fragment");
    }
}
