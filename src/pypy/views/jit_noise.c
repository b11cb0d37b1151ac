#include "pypy/views/jit_noise.h"

#include "table/repeats.h"

#include <math.h>

JitNoise jit_noise(const View *view, const Scope scopes[static SIDE_COUNT]) {
    JitNoise noise = {.has_repeats = run_has_repeats(scopes[SIDE_A].study->run) ||
                                     run_has_repeats(scopes[SIDE_B].study->run)};
    for (size_t side = 0; side < SIDE_COUNT; side++)
        noise.processes[side] = MAX(view->count_repeats(&scopes[side]), 1);
    return noise;
}

static double odds_of(const JitNoise *noise) {
    return spread_odds(noise->processes[SIDE_A], noise->processes[SIDE_B]);
}

/* Whether there are enough repeats for their ranges to show the noise. */
static bool is_known(const JitNoise *noise) {
    return noise->has_repeats && odds_of(noise) >= REPEATS_ODDS_LEAST;
}

static double width_of(Spread spread) {
    return cell_number(spread.high) - cell_number(spread.low);
}

/* Of many measures, some ranges just miss each other by chance. */
static bool is_well_apart(Spread a, Spread b) {
    enum { GAP_PERCENT_LEAST = 10 };
    double gap = fabs(spread_gap(a, b));
    return gap > 0 && (gap * 2 >= fmax(width_of(a), width_of(b)) ||
                       spread_is_apart(a, b, GAP_PERCENT_LEAST, 0));
}

bool jit_noise_is_exceeded(const JitNoise *noise, Spread a, Spread b, double percent,
                           double least) {
    return is_known(noise) ? is_well_apart(a, b) : spread_is_apart(a, b, percent, least);
}

static void add_figure(Buffer *out, Spread spread, Unit unit) {
    cell_add_readable(out, spread.median, unit, false);
    if (cell_equal(spread.low, spread.high))
        return;
    Buffer range = {0};
    spread_add_range(&range, spread, unit);
    buffer_printf(out, " (%s)", buffer_string(&range));
    buffer_free(&range);
}

Text jit_noise_change(Arena *arena, Spread a, Spread b, Unit unit) {
    Buffer out = {0};
    add_figure(&out, a, unit);
    buffer_add_string(&out, " to ");
    add_figure(&out, b, unit);
    return arena_keep(arena, &out);
}

typedef struct {
    size_t differing, well_apart; /* rows */
    size_t varying;               /* measures that differ among the repeats of a side */
} Tally;

static void tally_row(Tally *tally, Table *table, Row row) {
    const Table *side = table->sides[SIDE_B];
    Change change = compare_change(table, row);
    bool is_apart = change == CHANGE_ADDED || change == CHANGE_REMOVED;
    for (size_t i = 0; i < side->column_count; i++) {
        const Column *column = &side->columns[i];
        if (!repeats_is_median(side, i) ||
            (column->role != ROLE_TALLY && column->role != ROLE_MEASURE))
            continue;
        Spread a = compare_spread(table, row, SIDE_A, column->name),
               b = compare_spread(table, row, SIDE_B, column->name);
        tally->varying += width_of(a) > 0 || width_of(b) > 0;
        is_apart |= is_well_apart(a, b);
    }
    tally->differing += change != CHANGE_SAME;
    tally->well_apart += change != CHANGE_SAME && is_apart;
}

void jit_noise_add_rest(Findings *findings, const JitNoise *noise, const View *view, Table *table,
                        const bool *listed, const char *noun) {
    /* One decision of the JIT moves many measures, so chance comes in bursts. */
    enum { BURST = 3 };
    Tally tally = {0};
    for (Row row = 0; row < table->row_count; row++)
        if (!listed || !listed[row])
            tally_row(&tally, table, row);
    if (!is_known(noise) ||
        (double)tally.well_apart > BURST * (double)tally.varying / odds_of(noise)) {
        findings_add_rest(findings, view->name, view, tally.differing, noun);
    } else if (tally.differing) {
        Finding *finding =
            findings_add(findings, "within-noise",
                         VALUES(value_count("count", tally.differing), value_string("noun", noun),
                                value_count("rows", table->row_count)));
        finding->topic = finding->link.view = view->name;
    }
}

void jit_noise_add_hint(Findings *findings, const JitNoise *noise, const char *topic) {
    if (is_known(noise))
        return;
    Finding *finding =
        findings_add(findings, noise->has_repeats ? "unknown-noise.few-repeats" : "unknown-noise",
                     VALUES(value_count("a", noise->processes[SIDE_A]),
                            value_count("b", noise->processes[SIDE_B])));
    finding->topic = topic;
}
