/* What the compiler said about a line that takes time, about its loop and about its function: as
 * a view, whose focus is LINE, FILE and SYMBOL with tabs between, and beside the profile's rows. */
#include "hotspots/views/hot_line.h"

#include "base/path.h"
#include "hotspots/compiler_words.h"
#include "hotspots/places.h"
#include "hotspots/views/views.h"
#include "remarks/views/rows.h"

enum { ABOUT, LINE, SAMPLES, TIME, MESSAGE };

static const Column columns[] = {
    [ABOUT] = {.name = "about",
               .heading = "About",
               .help = "The line itself, its loop, a loop around that, or its function",
               .unit = UNIT_TEXT,
               .role = ROLE_KEY,
               .rank = 1},
    [LINE] = LINE_COLUMN(2),
    [SAMPLES] = REMARK_SAMPLES_COLUMN,
    [TIME] = REMARK_TIME_COLUMN,
    [MESSAGE] = {.name = "message",
                 .heading = "Message",
                 .help = "The remark's arguments joined, with symbols demangled",
                 .unit = UNIT_SYMBOL,
                 .role = ROLE_KEY,
                 .rank = 1,
                 .width = 40},
};

/* From the nearest. */
typedef enum { NEAR_LINE, NEAR_LOOP, NEAR_OUTER_LOOP, NEAR_FUNCTION, NEAR_NOTHING } Nearness;

typedef struct {
    RemarkId id;
    Nearness nearness;
    unsigned rank;
} Said;

typedef ARRAY(Said) SaidList;

typedef struct {
    Study *study;
    SaidList list;
} Data;

static Nearness nearness_to_loop(const RemarkTimes *times, RemarkId id, uint32_t line) {
    const LoopSet *set = remark_loop_set(times, id);
    if (set->line_loops[line] == set->remark_loops[id])
        return NEAR_LOOP;
    return loop_set_nests(set, set->line_loops[line], set->remark_loops[id]) ? NEAR_OUTER_LOOP
                                                                             : NEAR_NOTHING;
}

static Nearness nearness_of(Study *study, RemarkId id, uint32_t line) {
    const RemarkTimes *times = remark_times_of(study);
    Location at = study_remark(study, id)->location;
    switch (remark_subject(study, id)) {
    case ABOUT_FUNCTION: return NEAR_FUNCTION;
    case ABOUT_LOOP: return nearness_to_loop(times, id, line);
    default:
        return at.line && at.file == times->line_files[line] &&
                       at.line == run_timing(study->run)->lines.items[line].line
                   ? NEAR_LINE
                   : NEAR_NOTHING;
    }
}

static int nearest_first(const void *first, const void *second) {
    const Said *a = first, *b = second;
    if (a->rank != b->rank)
        return ORDER(a->rank, b->rank);
    return ORDER(a->id, b->id);
}

/* What is routine comes last, and otherwise the nearest first, with a loop's cause before all else
 * on that loop. */
static unsigned rank_of(Study *study, RemarkId id, Nearness nearness) {
    enum { CAUSE, MISSED, PASSED, ANALYSIS, KIND_COUNT };
    static const unsigned kinds[OUTCOME_COUNT] = {
        [OUTCOME_MISSED] = MISSED, [OUTCOME_PASSED] = PASSED, [OUTCOME_ANALYSIS] = ANALYSIS};
    const LoopVerdict *loop = loop_of_remark(study, id);
    if (loop && loop->verdict == VERDICT_MISSED && loop_cause(study, loop) == id)
        return nearness * KIND_COUNT + CAUSE;
    unsigned distance = nearness + (study_tally(study, id)->routine ? NEAR_NOTHING : 0U);
    return distance * KIND_COUNT + kinds[remark_outcome(study, id)];
}

static void add_said(Study *study, const IdArray *ids, uint32_t line, SaidList *list) {
    ARRAY_EACH(id, *ids) {
        Nearness nearness = nearness_of(study, *id, line);

        if (nearness != NEAR_NOTHING)
            ARRAY_PUSH(*list, (Said){*id, nearness, rank_of(study, *id, nearness)});
    }
}

