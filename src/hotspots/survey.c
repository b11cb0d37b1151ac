#include "hotspots/survey.h"

#include "base/demangle.h"
#include "base/display.h"
#include "base/number.h"
#include "base/path.h"
#include "hotspots/obstacles.h"
#include "hotspots/places.h"
#include "hotspots/views/views.h"
#include "remarks/analysis/own_code.h"
#include "remarks/analysis/symbols.h"
#include "remarks/analysis/user_place.h"
#include "remarks/views/findings.h"
#include "remarks/views/rows.h"

enum { ENTRIES_LISTED = 10, NAMES_LISTED = 3, NAME_WIDTH = 36 };

/* A small function is worth inlining if this much of its time is outside its loops. */
enum { OUTSIDE_LOOPS_PERCENT = 25 };

/* A source loop with its copies, or what is left of a function without such loops. */
typedef struct {
    Time time;
    uint32_t loop; /* its hottest copy; NO_ID for a function */
    uint32_t function;
    uint32_t copies;
} Entry;

typedef struct {
    Findings *findings;
    Study *study;
    const Timing *timing;
    const RemarkTimes *times;
    RemarkId *calls;  /* by function: see obstacles_find_calls */
    Time *loop_times; /* by function: of its loops that are entries */
    bool *is_entry;   /* by loop */
    ARRAY(Entry) entries;
} Survey;

static double share_of(const Survey *survey, Time time) {
    return time_percent(survey->study->run, time);
}

static Time time_without(Time whole, Time part) {
    return whole.samples > part.samples
               ? (Time){whole.samples - part.samples, fmax(whole.weight - part.weight, 0)}
               : (Time){0};
}

static bool is_vectorized(const Survey *survey, uint32_t loop) {
    return survey->times->loop_remarks[loop].verdict->verdict == VERDICT_VECTORIZED;
}

/* Compilers seldom vectorize an outer loop, so such a miss is not listed. Nor is a miss inside a
 * loop that was vectorized. */
static bool verdict_matters(const Survey *survey, uint32_t loop) {
    const RemarkTimes *times = survey->times;
    uint32_t outer = times->judged.loops[loop].outer;
    return (!times->loop_remarks[loop].is_outer || is_vectorized(survey, loop)) &&
           (outer == NO_ID || !is_vectorized(survey, outer));
}

static bool is_timed_loop(const Survey *survey, uint32_t loop) {
    const TimedLoop *timed = &survey->times->judged.loops[loop];
    return timed->whole.is_known && timed->whole.time.samples && verdict_matters(survey, loop);
}

/* A function that spends nearly all its time in its loops gains nothing from being inlined. */
static void choose_calls(Survey *survey) {
    Time *in_loops = MEMORY_NEW(Time, survey->timing->functions.count);
    for (uint32_t loop = 0; loop < survey->times->judged.count; loop++)
        if (survey->times->judged.loops[loop].function != NO_ID)
            time_add(&in_loops[survey->times->judged.loops[loop].function],
                     survey->times->judged.loops[loop].own);
    survey->calls = obstacles_find_calls(survey->study);
    for (size_t id = 0; id < survey->timing->functions.count; id++) {
        Time whole = survey->timing->functions.items[id].time;
        if (time_without(whole, in_loops[id]).weight * 100 < whole.weight * OUTSIDE_LOOPS_PERCENT)
            survey->calls[id] = NO_ID;
    }
    free(in_loops);
}

/* Inlining can copy a loop. Copies with the same verdict share an entry. */
static void add_loop_entries(Survey *survey) {
    const RemarkTimes *times = survey->times;
    KeySet keys = {0};
    uint32_t *entry_of = array_of_no_ids(times->judged.count);
    for (uint32_t loop = 0; loop < times->judged.count; loop++) {
        const TimedLoop *timed = &times->judged.loops[loop];
        if (!is_timed_loop(survey, loop) || survey->calls[timed->function] != NO_ID)
            continue;
        CodePlace at = timed->spot.place;
        Location own = loop_user_place(survey->study, times->loop_remarks[loop].verdict);
        const uint32_t key[] = {at.file,  at.line,  at.column,
                                own.file, own.line, is_vectorized(survey, loop)};
        entry_of[loop] = KEYSET_ADD(&keys, key);
        ARRAY_COVER(survey->entries, entry_of[loop]);
        Entry *entry = &survey->entries.items[entry_of[loop]];
        if (!entry->copies++ ||
            timed->whole.time.weight > times->judged.loops[entry->loop].whole.time.weight) {
            entry->loop = loop;
            entry->function = timed->function;
        }
        time_add(&entry->time, timed->whole.time);
    }
    for (uint32_t loop = 0; loop < times->judged.count; loop++)
        survey->is_entry[loop] =
            entry_of[loop] < survey->entries.count &&
            share_of(survey, survey->entries.items[entry_of[loop]].time) >= TIME_WORTH_PERCENT;
    keyset_free(&keys);
    free(entry_of);
}

