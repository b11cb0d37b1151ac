/* One row for each loop and function that it was inlined into, with its verdict and reasons. */
#include "remarks/views/vectorization.h"

#include "base/number.h"
#include "base/sort.h"
#include "remarks/analysis/advice.h"
#include "remarks/analysis/gaps.h"
#include "remarks/analysis/own_code.h"
#include "remarks/analysis/user_place.h"
#include "remarks/analysis/verdicts.h"
#include "remarks/views/rows.h"

enum {
    SYMBOL,
    FUNCTION,
    SOURCE_FILE,
    LINE,
    COLUMN,
    VERDICT,
    WIDTH,
    SCALABLE,
    HOTNESS,
    HEAT,
    SAMPLES,
    TIME,
    REASONS,
    USER_FILE,
    USER_LINE
};

static const Column columns[] = {
    [SYMBOL] = SYMBOL_COLUMN,
    [FUNCTION] = FUNCTION_COLUMN(1),
    [SOURCE_FILE] = FILE_COLUMN(3),
    [LINE] = LINE_COLUMN(1),
    [COLUMN] = COLUMN_COLUMN(6),
    [VERDICT] = {.name = "verdict",
                 .heading = "Verdict",
                 .help = "vectorized, interleaved or missed",
                 .unit = UNIT_TEXT,
                 .role = ROLE_MEASURE,
                 .rank = 1,
                 .choices = "vectorized, interleaved, missed"},
    [WIDTH] = {.name = "width",
               .heading = "Width",
               .help = "Elements in one vector; null if the compiler does not say",
               .unit = UNIT_COUNT,
               .role = ROLE_MEASURE,
               .rank = 2,
               .better = BETTER_HIGHER,
               .null = NULL_IS_UNTOLD},
    [SCALABLE] = {.name = "scalable",
                  .heading = "Scalable",
                  .help = "Whether the width grows with the CPU's vectors, as on SVE and RVV",
                  .unit = UNIT_FLAG,
                  .role = ROLE_MEASURE,
                  .rank = 2,
                  .null = NULL_IS_UNTOLD},
    [HOTNESS] = HOTNESS_COLUMN(7),
    [HEAT] = HEAT_COLUMN(2),
    [SAMPLES] = REMARK_SAMPLES_COLUMN,
    [TIME] = REMARK_TIME_COLUMN,
    [REASONS] = {.name = "reasons",
                 .heading = "Reasons",
                 .help = "The names of the remarks that say why",
                 .unit = UNIT_TEXT,
                 .role = ROLE_DESCRIPTION,
                 .rank = 2,
                 .width = 20,
                 .show_both_sides = true},
    [USER_FILE] = {.name = "user_file",
                   .heading = "Own file",
                   .help = "The nearest place in your own code, for a loop in a library",
                   .unit = UNIT_PATH,
                   .role = ROLE_DESCRIPTION,
                   .rank = 3,
                   .width = 8},
    [USER_LINE] = {.name = "user_line",
                   .heading = "Own line",
                   .help = "The line of that place",
                   .unit = UNIT_PLAIN,
                   .role = ROLE_DESCRIPTION,
                   .rank = 3},
};

static Study *study_of(const Table *table) {
    return ((const LoopRows *)table->data)->study;
}

static const LoopVerdict *vectorization_loop(const Table *table, Row row) {
    return vectorization_row(table, row)->loop;
}

static Text reasons_of(Table *table, Row row) {
    const LoopVerdict *loop = vectorization_loop(table, row);
    const Study *study = study_of(table);
    Text *joined = &vectorization_row(table, row)->reasons;
    if (joined->data || !loop->reason_count)
        return *joined;
    Buffer names = {0};
    for (size_t i = 0; i < loop->reason_count; i++) {
        StringId name = study_remark(study, loop->reasons[i])->name;
        size_t first = 0;
        while (study_remark(study, loop->reasons[first])->name != name)
            first++;
        if (first == i) {
            buffer_separate(&names, ", ");
            buffer_add(&names, verdict_reason_name(study, loop->reasons[i]));
        }
    }
    *joined = arena_keep(&table->arena, &names);
    return *joined;
}

static Cell user_cell(Study *study, const LoopVerdict *loop, size_t column) {
    Location at = loop_user_place(study, loop);
    if (at.file == NO_ID)
        return CELL_UNKNOWN;
    return column == USER_FILE ? cell_text(run_text(study->run, at.file)) : cell_count(at.line);
}