/* The caller frees the list. */
static SaidList list_said(Study *study, uint32_t line) {
    const RemarkTimes *times = remark_times_of(study);
    SaidList list = {0};
    add_said(study, &times->function_remarks[run_timing(study->run)->lines.items[line].function],
             line, &list);
    add_said(study, &times->other_remarks, line, &list);

    ARRAY_SORT(list, nearest_first);
    return list;
}

static RemarkId remark_of(const Table *table, Row row) {
    return ((const Data *)table->data)->list.items[row].id;
}

static Study *study_of(const Table *table) {
    return ((const Data *)table->data)->study;
}

static Cell cell(Table *table, Row row, size_t column) {
    static const char *const names[] = {"line", "loop", "outer loop", "function"};
    Study *study = study_of(table);
    RemarkId id = remark_of(table, row);
    switch (column) {
    case ABOUT: return cell_string(names[((const Data *)table->data)->list.items[row].nearness]);
    case LINE: return remark_place_cell(study, id, PLACE_LINE);
    case SAMPLES: return time_samples_cell(remark_time(study, id));
    case TIME: return time_percent_cell(study->run, remark_time(study, id));
    default: return cell_text(remark_message(study, id));
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    if (column == MESSAGE)
        style->tone = remark_tone(study_of(table), remark_of(table, row));
    else if (column == ABOUT)
        style->tone = TONE_ACCENT;
}

static void label(Table *table, Row row, Buffer *out) {
    buffer_printf(out, "%s ", remark_mark(study_of(table), remark_of(table, row)));
    remark_add_message_line(study_of(table), remark_of(table, row), out);
}

static SourcePlace place(Table *table, Row row) {
    return remark_place(study_of(table), remark_of(table, row));
}

static void describe(Table *table, Row row, Detail *detail) {
    remark_describe(study_of(table), remark_of(table, row), detail);
}

static void links(Table *table, Row row, Links *links) {
    remark_add_links(study_of(table), remark_of(table, row), links);
}

static void add_focus(Buffer *out, const Run *run, const TimedLine *line) {
    buffer_printf(
        out, "%u\t%.*s\t%.*s", line->line, TEXT_ARGS(run_text(run, line->file)),
        TEXT_ARGS(run_text(run, run_timing(run)->functions.items[line->function].symbol)));
}

/* NO_ID if the profile has no such line, as after a reload. */
static uint32_t find_line(const Run *run, Text focus) {
    Buffer own = {0};
    uint32_t found = NO_ID;
    for (uint32_t id = 0; run_timing(run) && id < run_timing(run)->lines.count && found == NO_ID;
         id++) {
        if (run_timing(run)->lines.items[id].file == NO_ID)
            continue;
        buffer_clear(&own);
        add_focus(&own, run, &run_timing(run)->lines.items[id]);
        if (text_equal(buffer_text(&own), focus))
            found = id;
    }
    buffer_free(&own);
    return found;
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .describe = describe,
                                 .place = place,
                                 .links = links};
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    data->study = scope->study;
    table->ops = &ops;
    table->data = data;
    table->label_column = MESSAGE;
    table->if_empty = TEXT("This line has no samples any more.");
    uint32_t line = find_line(scope->study->run, scope->focus);
    if (line == NO_ID)
        return;
    data->list = list_said(scope->study, line);
    arena_adopt(&table->arena, data->list.items);
    table->row_count = (Row)data->list.count;
    table->if_empty = TEXT("The compiler said nothing about this line, its loop or its function.");
    Buffer summary = {0};
    time_add_share(&summary, scope->study->run,
                   run_timing(scope->study->run)->lines.items[line].time);
    buffer_add_string(&summary, " of the time is on this line");
    table->summary = arena_keep(&table->arena, &summary);
}

