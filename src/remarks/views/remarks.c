/* One row for each distinct remark. These rows are the facts of all the other remark views. */
#include "base/number.h"
#include "remarks/analysis/fingerprint.h"
#include "remarks/views/rows.h"

enum {
    KIND,
    PASS,
    NAME,
    SYMBOL,
    FUNCTION,
    SOURCE_FILE,
    LINE,
    COLUMN,
    MESSAGE,
    RECORDS,
    HOTNESS,
    HEAT,
    SAMPLES,
    TIME,
    RELATED
};

static const Column columns[] = {
    [KIND] = {.name = "kind",
              .heading = "Kind",
              .help = "Passed, Missed, Failure, or one of the Analysis kinds",
              .unit = UNIT_TEXT,
              .role = ROLE_KEY,
              .rank = 2,
              .width = 9,
              .choices = "Passed, Missed, Failure, Analysis, AnalysisFPCommute, AnalysisAliasing",
              .has_other_values = true},
    [PASS] = {.name = "pass",
              .heading = "Pass",
              .help = "The compiler pass that wrote it",
              .unit = UNIT_TEXT,
              .role = ROLE_KEY,
              .rank = 6},
    [NAME] = {.name = "name",
              .heading = "Name",
              .help = "What the pass calls this remark",
              .unit = UNIT_TEXT,
              .role = ROLE_KEY,
              .rank = 5,
              .width = 16},
    [SYMBOL] = SYMBOL_COLUMN,
    [FUNCTION] = FUNCTION_COLUMN(2),
    [SOURCE_FILE] = FILE_COLUMN(3),
    [LINE] = LINE_COLUMN(1),
    [COLUMN] = COLUMN_COLUMN(8),
    [MESSAGE] = {.name = "message",
                 .heading = "Message",
                 .help = "Its arguments joined, with symbols demangled",
                 .unit = UNIT_SYMBOL,
                 .role = ROLE_KEY,
                 .rank = 1,
                 .width = 34,
                 .show_both_sides = true},
    [RECORDS] = {.name = "records",
                 .heading = "Recs",
                 .help = "How many times it was written",
                 .unit = UNIT_COUNT,
                 .role = ROLE_TALLY,
                 .rank = 7},
    [HOTNESS] = HOTNESS_COLUMN(9),
    [HEAT] = HEAT_COLUMN(2),
    [SAMPLES] = REMARK_SAMPLES_COLUMN,
    [TIME] = REMARK_TIME_COLUMN,
    [RELATED] = {.name = "related",
                 .heading = "Related",
                 .help = "The places that its arguments point to",
                 .unit = UNIT_TEXT,
                 .role = ROLE_DESCRIPTION},
};

static const RemarkList *list_of(const Table *table) {
    return table->data;
}

static Cell cell(Table *table, Row row, size_t column) {
    Study *study = list_of(table)->study;
    RemarkId id = list_of(table)->ids[row];
    switch (column) {
    case KIND: return cell_text(run_text(study->run, study_remark(study, id)->kind));
    case PASS: return remark_pass_cell(study, id);
    case NAME: return cell_text(run_text(study->run, study_remark(study, id)->name));
    case MESSAGE: return cell_text(remark_message(study, id));
    case RECORDS: return cell_count(study_tally(study, id)->records);
    case HOTNESS: return cell_if_known(study_tally(study, id)->hotness);
    case HEAT: return remark_heat_cell(study, study_tally(study, id)->hotness);
    case RELATED: return cell_text(remark_related(study, id));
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
    /* The time is that of its line or loop, which does not go with the remark. */
    style->absent_is_zero &= column != SAMPLES && column != TIME;
    if (column == KIND)
        style->tone = remark_tone(list_of(table)->study, list_of(table)->ids[row]);
}

static void label(Table *table, Row row, Buffer *out) {
    remark_add_message_line(list_of(table)->study, list_of(table)->ids[row], out);
}

static size_t texts(Table *table, Row row, Text found[static TABLE_EXTRA_TEXTS]) {
    return remark_mangled_arguments(list_of(table)->study, list_of(table)->ids[row], found,
                                    TABLE_EXTRA_TEXTS);
}

static SourcePlace place(Table *table, Row row) {
    return remark_place(list_of(table)->study, list_of(table)->ids[row]);
}

static void rule(Table *table, Row row, Buffer *out) {
    remark_add_rule(list_of(table)->study, list_of(table)->ids[row], out);
}

static void describe(Table *table, Row row, Detail *detail) {
    remark_describe(list_of(table)->study, list_of(table)->ids[row], detail);
}

static void links(Table *table, Row row, Links *links) {
    remark_add_links(list_of(table)->study, list_of(table)->ids[row], links);
}

static void match(Table *a, Table *b, Row *partners, const Cancel *cancel) {
    remarks_pair(*list_of(a), *list_of(b), partners, cancel);
}

static uint64_t content(Table *table, Row row) {
    return remark_fingerprint(list_of(table)->study, list_of(table)->ids[row]).words;
}

static double interest(Table *table, Row row) {
    Study *study = list_of(table)->study;
    RemarkId id = list_of(table)->ids[row];
    if (remark_is_noise(study, id))
        return 0;
    return remark_outcome(study, id) == OUTCOME_ANALYSIS ? 0.5 : 1;
}

static bool is_routine(Table *table, Row row) {
    const RemarkList *list = table->data;
    return remark_is_bookkeeping(list->study, list->ids[row]);
}

static void build(Table *table, const Scope *scope) {
    static const TableOps ops = {.cell = cell,
                                 .style = style,
                                 .label = label,
                                 .texts = texts,
                                 .describe = describe,
                                 .place = place,
                                 .rule = rule,
                                 .links = links,
                                 .is_routine = is_routine,
                                 .match = match,
                                 .key = table_no_key,
                                 .content = content,
                                 .interest = interest};
    RemarkList *list = ARENA_NEW(&table->arena, RemarkList, 1);
    *list = remarks_select(table, scope);
    table->ops = &ops;
    table->data = list;
    table->row_count = (Row)list->count;
    table->label_column = MESSAGE;
    uint64_t records = 0;
    for (size_t i = 0; i < list->count; i++)
        records += study_tally(scope->study, list->ids[i])->records;
    table->summary =
        arena_printf(&table->arena, "%s distinct of %s", GROUPED(list->count), GROUPED(records));
    view_rank_by(table, RECORDS);
    remarks_rank_by_hotness(table, scope->study);
}

const View remarks_view = {
    .name = "remarks",
    .title = "Remarks",
    .help = "Every distinct remark. Equal records, in one file or across files, are one row.",
    .columns = columns,
    .column_count = COUNT_OF(columns),
    .build = build,
    REMARK_VIEW,
};
