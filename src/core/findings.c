#include "core/findings.h"

#include "base/path.h"
#include "core/query.h"
#include "table/order.h"

Finding *findings_add(Findings *findings, const char *id, Values values) {
    const Wording *wording = wording_find(id);
    assert(wording->topic);
    Finding *finding = ARENA_NEW(findings->arena, Finding, 1);
    *finding = (Finding){wording, .topic = wording->topic, .grade = wording->grade,
                         .weight = wording->weight, .where = findings->run_name};
    finding_add_values(findings, finding, values);
    ARRAY_PUSH(findings->list, finding);
    return finding;
}

void finding_add_values(Findings *findings, Finding *finding, Values values) {
    Values known = finding->values;
    Value *all = ARENA_NEW(findings->arena, Value, known.count + values.count);
    for (size_t i = 0; i < known.count; i++)
        all[i] = known.items[i];
    for (size_t i = 0; i < values.count; i++) {
        Value *copy = &all[known.count + i];
        *copy = values.items[i];
        if (copy->cell.type == CELL_TEXT)
            copy->cell.text = arena_copy(findings->arena, copy->cell.text);
        if (copy->for_others.data)
            copy->for_others = arena_copy(findings->arena, copy->for_others);
    }
    finding->values = (Values){all, known.count + values.count};
}

static bool has_value(const Finding *finding, Text name) {
    for (size_t i = 0; i < finding->values.count; i++)
        if (text_is(name, finding->values.items[i].name))
            return true;
    return false;
}

void finding_add_cells(Findings *findings, Finding *finding, Table *table, Row row) {
    Text name;
    for (Text words = text_of(finding->wording->words); wording_take_name(&words, &name);) {
        size_t column = column_find(table->columns, table->column_count, name);
        if (column == NO_COLUMN || has_value(finding, name))
            continue;
        Value value = {arena_copy(findings->arena, name).data, table_cell(table, row, column),
                       table_style(table, row, column).unit, table->columns[column].is_signed};
        finding_add_values(findings, finding, (Values){&value, 1});
    }
}

void finding_add_words(Buffer *out, const Finding *finding, Audience audience) {
    wording_fill(out, finding->wording->words, finding->values, audience);
}

Text finding_rule(const Finding *finding) {
    return wording_rule(finding->cause ? finding->cause : finding->wording);
}

void finding_add_advice(Buffer *out, const Finding *finding) {
    if (finding->advice.length)
        buffer_add(out, finding->advice);
    else
        wording_fill(out, finding->wording->advice, finding->values, FOR_OTHERS);
}

Grade grade_of_tone(Tone tone) {
    if (tone == TONE_BAD)
        return GRADE_PROBLEM;
    return tone == TONE_GOOD ? GRADE_GOOD : GRADE_NOTE;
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

Finding *findings_add_rest(Findings *findings, const char *topic, const View *view, size_t count,
                           const char *noun) {
    if (!count)
        return NULL;
    Finding *finding = findings_add(
        findings, "more-changes", VALUES(value_count("count", count), value_string("noun", noun)));
    finding->topic = topic;
    finding->change = CHANGE_CHANGED;
    finding->link.view = view->name;
    return finding;
}
