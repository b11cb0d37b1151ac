#include "profile/timing.h"

#include "profile/repeats.h"

#include <math.h>

double time_percent(const Run *run, Time time) {
    double whole = run_timing(run)->total.weight;
    return whole > 0 ? time.weight * 100 / whole : 0;
}

bool time_is_comparable(const Run *a, const Run *b) {
    return run_timing(a) && run_timing(b) &&
           text_equal(run_text(a, run_timing(a)->quantity), run_text(b, run_timing(b)->quantity));
}

void time_add_share(Buffer *out, const Run *run, Time time) {
    cell_add_readable(out, cell_real(time_percent(run, time)), UNIT_PERCENT, false);
}

static const char *kind_of_change(Time a, Time b) {
    if (!a.samples && !b.samples)
        return "time-change.none";
    if (!time_differs(a, b))
        return "time-change.same";
    if (!a.samples || !b.samples)
        return a.samples ? "time-change.gone" : "time-change.new";
    if (b.weight >= 2 * a.weight)
        return "time-change.multiple";
    return b.weight > a.weight ? "time-change.more" : "time-change.less";
}

/* How the time changed, as in "85% less time (836 to 124 samples)", or that it did not. The
 * samples of several repeats are not named, since the Time tab has their medians. */
static Text time_change(Arena *arena, Time a, Time b, bool is_repeated) {
    double factor = a.weight > 0 ? b.weight / a.weight : 0;
    return phrase(arena, kind_of_change(a, b),
                  VALUES(value_if(!is_repeated, value_count("a", a.samples)),
                         value_count("b", b.samples),
                         value_text("factor", arena_printf(arena, "%.1f", factor)),
                         value_rounded("percent", fmin(fabs(factor - 1) * 100, 99))));
}

void time_set_row_change(Findings *findings, Finding *finding,
                         const Scope scopes[static SIDE_COUNT], Table *comparison, Row row) {
    if (!time_is_comparable(scopes[SIDE_A].study->run, scopes[SIDE_B].study->run))
        return;
    Time times[SIDE_COUNT];
    double most = 0;
    bool is_repeated = false;
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        Table *table = comparison->sides[side];
        Row own = comparison->pairs[row].rows[side];
        Cell samples = own == NO_ROW ? CELL_UNKNOWN : table_named_cell(table, own, "samples");
        if (samples.type == CELL_NULL)
            return;
        double percent = cell_number(table_named_cell(table, own, "time_percent"));
        most = fmax(most, percent);
        const Run *run = scopes[side].study->run;
        double whole = run_timing(run)->total.weight / (double)MAX(profile_repeats(run), 1);
        times[side] = (Time){(uint64_t)samples.integer, percent / 100 * whole};
        is_repeated |= profile_repeats(run) > 0;
    }
    Text words = time_change(findings->arena, times[SIDE_A], times[SIDE_B], is_repeated);
    finding_add_values(findings, finding, VALUES(value_text("time", words)));
    finding->time_percent = cell_real(most);
}

void time_rank_table(Table *table, const Run *run) {
    const Timing *timing = run_timing(run);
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
