/* The inliner's decision on each call, with its cost against the threshold. */
#include "remarks/views/inlining.h"

#include "base/number.h"
#include "remarks/analysis/calls.h"
#include "remarks/analysis/gaps.h"
#include "remarks/analysis/own_code.h"
#include "remarks/analysis/symbols.h"
#include "remarks/views/rows.h"

enum {
    SYMBOL,
    FUNCTION,
    SOURCE_FILE,
    LINE,
    COLUMN,
    CALLEE,
    VERDICT,
    COST,
    THRESHOLD,
    HOTNESS,
    HEAT,
    SAMPLES,
    TIME,
    REASON
};

static const Column columns[] = {
    [SYMBOL] = SYMBOL_COLUMN,
    [FUNCTION] = FUNCTION_COLUMN(3),
    [SOURCE_FILE] = FILE_COLUMN(5),
    [LINE] = LINE_COLUMN(2),
    [COLUMN] = COLUMN_COLUMN(7),
    [CALLEE] = {.name = "callee",
                .heading = "Callee",
                .help = "The function called, demangled",
                .unit = UNIT_SYMBOL,
                .role = ROLE_KEY,
                .rank = 1,
                .width = 20},
    [VERDICT] = {.name = "verdict",
                 .heading = "Verdict",
                 .help = "inlined or missed",
                 .unit = UNIT_TEXT,
                 .role = ROLE_MEASURE,
                 .rank = 1,
                 .choices = "inlined, missed"},
    [COST] = {.name = "cost",
              .heading = "Cost",
              .help = "The inliner's estimate of the growth",
              .unit = UNIT_COUNT,
              .role = ROLE_MEASURE,
              .rank = 2},
    [THRESHOLD] = {.name = "threshold",
                   .heading = "Limit",
                   .help = "The cost from which the call is not inlined",
                   .unit = UNIT_COUNT,
                   .role = ROLE_MEASURE,
                   .rank = 2},
    [HOTNESS] = HOTNESS_COLUMN(8),
    [HEAT] = HEAT_COLUMN(2),
    [SAMPLES] = REMARK_SAMPLES_COLUMN,
    [TIME] = REMARK_TIME_COLUMN,
    [REASON] = {.name = "reason",
                .heading = "Reason",
                .help = "The remark's name",
                .unit = UNIT_TEXT,
                .role = ROLE_DESCRIPTION,
                .rank = 4},
};

static Study *study_of(const Table *table) {
    return ((const RemarkList *)table->data)->study;
}

RemarkId inlining_remark(const Table *table, Row row) {
    return ((const RemarkList *)table->data)->ids[row];
}

static StringId callee_of(const Table *table, Row row) {
    return remark_argument(study_of(table), inlining_remark(table, row), "Callee")->value;
}

static Cell cell(Table *table, Row row, size_t column) {
    Study *study = study_of(table);
    RemarkId id = inlining_remark(table, row);
    int64_t number;
    switch (column) {
    case CALLEE: return cell_text(study_readable(study, callee_of(table, row)));
    case VERDICT:
        return cell_string(call_is_inlined(remark_call_event(study, id)) ? "inlined" : "missed");
    case COST:
    case THRESHOLD:
        return remark_number(study, id, column == COST ? "Cost" : "Threshold", &number)
                   ? cell_integer(number)
                   : CELL_UNKNOWN;
    case HOTNESS: return cell_if_known(study_tally(study, id)->hotness);
    case HEAT: return remark_heat_cell(study, study_tally(study, id)->hotness);
    case REASON: return cell_text(run_text(study->run, study_remark(study, id)->name));
    case SAMPLES: return time_samples_cell(remark_time(study, id));
    case TIME: return time_percent_cell(study->run, remark_time(study, id));
    case SYMBOL: return remark_place_cell(study, id, PLACE_SYMBOL);
    case FUNCTION: return remark_place_cell(study, id, PLACE_FUNCTION);
    case SOURCE_FILE: return remark_place_cell(study, id, PLACE_FILE);
    case LINE: return remark_place_cell(study, id, PLACE_LINE);
    default: return remark_place_cell(study, id, PLACE_COLUMN);
    }
}

