/* What a change did to the signs of trouble in a JIT log. */
#include "base/number.h"
#include "pypy/views/jit_findings.h"
#include "pypy/views/jit_rows.h"

enum { CLEAR_CHANGE_PERCENT = 20 };

/* A function's worst symptom of one kind on each side; NULL where it has none. */
typedef struct {
    const Symptom *sides[SIDE_COUNT];
} SymptomPair;

typedef ARRAY(SymptomPair) SymptomPairs;

static bool would_show(const Run *run, const Symptom *symptom) {
    if (symptom->log >= run_jit(run)->logs.count)
        return false;
    const JitLog *log = &run_jit(run)->logs.items[symptom->log];
    return symptom->kind == SYMPTOM_ABORTS || symptom->kind == SYMPTOM_TOO_LONG
               ? log->has_attempts
               : log->trace_count > 0;
}

static Text name_of(Study *study, const Symptom *symptom) {
    return jit_short_name(jit_location_at(study, symptom->place));
}

static SymptomPairs pair_symptoms(const Scope *scopes) {
    SymptomPairs pairs = {0};
    Interner keys = {0};
    Buffer key = {0};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        Study *study = scopes[side].study;
        const JitSymptoms *symptoms = jit_symptoms(study);
        for (size_t i = 0; i < symptoms->count; i++) {
            const Symptom *symptom = &symptoms->items[i];
            if (!would_show(scopes[!side].study->run, symptom))
                continue;
            buffer_clear(&key);
            buffer_printf(&key, "%u %d %.*s %.*s", symptom->log, (int)symptom->kind,
                          TEXT_ARGS(run_text(study->run, symptom->detail)),
                          TEXT_ARGS(name_of(study, symptom)));
            StringId id = interner_add(&keys, buffer_text(&key));
            ARRAY_COVER(pairs, id);
            const Symptom **worst = &pairs.items[id].sides[side];
            if (!*worst || (symptom->notable && !(*worst)->notable))
                *worst = symptom;
        }
    }
    interner_free(&keys);
    buffer_free(&key);
    return pairs;
}

static uint64_t count_of(const Symptom *symptom) {
    return symptom ? symptom->count : 0;
}

/* NO_ID unless it is notable on a side, and clearly differs; otherwise the worse side. */
static uint32_t worse_side(const SymptomPair *pair) {
    uint64_t a = count_of(pair->sides[SIDE_A]), b = count_of(pair->sides[SIDE_B]);
    Side worse = b > a ? SIDE_B : SIDE_A;
    bool is_clear = (MAX(a, b) - MIN(a, b)) * 100 >= a * CLEAR_CHANGE_PERCENT;
    return pair->sides[worse] && pair->sides[worse]->notable && is_clear ? worse : NO_ID;
}

static void add_pair(Findings *findings, const Scope *scopes, const SymptomPair *pair, Side worse) {
    static const char *const nouns[SYMPTOM_KINDS] = {
        [SYMPTOM_ABORTS] = "aborts for ",
        [SYMPTOM_CHAIN] = "bridges from ",
        [SYMPTOM_RECOMPILED] = "compilations",
        [SYMPTOM_TOO_LONG] = "traces too long",
    };
    Side shown = pair->sides[SIDE_B] ? SIDE_B : SIDE_A;
    Study *study = scopes[shown].study;
    const Symptom *symptom = pair->sides[shown];
    Finding finding = jit_finding_for(findings, study, symptom);
    finding.tone = worse == SIDE_B ? TONE_BAD : TONE_GOOD;
    finding.change = worse == SIDE_B ? CHANGE_ADDED : CHANGE_REMOVED;
    if (pair->sides[!worse])
        finding.change = CHANGE_CHANGED;
    Buffer words = {0};
    buffer_printf(&words, "%.*s: %s%.*s, %s to %s", TEXT_ARGS(name_of(study, symptom)),
                  nouns[symptom->kind], TEXT_ARGS(run_text(study->run, symptom->detail)),
                  GROUPED(count_of(pair->sides[SIDE_A])), GROUPED(count_of(pair->sides[SIDE_B])));
    jit_findings_add(findings, finding, study, symptom->log, &words);
}

static void add_changed_rows(Findings *findings, const Scope *scopes, const View *view,
                             const char *noun) {
    if (!view->has_data(scopes[SIDE_A].study->run) || !view->has_data(scopes[SIDE_B].study->run))
        return;
    Table *table = findings_open(view, scopes, SIDE_COUNT);
    size_t changed = 0;
    for (Row row = 0; row < table->row_count; row++)
        changed += compare_change(table, row) != CHANGE_SAME;
    findings_add_rest(findings, view->name, view, changed, noun);
    table_free(table);
}

void jit_changes_find(Findings *findings, const Scope scopes[static SIDE_COUNT]) {
    static const Side regressions_first[] = {SIDE_B, SIDE_A};
    SymptomPairs pairs = pair_symptoms(scopes);
    size_t counts[SYMPTOM_KINDS] = {0};
    for (size_t i = 0; i < COUNT_OF(regressions_first); i++) {
        Side worse = regressions_first[i];
        ARRAY_EACH(pair, pairs)
            if (worse_side(pair) == worse &&
                counts[pair->sides[worse]->kind]++ < JIT_LISTED_OF_A_KIND)
                add_pair(findings, scopes, pair, worse);
    }
    ARRAY_FREE(pairs);
    jit_findings_add_unlisted(findings, scopes[SIDE_B].study, counts);
    add_changed_rows(findings, scopes, &jit_loops_view, "loop");
    add_changed_rows(findings, scopes, &jit_guards_view, "guard");
    add_changed_rows(findings, scopes, &jit_aborts_view, "abort site");
    /* Times always differ, so they are news only where there is nothing else. */
    if (!jit_has_traces(scopes[SIDE_B].study->run))
        add_changed_rows(findings, scopes, &jit_time_view, "timed section");
    for (size_t side = 0; side < SIDE_COUNT; side++)
        jit_findings_add_missing(findings, scopes[side].study);
}
