#include "pypy/views/jit_hot.h"

#include "profile/timing.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/views/jit_findings.h"
#include "pypy/views/jit_rows.h"

enum { SPOTS_LISTED = 8, COMPILING_PERCENT_LEAST = 25 };

static const char *const call_entries[CALL_KINDS] = {
    [CALL_OTHER] = "library-call.pypy",          [CALL_PYTHON] = "library-call.python",
    [CALL_FOREIGN] = "library-call.pypy",        [CALL_SHIFT] = "library-call.shift",
    [CALL_SEARCH] = "library-call.search",       [CALL_SORT] = "library-call.sort",
    [CALL_COPY] = "library-call.copy",           [CALL_STRING_COPY] = "library-call.string",
    [CALL_DEEP_COPY] = "library-call.deep-copy", [CALL_SCAN] = "library-call.scan",
    [CALL_GENERATOR] = "library-call.generator", [CALL_LOOKUP] = "library-call.pypy",
    [CALL_REGEXP] = "library-call.pypy",         [CALL_BIG_INTEGER] = "big-integers",
    [CALL_ALLOCATION] = "allocation.python",     [CALL_GROWTH] = "allocation.list",
};

static const char *const activity_entries[ACTIVITY_COUNT] = {
    [ACTIVITY_UNTOLD] = "jit-untold",
    [ACTIVITY_INTERPRETER] = "jit-interpreter",
    [ACTIVITY_COLLECTOR] = "allocation.collector",
    [ACTIVITY_COMPILING] = "jit-compiling",
};

static const char *const symptom_entries[SYMPTOM_KINDS] = {
    [SYMPTOM_ABORTS] = "jit-aborts.cost",
    [SYMPTOM_CHAIN] = "jit-bridges.cost",
    [SYMPTOM_RECOMPILED] = "jit-recompiled.cost",
    [SYMPTOM_TOO_LONG] = "jit-too-long.cost",
};

static Text word_duration(Arena *arena, double nanoseconds) {
    static const double thousand = 1000;
    if (nanoseconds <= 0)
        return (Text){0};
    if (nanoseconds < thousand)
        return arena_printf(arena, "%.0f ns", fmax(nanoseconds, 1));
    double micro = nanoseconds / thousand;
    if (micro < thousand)
        return arena_printf(arena, "%.*f µs", micro < 10, micro);
    return arena_printf(arena, "%.1f ms", micro / thousand);
}

static Text fill(Arena *arena, const char *words, Values values) {
    Buffer out = {0};
    wording_fill(&out, words, values, FOR_OWNER);
    return arena_keep(arena, &out);
}

static JitCause cause_of_call(Arena *arena, Study *study, const JitSpot *spot) {
    enum { COLLECTING_PERCENT_LEAST = 10 };
    const Wording *entry = wording_find(call_entries[spot->call.kind]);
    const char *name = jit_call_name(spot->call, jit_source_text(study, spot->log, spot->place));
    double collecting = spot->collecting.weight * 100 / spot->time.weight;
    bool is_slice = spot->call.kind == CALL_STRING_COPY && text_starts(text_of(name), "str[");
    Values values = VALUES(
        value_string("callee", name), value_flag("is_unnamed", !name),
        value_text("each", word_duration(arena, spot->nanoseconds_a_call)),
        value_flag("is_long", spot->is_costly), value_flag("is_slice", is_slice),
        value_flag("is_sum", !is_slice),
        value_if(collecting >= COLLECTING_PERCENT_LEAST, value_rounded("collecting", collecting)));
    return (JitCause){entry, fill(arena, entry->words, values), fill(arena, entry->advice, values)};
}

Text jit_call_remedy(Arena *arena, JitCallKind kind) {
    return fill(arena, wording_find(call_entries[kind])->advice, NO_VALUES);
}

JitCause jit_spot_cause(Arena *arena, Study *study, const JitSpot *spot) {
    if (spot->kind == JIT_SPOT_CALL)
        return cause_of_call(arena, study, spot);
    if (!spot->symptom)
        return (JitCause){0};
    const Wording *entry = wording_find(symptom_entries[spot->symptom->kind]);
    return (JitCause){
        entry, fill(arena, entry->words, VALUES(value_count("count", spot->symptom->count)))};
}