static void style(Table *table, Row row, size_t column, CellStyle *style) {
    style->absent_is_zero &= column != SAMPLES && column != TIME;
    if (column == VERDICT)
        style->tone =
            call_is_inlined(remark_call_event(study_of(table), inlining_remark(table, row)))
                ? TONE_GOOD
                : TONE_BAD;
}

static size_t texts(Table *table, Row row, Text found[static TABLE_EXTRA_TEXTS]) {
    found[0] = run_text(study_of(table)->run, callee_of(table, row));
    return 1;
}

static SourcePlace place(Table *table, Row row) {
    return remark_place(study_of(table), inlining_remark(table, row));
}

static void rule(Table *table, Row row, Buffer *out) {
    remark_add_rule(study_of(table), inlining_remark(table, row), out);
}

static void describe(Table *table, Row row, Detail *detail) {
    remark_describe(study_of(table), inlining_remark(table, row), detail);
}

static void links(Table *table, Row row, Links *links) {
    remark_add_links(study_of(table), inlining_remark(table, row), links);
}

/* Calls that fared alike pair as remarks do; of the rest, those of one callee pair in order. */
static void match(Table *a, Table *b, Row *partners, const Cancel *cancel) {
    remarks_pair(*(const RemarkList *)a->data, *(const RemarkList *)b->data, partners, cancel);
}

static bool key(Table *table, Row row, unsigned round, Buffer *out) {
    Study *study = study_of(table);
    table_key_add(out, cell_text(symbols_stable(
                           study, study_remark(study, inlining_remark(table, row))->symbol)));
    table_key_add(out, cell_text(symbols_stable(study, callee_of(table, row))));
    return round == 0;
}

/* GCC's notes are noise as a rule, but not one that stands for a decision. */
static bool is_noise(Study *study, RemarkId id) {
    return remark_call_event(study, id) == CALL_COPIED
               ? file_is_foreign(study, study_remark(study, id)->location.file)
               : remark_is_noise(study, id);
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .texts = texts,
                                 .describe = describe,
                                 .place = place,
                                 .rule = rule,
                                 .links = links,
                                 .match = match,
                                 .key = key};
    Study *study = scope->study;
    Scope with_noise = *scope;
    with_noise.hide_noise = false;
    RemarkList all = remarks_select(table, &with_noise),
               *calls = ARENA_NEW(&table->arena, RemarkList, 1);
    IdArray ids = {0};
    size_t inlined = 0;
    for (size_t i = 0; i < all.count && !cancel_at_step(scope->cancel, i); i++) {
        remarks_expect(&all, i);
        RemarkId id = all.ids[i];
        if (!remark_decides_call(study, id))
            continue;
        if (scope->hide_noise && is_noise(study, id)) {
            table->noise_hidden++;
            continue;
        }
        ARRAY_PUSH(ids, id);
        inlined += call_is_inlined(remark_call_event(study, id));
    }
    *calls = (RemarkList){study, arena_adopt(&table->arena, ids.items), ids.count};
    table->ops = &ops;
    table->data = calls;
    table->row_count = (Row)calls->count;
    table->label_column = CALLEE;
    table->summary = arena_printf(&table->arena, "%s inlined, %s not", GROUPED(inlined),
                                  GROUPED(calls->count - inlined));
    table->if_empty = TEXT("The inliner wrote nothing about calls here.");
    table->caveat = gap_in_inlining(study).words;
    view_rank_by(table, VERDICT);
    remarks_rank_by_hotness(table, study);
}

const View inlining_view = {
    .name = "inlining",
    .title = "Inlining",
    .help = "What was and was not inlined. A call is inlined when its cost is below the threshold.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .build = build,
    REMARK_VIEW,
};
