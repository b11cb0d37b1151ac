#include "remarks/views/survey.h"

#include "base/demangle.h"
#include "base/display.h"
#include "base/number.h"
#include "base/path.h"
#include "remarks/analysis/own_code.h"
#include "remarks/analysis/symbols.h"
#include "remarks/analysis/user_place.h"
#include "remarks/views/findings.h"
#include "remarks/views/obstacles.h"
#include "remarks/views/rows.h"

enum { ENTRIES_LISTED = 10, NAMES_LISTED = 3, NAME_WIDTH = 36 };

/* A small function is worth inlining if this much of its time is outside its loops. */
enum { OUTSIDE_LOOPS_PERCENT = 25 };

static const char topic[] = "time";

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
    RemarkId *calls;   /* by function: see obstacles_find_calls */
    Time *loop_times;  /* by function: of its loops that are entries */
    bool *is_entry;    /* by loop */
    bool *has_remarks; /* by function */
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
        if (survey->has_remarks[id])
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

static Finding with_obstacle(Finding finding, Obstacle obstacle) {
    finding.tone = obstacle.tone;
    finding.advice = obstacle.advice;
    return finding;
}

static Finding obstacle_finding(const Survey *survey, Obstacle obstacle, Buffer *words) {
    return with_obstacle(remark_finding(survey->findings, survey->study, obstacle.remark, words),
                         obstacle);
}

/* A `for` in Rust is a loop of the standard library around the person's own lines. The finding for
 * such a loop points to the hottest of those lines. */