static bool lies_in_entry(const Survey *survey, uint32_t loop) {
    for (size_t depth = 0; loop != NO_ID && depth < survey->times->judged.count; depth++) {
        if (survey->is_entry[loop])
            return true;
        loop = survey->times->judged.loops[loop].outer;
    }
    return false;
}

static void add_function_entries(Survey *survey) {
    for (uint32_t loop = 0; loop < survey->times->judged.count; loop++) {
        const TimedLoop *timed = &survey->times->judged.loops[loop];
        if (survey->is_entry[loop])
            time_add(&survey->loop_times[timed->function], timed->whole.time);
    }
    for (uint32_t id = 0; id < survey->timing->functions.count; id++) {
        Time rest = time_without(survey->timing->functions.items[id].time, survey->loop_times[id]);
        if (survey->times->has_remarks[id])
            ARRAY_PUSH(survey->entries, (Entry){rest, NO_ID, id});
    }
}

/* A C++ or Rust name that is still long when folded loses its scopes and types. Other names, such
 * as Go's example.com/shop/cart.Fill, stay whole. */
static void add_symbol(Study *study, StringId symbol, Buffer *words) {
    Buffer name = {0};
    symbol_add_shortened(&name, study_readable(study, symbol), NAME_WIDTH);
    Text own = symbols_own_name(study, symbol);
    bool is_long = display_width_up_to(buffer_text(&name), NAME_WIDTH + 1) > NAME_WIDTH;
    bool has_short_form =
        symbol_is_mangled(run_text(study->run, symbol)) && !text_is(own, "operator");
    buffer_add(words, is_long && has_short_form ? own : buffer_text(&name));
    buffer_free(&name);
}

static void add_function_name(const Survey *survey, uint32_t id, Buffer *words) {
    const TimedFunction *function = &survey->timing->functions.items[id];
    if (function->symbol == NO_ID)
        timed_function_add_name(words, survey->study, function);
    else
        add_symbol(survey->study, function->symbol, words);
}

/* The person's own line with the most time in the loop, or NO_ID. */
static uint32_t find_own_line(const Survey *survey, uint32_t loop) {
    const TimedLine *lines = survey->timing->lines.items;
    uint32_t best = NO_ID;
    for (uint32_t id = 0; id < survey->timing->lines.count; id++) {
        StringId file = survey->times->line_files[id];
        if (survey->times->judged.line_loops[id] == loop && lines[id].line && file != NO_ID &&
            !file_is_foreign(survey->study, file) &&
            (best == NO_ID || lines[id].time.weight > lines[best].time.weight))
            best = id;
    }
    return best;
}

static Finding *add_entry(const Survey *survey, const Entry *entry, Obstacle obstacle) {
    Buffer name = {0};
    add_function_name(survey, entry->function, &name);
    Finding *finding = findings_add(
        survey->findings, "hot-code",
        VALUES(value_text("function", buffer_text(&name)), value_text("obstacle", obstacle.words),
               value_if(entry->copies > 1, value_count("other_copies", entry->copies - 1))));
    finding->grade = grade_of_tone(obstacle.tone);
    finding->time_percent = cell_real(share_of(survey, entry->time));
    buffer_free(&name);
    return finding;
}

/* A `for` in Rust is a loop of the standard library around the person's own lines. The finding for
 * such a loop points to the hottest of those lines. */
