/* Aborted attempts at tracing: why, where they began and where they stopped. */
#include "pypy/analysis/jit_aborts.h"
#include "base/number.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/views/jit_notes.h"
#include "pypy/views/jit_rows.h"

enum {
    INPUT,
    PROCESS,
    REASON,
    FUNCTION,
    FILE_NAME,
    LINE,
    LAST_FUNCTION,
    LAST_LINE,
    COUNT,
    LAST_FILE,
    CAUSE,
};

static const Column columns[] = {
    [INPUT] = JIT_INPUT_COLUMN(2),
    [PROCESS] = JIT_PROCESS_COLUMN(2),
    [REASON] = {.name = "reason",
                .heading = "Reason",
                .help = "The name of the summary's counter, without abort.",
                .unit = UNIT_TEXT,
                .role = ROLE_KEY,
                .rank = 1,
                .width = 16,
                .choices = "trace_too_long, compiling, vable_escape, bad_loop, force_quasiimmut, "
                           "segmenting_trace, unknown"},
    [FUNCTION] = JIT_FUNCTION_COLUMN("The function in which tracing began", 1),
    [FILE_NAME] = JIT_FILE_COLUMN(4),
    [LINE] = JIT_LINE_COLUMN(1),
    [LAST_FUNCTION] = {.name = "last_function",
                       .heading = "Stopped in",
                       .help = "The function in which tracing stopped",
                       .unit = UNIT_TEXT,
                       .role = ROLE_KEY,
                       .rank = 2,
                       .width = 12},
    [LAST_LINE] = {.name = "last_line",
                   .heading = "At line",
                   .help = "The line on which it stopped, at or near the cause",
                   .unit = UNIT_PLAIN,
                   .role = ROLE_KEY,
                   .rank = 2},
    [COUNT] = {.name = "count",
               .heading = "Aborts",
               .help = "Attempts that ended so",
               .unit = UNIT_COUNT,
               .role = ROLE_TALLY,
               .rank = 1,
               .better = BETTER_LOWER},
    [LAST_FILE] = {.name = "last_file",
                   .heading = "Stop file",
                   .help = "The file in which tracing stopped",
                   .unit = UNIT_PATH,
                   .role = ROLE_DESCRIPTION},
    [CAUSE] =
        {.name = "cause",
         .heading = "Cause",
         .help = "The constant field that was written, or the longest function in too long a trace",
         .unit = UNIT_TEXT,
         .role = ROLE_DESCRIPTION,
         .rank = 5},
};

typedef struct {
    Study *study;
    IdArray ids; /* by row */
} Data;

static const JitAbort *abort_at(const Table *table, Row row) {
    const Data *data = table->data;
    return &jit_aborts(data->study)->items[data->ids.items[row]];
}

static Text cause_of(Study *study, const JitAbort *abort) {
    if (text_is(run_text(study->run, abort->reason), "force_quasiimmut"))
        return run_text(study->run, abort->field);
    return jit_location_at(study, abort->longest)->function;
}

