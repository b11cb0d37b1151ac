/* The guards that failed often enough to get bridges, with each chain of bridges as one row. */
#include "pypy/analysis/jit_guards.h"
#include "base/number.h"
#include "pypy/analysis/jit_times.h"
#include "pypy/views/jit_evidence.h"
#include "pypy/views/jit_notes.h"
#include "pypy/views/jit_rows.h"

enum {
    INPUT,
    PROCESS,
    FUNCTION,
    FILE_NAME,
    LINE,
    GUARD,
    SAMPLES,
    TIME,
    BRIDGES,
    RUNS,
    FAIL_PERCENT,
    CHAIN,
    OFFSET,
    CALLER,
};

static const Column columns[] = {
    [INPUT] = JIT_INPUT_COLUMN(2),
    [PROCESS] = JIT_PROCESS_COLUMN(2),
    [FUNCTION] = JIT_FUNCTION_COLUMN("The function that holds the guard, inlined or not", 1),
    [FILE_NAME] = JIT_FILE_COLUMN(4),
    [LINE] = JIT_LINE_COLUMN(1),
    [GUARD] = {.name = "guard",
               .heading = "Guard",
               .help = "The kind of check",
               .unit = UNIT_TEXT,
               .role = ROLE_KEY,
               .rank = 1,
               .width = 12,
               .choices = "guard_true, guard_false, guard_value, guard_class, guard_nonnull, "
                          "guard_isnull, guard_nonnull_class, guard_gc_type, guard_is_object, "
                          "guard_subclass, guard_no_exception, guard_exception, guard_no_overflow, "
                          "guard_overflow, guard_not_forced, guard_not_forced_2, "
                          "guard_not_invalidated, guard_always_fails"},
    [SAMPLES] = SAMPLES_COLUMN(0, ROLE_TALLY),
    [TIME] =
        JIT_TIME_COLUMN("The share of the time in its bridges, with their calls and collections"),
    [BRIDGES] = {.name = "bridges",
                 .heading = "Bridges",
                 .help = "Side paths compiled, chained ones included",
                 .unit = UNIT_COUNT,
                 .role = ROLE_TALLY,
                 .rank = 2,
                 .better = BETTER_LOWER},
    [RUNS] = {.name = "runs",
              .heading = "Runs",
              .help = "The sum of the bridges' counts; one failure can run a whole chain",
              .unit = UNIT_COUNT,
              .role = ROLE_TALLY,
              .rank = 1,
              .better = BETTER_LOWER},
    [FAIL_PERCENT] = {.name = "fail_percent",
                      .heading = "Fails",
                      .help = "How often the chains' first guards failed",
                      .unit = UNIT_PERCENT,
                      .role = ROLE_RATE,
                      .rank = 2,
                      .better = BETTER_LOWER},
    [CHAIN] = {.name = "longest_chain",
               .heading = "Chain",
               .help = "The most bridges that hang one from another",
               .unit = UNIT_COUNT,
               .role = ROLE_RATE,
               .rank = 5,
               .better = BETTER_LOWER},
    [OFFSET] = JIT_OFFSET_COLUMN(ROLE_DESCRIPTION),
    [CALLER] = JIT_CALLER_COLUMN,
};

typedef struct {
    Study *study;
    IdArray ids;   /* by row */
    Text *callers; /* likewise */
} Data;

static Study *study_of(const Table *table) {
    return ((const Data *)table->data)->study;
}

static const JitGuard *guard_at(const Table *table, Row row) {
    return &jit_guards(study_of(table))->items[((const Data *)table->data)->ids.items[row]];
}

static JitCaller caller_at(const Table *table, Row row) {
    return jit_caller_of_bridge(study_of(table), guard_at(table, row)->busiest);
}

static Time time_at(const Table *table, Row row) {
    const Data *data = table->data;
    return run_has_jit_time(data->study->run)
               ? jit_times(data->study)->of_guard[data->ids.items[row]]
               : (Time){0};
}

