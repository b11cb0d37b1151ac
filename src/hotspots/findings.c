/* The findings on the time of one run. */
#include "base/number.h"
#include "base/path.h"
#include "hotspots/changes.h"
#include "hotspots/compiler_words.h"
#include "hotspots/summary.h"
#include "hotspots/views/rows.h"
#include "pypy/index.h"

#include <math.h>

enum { ENTRIES_LISTED = 8, PLACES_NAMED = 2, FEW_SAMPLES = 200, UNOWNED_PERCENT_LEAST = 10 };

static const View *describe(Study *study, Buffer *out) {
    const Timing *timing = run_timing(study->run);
    if (!timing)
        return NULL;
    buffer_printf(out, "%s sample%s of %s", COUNTED(timing->total.samples),
                  run_text(study->run, timing->event).data);
    if (profile_repeats(study->run))
        buffer_printf(out, " in %zu runs", profile_repeats(study->run));
    return &hotspots_view;
}

/* For a cause that has its time on several lines. */
static void name_other_places(Findings *findings, Finding *finding, Study *study,
                              const SummaryEntry *entry) {
    Buffer places = {0};
    KeySet seen = {0};
    Time here = {0};
    CodePlace own = entry->diagnosis.frame.place;
    ARRAY_EACH(spot, entry->spots) {
        CodePlace at = spot_diagnosis(study, *spot)->frame.place;
        const uint32_t key[] = {at.file, at.line};
        if (at.file == own.file && at.line == own.line) {
            time_add(&here, (*spot)->time);
        } else if (at.line && (*spot)->kind != SPOT_FOREIGN && KEYSET_ADD_IF_NEW(&seen, key) &&
                   seen.count <= PLACES_NAMED) {
            buffer_separate(&places, ", ");
            buffer_printf(&places, "%.*s:%u",
                          TEXT_ARGS(path_ending(run_text(study->run, at.file), 1)), at.line);
        }
    }
    if (places.length && entry->diagnosis.group != GROUP_UNOPTIMIZED)
        finding_add_values(findings, finding,
                           VALUES(value_percent("here", time_percent(study->run, here)),
                                  value_text("other_places", buffer_text(&places)),
                                  value_if(seen.count > PLACES_NAMED,
                                           value_count("more", seen.count - PLACES_NAMED))));
    buffer_free(&places);
    keyset_free(&seen);
}

static Finding *add_with_cause(Findings *findings, Study *study, const SummaryEntry *entry) {
    Finding *finding =
        findings_add(findings, "hot-spot", VALUES(value_text("cause", entry->diagnosis.words)));
    name_other_places(findings, finding, study, entry);
    if (diagnosis_is_problem(study->run, &entry->diagnosis)) {
        finding->grade = GRADE_PROBLEM;
        finding->advice = entry->diagnosis.remedy;
    }
    return finding;
}

static Finding *add_without_cause(Findings *findings, Study *study, const HotSpot *spot) {
    const ProfileIndex *index = run_profile(study->run);
    if (text_is(run_text(study->run, index->timing.functions.items[spot->function].binary),
                UNSAMPLED_BINARY))
        return findings_add(findings, "hot-code.unsampled", NO_VALUES);
    if (spot->kind == SPOT_FOREIGN)
        return findings_add(findings, "hot-code.foreign",
                            VALUES(value_flag("is_unowned", index->timing.has_chains)));
    uint32_t judged = judged_loop_of_spot(study, spot);
    LoopOutcome outcome =
        judged == NO_ID ? (LoopOutcome){0} : loop_outcome(findings->arena, study, judged);
    bool has_code = spot->routine != NO_ID && index->routines.items[spot->routine].instructions;
    const char *part = "in this loop";
    if (spot->kind == SPOT_BODY)
        part = has_code && index->routines.items[spot->routine].loop_count ? "outside its loops"
                                                                           : "in its code";
    /* Why a loop was not vectorized is beside the point if its code shows that this would
     * not help. */
    bool tells_outcome = judged != NO_ID && (outcome.is_vectorized || !has_code);
    return findings_add(findings, "hot-code",
                        VALUES(value_if(has_code && !tells_outcome, value_string("part", part)),
                               value_if(tells_outcome, value_text("outcome", outcome.words))));
}

/* Returns the time that it listed. */
static Time list_entries(Findings *findings, Study *study, const Summary *summary, size_t *next) {
    Time listed = {0};
    for (size_t count = 0; *next < summary->count && count < ENTRIES_LISTED; ++*next) {
        const SummaryEntry *entry = &summary->items[*next];
        if (time_percent(study->run, entry->time) < TIME_WORTH_PERCENT)
            break;
        /* src/pypy tells PyPy's own time by Python line. */
        if (entry->head->kind == SPOT_FOREIGN && run_has_jit_time(study->run))
            continue;
        Finding *finding = entry->diagnosis.cause ? add_with_cause(findings, study, entry)
                                                  : add_without_cause(findings, study, entry->head);
        summary_place_finding(findings, finding, study, entry);
        finding->time_percent = cell_real(time_percent(study->run, entry->time));
        count += findings_wants_file(findings, finding->file);
        time_add(&listed, entry->time);
    }
    return listed;
}

static void add_hints(Findings *findings, Study *study) {
    const Timing *timing = run_timing(study->run);
    Time unowned = {0};
    ARRAY_EACH(spot, hot_spots(study)->list)
        if (spot->kind == SPOT_FOREIGN && timing->functions.items[spot->function].is_system)
            time_add(&unowned, spot->time);
    if (!timing->has_chains && !run_has_jit_time(study->run) &&
        time_percent(study->run, unowned) >= UNOWNED_PERCENT_LEAST)
        findings_add(findings, "no-chains",
                     VALUES(value_percent("share", time_percent(study->run, unowned))));
    /* The margin is two standard errors of a 50% share, which has the largest. */
    if (timing->total.samples < FEW_SAMPLES)
        findings_add(findings, "few-samples",
                     VALUES(value_count("samples", timing->total.samples),
                            value_rounded("points", 100 / sqrt((double)timing->total.samples))));
}

static void find(Findings *findings, const Scope *scope) {
    Study *study = scope->study;
    Summary summary = summary_make(study);
    size_t next = 0;
    Time listed = list_entries(findings, study, &summary, &next);
    if (next < summary.count && !run_has_jit_time(study->run)) {
        Finding *rest = findings_add(
            findings, "other-code",
            VALUES(value_count("count", summary.count - next),
                   value_percent("most", time_percent(study->run, summary.items[next].time))));
        rest->time_percent = cell_real(100 - time_percent(study->run, listed));
        rest->link.view = hotspots_view.name;
    }
    summary_free(&summary);
    add_hints(findings, study);
}

const FindingSource time_findings = {
    .topic = "time",
    .rank = 0,
    .describe = describe,
    .find = find,
    .compare = time_changes_find,
};