const View hot_line_view = {
    .name = "hot-line",
    .title = "Remarks on a hot line",
    .help = "What the compiler said about the line, its loop and its function, the nearest first.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .has_data = run_has_records,
    .build = build,
    .unlisted = true,
    .needs_focus = true,
};

/* Returns whether the line is in a loop that is vectorized. */
static bool describe_loop(Study *study, uint32_t line, Detail *detail) {
    const LoopSet *set = &remark_times_of(study)->judged;
    uint32_t loop = set->line_loops[line];
    if (loop == NO_ID)
        return false;
    CodePlace at = set->loops[loop].spot.place;
    Buffer words = {0};
    buffer_printf(&words, "%.*s:%u, with ",
                  TEXT_ARGS(path_ending(run_text(study->run, at.file), 1)), at.line);
    time_add_share(&words, study->run, set->loops[loop].whole.time);
    buffer_add_string(&words, ": ");
    LoopOutcome outcome = loop_outcome(&detail->arena, study, loop);
    buffer_add(&words, outcome.words);
    detail_add(detail, outcome.is_vectorized ? TONE_GOOD : TONE_PLAIN,
               "Loop: ", buffer_text(&words));
    buffer_free(&words);
    return outcome.is_vectorized;
}

/* GCC also reports on this line what it tried in vain, with other sizes or the loop around it. */
static bool is_failed_attempt(Study *study, RemarkId id) {
    return remark_outcome(study, id) != OUTCOME_PASSED &&
           text_starts(remark_message(study, id), "not vectorized");
}

void hot_line_describe(Study *study, uint32_t function, uint32_t line, Detail *detail) {
    enum { LISTED_MOST = 3 };
    if (line == NO_ID)
        line = run_timing(study->run)->functions.items[function].hottest_line;
    bool is_vectorized = describe_loop(study, line, detail);
    SaidList list = list_said(study, line);
    Buffer words = {0};
    for (size_t i = 0; i < MIN(list.count, LISTED_MOST); i++) {
        RemarkId id = list.items[i].id;
        if (list.items[i].nearness != NEAR_LINE || study_tally(study, id)->routine)
            break;
        if (is_vectorized && is_failed_attempt(study, id))
            continue;
        buffer_clear(&words);
        remark_add_message_line(study, id, &words);
        detail_add(detail, remark_tone(study, id), "Line: ", buffer_text(&words));
    }
    buffer_free(&words);
    ARRAY_FREE(list);
}

static void add_line_links(Study *study, uint32_t id, Links *links) {
    const Run *run = study->run;
    const TimedLine *line = &run_timing(run)->lines.items[id];
    if (line->file == NO_ID)
        return;
    SaidList said = list_said(study, id);
    Link source = code_source_link(study, line->function,
                                   (CodePlace){line->file, MAX(line->line, 1)}, &links->arena);
    source.secondary = said.count > 0;
    if (said.count) {
        Buffer focus = {0};
        add_focus(&focus, run, line);
        links_add(links, (Link){.view = hot_line_view.name,
                                .title = arena_printf(&links->arena, "%s:%u", source.title.data,
                                                      line->line),
                                .offer = TEXT("What the compiler said about it"),
                                .selection.focus = arena_keep(&links->arena, &focus),
                                .one_sided = true});
    }
    links_add(links, source);
    ARRAY_FREE(said);
}

void hot_line_add_links(Study *study, uint32_t function, uint32_t line, Links *links) {
    const IdArray *remarks = &remark_times_of(study)->function_remarks[function];
    if (line != NO_ID)
        add_line_links(study, line, links);
    if (remarks->count)
        links_add(links,
                  (Link){.view = remarks_view.name,
                         .title = remark_place_cell(study, remarks->items[0], PLACE_FUNCTION).text,
                         .offer = TEXT("All remarks of its function"),
                         .selection.where =
                             link_where(links, "symbol",
                                        remark_place_cell(study, remarks->items[0], PLACE_SYMBOL)),
                         .secondary = links->list.count > 0});
}
