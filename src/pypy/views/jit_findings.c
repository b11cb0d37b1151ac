/* What keeps PyPy's JIT from doing well, by line. */
#include "pypy/views/jit_findings.h"

#include "base/number.h"
#include "pypy/analysis/derived_counters.h"
#include "pypy/analysis/jit_aborts.h"
#include "pypy/analysis/jit_guards.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_phases.h"
#include "pypy/views/jit_evidence.h"
#include "pypy/views/jit_hot.h"
#include "pypy/views/jit_notes.h"
#include "pypy/views/jit_rows.h"
#include "table/filter.h"
#include "table/repeats.h"

/* For what is said of each log. One repeat stands for all. */
static size_t logs_looked_at(const Run *run) {
    enum { LOGS_MOST = 4 };
    return MIN(run_jit(run)->logs.count, run_has_repeats(run) ? 1 : LOGS_MOST);
}

static const View *const symptom_views[SYMPTOM_KINDS] = {
    [SYMPTOM_COPIES] = &jit_loops_view,    [SYMPTOM_ABORTS] = &jit_aborts_view,
    [SYMPTOM_CHAIN] = &jit_guards_view,    [SYMPTOM_RECOMPILED] = &jit_loops_view,
    [SYMPTOM_TOO_LONG] = &jit_aborts_view,
};

static const View *describe(Study *study, Buffer *out) {
    const Run *run = study->run;
    size_t logs = run_jit(run)->logs.count;
    if (!logs)
        return NULL;
    if (run_has_repeats(run))
        buffer_printf(out, "The JIT log%s of %s repeat%s%s", logs == 1 ? "" : "s", COUNTED(logs),
                      logs < REPEATS_ENOUGH ? ", too few to tell noise" : "");
    else if (logs > 1)
        buffer_printf(out, "The JIT logs of %s processes, never added up", GROUPED(logs));
    else if (jit_has_traces(run))
        buffer_printf(out, "A JIT log of %s trace%s", COUNTED(run_jit(run)->traces.count));
    else
        buffer_add_string(out, "A JIT log without traces");
    if (jit_has_traces(run))
        return &jit_loops_view;
    return jit_has_attempts(run) ? &jit_aborts_view : &jit_time_view;
}

