#include "core/findings.h"

#include "base/demangle.h"
#include "base/number.h"
#include "base/path.h"
#include "core/query.h"
#include "table/order.h"

void findings_add(Findings *findings, Finding finding) {
    ARRAY_PUSH(findings->list, finding);
}

void finding_place(Findings *findings, Finding *finding, Study *study, Text file, uint32_t line,
                   uint32_t column, uint32_t input) {
    if (!file.data)
        return;
    Buffer where = {0};
    path_add_tidy(&where, file);
    if (line)
        buffer_printf(&where, ":%u", line);
    finding->where = arena_keep(findings->arena, &where);
    finding->study = study;
    finding->file = file;
    finding->line = line;
    finding->column = column;
    finding->input = input;
}

Link findings_link_to_row(Findings *findings, const View *view, Table *table, Row row,
                          const char *const *columns) {
    Buffer cursor = {0};
    for (; *columns; columns++)
        filter_add_equal(&cursor, *columns, table_named_cell(table, row, *columns));
    return (Link){.view = view->name, .cursor = arena_keep(findings->arena, &cursor)};
}

Table *findings_open(const View *view, const Scope *scopes, size_t side_count) {
    Query query = {.view = view, .side_count = side_count, .hide_noise = scopes->hide_noise};
    for (size_t side = 0; side < side_count; side++)
        query.sides[side].study = scopes[side].study;
    Error error;
    Table *table = query_open(&query, TEXT(""), scopes->cancel, &error);
    /* A view that is past a limit says so when it is opened; here it has no findings. Nor has
     * one that was cancelled. */
    return table ? table : table_new(NULL, 0);
}

Row *findings_rank(Table *table, const char *column) {
    SortOrder order = table->order;
    if (column && table->row_count)
        order = (SortOrder){table_column(table, column), true};
    return order_rows(table, order, NULL);
}

void findings_add_cells(Buffer *out, Table *table, Row row, const char *wording) {
    enum { SYMBOL_WIDTH = 30 };
    for (Text rest = text_of(wording); rest.length;) {
        buffer_add(out, text_take_field(&rest, "{"));
        if (!rest.length)
            break;
        size_t column = table_resolve(table, text_take_field(&rest, "}")).main;
        assert(column != NO_COLUMN);
        Cell cell = table_cell(table, row, column);
        Unit unit = table_style(table, row, column).unit;
        if (unit == UNIT_SYMBOL)
            symbol_add_shortened(out, cell.text, SYMBOL_WIDTH);
        else
            cell_add_readable(out, cell, unit, table->columns[column].is_signed);
    }
}

void findings_add_rest(Findings *findings, const char *topic, const View *view, size_t count,
                       const char *noun) {
    if (count)
        findings_add(findings,
                     (Finding){.weight = WEIGHT_DRIFT,
                               .topic = topic,
                               .where = TEXT("A and B"),
                               .finding = arena_printf(findings->arena, "%s %s%s changed",
                                                       GROUPED(count), noun, count == 1 ? "" : "s"),
                               .change = CHANGE_CHANGED,
                               .link.view = view->name});
}