static Cell cell(Table *table, Row row, size_t column) {
    Study *study = ((const Data *)table->data)->study;
    const JitAbort *abort = abort_at(table, row);
    const JitLocation *first = jit_location_at(study, abort->first),
                      *last = jit_location_at(study, abort->last);
    switch (column) {
    case INPUT: return jit_input_cell(study->run, abort->log);
    case PROCESS: return cell_count(abort->log + 1);
    case REASON: return cell_text(run_text(study->run, abort->reason));
    case FUNCTION: return cell_text(first->function);
    case FILE_NAME: return cell_text(first->file);
    case LINE: return cell_if_known(first->line);
    case LAST_FUNCTION: return cell_text(last->function);
    case LAST_LINE: return cell_if_known(last->line);
    case COUNT: return cell_count(abort->count);
    case LAST_FILE: return cell_text(last->file);
    default: return cell_text(cause_of(study, abort));
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    if (column == FILE_NAME)
        style->tone = TONE_DIM;
    style->blank = column == CAUSE && cell(table, row, column).type == CELL_NULL;
}

static SourcePlace place(Table *table, Row row) {
    Study *study = ((const Data *)table->data)->study;
    const JitAbort *abort = abort_at(table, row);
    SourcePlace end = jit_source_place(study, abort->log, abort->last);
    /* Too long a trace stops wherever it happens to be. */
    if (end.file && !jit_reason_is_length(run_text(study->run, abort->reason)))
        return end;
    return jit_source_place(study, abort->log, abort->first);
}

static void rule(Table *table, Row row, Buffer *out) {
    const Study *study = ((const Data *)table->data)->study;
    buffer_add(out, run_text(study->run, abort_at(table, row)->reason));
}

static void describe(Table *table, Row row, Detail *detail) {
    Study *study = ((const Data *)table->data)->study;
    const JitAbort *abort = abort_at(table, row);
    Text reason = run_text(study->run, abort->reason), cause = cause_of(study, abort);
    bool is_length = jit_reason_is_length(reason);
    const JitNote *note =
        cause.data && !is_length ? jit_field_note(cause) : jit_reason_note(reason);
    if (abort->first == JIT_NOWHERE)
        detail_printf(detail, TONE_STRONG, "Stopped before it reached a line: %s.", note->meaning);
    else
        detail_printf(detail, TONE_STRONG, "Began in %s and stopped in %s: %s.",
                      jit_place_words(&detail->arena, study, abort->first),
                      jit_place_words(&detail->arena, study, abort->last), note->meaning);
    if (cause.data && is_length)
        detail_add(detail, TONE_PLAIN, "The longest function in it is ", cause);
    detail_add_advice(detail, text_of(note->advice));
    jit_end_detail(detail, study->run, abort->log);
}

static void links(Table *table, Row row, Links *links) {
    Study *study = ((const Data *)table->data)->study;
    const JitAbort *abort = abort_at(table, row);
    uint32_t loop = jit_loop_at(study, abort->log, abort->first);
    if (loop != NO_ID)
        links_add(links, (Link){.view = jit_loops_view.name,
                                .offer = TEXT("The loop at which tracing began"),
                                .cursor = jit_loop_cursor(&links->arena, study, loop)});
}

/* Each way to place the start is tried with the stop's line, and then without. */
static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    Study *study = ((const Data *)table->data)->study;
    const JitAbort *abort = abort_at(table, row);
    JitLocation first = jit_whole_line(study, abort->first),
                last = jit_whole_line(study, abort->last);
    jit_key_add_process(out, study->run, abort->log);
    table_key_add(out, cell(table, row, REASON));
    if (round % 2 == 0)
        jit_key_add_place(out, &last, round / 2);
    return jit_key_add_place(out, &first, round / 2);
}

static bool all_aborts_are_known(const Run *run) {
    ARRAY_EACH(log, run_jit(run)->logs)
        if (log->trace_count && !log->has_attempts)
            return false;
    return true;
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .describe = describe,
                                 .place = place,
                                 .rule = rule,
                                 .links = links,
                                 .key = key};
    const JitAborts *aborts = jit_aborts(scope->study);
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    data->study = scope->study;
    uint64_t total = 0;
    for (uint32_t id = 0; id < aborts->count; id++) {
        if (scope_has_fact(scope, id) && scope_has_process(scope, aborts->items[id].log)) {
            ARRAY_PUSH(data->ids, id);
            total += aborts->items[id].count;
        }
    }
    arena_adopt(&table->arena, data->ids.items);
    table->ops = &ops;
    table->data = data;
    table->row_count = (Row)data->ids.count;
    table->label_column = REASON;
    view_rank_by(table, COUNT);
    jit_extend_choices(table, REASON);
    if (total)
        table->summary = arena_printf(&table->arena, "%s abort%s", COUNTED(total));
    table->if_empty = scope->facts ? TEXT("No attempt at tracing was aborted in this way.")
                                   : TEXT("No attempt at tracing was aborted.");
    table->empty_is_an_answer = true;
    if (!all_aborts_are_known(scope->study->run))
        table->missing_evidence = "has a log without jit-tracing";
    jit_show_processes(table, scope->study->run, INPUT, PROCESS);
}

const View jit_aborts_view = {
    .name = "jit-aborts",
    .title = "JIT aborts",
    .help = "Attempts at tracing that were given up. The place where one began is the victim; the "
            "place where it stopped is at or near the cause.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .facts = &jit_aborts_view,
    .has_data = jit_has_attempts,
    .count_repeats = jit_count_repeats,
    .how_to_capture = JIT_HOW_TO_CAPTURE(
        "Only jit-tracing says where aborts happen, and no log with it is loaded."),
    .build = build,
};