void jit_finding_set_place(Findings *findings, Finding *finding, Study *study, uint32_t log,
                           PlaceId place) {
    const JitLocation *at = jit_location_at(study, place);
    if (jit_location_has_source(at))
        finding_place(findings, finding, study, at->file, jit_best_line(at), 0,
                      run_jit(study->run)->logs.items[log].input);
    else if (place == JIT_NOWHERE)
        finding->where = jit_input_cell(study->run, log).text;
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

static Value place_value(Findings *findings, Study *study, PlaceId place) {
    Buffer words = {0};
    jit_add_place(&words, study, place);
    return value_text("place", arena_keep(findings->arena, &words));
}

static Finding *with_note(Findings *findings, Finding *finding, const JitNote *note) {
    finding_add_values(findings, finding, VALUES(value_string("meaning", note->meaning)));
    finding->advice = text_of(note->advice);
    return finding;
}

static Finding *add_aborts(Findings *findings, Study *study, const Symptom *symptom) {
    const JitAbort *abort = &jit_aborts(study)->items[symptom->source];
    uint32_t loop = jit_loop_at(study, abort->log, abort->first);
    Text reason = run_text(study->run, abort->reason);
    const JitNote *note = text_is(reason, "force_quasiimmut") && abort->field != NO_ID
                              ? jit_field_note(run_text(study->run, abort->field))
                              : jit_reason_note(reason);
    if (abort->first == JIT_NOWHERE)
        return with_note(
            findings,
            findings_add(findings, "jit-aborts.early", VALUES(value_text("reason", reason))), note);
    bool never = loop != NO_ID && jit_loops(study)->items[loop].kind == JIT_LOOP_ABORTED;
    Value place = place_value(findings, study, abort->last);
    return with_note(
        findings,
        findings_add(findings, "jit-aborts",
                     VALUES(value_text("reason", reason), value_flag("never", never), place)),
        note);
}

static Finding *add_chain(Findings *findings, Study *study, const Symptom *symptom) {
    const JitBridgeTally *tally = &jit_guards(study)->items[symptom->source].tally;
    Text name = run_text(study->run, symptom->detail);
    double percent = jit_fail_percent(tally->failures, tally->passes);
    JitChain chain = jit_chain(study, symptom->source);
    Text sequels = jit_chain_sequels(findings->arena, study, &chain);
    Finding *finding =
        findings_add(findings, "jit-bridges",
                     VALUES(value_text("guard", name),
                            value_if(percent >= 0, value_rounded("fail_percent", percent)),
                            value_if(sequels.length, value_text("sequels", sequels))));
    ARRAY_FREE(chain.sequels);
    return with_note(findings, finding, jit_chain_note(name, chain.variety));
}

static Finding *add_recompilations(Findings *findings, Study *study, const Symptom *symptom) {
    const JitLoop *loop = &jit_loops(study)->items[symptom->source];
    const JitNote *note = jit_field_note(run_text(study->run, loop->invalidated));
    if (loop->invalidated == NO_ID)
        return with_note(findings, findings_add(findings, "jit-recompiled.unexplained", NO_VALUES),
                         note);
    uint32_t line = find_assignment(study, loop->log, loop->place, note->spelling);
    return with_note(
        findings,
        findings_add(findings, "jit-recompiled",
                     VALUES(value_if(line, (Value){"line", cell_count(line), UNIT_PLAIN}))),
        note);
}

static Finding *add_too_long(Findings *findings, Study *study, const Symptom *symptom) {
    const JitAbort *abort = &jit_aborts(study)->items[symptom->source];
    Value place = place_value(findings, study, abort->first);
    return with_note(findings, findings_add(findings, "jit-too-long", VALUES(place)),
                     jit_reason_note(run_text(study->run, abort->reason)));
}

static Finding *add_by_kind(Findings *findings, Study *study, const Symptom *symptom) {
    switch (symptom->kind) {
    case SYMPTOM_COPIES:
        return findings_add(
            findings, symptom->copy.grows ? "string-copies" : "string-copies.slices", NO_VALUES);
    case SYMPTOM_ABORTS: return add_aborts(findings, study, symptom);
    case SYMPTOM_CHAIN: return add_chain(findings, study, symptom);
    case SYMPTOM_RECOMPILED: return add_recompilations(findings, study, symptom);
    default: return add_too_long(findings, study, symptom);
    }
}

static Link link_to_symptom(Arena *arena, Study *study, const Symptom *symptom, PlaceId in_row) {
    const JitLocation *at = jit_location_at(study, in_row);
    if (symptom->kind == SYMPTOM_COPIES)
        return jit_link_to_line(arena, study, symptom->source, in_row);
    Buffer cursor = {0};
    jit_filter_add_process(&cursor, study->run, symptom->log);
    filter_add_equal(&cursor, "function", cell_text(at->function));
    filter_add_equal(&cursor, "line", cell_if_known(at->line));
    if (symptom->detail != NO_ID)
        filter_add_equal(&cursor, symptom->kind == SYMPTOM_CHAIN ? "guard" : "reason",
                         cell_text(run_text(study->run, symptom->detail)));
    return (Link){.view = symptom_views[symptom->kind]->name, .cursor = arena_keep(arena, &cursor)};
}

/* JIT_NOWHERE unless it is a chain inside a built-in. */
static JitCaller caller_of(Study *study, const Symptom *symptom) {
    if (symptom->kind != SYMPTOM_CHAIN)
        return (JitCaller){.place = JIT_NOWHERE};
    return jit_caller_of_bridge(study, jit_guards(study)->items[symptom->source].busiest);
}

void jit_finding_locate(Findings *findings, Finding *finding, Study *study,
                        const Symptom *symptom) {
    PlaceId in_row = symptom->place, shown = symptom->place;
    if (symptom_views[symptom->kind] == &jit_aborts_view)
        in_row = jit_aborts(study)->items[symptom->source].first;
    finding->link = link_to_symptom(findings->arena, study, symptom, in_row);
    JitCaller caller = caller_of(study, symptom);
    if (caller.place != JIT_NOWHERE)
        shown = caller.place;
    else if (!jit_location_has_source(jit_location_at(study, shown)))
        shown = in_row;
    jit_finding_set_place(findings, finding, study, symptom->log, shown);
}

void jit_finding_set_source(Findings *findings, Finding *finding, const Study *study, uint32_t log,
                            size_t having) {
    size_t logs = run_jit(study->run)->logs.count;
    bool has_repeats = run_has_repeats(study->run);
    Text source = phrase(findings->arena, "jit-source",
                         VALUES(value_if(has_repeats && having, value_count("having", having)),
                                value_count("repeats", logs),
                                value_if(!has_repeats, value_count("process", log + 1))));
    if (logs > 1)
        finding_add_values(findings, finding, VALUES(value_text("source", source)));
}

Finding *jit_finding_add_symptom(Findings *findings, Study *study, const Symptom *symptom) {
    Finding *finding = add_by_kind(findings, study, symptom);
    finding_add_values(
        findings, finding,
        VALUES(value_text("function", jit_short_name(jit_location_at(study, symptom->place))),
               value_count("count", symptom->count)));
    return finding;
}

static void add_symptom(Findings *findings, Study *study, const Recurrence *recurrence) {
    const Symptom *symptom = recurrence->typical;
    Finding *finding = jit_finding_add_symptom(findings, study, symptom);
    jit_finding_locate(findings, finding, study, symptom);
    jit_finding_set_source(findings, finding, study, symptom->log, recurrence->repeats);
}

void jit_findings_add_unlisted(Findings *findings, const Study *study,
                               const size_t counts[static SYMPTOM_KINDS]) {
    static const char *const nouns[SYMPTOM_KINDS] = {
        [SYMPTOM_COPIES] = "strings copied in every iteration",
        [SYMPTOM_ABORTS] = "places where tracing aborts",
        [SYMPTOM_CHAIN] = "chains of bridges",
        [SYMPTOM_RECOMPILED] = "recompiled loops",
        [SYMPTOM_TOO_LONG] = "functions too long to trace",
    };
    for (size_t kind = 0; kind < SYMPTOM_KINDS; kind++) {
        if (counts[kind] <= JIT_LISTED_OF_A_KIND)
            continue;
        Finding *finding =
            findings_add(findings, "jit-more",
                         VALUES(value_string("noun", nouns[kind]),
                                value_count("count", counts[kind] - JIT_LISTED_OF_A_KIND)));
        finding->where = study->name;
        finding->change = CHANGE_CHANGED;
        finding->link.view = symptom_views[kind]->name;
    }
}

static void add_for_log(Findings *findings, const Study *study, uint32_t log, const View *view,
                        const char *id, Values values) {
    Finding *finding = findings_add(findings, id, values);
    finding->where = jit_input_cell(study->run, log).text;
    finding->link.view = view->name;
    jit_finding_set_source(findings, finding, study, log, 0);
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
            buffer_printf(&words, "%s%s %.1f%%", words.length ? ", " : "", jit_phase_name(phase),
                          (double)ticks[phase] * 100 /
                              (double)run_jit(study->run)->logs.items[log].ticks);
    add_for_log(findings, study, log, &jit_time_view, "jit-phases",
                VALUES(value_text("phases", buffer_text(&words))));
    buffer_free(&words);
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
static bool add_missing(Findings *findings, const Study *study, uint32_t id) {
    const Run *run = study->run;
    const JitLog *log = &run_jit(run)->logs.items[id];
    Value setting = value_string("setting", JIT_LOG_SETTING);
    if (!log->trace_count && (log->has_attempts || !log->has_counts))
        add_for_log(findings, study, id, &jit_loops_view, "jit-log.no-loops", VALUES(setting));
    else if (log->trace_count && !log->has_attempts && !summary_denies_aborts(run, log->input))
        add_for_log(findings, study, id, &jit_aborts_view, "jit-log.no-aborts", VALUES(setting));
    else
        return false;
    return true;
}

void jit_findings_add_missing(Findings *findings, const Study *study) {
    size_t left = logs_looked_at(study->run);
    for (uint32_t log = 0; left && log < run_jit(study->run)->logs.count; log++)
        left -= add_missing(findings, study, log);
}

static void find(Findings *findings, const Scope *scope) {
    Study *study = scope->study;
    if (!jit_callers(study, scope->cancel))
        return;
    bool is_timed = run_has_jit_time(study->run);
    if (is_timed)
        jit_hot_find(findings, study);
    Recurrences recurrences = jit_recurrences(study);
    size_t counts[SYMPTOM_KINDS] = {0};
    ARRAY_EACH(recurrence, recurrences)
        if (!jit_symptom_is_timed(study->run, recurrence->typical) &&
            counts[recurrence->typical->kind]++ < JIT_LISTED_OF_A_KIND)
            add_symptom(findings, study, recurrence);
    ARRAY_FREE(recurrences);
    jit_findings_add_unlisted(findings, study, counts);
    for (uint32_t log = 0;
         !is_timed && log < logs_looked_at(study->run) && !cancel_requested(scope->cancel); log++) {
        jit_work_find(findings, study, log);
        add_time(findings, study, log);
    }
    jit_findings_add_missing(findings, study);
    if (!is_timed && jit_has_traces(study->run))
        findings_add(findings, "jit-log.no-time", NO_VALUES)->link.view = jit_loops_view.name;
}

const FindingSource jit_findings = {
    .topic = "JIT logs",
    .other_topic = "jit, jit-loops, jit-guards, jit-aborts, jit-time",
    .rank = 2,
    .describe = describe,
    .find = find,
    .compare = jit_changes_find,
};
