/* What keeps PyPy's JIT from doing well, by line. */
#include "pypy/views/jit_findings.h"

#include "base/number.h"
#include "pypy/analysis/derived_counters.h"
#include "pypy/analysis/jit_aborts.h"
#include "pypy/analysis/jit_guards.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_phases.h"
#include "pypy/views/jit_notes.h"
#include "pypy/views/jit_rows.h"
#include "table/filter.h"

enum { LOGS_LOOKED_AT = 4 };

static const View *const symptom_views[SYMPTOM_KINDS] = {
    [SYMPTOM_ABORTS] = &jit_aborts_view,
    [SYMPTOM_CHAIN] = &jit_guards_view,
    [SYMPTOM_RECOMPILED] = &jit_loops_view,
    [SYMPTOM_TOO_LONG] = &jit_aborts_view,
};

static const View *describe(Study *study, Buffer *out) {
    const Run *run = study->run;
    size_t logs = run_jit(run)->logs.count;
    if (!logs)
        return NULL;
    if (logs > 1)
        buffer_printf(out, "The JIT logs of %s processes, never added up", GROUPED(logs));
    else if (jit_has_traces(run))
        buffer_printf(out, "A JIT log of %s trace%s", COUNTED(run_jit(run)->traces.count));
    else
        buffer_add_string(out, "A JIT log without traces");
    if (jit_has_traces(run))
        return &jit_loops_view;
    return jit_has_attempts(run) ? &jit_aborts_view : &jit_time_view;
}

static void set_place(Findings *findings, Finding *finding, Study *study, uint32_t log,
                      PlaceId place) {
    const JitLocation *at = jit_location_at(study, place);
    if (jit_location_has_source(at))
        finding_place(findings, finding, study, at->file, jit_best_line(at), 0,
                      run_jit(study->run)->logs.items[log].input);
    else
        finding->where = jit_place_title(findings->arena, study, place);
}

/* The first line of the function, from the place on, that assigns to this; 0 if none does. */
static uint32_t find_assignment(Study *study, uint32_t log, PlaceId place, const char *spelling) {
    SourcePlace source = jit_source_place(study, log, place);
    size_t least_indent = SIZE_MAX;
    for (uint32_t line = MAX(source.line, 1);
         spelling && source.file && line <= source.file->line_count; line++) {
        Text text = source.file->lines[line - 1];
        size_t indent = text_take_while(&text, char_is_blank).length;
        if (line == source.line)
            least_indent = indent;
        else if (text.length && indent <= least_indent)
            break;
        text_take_field(&text, spelling);
        text = text_trim(text);
        if (text_starts(text, "=") && !text_starts(text, "=="))
            return line;
    }
    return 0;
}

static const JitNote *word_aborts(Study *study, const Symptom *symptom, Buffer *words) {
    const JitAbort *abort = &jit_aborts(study)->items[symptom->source];
    const JitLoops *loops = jit_loops(study);
    uint32_t loop = jit_loop_at(study, abort->log, abort->first);
    Text reason = run_text(study->run, abort->reason);
    const JitNote *note = text_is(reason, "force_quasiimmut") && abort->field != NO_ID
                              ? jit_field_note(run_text(study->run, abort->field))
                              : jit_reason_note(reason);
    bool never = loop != NO_ID && loops->items[loop].kind == JIT_LOOP_ABORTED;
    buffer_printf(words, "%s%s aborts (%s), as %s in ", never ? " never compiled: " : ": ",
                  GROUPED(symptom->count), reason.data, note->meaning);
    jit_add_place(words, study, abort->last);
    return note;
}

static const JitNote *word_chain(Study *study, const Symptom *symptom, Buffer *words) {
    const JitBridgeTally *tally = &jit_guards(study)->items[symptom->source].tally;
    Text name = run_text(study->run, symptom->detail);
    double percent = jit_fail_percent(tally->failures, tally->passes);
    buffer_printf(words, " needs %s bridges for one %s", GROUPED(symptom->count), name.data);
    if (percent >= 0)
        buffer_printf(words, ", which fails %.0f%% of the time", percent);
    buffer_printf(words, ": %s", jit_guard_note(name)->meaning);
    return jit_guard_note(name);
}