static Text subject_of(Arena *arena, Study *study, const JitSpot *spot) {
    static const char *const activities[ACTIVITY_COUNT] = {
        [ACTIVITY_UNTOLD] = "PyPy itself",
        [ACTIVITY_INTERPRETER] = "The interpreter",
        [ACTIVITY_COLLECTOR] = "The collector",
        [ACTIVITY_COMPILING] = "The JIT's compiling"};
    if (spot->kind == JIT_SPOT_ACTIVITY)
        return text_of(activities[spot->activity]);
    Text name = jit_short_name(jit_location_at(study, spot->place));
    if (spot->own == JIT_NOWHERE)
        return name;
    const JitPlace *places = jit_places(study)->items;
    Text caller = places[spot->own].at.function;
    if (spot->call.kind == CALL_DEEP_COPY)
        return caller;
    bool is_direct = spot->entered == JIT_NOWHERE ||
                     places[spot->entered].function_id == places[spot->place].function_id;
    return phrase(
        arena, "jit-library",
        VALUES(value_text("caller", caller),
               value_if(!is_direct, value_text("entered", places[spot->entered].at.function)),
               value_string("place", jit_place_words(arena, study, spot->place))));
}

void jit_spot_place_finding(Findings *findings, Finding *finding, Study *study,
                            const JitSpot *spot) {
    finding_add_values(findings, finding,
                       VALUES(value_text("subject", subject_of(findings->arena, study, spot))));
    if (spot->kind == JIT_SPOT_ACTIVITY) {
        finding->where = TEXT("PyPy");
        finding->link.view = jit_time_view.name;
        return;
    }
    if (spot->symptom) {
        jit_finding_locate(findings, finding, study, spot->symptom);
    } else {
        finding->link = jit_link_to_line(findings->arena, study,
                                         jit_loops(study)->loop_of[spot->trace], spot->place);
        finding->link.cursor =
            jit_hot_line_cursor(findings->arena, study, spot->trace, spot->place);
        jit_finding_set_place(findings, finding, study, spot->log, spot->place);
    }
    if (spot->own != JIT_NOWHERE)
        jit_finding_set_place(findings, finding, study, spot->log, spot->own);
}

static Finding *add_activity(Findings *findings, Study *study, const JitSpot *spot) {
    JitSampling sampling = run_jit_sampling(study->run, spot->log);
    bool is_much = jit_time_percent(study->run, spot->time) >= COMPILING_PERCENT_LEAST;
    bool tells_collector = sampling.clock == JIT_CLOCK_EXACT &&
                           run_jit(study->run)->logs.items[spot->log].has_collections;
    return findings_add(findings, activity_entries[spot->activity],
                        VALUES(value_flag("is_much", is_much),
                               value_flag("lacks_stacks", !sampling.has_stacks),
                               value_flag("has_stacks", sampling.has_stacks),
                               value_flag("with_collector", !tells_collector),
                               value_flag("with_jit", sampling.clock == JIT_CLOCK_NONE)));
}

static Finding *add_code(Findings *findings, Study *study, const JitSpot *spot) {
    enum { PART_PERCENT_LEAST = 20 };
    const JitSpotPart *part = &spot->part;
    double percent = part->time.weight * 100 / spot->time.weight;
    const char *callee = jit_call_label(part->call, jit_source_text(study, spot->log, part->place));
    if (!callee || percent < PART_PERCENT_LEAST)
        return findings_add(findings, "hot-code",
                            VALUES(value_string("part", "in its compiled code")));
    return findings_add(
        findings, "hot-code.python",
        VALUES(value_rounded("share", percent), value_string("callee", callee),
               (Value){"line", cell_count(jit_best_line(jit_location_at(study, part->place))),
                       UNIT_PLAIN}));
}

static Finding *add_spot(Findings *findings, Study *study, const JitSpot *spot) {
    if (spot->kind == JIT_SPOT_ACTIVITY)
        return add_activity(findings, study, spot);
    if (spot->kind == JIT_SPOT_CODE)
        return add_code(findings, study, spot);
    Finding *finding;
    if (spot->symptom) {
        finding = jit_finding_add_symptom(findings, study, spot->symptom);
        if (spot->own != JIT_NOWHERE)
            finding_add_values(
                findings, finding,
                VALUES(value_text("function", subject_of(findings->arena, study, spot))));
    } else {
        JitCause cause = jit_spot_cause(findings->arena, study, spot);
        finding = findings_add(findings, "hot-spot", VALUES(value_text("cause", cause.words)));
        finding->cause = cause.entry;
        finding->advice = cause.remedy;
    }
    finding->grade = spot->is_costly ? GRADE_PROBLEM : GRADE_NOTE;
    if (!spot->is_costly)
        finding->advice = (Text){0};
    return finding;
}