static Cell cell(Table *table, Row row, size_t column) {
    Study *study = study_of(table);
    const JitGuard *guard = guard_at(table, row);
    const JitBridgeTally *tally = &guard->tally;
    const JitLocation *at = jit_location_at(study, guard->place);
    switch (column) {
    case INPUT: return jit_input_cell(study->run, guard->log);
    case PROCESS: return cell_count(guard->log + 1);
    case FUNCTION: return cell_text(at->function);
    case FILE_NAME: return cell_text(at->file);
    case LINE: return cell_if_known(at->line);
    case GUARD: return cell_text(run_text(study->run, guard->name));
    case SAMPLES: return jit_samples_cell(study->run, guard->log, time_at(table, row));
    case TIME: return jit_time_cell(study->run, guard->log, time_at(table, row));
    case BRIDGES: return cell_count(tally->bridges);
    case RUNS: return cell_if_known(tally->runs);
    case FAIL_PERCENT: return jit_percent_cell(jit_fail_percent(tally->failures, tally->passes));
    case CHAIN: return cell_count(tally->longest_chain);
    case CALLER:
        return jit_caller_cell(&table->arena, &((Data *)table->data)->callers[row], study,
                               caller_at(table, row));
    default: return cell_if_known(at->offset);
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    if (column == FILE_NAME)
        style->tone = TONE_DIM;
    if (column == FAIL_PERCENT)
        style->tone = tone_of_heat(cell_number(cell(table, row, column)));
    style->blank =
        (column == FILE_NAME || column == LINE) && cell(table, row, FILE_NAME).type == CELL_NULL;
}

static SourcePlace place(Table *table, Row row) {
    const JitGuard *guard = guard_at(table, row);
    return jit_caller_place(study_of(table), guard->log, guard->place, caller_at(table, row));
}

static void label(Table *table, Row row, Buffer *out) {
    jit_caller_add_label(out, study_of(table), cell(table, row, FUNCTION), caller_at(table, row));
}

static void describe(Table *table, Row row, Detail *detail) {
    Study *study = study_of(table);
    const JitGuard *guard = guard_at(table, row);
    const JitBridgeTally *tally = &guard->tally;
    if (guard->name == NO_ID) {
        detail_printf(detail, TONE_PLAIN,
                      "This guard is not in the log; after a fork it is in the parent's.");
        return;
    }
    Text name = run_text(study->run, guard->name);
    JitChain chain = jit_chain(study, ((const Data *)table->data)->ids.items[row]);
    const JitNote *note =
        jit_chain_note(name, tally->longest_chain > 1 ? chain.variety : VARIES_UNKNOWN);
    detail_printf(detail, TONE_STRONG, "%s in %s: %s.", name.data,
                  jit_place_words(&detail->arena, study, guard->place), note->meaning);
    Buffer words = {0};
    if (tally->failures != JIT_UNKNOWN && tally->passes != JIT_UNKNOWN)
        buffer_printf(&words, "It failed %s of %s times. ", GROUPED(tally->failures),
                      GROUPED(tally->passes));
    buffer_printf(&words, "%s bridge%s", COUNTED(tally->bridges));
    if (tally->longest_chain > 1)
        buffer_printf(&words, " in %s chain%s, up to %s long", COUNTED(tally->chains),
                      GROUPED(tally->longest_chain));
    detail_printf(detail, TONE_PLAIN, "%s.", buffer_string(&words));
    buffer_free(&words);
    if (tally->longest_chain > 1)
        detail_add_advice(detail, text_of(note->advice));
    jit_chain_describe(detail, study, &chain);
    ARRAY_FREE(chain.sequels);
    jit_end_detail(detail, study->run, guard->log);
}

static void links(Table *table, Row row, Links *links) {
    links_add(links,
              jit_link_to_guard(&links->arena, study_of(table), guard_at(table, row)->busiest));
}

static void rule(Table *table, Row row, Buffer *out) {
    Cell guard = cell(table, row, GUARD);
    buffer_add(out, guard.type == CELL_TEXT ? guard.text : TEXT("guard"));
}

static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    const JitGuard *guard = guard_at(table, row);
    JitLocation at = jit_whole_line(study_of(table), guard->place);
    jit_key_add_process(out, study_of(table)->run, guard->log);
    table_key_add(out, cell(table, row, GUARD));
    return jit_key_add_place(out, &at, round);
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .describe = describe,
                                 .place = place,
                                 .rule = rule,
                                 .links = links,
                                 .key = key};
    const Run *run = scope->study->run;
    const JitGuards *guards = jit_guards(scope->study);
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    data->study = scope->study;
    bool has_callers = jit_callers(scope->study, scope->cancel) != NULL;
    for (uint32_t id = 0; has_callers && id < guards->count; id++)
        if (scope_has_process(scope, guards->items[id].log))
            ARRAY_PUSH(data->ids, id);
    arena_adopt(&table->arena, data->ids.items);
    data->callers = ARENA_NEW(&table->arena, Text, data->ids.count);
    table->ops = &ops;
    table->data = data;
    table->row_count = (Row)data->ids.count;
    table->label_column = FUNCTION;
    uint64_t bridges = 0;
    bool is_counted = !table->row_count;
    for (Row row = 0; row < table->row_count; row++) {
        bridges += guard_at(table, row)->tally.bridges;
        is_counted |= guard_at(table, row)->tally.runs != JIT_UNKNOWN;
    }
    view_rank_by(table, is_counted ? RUNS : BRIDGES);
    jit_rank_by_time(table, scope);
    jit_extend_choices(table, GUARD);
    if (bridges)
        table->summary = arena_printf(&table->arena, "%s bridge%s from %s guard%s",
                                      COUNTED(bridges), COUNTED(table->row_count));
    table->if_empty = TEXT("No guard failed often enough to get a bridge.");
    table->empty_is_an_answer = true;
    jit_note_missing_counts(table, run);
    jit_show_processes(table, run, INPUT, PROCESS);
}

const View jit_guards_view = {
    .name = "jit-guards",
    .title = "JIT guards",
    .help = "Where compiled code left its path. A guard gets a bridge after 200 failures, and only "
            "those that follow are counted.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .build = build,
    JIT_TRACE_VIEW,
};
