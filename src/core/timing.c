#include "core/timing.h"

#include "base/number.h"
#include "base/path.h"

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

void finding_place_line(Findings *findings, Finding *finding, Study *study, const TimedLine *line) {
    const Run *run = study->run;
    finding_place(findings, finding, study, run_text(run, line->name), line->line, 0,
                  run->timing->functions.items[line->function].input);
}

double time_percent(const Run *run, Time time) {
    double whole = run->timing->total.weight;
    return whole > 0 ? time.weight * 100 / whole : 0;
}

bool time_is_comparable(const Run *a, const Run *b) {
    if (!a->timing || !b->timing)
        return false;
    Text first = run_text(a, a->timing->event), second = run_text(b, b->timing->event);
    return text_equal(first, second) || (text_ends(first, "-clock") && text_ends(second, "-clock"));
}

/* A count of samples varies as Poisson's: by its square root. */
static double variance(Time time) {
    return time.samples ? time.weight * time.weight / (double)time.samples : 0;
}

bool time_differs(Time a, Time b) {
    enum { DEVIATIONS = 3 };
    return fabs(a.weight - b.weight) > DEVIATIONS * sqrt(variance(a) + variance(b));
}

void time_add_share(Buffer *out, const Run *run, Time time) {
    cell_add_readable(out, cell_real(time_percent(run, time)), UNIT_PERCENT, false);
}

void time_add_change(Buffer *out, Time a, Time b) {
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

Cell time_samples_cell(MaybeTime time) {
    return time.is_known ? cell_count(time.time.samples) : CELL_UNKNOWN;
}

Cell time_percent_cell(const Run *run, MaybeTime time) {
    return time.is_known ? cell_real(time_percent(run, time.time)) : CELL_UNKNOWN;
}
