#include "hotspots/python_changes.h"

#include "base/path.h"
#include "hotspots/spot_change.h"
#include "pypy/views/jit_hot.h"

enum { CHANGES_LISTED = 5, CHANGE_PERCENT_LEAST = 3 };

/* A function, or an activity that has no lines. */
typedef struct {
    const JitSpot *hottest[SIDE_COUNT]; /* NULL on a side where it has no time */
    Time times[SIDE_COUNT];             /* the weight is that of one run */
} Pair;

typedef ARRAY(Pair) Pairs;

/* The person's own file may have another name in the other run. */
static void add_key(Buffer *key, Study *study, const JitSpot *spot) {
    const JitLocation *at = jit_location_at(
        study, spot->call.kind == CALL_DEEP_COPY && spot->own ? spot->own : spot->place);
    table_key_add(key,
                  cell_count(spot->kind == JIT_SPOT_ACTIVITY ? spot->activity : ACTIVITY_COUNT));
    table_key_add(key, cell_text(at->function));
    if (!jit_location_is_own(at))
        table_key_add(key, cell_text(path_ending(at->file, 1)));
}

static double change_of(const Pair *pair) {
    return pair->times[SIDE_B].weight - pair->times[SIDE_A].weight;
}

static int largest_first(const void *first, const void *second) {
    return ORDER(fabs(change_of(second)), fabs(change_of(first)));
}

static Pairs pair_spots(const Scope *scopes, const TimeVerdict *verdict) {
    Pairs pairs = {0};
    Interner keys = {0};
    Buffer key = {0};
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        const JitSpots *spots = jit_spots(scopes[side].study);
        for (const JitSpot *spot = spots->items; spot < spots->items + spots->count; spot++) {
            buffer_clear(&key);
            add_key(&key, scopes[side].study, spot);
            StringId id = interner_add(&keys, buffer_text(&key));
            ARRAY_COVER(pairs, id);
            Pair *pair = &pairs.items[id];
            if (!pair->hottest[side])
                pair->hottest[side] = spot;
            time_add(&pair->times[side],
                     (Time){spot->time.samples, spot->time.weight / (double)verdict->runs[side]});
        }
    }
    buffer_free(&key);
    interner_free(&keys);
    ARRAY_SORT(pairs, largest_first);
    return pairs;
}

void python_changes_settle(const Scope scopes[static SIDE_COUNT], TimeVerdict *verdict) {
    static const double whole_factor = 1.1, part_factor = 2, explained_least = 0.8;
    const double totals[] = {cell_number(verdict->totals[SIDE_A].median),
                             cell_number(verdict->totals[SIDE_B].median)};
    Side slower = totals[SIDE_B] > totals[SIDE_A] ? SIDE_B : SIDE_A, faster = 1 - slower;
    bool is_open = verdict->grade == GRADE_NOTE && !verdict->is_repeated;
    if (!is_open || totals[slower] < totals[faster] * whole_factor)
        return;
    Pairs pairs = pair_spots(scopes, verdict);
    double explained = 0;
    ARRAY_EACH(pair, pairs) {
        /* The JIT and the collector can vary that much by themselves. */
        bool is_function =
            pair->hottest[slower] && pair->hottest[slower]->kind != JIT_SPOT_ACTIVITY;
        if (is_function && pair->times[slower].weight >= pair->times[faster].weight * part_factor &&
            time_differs(pair->times[SIDE_A], pair->times[SIDE_B]))
            explained += fabs(change_of(pair));
    }
    ARRAY_FREE(pairs);
    if (explained < (totals[slower] - totals[faster]) * explained_least)
        return;
    verdict->is_unproved = false;
    verdict->grade = slower == SIDE_B ? GRADE_PROBLEM : GRADE_GOOD;
}

/* The slower side's cause is the one that came or went. */
static void add_change(Findings *findings, const Scope *scopes, const TimeVerdict *verdict,
                       const Pair *pair) {
    Side slower = change_of(pair) > 0 ? SIDE_B : SIDE_A;
    Study *study = scopes[slower].study;
    const JitSpot *spot = pair->hottest[slower], *other = pair->hottest[1 - slower];
    JitCause cause = jit_spot_cause(findings->arena, study, spot);
    bool stays =
        other &&
        cause.entry == jit_spot_cause(findings->arena, scopes[1 - slower].study, other).entry;
    SpotChange change = {study->run, change_of(pair), cause.words, stays};
    Finding *finding = spot_change_add(findings, verdict, change);
    jit_spot_place_finding(findings, finding, study, spot);
    finding->cause = cause.entry;
    finding->link.one_sided = true;
    finding->link.side = slower;
    if (finding->grade == GRADE_PROBLEM && spot->is_costly)
        finding->advice = cause.remedy;
}

void python_changes_add(Findings *findings, const Scope scopes[static SIDE_COUNT],
                        const TimeVerdict *verdict) {
    if (verdict->grade == GRADE_NOTE && !verdict->is_unproved)
        return;
    double whole = fmax(cell_number(verdict->totals[SIDE_A].median),
                        cell_number(verdict->totals[SIDE_B].median));
    Pairs pairs = pair_spots(scopes, verdict);
    size_t count = 0;
    ARRAY_EACH(pair, pairs) {
        bool matters = fabs(change_of(pair)) * 100 >= whole * CHANGE_PERCENT_LEAST &&
                       time_differs(pair->times[SIDE_A], pair->times[SIDE_B]);
        if (matters && count++ < CHANGES_LISTED)
            add_change(findings, scopes, verdict, pair);
    }
    ARRAY_FREE(pairs);
}