static Finding loop_entry_finding(const Survey *survey, const Entry *entry) {
    Study *study = survey->study;
    const TimedLoop *loop = &survey->times->judged.loops[entry->loop];
    const LoopVerdict *verdict = survey->times->loop_remarks[entry->loop].verdict;
    uint32_t line =
        file_is_foreign(study, loop->spot.place.file) ? find_own_line(survey, entry->loop) : NO_ID;
    Buffer words = {0};
    if (loop->inlined != NO_ID && line == NO_ID) {
        add_symbol(study, loop->inlined, &words);
        buffer_add_string(&words, ", in ");
    }
    add_function_name(survey, entry->function, &words);
    if (entry->copies > 1)
        buffer_printf(&words, " and %s more", GROUPED(entry->copies - 1));
    buffer_add_string(&words, ": ");
    Obstacle obstacle = obstacle_of_loop(study, entry->loop, &words);
    if (line == NO_ID)
        return with_obstacle(loop_finding(survey->findings, study, verdict, &words), obstacle);
    Location at = {survey->times->line_files[line], survey->timing->lines.items[line].line};
    return with_obstacle(remark_finding_at(survey->findings, study, verdict->remark, at, &words),
                         obstacle);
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

static Finding plain_finding(const Survey *survey, uint32_t id, Buffer *words) {
    const TimedFunction *function = &survey->timing->functions.items[id];
    const TimedLine *line = find_hottest_line(survey, id);
    Finding finding = {.where = path_ending(run_text(survey->study->run, function->binary), 1),
                       .link =
                           timed_function_link(survey->study, function, survey->findings->arena)};
    if (line) {
        buffer_add_string(words, "no obstacle stands out; its hottest line has ");
        time_add_share(words, survey->study->run, line->time);
        finding_place_line(survey->findings, &finding, survey->study, line);
    } else {
        buffer_add_string(words, "its lines and loops are not known");
    }
    finding.finding = arena_keep(survey->findings->arena, words);
    return finding;
}

static Finding function_finding(const Survey *survey, const Entry *entry) {
    Study *study = survey->study;
    RemarkId call = survey->calls[entry->function];
    Buffer words = {0};
    add_function_name(survey, entry->function, &words);
    if (survey->loop_times[entry->function].samples)
        buffer_add_string(&words, ", without its listed loops");
    buffer_add_string(&words, ": ");
    if (call != NO_ID)
        return obstacle_finding(survey, obstacle_of_call(study, entry->function, call, &words),
                                &words);
    uint32_t loop = find_spilling_loop(survey, entry);
    if (loop != NO_ID)
        return obstacle_finding(survey, obstacle_of_spills(study, loop, &words), &words);
    return plain_finding(survey, entry->function, &words);
}

static void add_finding(const Survey *survey, Finding finding, Weight weight, Time time) {
    finding.topic = topic;
    finding.weight = weight;
    finding.time_percent = cell_real(share_of(survey, time));
    findings_add(survey->findings, finding);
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
        Finding finding = entry->loop == NO_ID ? function_finding(survey, entry)
                                               : loop_entry_finding(survey, entry);
        if (!findings_wants_file(survey->findings, finding.file))
            continue;
        add_finding(survey, finding, WEIGHT_HOT, entry->time);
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
    Buffer words = {0};
    if (time.samples)
        buffer_add_string(&words, "In all other code");
    if (missed) {
        buffer_separate(&words, "; ");
        buffer_printf(&words, "%s more loop%s not vectorized, and took ", GROUPED(missed),
                      missed == 1 ? " was" : "s were");
        if (in_loops.samples)
            buffer_printf(&words, "under %d%%%s", TIME_WORTH_PERCENT, missed == 1 ? "" : " each");
        else
            buffer_add_string(&words, "no measurable time");
    }
    if (words.length)
        add_finding(survey,
                    (Finding){.where = survey->study->name,
                              .finding = arena_keep(survey->findings->arena, &words),
                              .link.view = missed ? vectorization_view.name : functions_view.name},
                    WEIGHT_NOTABLE, time);
}

/* Returns its time. */
static Time add_code_without_remarks(const Survey *survey) {
    ARRAY(Entry) functions = {0};
    Time sum = {0};
    for (uint32_t id = 0; id < survey->timing->functions.count; id++) {
        if (!survey->has_remarks[id]) {
            ARRAY_PUSH(functions, (Entry){survey->timing->functions.items[id].time, NO_ID, id});
            time_add(&sum, ARRAY_LAST(functions).time);
        }
    }
    ARRAY_SORT(functions, hottest_first);
    Buffer words = {0};
    buffer_add_string(&words, "In code without remarks");
    bool is_own = false;
    for (size_t i = 0; i < MIN(functions.count, NAMES_LISTED); i++) {
        const Entry *entry = &functions.items[i];
        bool is_worth = share_of(survey, entry->time) >= TIME_WORTH_PERCENT;
        if (i && !is_worth)
            break;
        buffer_add_string(&words, i ? ", " : ": ");
        add_function_name(survey, entry->function, &words);
        buffer_add_char(&words, ' ');
        time_add_share(&words, survey->study->run, entry->time);
        const TimedFunction *function = &survey->timing->functions.items[entry->function];
        is_own |= is_worth && !function->is_system && function->start.file != NO_ID;
    }
    Finding finding = {.where = survey->study->name,
                       .finding = arena_keep(survey->findings->arena, &words),
                       .link.view = TIMING_FUNCTIONS_VIEW};
    if (is_own)
        finding.advice = TEXT("If that code is yours, open the records of its build too.");
    if (functions.count)
        add_finding(survey, finding,
                    share_of(survey, sum) < TIME_WORTH_PERCENT ? WEIGHT_NOTABLE : WEIGHT_HOT, sum);
    ARRAY_FREE(functions);
    return sum;
}

/* A build log's remarks name no function, so they count for every function in their file. */
static void mark_functions_with_remarks(Survey *survey) {
    for (size_t id = 0; id < survey->timing->functions.count; id++)
        survey->has_remarks[id] = survey->times->function_remarks[id].count > 0;
    for (size_t id = 0; id < survey->timing->lines.count; id++) {
        const TimedLine *line = &survey->timing->lines.items[id];
        survey->has_remarks[line->function] |=
            survey->times->line_files[id] != NO_ID &&
            line->file == survey->timing->functions.items[line->function].start.file;
    }
}

bool survey_find(Findings *findings, Study *study) {
    const Timing *timing = study->run->timing;
    if (!timing)
        return false;
    const RemarkTimes *times = remark_times_of(study);
    Survey survey = {.findings = findings,
                     .study = study,
                     .timing = timing,
                     .times = times,
                     .loop_times = MEMORY_NEW(Time, timing->functions.count),
                     .is_entry = MEMORY_NEW(bool, times->judged.count),
                     .has_remarks = MEMORY_NEW(bool, timing->functions.count)};
    mark_functions_with_remarks(&survey);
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
    free(survey.has_remarks);
    ARRAY_FREE(survey.entries);
    return has_entries;
}
