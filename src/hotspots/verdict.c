#include "hotspots/verdict.h"

#include "profile/repeats.h"
#include "profile/routine_code.h"
#include "pypy/index.h"
#include "table/repeats.h"

/* A busy machine alone does not slow a program by this factor. */
static const double sure_factor = 2;

/* A smaller difference between repeats can come from code alignment or from noise. */
static const double repeated_factor = 1.05;

/* Unchanged code can stand for the machine's speed if it has this much time on each side. */
enum { CONTROL_SAMPLES_LEAST = 50, CONTROL_PERCENT_LEAST = 10 };

/* A routine with a smaller share of the time is ignored in asking whether the code changed. */
enum { COUNTED_ONE_IN = 200 };

static Spread total_of(const Run *run, size_t *runs) {
    *runs = MAX(profile_repeats(run), 1);
    Cell *totals = MEMORY_NEW(Cell, *runs);
    for (size_t i = 0; i < *runs; i++)
        totals[i] = cell_real(repeat_total(run, profile_repeats(run) ? i + 1 : 0).weight);
    Spread spread = spread_of(totals, *runs);
    free(totals);
    return spread;
}

/* One side's time, by whether the other side has the same instructions. */
typedef struct {
    Time same, changed;
    bool has_changes;
} Division;

static bool is_own(const Run *run, const Routine *routine) {
    return !run_timing(run)->functions.items[routine->function].is_system && routine->instructions;
}

static KeySet fingerprints_of(const Run *run) {
    KeySet set = {0};
    ARRAY_EACH(routine, run_profile(run)->routines) {
        uint64_t fingerprint = is_own(run, routine) ? routine_fingerprint(run, routine) : 0;
        KEYSET_ADD(&set, fingerprint);
    }
    return set;
}

static bool has_binary(const Run *run, Text build_id) {
    ARRAY_EACH(binary, run_profile(run)->binaries)
        if (binary->has_run && text_equal(run_text(run, binary->found_id), build_id))
            return true;
    return false;
}

static bool has_same_binaries(const Run *run, const Run *other) {
    size_t count = 0;
    ARRAY_EACH(binary, run_profile(run)->binaries) {
        if (!binary->has_run || binary->is_system || text_starts(run_text(run, binary->path), "["))
            continue;
        if (binary->found_id == NO_ID || !has_binary(other, run_text(run, binary->found_id)))
            return false;
        count++;
    }
    return count > 0;
}

/* A library's time is no control, since the changed code may call it more or less often. */
static Division divide(const Run *run, const Run *other) {
    KeySet theirs = fingerprints_of(other);
    Time total = run_timing(run)->total;
    Division division = {0};
    ARRAY_EACH(routine, run_profile(run)->routines) {
        if (!is_own(run, routine))
            continue;
        uint64_t fingerprint = routine_fingerprint(run, routine);
        if (KEYSET_FIND(&theirs, fingerprint) != NO_ID)
            time_add(&division.same, routine->time);
        else
            division.has_changes |=
                routine->time.weight * COUNTED_ONE_IN >= total.weight || !routine->time.samples;
    }
    division.changed =
        (Time){total.samples - division.same.samples, total.weight - division.same.weight};
    keyset_free(&theirs);
    return division;
}

static bool is_beyond(double ratio, double factor) {
    return ratio >= factor || ratio <= 1 / factor;
}

static bool has_control(const Run *run, const Division *division) {
    return division->same.samples >= CONTROL_SAMPLES_LEAST &&
           division->same.weight * 100 >= CONTROL_PERCENT_LEAST * run_timing(run)->total.weight;
}

/* `ratio` is B's total over A's. The whole must move the same way, by more than a tenth. */
static bool control_bears_out(const Run *a, const Run *b, const Division *divisions, double ratio) {
    static const double whole_factor = 1.1;
    const Division *before = &divisions[SIDE_A], *after = &divisions[SIDE_B];
    if (!has_control(a, before) || !has_control(b, after) ||
        !time_differs(before->changed, after->changed))
        return false;
    double relative = (after->changed.weight / after->same.weight) /
                      (before->changed.weight / before->same.weight);
    return is_beyond(relative, sure_factor) && is_beyond(ratio, whole_factor) &&
           (relative > 1) == (ratio > 1);
}

static Time typical_time(const Run *run, Spread spread, size_t runs) {
    return (Time){run_timing(run)->total.samples / runs, cell_number(spread.median)};
}

TimeVerdict time_verdict(const Run *a, const Run *b) {
    TimeVerdict verdict = {0};
    verdict.totals[SIDE_A] = total_of(a, &verdict.runs[SIDE_A]);
    verdict.totals[SIDE_B] = total_of(b, &verdict.runs[SIDE_B]);
    const Division divisions[] = {divide(a, b), divide(b, a)};
    bool has_same_code = divisions[SIDE_A].same.samples && !divisions[SIDE_A].has_changes &&
                         !divisions[SIDE_B].has_changes;
    verdict.is_identical = has_same_code || (has_same_binaries(a, b) && has_same_binaries(b, a));
    /* A Python program can change while its extension modules do not. */
    verdict.is_identical &= !run_has_jit_time(a);
    verdict.is_repeated =
        spread_odds(verdict.runs[SIDE_A], verdict.runs[SIDE_B]) >= REPEATS_ODDS_LEAST;
    Time before = typical_time(a, verdict.totals[SIDE_A], verdict.runs[SIDE_A]),
         after = typical_time(b, verdict.totals[SIDE_B], verdict.runs[SIDE_B]);
    double ratio = after.weight / before.weight;
    bool lies_apart = spread_gap(verdict.totals[SIDE_A], verdict.totals[SIDE_B]) != 0, is_sure;
    if (verdict.is_repeated)
        is_sure =
            lies_apart && is_beyond(ratio, verdict.is_identical ? sure_factor : repeated_factor);
    else
        is_sure = !verdict.is_identical && lies_apart && time_differs(before, after) &&
                  (is_beyond(ratio, sure_factor) || control_bears_out(a, b, divisions, ratio));
    verdict.is_unproved = !is_sure && !verdict.is_repeated && time_differs(before, after);
    if (is_sure)
        verdict.grade = ratio > 1 ? GRADE_PROBLEM : GRADE_GOOD;
    return verdict;
}
