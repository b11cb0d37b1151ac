#include "core/timing.h"

#include "base/demangle.h"
#include "base/number.h"
#include "base/path.h"
#include "core/domain.h"
#include "table/filter.h"

#include <math.h>

MaybeTime study_time(Study *study, CodeSpot spot, Extent extent) {
    const Timing *timing = study->run->timing;
    return timing ? timing->measure(study, spot, extent) : (MaybeTime){0};
}

void timed_function_add_name(Buffer *out, Study *study, const TimedFunction *function) {
    Text binary = path_ending(run_text(study->run, function->binary), 1);
    if (function->symbol != NO_ID)
        buffer_add(out, study_readable(study, function->symbol));
    else if (text_starts(binary, "["))
        buffer_add(out, binary);
    else
        buffer_printf(out, "[unnamed code in %.*s]", TEXT_ARGS(binary));
}

Link timed_function_link(Study *study, const TimedFunction *function, Arena *arena) {
    enum { TITLE_WIDTH = 32 };
    Buffer where = {0}, name = {0}, title = {0};
    filter_add_equal(&where, "symbol", cell_text(run_text(study->run, function->symbol)));
    if (function->symbol == NO_ID)
        filter_add_equal(&where, "binary", cell_text(run_text(study->run, function->binary)));
    timed_function_add_name(&name, study, function);
    symbol_add_shortened(&title, buffer_text(&name), TITLE_WIDTH);
    buffer_free(&name);
    return (Link){.view = TIMING_LINES_VIEW,
                  .title = arena_keep(arena, &title),
                  .offer = TEXT("Its lines, by time"),
                  .selection.where = arena_keep(arena, &where)};
}

static uint32_t input_of(const Run *run, const TimedLine *line) {
    return run->timing->functions.items[line->function].input;
}

static const SourceFile *checked_source(Study *study, const TimedLine *line, StringId name) {
    const Run *run = study->run;
    uint32_t id = (uint32_t)(line - run->timing->lines.items);
    const SourceFile *file = study_source(study, run_text(run, name), input_of(run, line));
    for (size_t slot = 0; slot < run->slot_count; slot++)
        if (run->slots[slot].domain->check_line_source)
            file = run->slots[slot].domain->check_line_source(study, id, file);
    return file;
}

const SourceFile *timed_line_source(Study *study, const TimedLine *line) {
    return checked_source(study, line, line->file);
}

void finding_place_line(Findings *findings, Finding *finding, Study *study, const TimedLine *line) {
    const Run *run = study->run;
    finding_place(findings, finding, study, run_text(run, line->name), line->line, 0,
                  input_of(run, line));
    if (finding->file.data)
        finding->source = checked_source(study, line, line->name);
}

double time_percent(const Run *run, Time time) {
    double whole = run->timing->total.weight;
    return whole > 0 ? time.weight * 100 / whole : 0;
}

bool time_is_comparable(const Run *a, const Run *b) {
    return a->timing && b->timing &&
           text_equal(run_text(a, a->timing->quantity), run_text(b, b->timing->quantity));
}

void time_add_share(Buffer *out, const Run *run, Time time) {
    cell_add_readable(out, cell_real(time_percent(run, time)), UNIT_PERCENT, false);
}

void time_add_change(Buffer *out, Time a, Time b) {
    if (!a.samples && !b.samples) {
        buffer_add_string(out, "no measurable time in either run");
        return;
    }
    if (!time_differs(a, b))
        buffer_add_string(out, "no change in time beyond sampling error");
    else if (!a.samples || !b.samples)
        buffer_add_string(out, a.samples ? "no time any more" : "time where there was none");
    else if (b.weight >= 2 * a.weight)
        buffer_printf(out, "%.1f times the time", b.weight / a.weight);
    else
        buffer_printf(out, "%.0f%% %s time", fmin(fabs(b.weight / a.weight - 1) * 100, 99),
                      b.weight > a.weight ? "more" : "less");
    buffer_printf(out, " (%s to %s samples)", GROUPED(a.samples), GROUPED(b.samples));
}

void time_set_row_change(Findings *findings, Finding *finding,
                         const Scope scopes[static SIDE_COUNT], Table *comparison, Row row) {
    if (!time_is_comparable(scopes[SIDE_A].study->run, scopes[SIDE_B].study->run))
        return;
    Time times[SIDE_COUNT];
    double most = 0;
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        Table *table = comparison->sides[side];
        Row own = comparison->pairs[row].rows[side];
        Cell samples = own == NO_ROW ? CELL_UNKNOWN : table_named_cell(table, own, "samples");
        if (samples.type == CELL_NULL)
            return;
        double percent = cell_number(table_named_cell(table, own, "time_percent"));
        most = fmax(most, percent);
        times[side] = (Time){(uint64_t)samples.integer,
                             percent / 100 * scopes[side].study->run->timing->total.weight};
    }
    Buffer words = {0};
    buffer_printf(&words, "%.*s; ", TEXT_ARGS(finding->finding));
    time_add_change(&words, times[SIDE_A], times[SIDE_B]);
    finding->finding = arena_keep(findings->arena, &words);
    finding->time_percent = cell_real(most);
}

/* Takes the last component that is not "."; empty at the path's start, or at a "..". */
static Text take_last_component(Text *path) {
    Text last;
    do {
        while (text_take_end(path, "/"))
            continue;
        last = path_ending(*path, 1);
        if (text_is(last, ".."))
            return TEXT("");
        path->length -= last.length;
    } while (text_is(last, "."));
    return last;
}

size_t timing_path_fit(Text path, Text name) {
    Buffer tidy = {0};
    path_add_tidy(&tidy, name);
    name = buffer_text(&tidy);
    size_t count = 0;
    Text first = take_last_component(&path), second = take_last_component(&name);
    for (; first.length && text_equal(first, second); count++) {
        first = take_last_component(&path);
        second = take_last_component(&name);
    }
    buffer_free(&tidy);
    return count && (!first.length || !second.length) ? TIMING_SAME_FILE : count;
}

void time_rank_table(Table *table, const Run *run) {
    const Timing *timing = run->timing;
    size_t samples = table_column(table, "samples"), percent = table_column(table, "time_percent");
    view_show_if(table, samples, timing != NULL);
    view_show_if(table, percent, timing != NULL);
    if (!timing)
        return;
    table->columns[samples].sample_weight = timing->total.weight / (double)timing->total.samples;
    table->order = (SortOrder){percent, true};
}

Cell time_samples_cell(MaybeTime time) {
    return time.is_known ? cell_count(time.time.samples) : CELL_UNKNOWN;
}

Cell time_percent_cell(const Run *run, MaybeTime time) {
    return time.is_known ? cell_real(time_percent(run, time.time)) : CELL_UNKNOWN;
}