static void add_overhead(Findings *findings, const char *id, double percent) {
    if (percent < TIME_WORTH_PERCENT)
        return;
    Finding *finding = findings_add(findings, id, NO_VALUES);
    finding->where = TEXT("PyPy");
    finding->time_percent = cell_real(percent);
}

/* The time that is in no spot, so that the rows add up. It ranks below what can be mended. */
static void add_overheads(Findings *findings, Study *study) {
    const Time *activities = jit_spots(study)->activities;
    double elsewhere = 100;
    for (JitActivity activity = 0; activity < ACTIVITY_COUNT; activity++)
        elsewhere -= jit_time_percent(study->run, activities[activity]);
    add_overhead(findings, "jit-overhead.start",
                 jit_time_percent(study->run, activities[ACTIVITY_STARTING]));
    add_overhead(findings, "jit-overhead.log",
                 jit_time_percent(study->run, activities[ACTIVITY_LOGGING]));
    add_overhead(findings, "jit-overhead.elsewhere", elsewhere);
}

static void add_shares(Findings *findings, Study *study) {
    static const char *const names[ACTIVITY_COUNT] = {
        "not told apart", "compiled code", "calls from compiled code", "the interpreter",
        "the collector",  "compiling",     "writing the log",          "starting PyPy"};
    const Run *run = study->run;
    static const double shown_least = 0.05;
    Buffer shares = {0};
    for (JitActivity i = 1; i <= ACTIVITY_COUNT; i++) {
        JitActivity activity = i % ACTIVITY_COUNT;
        double percent = jit_time_percent(run, jit_spots(study)->activities[activity]);
        if (percent >= shown_least) {
            buffer_separate(&shares, ", ");
            buffer_printf(&shares, "%s %.1f%%", names[activity], percent);
        }
    }
    bool was_searched = false;
    ARRAY_EACH(sampling, run_jit_samples(run)->logs)
        was_searched |= sampling->was_searched;
    Finding *finding = findings_add(findings, "jit-shares",
                                    VALUES(value_text("shares", buffer_text(&shares)),
                                           value_flag("was_searched", was_searched)));
    finding->where = TEXT("PyPy");
    finding->link.view = jit_lines_view.name;
    buffer_free(&shares);
}

static bool lacks_stacks(const Run *run) {
    ARRAY_EACH(sampling, run_jit_samples(run)->logs)
        if (sampling->has_stacks)
            return false;
    return true;
}

/* Without stacks, only the samples in compiled code are told by process. */
static void add_time_outside_traces(Findings *findings, Study *study) {
    JitSpot rest = {JIT_SPOT_ACTIVITY, run_jit_samples(study->run)->whole,
                    .activity = ACTIVITY_UNTOLD};
    ARRAY_EACH(sample, run_jit_samples(study->run)->list)
        rest.time.weight -= sample->time.weight;
    if (jit_time_percent(study->run, rest.time) < TIME_WORTH_PERCENT)
        return;
    Finding *finding = add_activity(findings, study, &rest);
    jit_spot_place_finding(findings, finding, study, &rest);
    finding->time_percent = cell_real(jit_time_percent(study->run, rest.time));
}

void jit_hot_find(Findings *findings, Study *study) {
    const JitSpots *spots = jit_spots(study);
    size_t next = 0;
    for (size_t count = 0; next < spots->count && count < SPOTS_LISTED; next++) {
        const JitSpot *spot = &spots->items[next];
        double percent = jit_time_percent(study->run, spot->time);
        if (percent < TIME_WORTH_PERCENT)
            break;
        Finding *finding = add_spot(findings, study, spot);
        jit_spot_place_finding(findings, finding, study, spot);
        finding->weight = WEIGHT_HOT;
        finding->time_percent = cell_real(percent);
        count += findings_wants_file(findings, finding->file);
    }
    Time rest = {0};
    for (size_t i = next; i < spots->count; i++)
        time_add(&rest, spots->items[i].time);
    if (rest.samples) {
        Finding *finding = findings_add(
            findings, "other-code",
            VALUES(value_count("count", spots->count - next),
                   value_percent("most", jit_time_percent(study->run, spots->items[next].time))));
        finding->time_percent = cell_real(jit_time_percent(study->run, rest));
        finding->link.view = jit_lines_view.name;
    }
    if (lacks_stacks(study->run)) {
        add_time_outside_traces(findings, study);
    } else {
        add_overheads(findings, study);
        add_shares(findings, study);
    }
}
