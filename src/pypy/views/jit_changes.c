/* What a change did to the signs of trouble in a JIT log. */
#include "pypy/analysis/jit_callers.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/views/jit_findings.h"
#include "pypy/views/jit_noise.h"
#include "pypy/views/jit_pace.h"
#include "pypy/views/jit_rows.h"

/* A function's symptoms of one kind on one side. */
typedef struct {
    const Symptom **worst; /* by repeat; NULL where it has none */
    const Symptom *shown;  /* the worst of those */
    size_t notable;        /* repeats */
    Spread counts;
} SideSymptoms;

typedef struct {
    SideSymptoms sides[SIDE_COUNT];
} SymptomPair;

typedef struct {
    const Scope *scopes;
    JitNoise noise;
    ARRAY(SymptomPair) pairs;
    Arena arena;
} Comparison;

static bool log_would_show(const JitLog *log, SymptomKind kind) {
    if (kind == SYMPTOM_ABORTS || kind == SYMPTOM_TOO_LONG)
        return log->has_attempts;
    return log->trace_count > 0 && (kind != SYMPTOM_COPIES || log->has_counts);
}

/* Whether the other side's log of that process, or one of its repeats, has the category. */
static bool would_show(const Run *run, const Symptom *symptom) {
    const JitIndex *index = run_jit(run);
    if (!run_has_repeats(run))
        return symptom->log < index->logs.count &&
               log_would_show(&index->logs.items[symptom->log], symptom->kind);
    ARRAY_EACH(log, index->logs)
        if (log_would_show(log, symptom->kind))
            return true;
    return false;
}

static Text name_of(Study *study, const Symptom *symptom) {
    return jit_short_name(jit_location_at(study, symptom->place));
}

static void keep_worse(const Symptom **worst, const Symptom *symptom) {
    if (!*worst || symptom->notable > (*worst)->notable ||
        (symptom->notable == (*worst)->notable && symptom->count > (*worst)->count))
        *worst = symptom;
}

static void add_side(Comparison *comparison, Interner *keys, Side side) {
    Study *study = comparison->scopes[side].study;
    const JitSymptoms *symptoms = jit_symptoms(study);
    Buffer key = {0};
    for (size_t i = 0; i < symptoms->count; i++) {
        const Symptom *symptom = &symptoms->items[i];
        /* A short string is copied whole too, and at no cost. */
        if (!would_show(comparison->scopes[!side].study->run, symptom) ||
            (symptom->kind == SYMPTOM_COPIES && !symptom->notable))
            continue;
        buffer_clear(&key);
        jit_key_add_process(&key, study->run, symptom->log);
        buffer_printf(&key, "%d %.*s %.*s", (int)symptom->kind,
                      TEXT_ARGS(run_text(study->run, symptom->detail)),
                      TEXT_ARGS(name_of(study, symptom)));
        StringId id = interner_add(keys, buffer_text(&key));
        ARRAY_COVER(comparison->pairs, id);
        SideSymptoms *own = &comparison->pairs.items[id].sides[side];
        if (!own->worst)
            own->worst =
                ARENA_NEW(&comparison->arena, const Symptom *, comparison->noise.processes[side]);
        keep_worse(&own->worst[run_has_repeats(study->run) ? symptom->log : 0], symptom);
        keep_worse(&own->shown, symptom);
    }
    buffer_free(&key);
}

/* A repeat that lacks the category is left out, since its count is not known. */
static void sum_up(const Comparison *comparison, SymptomPair *pair, Side side) {
    SideSymptoms *own = &pair->sides[side];
    SymptomKind kind = (own->shown ? own : &pair->sides[!side])->shown->kind;
    const JitLog *logs = run_jit(comparison->scopes[side].study->run)->logs.items;
    size_t repeats = comparison->noise.processes[side];
    Cell *counts = MEMORY_NEW(Cell, repeats);
    for (size_t i = 0; i < repeats; i++) {
        const Symptom *symptom = own->worst ? own->worst[i] : NULL;
        if (symptom || !run_has_repeats(comparison->scopes[side].study->run) ||
            log_would_show(&logs[i], kind))
            counts[i] = cell_count(symptom ? symptom->count : 0);
        own->notable += symptom && symptom->notable;
    }
    own->counts = spread_of(counts, repeats);
    free(counts);
}

/* NO_ID unless it is notable in most repeats of a side, and clearly differs; otherwise
 * that side. */
static uint32_t worse_side(const Comparison *comparison, const SymptomPair *pair) {
    enum { SINGLE_RUN_PERCENT = 100, SINGLE_RUN_LEAST = 5, SINGLE_RUN_COMPILATIONS_LEAST = 4 };
    Spread a = pair->sides[SIDE_A].counts, b = pair->sides[SIDE_B].counts;
    Side worse = spread_gap(a, b) > 0 ? SIDE_B : SIDE_A;
    const Symptom *symptom = pair->sides[worse].shown;
    bool is_clear = symptom && jit_noise_is_exceeded(&comparison->noise, a, b, SINGLE_RUN_PERCENT,
                                                     symptom->kind == SYMPTOM_RECOMPILED
                                                         ? SINGLE_RUN_COMPILATIONS_LEAST
                                                         : SINGLE_RUN_LEAST);
    return is_clear && pair->sides[worse].notable * 2 > comparison->noise.processes[worse] ? worse
                                                                                           : NO_ID;
}

/* Whether the run has compiled code of that function, and no part of it that never compiled. */
static bool compiles(Study *study, Text function) {
    const JitLoops *loops = jit_loops(study);
    bool has_code = false;
    for (uint32_t id = 0; id < loops->count; id++) {
        if (!text_equal(loops->items[id].name, function))
            continue;
        if (loops->items[id].kind == JIT_LOOP_ABORTED)
            return false;
        has_code = true;
    }
    return has_code;
}