static Cell silent_cell(const LoopRow *row, size_t column) {
    switch (column) {
    case SYMBOL: return remark_place_cell(row->study, row->loop->remark, PLACE_SYMBOL);
    case FUNCTION: return remark_place_cell(row->study, row->loop->remark, PLACE_FUNCTION);
    case SOURCE_FILE:
    case USER_FILE: return cell_text(row->silent.file);
    case LINE:
    case USER_LINE: return cell_count(row->silent.line);
    case COLUMN: return cell_count(row->silent.column);
    case VERDICT: return cell_string(verdict_name(VERDICT_MISSED));
    case REASONS: return cell_string("NoVerdict");
    default: return CELL_UNKNOWN;
    }
}

static Cell cell(Table *table, Row row, size_t column) {
    if (vectorization_row(table, row)->is_silent)
        return silent_cell(vectorization_row(table, row), column);
    const LoopVerdict *loop = vectorization_loop(table, row);
    switch (column) {
    case VERDICT: return cell_string(verdict_name(loop->verdict));
    case WIDTH: return cell_if_known(loop->width);
    case SCALABLE:
        return loop->verdict == VERDICT_VECTORIZED ? cell_boolean(loop->is_scalable) : CELL_UNKNOWN;
    case USER_FILE:
    case USER_LINE: return user_cell(study_of(table), loop, column);
    case HOTNESS: return cell_if_known(loop->hotness);
    case HEAT: return remark_heat_cell(study_of(table), loop->hotness);
    case REASONS: return cell_text(reasons_of(table, row));
    case SAMPLES: return time_samples_cell(remark_loop_time(study_of(table), loop));
    case TIME:
        return time_percent_cell(study_of(table)->run, remark_loop_time(study_of(table), loop));
    case SYMBOL: return remark_place_cell(study_of(table), loop->remark, PLACE_SYMBOL);
    case FUNCTION: return remark_place_cell(study_of(table), loop->remark, PLACE_FUNCTION);
    case SOURCE_FILE: return remark_place_cell(study_of(table), loop->remark, PLACE_FILE);
    case LINE: return remark_place_cell(study_of(table), loop->remark, PLACE_LINE);
    default: return remark_place_cell(study_of(table), loop->remark, PLACE_COLUMN);
    }
}

static Verdict verdict_of(const Table *table, Row row) {
    const LoopRow *own = vectorization_row(table, row);
    return own->is_silent ? VERDICT_MISSED : own->loop->verdict;
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    static const Tone tones[] = {TONE_BAD, TONE_WARM, TONE_GOOD};
    if (column == VERDICT)
        style->tone = tones[verdict_of(table, row)];
    else if (column == REASONS)
        style->blank = !cell(table, row, REASONS).text.length;
    else if (column == WIDTH || column == SCALABLE)
        style->blank = verdict_of(table, row) == VERDICT_MISSED;
}

static bool lies_in_library(Study *study, const LoopVerdict *loop) {
    return file_is_foreign(study, study_remark(study, loop->remark)->location.file);
}

/* The cause's place is more telling than the loop's, if it is in sight of that. */
static SourcePlace place(Table *table, Row row) {
    enum { IN_SIGHT = 2 };
    const LoopVerdict *loop = vectorization_loop(table, row);
    Study *study = study_of(table);
    if (vectorization_row(table, row)->is_silent) {
        SilentLoop silent = vectorization_row(table, row)->silent;
        return (SourcePlace){study_source(study, silent.file, silent.input), silent.line,
                             silent.column};
    }
    Location at = loop_user_place(study, loop);
    if (at.file == NO_ID)
        return remark_place(study, loop->remark);
    if (loop->verdict == VERDICT_MISSED && loop->reason_count) {
        Location why = study_remark(study, loop_cause(study, loop))->location;
        if (why.file == at.file && why.line >= at.line && why.line <= at.line + IN_SIGHT)
            at = why;
    }
    return remark_place_at(study, loop->remark, at);
}

static void rule(Table *table, Row row, Buffer *out) {
    buffer_add_string(out, verdict_name(verdict_of(table, row)));
}

static void describe(Table *table, Row row, Detail *detail) {
    const LoopVerdict *loop = vectorization_loop(table, row);
    Study *study = study_of(table);
    bool explained = loop->verdict == VERDICT_MISSED && loop->reason_count;
    detail->complete = true;
    if (vectorization_row(table, row)->is_silent) {
        detail_printf(detail, TONE_BAD,
                      "The loop is still there, but the vectorizer says nothing of it.");
        detail_add_advice(detail, TEXT(SILENT_LOOP_ADVICE));
        return;
    }
    RemarkId cause = explained ? loop_cause(study, loop) : loop->remark;
    remark_explain(study, cause, detail);
    detail_add_advice(detail, advice_for_loop(study, loop));
    if (loop->vectorized_copies && loop->vectorized_copies < loop->all_copies)
        detail_printf(detail, TONE_PLAIN, "%s of the loop's %s copies here were vectorized.",
                      GROUPED(loop->vectorized_copies), GROUPED(loop->all_copies));
    for (size_t i = 0; i < loop->reason_count; i++)
        if (loop->reasons[i] != cause)
            remark_explain(study, loop->reasons[i], detail);
    if (remark_has_function(study, loop->remark))
        detail_add(detail, TONE_DIM, "In ", cell(table, row, FUNCTION).text);
}

