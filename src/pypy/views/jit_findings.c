/* What keeps PyPy's JIT from doing well, by line. */
#include "pypy/views/jit_findings.h"

#include "base/number.h"
#include "pypy/analysis/derived_counters.h"
#include "pypy/analysis/jit_aborts.h"
#include "pypy/analysis/jit_guards.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/analysis/jit_phases.h"
#include "pypy/views/jit_evidence.h"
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

static const JitNote *word_aborts(Study *study, const Symptom *symptom, Buffer *words) {
    const JitAbort *abort = &jit_aborts(study)->items[symptom->source];
    const JitLoops *loops = jit_loops(study);
    uint32_t loop = jit_loop_at(study, abort->log, abort->first);
    Text reason = run_text(study->run, abort->reason);
    const JitNote *note = text_is(reason, "force_quasiimmut") && abort->field != NO_ID
                              ? jit_field_note(run_text(study->run, abort->field))
                              : jit_reason_note(reason);
    if (abort->first == JIT_NOWHERE) {
        buffer_clear(words);
        buffer_printf(words, "%s attempts aborted (%s) before they reached a line, as %s",
                      GROUPED(symptom->count), reason.data, note->meaning);
        return note;
    }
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
    JitChain chain = jit_chain(study, symptom->source);
    const JitNote *note = jit_chain_note(name, chain.variety);
    buffer_printf(words, ": %s", note->meaning);
    jit_chain_add_sequels(words, study, &chain);
    ARRAY_FREE(chain.sequels);
    return note;
}

static const JitNote *word_copies(Study *study, const Symptom *symptom, Buffer *words) {
    static const JitNote
        growing =
            {.meaning = "add to it",
             .advice =
                 "Collect the pieces in a list and join them once, or write to an io.StringIO. "
                 "PyPy does not extend a string in place, as CPython often does."},
        shrinking = {.meaning = "cut off its beginning",
                     .advice = "Leave the string as it is, and keep an index into it. Regexps and "
                               "startswith take a position."};
    (void)study;
    const JitNote *note = symptom->copy.grows ? &growing : &shrinking;
    buffer_printf(words, " copies a whole string to %s, at least %s times", note->meaning,
                  GROUPED(symptom->count));
    buffer_add_string(words, ": the time grows with the square of the length");
    return note;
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

Finding jit_finding_for(Findings *findings, Study *study, const Symptom *symptom) {
    PlaceId in_row = symptom->place, shown = symptom->place;
    if (symptom_views[symptom->kind] == &jit_aborts_view)
        in_row = jit_aborts(study)->items[symptom->source].first;
    Finding finding = {.weight = WEIGHT_OUTCOME,
                       .topic = "jit",
                       .tone = TONE_BAD,
                       .link = link_to_symptom(findings->arena, study, symptom, in_row)};
    JitCaller caller = caller_of(study, symptom);
    if (caller.place != JIT_NOWHERE)
        shown = caller.place;
    else if (!jit_location_has_source(jit_location_at(study, shown)))
        shown = in_row;
    jit_finding_set_place(findings, &finding, study, symptom->log, shown);
    return finding;
}

void jit_findings_add_repeats(Buffer *words, const char *opening, size_t having, size_t repeats) {
    if (repeats > 1)
        buffer_printf(words, " (%s %zu of %zu repeats)", opening, having, repeats);
}

void jit_findings_add(Findings *findings, Finding finding, const Study *study, uint32_t log,
                      Buffer *words) {
    if (run_jit(study->run)->logs.count > 1 && !run_has_repeats(study->run))
        buffer_printf(words, " (process %u)", log + 1);
    finding.finding = arena_keep(findings->arena, words);
    findings_add(findings, finding);
}

static void add_symptom(Findings *findings, Study *study, const Recurrence *recurrence) {
    static const JitNote *(*const wordings[SYMPTOM_KINDS])(Study *, const Symptom *, Buffer *) = {
        [SYMPTOM_COPIES] = word_copies,   [SYMPTOM_ABORTS] = word_aborts,
        [SYMPTOM_CHAIN] = word_chain,     [SYMPTOM_RECOMPILED] = word_recompilations,
        [SYMPTOM_TOO_LONG] = word_length,
    };
    const Symptom *symptom = recurrence->typical;
    Finding finding = jit_finding_for(findings, study, symptom);
    Buffer words = {0};
    buffer_add(&words, jit_short_name(jit_location_at(study, symptom->place)));
    finding.advice = text_of(wordings[symptom->kind](study, symptom, &words)->advice);
    if (run_has_repeats(study->run))
        jit_findings_add_repeats(&words, "in", recurrence->repeats,
                                 run_jit(study->run)->logs.count);
    jit_findings_add(findings, finding, study, symptom->log, &words);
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
static bool add_missing(Findings *findings, const Study *study, uint32_t id) {
    const Run *run = study->run;
    const JitLog *log = &run_jit(run)->logs.items[id];
    Buffer words = {0};
    if (!log->trace_count && (log->has_attempts || !log->has_counts))
        buffer_add_string(&words, "No loops are known without jit-log-opt");
    else if (log->trace_count && !log->has_attempts && !summary_denies_aborts(run, log->input))
        buffer_add_string(&words, "Aborts, and loops that never compiled, are not seen without "
                                  "jit-tracing");
    else
        return false;
    buffer_printf(&words, ". Use %s", JIT_LOG_SETTING);
    jit_findings_add(findings,
                     finding_for_log(run, id, WEIGHT_DRIFT,
                                     log->trace_count ? &jit_aborts_view : &jit_loops_view),
                     study, id, &words);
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
    Recurrences recurrences = jit_recurrences(study);
    size_t counts[SYMPTOM_KINDS] = {0};
    ARRAY_EACH(recurrence, recurrences)
        if (counts[recurrence->typical->kind]++ < JIT_LISTED_OF_A_KIND)
            add_symptom(findings, study, recurrence);
    ARRAY_FREE(recurrences);
    jit_findings_add_unlisted(findings, study, counts);
    for (uint32_t log = 0; log < logs_looked_at(study->run) && !cancel_requested(scope->cancel);
         log++) {
        jit_work_find(findings, study, log);
        add_time(findings, study, log);
    }
    jit_findings_add_missing(findings, study);
}

const FindingSource jit_findings = {
    .topic = "JIT logs",
    .other_topic = "jit, jit-loops, jit-guards, jit-aborts, jit-time",
    .rank = 2,
    .describe = describe,
    .find = find,
    .compare = jit_changes_find,
};