static Finding *add_loop(const Survey *survey, const Entry *entry) {
    Study *study = survey->study;
    const TimedLoop *loop = &survey->times->judged.loops[entry->loop];
    const LoopVerdict *verdict = survey->times->loop_remarks[entry->loop].verdict;
    uint32_t line =
        file_is_foreign(study, loop->spot.place.file) ? find_own_line(survey, entry->loop) : NO_ID;
    Obstacle obstacle = obstacle_of_loop(survey->findings->arena, study, entry->loop);
    Finding *finding = add_entry(survey, entry, obstacle);
    if (loop->inlined != NO_ID && line == NO_ID) {
        Buffer name = {0};
        add_symbol(study, loop->inlined, &name);
        finding_add_values(survey->findings, finding,
                           VALUES(value_text("inlined", buffer_text(&name))));
        buffer_free(&name);
    }
    if (line == NO_ID)
        finding_at_loop(survey->findings, finding, study, verdict);
    else
        finding_near_remark(
            survey->findings, finding, study, verdict->remark,
            (Location){survey->times->line_files[line], survey->timing->lines.items[line].line});
    finding->advice = obstacle.advice;
    return finding;
}

/* The smallest loop that spills much and has most of the entry's time, or NO_ID. */
static uint32_t find_spilling_loop(const Survey *survey, const Entry *entry) {
    const LoopSet *set = &survey->times->spilling;
    uint32_t best = NO_ID;
    double least = 0;
    for (uint32_t loop = 0; loop < set->count; loop++) {
        if (set->loops[loop].function != entry->function || !loop_spills_much(survey->study, loop))
            continue;
        double weight = 0;
        for (size_t line = 0; line < survey->timing->lines.count; line++)
            if (loop_set_nests(set, set->line_loops[line], loop) &&
                !lies_in_entry(survey, survey->times->judged.line_loops[line]))
                weight += survey->timing->lines.items[line].time.weight;
        if (2 * weight > entry->time.weight && (best == NO_ID || weight < least)) {
            best = loop;
            least = weight;
        }
    }
    return best;
}

/* The hottest that has a number and is in no other entry, or NULL. */
static const TimedLine *find_hottest_line(const Survey *survey, uint32_t function) {
    const TimedLine *hottest = NULL;
    for (size_t id = 0; id < survey->timing->lines.count; id++) {
        const TimedLine *line = &survey->timing->lines.items[id];
        if (line->function == function && line->line &&
            (!hottest || line->time.weight > hottest->time.weight) &&
            !lies_in_entry(survey, survey->times->judged.line_loops[id]))
            hottest = line;
    }
    return hottest;
}

static Finding *add_plain_function(const Survey *survey, const Entry *entry) {
    const TimedFunction *function = &survey->timing->functions.items[entry->function];
    const TimedLine *line = find_hottest_line(survey, entry->function);
    Arena *arena = survey->findings->arena;
    Text words = line ? phrase(arena, "obstacle.none",
                               VALUES(value_percent("share", share_of(survey, line->time))))
                      : phrase(arena, "obstacle.unknown", NO_VALUES);
    Finding *finding = add_entry(survey, entry, (Obstacle){.words = words});
    finding->where = path_ending(run_text(survey->study->run, function->binary), 1);
    finding->link = timed_function_link(survey->study, function, arena);
    if (line)
        finding_place_line(survey->findings, finding, survey->study, line);
    return finding;
}

static Finding *add_function(const Survey *survey, const Entry *entry) {
    Study *study = survey->study;
    Arena *arena = survey->findings->arena;
    RemarkId call = survey->calls[entry->function];
    uint32_t loop = call == NO_ID ? find_spilling_loop(survey, entry) : NO_ID;
    if (call == NO_ID && loop == NO_ID)
        return add_plain_function(survey, entry);
    Obstacle obstacle = call != NO_ID ? obstacle_of_call(arena, study, entry->function, call)
                                      : obstacle_of_spills(arena, study, loop);
    Finding *finding = add_entry(survey, entry, obstacle);
    finding_at_remark(survey->findings, finding, study, obstacle.remark);
    return finding;
}

static int hottest_first(const void *first, const void *second) {
    const Entry *a = first, *b = second;
    if (a->time.weight != b->time.weight)
        return ORDER(b->time.weight, a->time.weight);
    return a->function != b->function ? ORDER(a->function, b->function) : ORDER(a->loop, b->loop);
}