static const JitNote *word_recompilations(Study *study, const Symptom *symptom, Buffer *words) {
    const JitLoop *loop = &jit_loops(study)->items[symptom->source];
    const JitNote *note = jit_field_note(run_text(study->run, loop->invalidated));
    buffer_printf(words, " was compiled %s times", GROUPED(symptom->count));
    if (loop->invalidated == NO_ID) {
        buffer_add_string(words, "; with jit-invalidate in PYPYLOG, the log says if a change "
                                 "threw its code away");
        return note;
    }
    buffer_printf(words, ": its code is thrown away when %s", note->meaning);
    uint32_t line = find_assignment(study, loop->log, loop->place, note->spelling);
    if (line)
        buffer_printf(words, ", as on line %u", line);
    return note;
}

static const JitNote *word_length(Study *study, const Symptom *symptom, Buffer *words) {
    const JitAbort *abort = &jit_aborts(study)->items[symptom->source];
    buffer_printf(words, " is too long to trace: %s attempts were aborted or cut up, as from ",
                  GROUPED(symptom->count));
    jit_add_place(words, study, abort->first);
    return jit_reason_note(run_text(study->run, abort->reason));
}

Finding jit_finding_for(Findings *findings, Study *study, const Symptom *symptom) {
    const View *view = symptom_views[symptom->kind];
    PlaceId in_row = symptom->place;
    if (view == &jit_aborts_view)
        in_row = jit_aborts(study)->items[symptom->source].first;
    const JitLocation *at = jit_location_at(study, in_row);
    Buffer cursor = {0};
    filter_add_equal(&cursor, "process", cell_count(symptom->log + 1));
    filter_add_equal(&cursor, "function", cell_text(at->function));
    filter_add_equal(&cursor, "line", cell_if_known(at->line));
    if (symptom->detail != NO_ID)
        filter_add_equal(&cursor, symptom->kind == SYMPTOM_CHAIN ? "guard" : "reason",
                         cell_text(run_text(study->run, symptom->detail)));
    Finding finding = {
        .weight = WEIGHT_OUTCOME,
        .topic = "jit",
        .tone = TONE_BAD,
        .link = {.view = view->name, .cursor = arena_keep(findings->arena, &cursor)}};
    bool has_source = jit_location_has_source(jit_location_at(study, symptom->place));
    set_place(findings, &finding, study, symptom->log, has_source ? symptom->place : in_row);
    return finding;
}

void jit_findings_add(Findings *findings, Finding finding, const Study *study, uint32_t log,
                      Buffer *words) {
    if (run_jit(study->run)->logs.count > 1)
        buffer_printf(words, " (process %u)", log + 1);
    finding.finding = arena_keep(findings->arena, words);
    findings_add(findings, finding);
}

static void add_symptom(Findings *findings, Study *study, const Symptom *symptom) {
    static const JitNote *(*const wordings[SYMPTOM_KINDS])(Study *, const Symptom *, Buffer *) = {
        [SYMPTOM_ABORTS] = word_aborts,
        [SYMPTOM_CHAIN] = word_chain,
        [SYMPTOM_RECOMPILED] = word_recompilations,
        [SYMPTOM_TOO_LONG] = word_length,
    };
    Finding finding = jit_finding_for(findings, study, symptom);
    Buffer words = {0};
    buffer_add(&words, jit_short_name(jit_location_at(study, symptom->place)));
    finding.advice = text_of(wordings[symptom->kind](study, symptom, &words)->advice);
    jit_findings_add(findings, finding, study, symptom->log, &words);
}

void jit_findings_add_unlisted(Findings *findings, const Study *study,
                               const size_t counts[static SYMPTOM_KINDS]) {
    static const char *const nouns[SYMPTOM_KINDS] = {
        [SYMPTOM_ABORTS] = "places where tracing aborts",
        [SYMPTOM_CHAIN] = "chains of bridges",
        [SYMPTOM_RECOMPILED] = "recompiled loops",
        [SYMPTOM_TOO_LONG] = "functions too long to trace",
    };
    for (size_t kind = 0; kind < SYMPTOM_KINDS; kind++)
        if (counts[kind] > JIT_LISTED_OF_A_KIND)
            findings_add(findings, (Finding){.weight = WEIGHT_DRIFT,
                                             .topic = "jit",
                                             .where = study->name,
                                             .finding = arena_printf(
                                                 findings->arena, "More %s: %s", nouns[kind],
                                                 GROUPED(counts[kind] - JIT_LISTED_OF_A_KIND)),
                                             .change = CHANGE_CHANGED,
                                             .link.view = symptom_views[kind]->name});
}