static void links(Table *table, Row row, Links *links) {
    const LoopVerdict *loop = vectorization_loop(table, row);
    Study *study = study_of(table);
    if (vectorization_row(table, row)->is_silent) {
        SilentLoop silent = vectorization_row(table, row)->silent;
        links_add(links, source_link(&links->arena, silent.file, silent.line,
                                     run_input_path(study->run, silent.input)));
        return;
    }
    Location at = study_remark(study, loop->remark)->location;
    if (lies_in_library(study, loop))
        remark_add_link_to(study, loop->remark, loop_user_place(study, loop), "your code", links);
    remark_add_place_link(study, loop->remark, "the loop", links);
    for (size_t i = 0; i < loop->reason_count; i++) {
        const Remark *reason = study_remark(study, loop->reasons[i]);
        if (reason->location.line &&
            (reason->location.file != at.file || reason->location.line != at.line))
            remark_add_place_link(study, loop->reasons[i], run_text(study->run, reason->name).data,
                                  links);
    }
    remark_add_argument_links(study, loop->remark, links);
}

static void release(Table *table) {
    ARRAY_FREE(((LoopRows *)table->data)->rows);
}

static bool is_in_scope(const Scope *scope, const LoopVerdict *loop, const Row *facts) {
    bool found = scope_has_fact(scope, facts[loop->remark]);
    for (size_t i = 0; i < loop->reason_count; i++)
        found |= scope_has_fact(scope, facts[loop->reasons[i]]);
    return found;
}

static void select_loops(Table *table, const Scope *scope, LoopRows *list) {
    Study *study = scope->study;
    const Verdicts *verdicts = verdicts_of(study);
    const Row *facts = remarks_source_ranks(study);
    uint32_t *chosen = MEMORY_NEW(uint32_t, verdicts->count);
    uint64_t *keys = MEMORY_NEW(uint64_t, verdicts->count);
    for (uint32_t i = 0; i < verdicts->count; i++) {
        const LoopVerdict *loop = &verdicts->loops[i];
        if (!is_in_scope(scope, loop, facts))
            continue;
        if (scope->hide_noise && lies_in_library(study, loop) &&
            loop_user_place(study, loop).file == NO_ID) {
            table->noise_hidden++;
            continue;
        }
        chosen[table->row_count] = i;
        keys[table->row_count++] = facts[loop->remark];
    }
    sort_by_keys(chosen, keys, table->row_count);
    for (Row row = 0; row < table->row_count; row++)
        ARRAY_PUSH(list->rows, (LoopRow){study, &verdicts->loops[chosen[row]], .partner = NO_ROW});
    free(keys);
    free(chosen);
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .describe = describe,
                                 .place = place,
                                 .rule = rule,
                                 .links = links,
                                 .complete = vectorization_complete,
                                 .match = vectorization_match,
                                 .key = table_no_key,
                                 .release = release};
    LoopRows *list = ARENA_NEW(&table->arena, LoopRows, 1);
    list->study = scope->study;
    select_loops(table, scope, list);
    size_t vectorized = 0;
    bool has_scalable = false, has_library = false;
    for (Row row = 0; row < table->row_count; row++) {
        const LoopVerdict *loop = list->rows.items[row].loop;
        vectorized += loop->verdict == VERDICT_VECTORIZED;
        has_scalable |= loop->is_scalable;
        has_library |= lies_in_library(scope->study, loop);
    }
    view_show_if(table, SCALABLE, has_scalable);
    view_show_if(table, USER_FILE, has_library);
    view_show_if(table, USER_LINE, has_library);
    table->ops = &ops;
    table->data = list;
    table->label_column = FUNCTION;
    table->main_column = VERDICT;
    table->order = (SortOrder){VERDICT, false}; /* "missed" comes before "vectorized" */
    table->summary = arena_printf(&table->arena, "%s of %s loop%s vectorized", GROUPED(vectorized),
                                  COUNTED(table->row_count));
    table->caveat = gap_in_vectorization(scope->study).words;
    table->if_empty = table->caveat.length ? table->caveat : TEXT("There is no loop here.");
    remarks_rank_by_hotness(table, scope->study);
}

const View vectorization_view = {
    .name = "vectorization",
    .title = "Vectorization",
    .help = "Each loop's verdict with its reasons. A loop can fail in its own function and succeed "
            "where that is inlined.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .build = build,
    REMARK_VIEW,
};