/* Returns the time of those that it listed. */
static Time list_entries(Survey *survey) {
    Time listed = {0};
    size_t count = 0;
    ARRAY_SORT(survey->entries, hottest_first);
    ARRAY_EACH(entry, survey->entries) {
        if (count == ENTRIES_LISTED || share_of(survey, entry->time) < TIME_WORTH_PERCENT)
            break;
        bool is_loop = entry->loop != NO_ID;
        Finding *finding = is_loop ? add_loop(survey, entry) : add_function(survey, entry);
        finding_add_values(
            survey->findings, finding,
            VALUES(
                value_flag("has_loops", !is_loop && survey->loop_times[entry->function].samples)));
        if (!findings_wants_file(survey->findings, finding->file))
            continue;
        time_add(&listed, entry->time);
        count++;
    }
    return listed;
}

static size_t count_cold_loops(const Survey *survey, Time *sum) {
    size_t count = 0;
    for (uint32_t loop = 0; loop < survey->times->judged.count; loop++) {
        MaybeTime whole = survey->times->judged.loops[loop].whole;
        if (verdict_matters(survey, loop) && !is_vectorized(survey, loop) && whole.is_known &&
            !survey->is_entry[loop] && share_of(survey, whole.time) < TIME_WORTH_PERCENT) {
            count++;
            time_add(sum, whole.time);
        }
    }
    return count;
}

static void add_cold_code(const Survey *survey, Time time) {
    Time in_loops = {0};
    size_t missed = count_cold_loops(survey, &in_loops);
    if (!time.samples && !missed)
        return;
    Text loops =
        phrase(survey->findings->arena,
               in_loops.samples ? "other-code.cold-loops" : "other-code.idle-loops",
               VALUES(value_count("count", missed), value_count("limit", TIME_WORTH_PERCENT)));
    Finding *finding =
        findings_add(survey->findings, time.samples ? "other-code" : "other-code.loops",
                     VALUES(value_if(missed, value_text("loops", loops))));
    finding->time_percent = cell_real(share_of(survey, time));
    finding->link.view = missed ? vectorization_view.name : functions_view.name;
}

/* Returns its time. */
static Time add_code_without_remarks(const Survey *survey) {
    ARRAY(Entry) functions = {0};
    Time sum = {0};
    for (uint32_t id = 0; id < survey->timing->functions.count; id++) {
        if (!survey->times->has_remarks[id]) {
            ARRAY_PUSH(functions, (Entry){survey->timing->functions.items[id].time, NO_ID, id});
            time_add(&sum, ARRAY_LAST(functions).time);
        }
    }
    ARRAY_SORT(functions, hottest_first);
    Buffer words = {0};
    bool is_own = false;
    for (size_t i = 0; i < MIN(functions.count, NAMES_LISTED); i++) {
        const Entry *entry = &functions.items[i];
        bool is_worth = share_of(survey, entry->time) >= TIME_WORTH_PERCENT;
        if (i && !is_worth)
            break;
        buffer_separate(&words, ", ");
        add_function_name(survey, entry->function, &words);
        buffer_add_char(&words, ' ');
        time_add_share(&words, survey->study->run, entry->time);
        const TimedFunction *function = &survey->timing->functions.items[entry->function];
        is_own |= is_worth && !function->is_system && function->start.file != NO_ID;
    }
    if (functions.count) {
        Finding *finding = findings_add(
            survey->findings, "code-without-remarks",
            VALUES(value_text("functions", buffer_text(&words)), value_flag("is_own", is_own)));
        finding->weight = share_of(survey, sum) < TIME_WORTH_PERCENT ? WEIGHT_NOTABLE : WEIGHT_HOT;
        finding->time_percent = cell_real(share_of(survey, sum));
        finding->link.view = profile_view.name;
    }
    buffer_free(&words);
    ARRAY_FREE(functions);
    return sum;
}

void survey_find(Findings *findings, Study *study) {
    const Timing *timing = run_timing(study->run);
    const RemarkTimes *times = remark_times_of(study);
    Survey survey = {.findings = findings,
                     .study = study,
                     .timing = timing,
                     .times = times,
                     .loop_times = MEMORY_NEW(Time, timing->functions.count),
                     .is_entry = MEMORY_NEW(bool, times->judged.count)};
    choose_calls(&survey);
    add_loop_entries(&survey);
    add_function_entries(&survey);
    bool has_entries = survey.entries.count > 0;
    Time told = list_entries(&survey);
    time_add(&told, add_code_without_remarks(&survey));
    if (has_entries)
        add_cold_code(&survey, time_without(timing->total, told));
    free(survey.calls);
    free(survey.loop_times);
    free(survey.is_entry);
    ARRAY_FREE(survey.entries);
}