static bool compiles_on_better_side(const Scope *scopes, const Symptom *symptom, Side worse) {
    Study *study = scopes[worse].study;
    uint32_t loop = jit_loop_at(study, symptom->log, symptom->place);
    return symptom->kind == SYMPTOM_ABORTS && loop != NO_ID && jit_has_traces(study->run) &&
           jit_loops(study)->items[loop].kind == JIT_LOOP_ABORTED &&
           compiles(scopes[!worse].study, jit_loops(study)->items[loop].name);
}

static void add_pair(Findings *findings, const Scope *scopes, const SymptomPair *pair, Side worse) {
    static const char *const nouns[SYMPTOM_KINDS] = {
        [SYMPTOM_COPIES] = "copies of a whole string",
        [SYMPTOM_ABORTS] = "aborts for ",
        [SYMPTOM_CHAIN] = "bridges from ",
        [SYMPTOM_RECOMPILED] = "compilations",
        [SYMPTOM_TOO_LONG] = "traces too long",
    };
    Side shown = pair->sides[SIDE_B].shown ? SIDE_B : SIDE_A;
    Study *study = scopes[shown].study;
    const Symptom *symptom = pair->sides[shown].shown;
    bool turned = compiles_on_better_side(scopes, pair->sides[worse].shown, worse);
    Text figures = jit_noise_change(findings->arena, pair->sides[SIDE_A].counts,
                                    pair->sides[SIDE_B].counts, UNIT_COUNT);
    Finding *finding =
        findings_add(findings, "jit-change",
                     VALUES(value_if(symptom->place != JIT_NOWHERE,
                                     value_text("function", name_of(study, symptom))),
                            value_flag("now_compiles", turned && worse == SIDE_A),
                            value_flag("no_longer_compiles", turned && worse == SIDE_B),
                            value_string("noun", nouns[symptom->kind]),
                            value_text("detail", run_text(study->run, symptom->detail)),
                            value_text("figures", figures)));
    finding->grade = worse == SIDE_B ? GRADE_PROBLEM : GRADE_GOOD;
    finding->change = worse == SIDE_B ? CHANGE_ADDED : CHANGE_REMOVED;
    if (pair->sides[!worse].shown)
        finding->change = CHANGE_CHANGED;
    /* What came or went stands before what only grew or shrank. */
    if (cell_number(pair->sides[!worse].counts.median) > 1)
        finding->weight = WEIGHT_NOTABLE;
    jit_finding_locate(findings, finding, study, symptom);
    jit_finding_set_source(findings, finding, study, symptom->log, 0);
}

static void add_symptoms(Findings *findings, Comparison *comparison) {
    static const Side regressions_first[] = {SIDE_B, SIDE_A};
    Interner keys = {0};
    for (Side side = SIDE_A; side < SIDE_COUNT; side++)
        add_side(comparison, &keys, side);
    interner_free(&keys);
    ARRAY_EACH(pair, comparison->pairs)
        for (Side side = SIDE_A; side < SIDE_COUNT; side++)
            sum_up(comparison, pair, side);
    size_t counts[SYMPTOM_KINDS] = {0};
    for (size_t i = 0; i < COUNT_OF(regressions_first); i++) {
        Side worse = regressions_first[i];
        ARRAY_EACH(pair, comparison->pairs)
            if (worse_side(comparison, pair) == worse &&
                counts[pair->sides[worse].shown->kind]++ < JIT_LISTED_OF_A_KIND)
                add_pair(findings, comparison->scopes, pair, worse);
    }
    jit_findings_add_unlisted(findings, comparison->scopes[SIDE_B].study, counts);
}

static void add_changed_rows(Findings *findings, const Comparison *comparison, const View *view,
                             const char *noun) {
    const Scope *scopes = comparison->scopes;
    if (!view->has_data(scopes[SIDE_A].study->run) || !view->has_data(scopes[SIDE_B].study->run))
        return;
    Table *table = findings_open(view, scopes, SIDE_COUNT);
    jit_noise_add_rest(findings, &comparison->noise, view, table, NULL, noun);
    table_free(table);
}

void jit_changes_find(Findings *findings, const Scope scopes[static SIDE_COUNT]) {
    for (size_t side = 0; side < SIDE_COUNT; side++)
        if (!jit_callers(scopes[side].study, scopes[side].cancel))
            return;
    Comparison comparison = {.scopes = scopes, .noise = jit_noise(&jit_loops_view, scopes)};
    size_t before = findings->list.count;
    add_symptoms(findings, &comparison);
    add_changed_rows(findings, &comparison, &jit_loops_view, "loop");
    add_changed_rows(findings, &comparison, &jit_guards_view, "guard");
    add_changed_rows(findings, &comparison, &jit_aborts_view, "abort site");
    /* Times always differ, so they are news only where there is nothing else. */
    if (!jit_has_traces(scopes[SIDE_B].study->run))
        add_changed_rows(findings, &comparison, &jit_time_view, "timed section");
    /* With summaries, the hint follows the counters. */
    bool has_counters = counters_view.has_data(scopes[SIDE_A].study->run) &&
                        counters_view.has_data(scopes[SIDE_B].study->run);
    if (findings->list.count > before && !has_counters)
        jit_noise_add_hint(findings, &comparison.noise, "jit");
    for (size_t side = 0; side < SIDE_COUNT; side++)
        jit_findings_add_missing(findings, scopes[side].study);
    jit_pace_regrade(findings, before, scopes);
    ARRAY_FREE(comparison.pairs);
    arena_free(&comparison.arena);
}