static Finding finding_for_log(const Run *run, uint32_t log, Weight weight, const View *view) {
    return (Finding){.weight = weight,
                     .topic = "jit",
                     .where = jit_input_cell(run, log).text,
                     .link.view = view->name};
}

/* Only where more was timed than the tracing that the usual setting logs anyway. */
static void add_time(Findings *findings, const Study *study, uint32_t log) {
    uint64_t ticks[PHASE_COUNT];
    jit_phase_ticks(study->run, log, ticks);
    if (!ticks[PHASE_OPTIMIZER] && !ticks[PHASE_BACKEND] && !ticks[PHASE_GC])
        return;
    Buffer words = {0};
    for (JitPhase phase = PHASE_TRACING; phase <= PHASE_GC; phase++)
        if (ticks[phase])
            buffer_printf(&words, "%s%s %.1f%%",
                          words.length ? ", " : "Of the logged time: ", jit_phase_name(phase),
                          (double)ticks[phase] * 100 /
                              (double)run_jit(study->run)->logs.items[log].ticks);
    jit_findings_add(findings, finding_for_log(study->run, log, WEIGHT_NOTABLE, &jit_time_view),
                     study, log, &words);
}

static bool summary_denies_aborts(const Run *run, uint32_t input) {
    bool has_summary = false;
    ARRAY_EACH(summary, run_counters(run)->summaries) {
        double aborts;
        if (summary->input != input)
            continue;
        if (!derived_value(run, summary, DERIVED_ABORTS, &aborts) || aborts > 0)
            return false;
        has_summary = true;
    }
    return has_summary;
}

/* The reader has already warned of traces without counts, and of counts alone. */
static void add_missing(Findings *findings, const Study *study, uint32_t id) {
    const Run *run = study->run;
    const JitLog *log = &run_jit(run)->logs.items[id];
    Buffer words = {0};
    if (!log->trace_count && (log->has_attempts || !log->has_counts))
        buffer_add_string(&words, "No loops are known without jit-log-opt");
    else if (log->trace_count && !log->has_attempts && !summary_denies_aborts(run, log->input))
        buffer_add_string(&words, "Aborts, and loops that never compiled, are not seen without "
                                  "jit-tracing");
    else
        return;
    buffer_printf(&words, ". Use %s", JIT_LOG_SETTING);
    jit_findings_add(findings,
                     finding_for_log(run, id, WEIGHT_DRIFT,
                                     log->trace_count ? &jit_aborts_view : &jit_loops_view),
                     study, id, &words);
}

void jit_findings_add_missing(Findings *findings, const Study *study) {
    for (uint32_t log = 0; log < MIN(run_jit(study->run)->logs.count, LOGS_LOOKED_AT); log++)
        add_missing(findings, study, log);
}

static void find(Findings *findings, const Scope *scope) {
    Study *study = scope->study;
    const JitSymptoms *symptoms = jit_symptoms(study);
    size_t counts[SYMPTOM_KINDS] = {0};
    for (size_t i = 0; i < symptoms->count; i++) {
        const Symptom *symptom = &symptoms->items[i];
        if (symptom->notable && counts[symptom->kind]++ < JIT_LISTED_OF_A_KIND)
            add_symptom(findings, study, symptom);
    }
    jit_findings_add_unlisted(findings, study, counts);
    for (uint32_t log = 0; log < MIN(run_jit(study->run)->logs.count, LOGS_LOOKED_AT); log++)
        add_time(findings, study, log);
    jit_findings_add_missing(findings, study);
}

const FindingSource jit_findings = {
    .topic = "JIT logs",
    .other_topic = "jit",
    .rank = 2,
    .describe = describe,
    .find = find,
    .compare = jit_changes_find,
};
