/* One row for each loop and function that it was inlined into, with its verdict and reasons. */
#include "remarks/views/vectorization.h"
#include "base/number.h"
#include "base/sort.h"
#include "remarks/analysis/verdicts.h"
#include "remarks/views/rows.h"

enum { SYMBOL, FUNCTION, SOURCE_FILE, LINE, COLUMN, VERDICT, WIDTH, HOTNESS, HEAT, REASONS };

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
    [HOTNESS] = HOTNESS_COLUMN(7),
    [HEAT] = HEAT_COLUMN(2),
    [REASONS] = {.name = "reasons",
                 .heading = "Reasons",
                 .help = "The names of the remarks that say why",
                 .unit = UNIT_TEXT,
                 .role = ROLE_DESCRIPTION,
                 .rank = 2,
                 .width = 20,
                 .show_both_sides = true},
};

typedef struct {
    RemarkList list; /* the loops' own remarks */
    const LoopVerdict **loops;
    Text *reasons; /* joined when first asked for */
} Data;

const LoopVerdict *vectorization_loop(const Table *table, Row row) {
    return ((const Data *)table->data)->loops[row];
}

static Study *study_of(const Table *table) {
    return ((const Data *)table->data)->list.study;
}

static Text reasons_of(Table *table, Row row) {
    const LoopVerdict *loop = vectorization_loop(table, row);
    const Study *study = study_of(table);
    Text *joined = &((Data *)table->data)->reasons[row];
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

static Cell cell(Table *table, Row row, size_t column) {
    const LoopVerdict *loop = vectorization_loop(table, row);
    switch (column) {
    case VERDICT: return cell_string(verdict_name(loop->verdict));
    case WIDTH: return cell_if_known(loop->width);
    case HOTNESS: return cell_if_known(loop->hotness);
    case HEAT: return remark_heat_cell(study_of(table), loop->hotness);
    case REASONS: return cell_text(reasons_of(table, row));
    case SYMBOL: return remark_place_cell(study_of(table), loop->remark, PLACE_SYMBOL);
    case FUNCTION: return remark_place_cell(study_of(table), loop->remark, PLACE_FUNCTION);
    case SOURCE_FILE: return remark_place_cell(study_of(table), loop->remark, PLACE_FILE);
    case LINE: return remark_place_cell(study_of(table), loop->remark, PLACE_LINE);
    default: return remark_place_cell(study_of(table), loop->remark, PLACE_COLUMN);
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    static const Tone tones[] = {TONE_BAD, TONE_WARM, TONE_GOOD};
    const LoopVerdict *loop = vectorization_loop(table, row);
    if (column == VERDICT)
        style->tone = tones[loop->verdict];
    style->blank = (column == REASONS && !loop->reason_count) ||
                   (column == WIDTH && loop->verdict == VERDICT_MISSED);
}

/* The first reason's place is more telling than the loop's, if it is in sight of that. */
static SourcePlace place(Table *table, Row row) {
    enum { IN_SIGHT = 2 };
    const LoopVerdict *loop = vectorization_loop(table, row);
    Study *study = study_of(table);
    if (loop->verdict != VERDICT_MISSED || !loop->reason_count)
        return remark_place(study, loop->remark);
    Location at = study_remark(study, loop->remark)->location;
    Location why = study_remark(study, loop->reasons[0])->location;
    bool is_near = why.file == at.file && why.line >= at.line && why.line <= at.line + IN_SIGHT;
    return remark_place(study, is_near ? loop->reasons[0] : loop->remark);
}

static void rule(Table *table, Row row, Buffer *out) {
    buffer_add_string(out, verdict_name(vectorization_loop(table, row)->verdict));
}

static void describe(Table *table, Row row, Detail *detail) {
    const LoopVerdict *loop = vectorization_loop(table, row);
    Study *study = study_of(table);
    bool explained = loop->verdict == VERDICT_MISSED && loop->reason_count;
    detail->complete = true;
    if (!explained)
        remark_explain(study, loop->remark, detail);
    for (size_t i = 0; i < loop->reason_count; i++)
        remark_explain(study, loop->reasons[i], detail);
    if (remark_has_function(study, loop->remark))
        detail_add(detail, TONE_DIM, "In ", cell(table, row, FUNCTION).text);
}

static void links(Table *table, Row row, Links *links) {
    const LoopVerdict *loop = vectorization_loop(table, row);
    Study *study = study_of(table);
    Location at = study_remark(study, loop->remark)->location;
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

static void match(Table *a, Table *b, Row *partners, const Cancel *cancel) {
    remarks_pair_loops(((const Data *)a->data)->list, ((const Data *)b->data)->list, partners,
                       cancel);
}

/* Each remark's place in source order, which is its row among the facts. The caller frees it. */
static Row *fact_rows(Study *study) {
    uint32_t count = remark_count(run_remarks(study->run));
    const RemarkId *order = remarks_in_source_order(study);
    Row *rows = MEMORY_NEW(Row, count);
    for (Row fact = 0; fact < count; fact++)
        rows[order[fact]] = fact;
    return rows;
}

static bool is_in_scope(const Scope *scope, const LoopVerdict *loop, const Row *facts) {
    bool found = scope_has_fact(scope, facts[loop->remark]);
    for (size_t i = 0; i < loop->reason_count; i++)
        found |= scope_has_fact(scope, facts[loop->reasons[i]]);
    return found;
}

static void select_loops(Table *table, const Scope *scope, Data *data) {
    Study *study = scope->study;
    const Verdicts *verdicts = verdicts_of(study);
    Row *facts = fact_rows(study);
    uint32_t *chosen = MEMORY_NEW(uint32_t, verdicts->count);
    uint64_t *keys = MEMORY_NEW(uint64_t, verdicts->count);
    for (uint32_t i = 0; i < verdicts->count; i++) {
        const LoopVerdict *loop = &verdicts->loops[i];
        if (!is_in_scope(scope, loop, facts))
            continue;
        if (scope->hide_noise &&
            file_is_system(study, study_remark(study, loop->remark)->location.file)) {
            table->noise_hidden++;
            continue;
        }
        chosen[table->row_count] = i;
        keys[table->row_count++] = facts[loop->remark];
    }
    sort_by_keys(chosen, keys, table->row_count);
    data->loops = ARENA_NEW(&table->arena, const LoopVerdict *, table->row_count);
    for (Row row = 0; row < table->row_count; row++) {
        data->loops[row] = &verdicts->loops[chosen[row]];
        chosen[row] = data->loops[row]->remark;
    }
    data->list = (RemarkList){study, arena_adopt(&table->arena, chosen), table->row_count};
    free(keys);
    free(facts);
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .describe = describe,
                                 .place = place,
                                 .rule = rule,
                                 .links = links,
                                 .match = match,
                                 .key = table_no_key};
    Data *data = ARENA_NEW(&table->arena, Data, 1);
    select_loops(table, scope, data);
    data->reasons = ARENA_NEW(&table->arena, Text, table->row_count);
    size_t vectorized = 0;
    for (Row row = 0; row < table->row_count; row++)
        vectorized += data->loops[row]->verdict == VERDICT_VECTORIZED;
    table->ops = &ops;
    table->data = data;
    table->label_column = FUNCTION;
    table->main_column = VERDICT;
    table->order = (SortOrder){VERDICT, false}; /* "missed" comes before "vectorized" */
    table->summary = arena_printf(&table->arena, "%s of %s loop%s vectorized", GROUPED(vectorized),
                                  COUNTED(table->row_count));
    table->if_empty = TEXT("The vectorizer wrote nothing here. It runs at -O2 and above, and with "
                           "LTO only when linking. For rustc, add -Ccodegen-units=1.");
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
