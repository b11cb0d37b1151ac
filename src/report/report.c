#include "report/report.h"

#include "base/display.h"
#include "base/number.h"
#include "table/order.h"

enum { GATE_ROWS_NAMED = 50 };

void report_message(FILE *messages, const char *label, Text text) {
    Buffer safe = {0};
    display_add(&safe, text);
    fprintf(messages, "optscope: %s%s\n", label, buffer_string(&safe));
    buffer_free(&safe);
}

/* A table, and its rows after filtering and sorting. */
typedef struct {
    Table *table;
    bool *matched;
    IdArray rows; /* with the ancestors of those that matched */
} Result;

static void result_free(Result *result) {
    table_free(result->table);
    free(result->matched);
    ARRAY_FREE(result->rows);
}

static bool arrange(Result *result, Text rows_filter, Text sort, Error *error) {
    Table *table = result->table;
    SortOrder order = table->order;
    if (sort.length && !order_parse(table, sort, &order, error))
        return false;
    result->matched = query_match_rows(table, rows_filter, NULL, error);
    if (!result->matched)
        return false;
    Row *sorted = order_rows(table, order, NULL);
    Outline outline = outline_build(table, sorted, result->matched);
    outline_flatten(&outline, NULL, &result->rows);
    outline_free(&outline);
    free(sorted);
    return true;
}

/* `more` is a second filter that must hold too. */
static bool evaluate(const Report *report, Text more, Result *result, Error *error) {
    Buffer for_facts = {0}, for_rows = {0};
    bool fine =
        query_split_filter(report->query.view, report->filter, &for_facts, &for_rows, error) &&
        query_split_filter(report->query.view, more, &for_facts, &for_rows, error);
    if (fine)
        result->table = query_open(&report->query, buffer_text(&for_facts), NULL, error);
    fine = fine && result->table && arrange(result, buffer_text(&for_rows), report->sort, error);
    buffer_free(&for_facts);
    buffer_free(&for_rows);
    return fine;
}

static const char *side_name(const Query *query, size_t side) {
    if (query->side_count == 1)
        return "the input";
    return side == SIDE_A ? "run A" : "run B";
}

static void collect_warnings(const Query *query, Warnings *warnings) {
    for (size_t side = 0; side < query->side_count; side++) {
        const Run *run = query->sides[side].study->run;
        warnings_add_problems(warnings, run, PROBLEM_NOTICE);
        if (query->view->has_data(run))
            continue;
        Buffer words = {0};
        buffer_printf(&words, "%s has no data for '%s'.", side_name(query, side),
                      query->view->name);
        for (Text rest = text_of(query->view->how_to_capture); rest.length;) {
            buffer_add_char(&words, ' ');
            buffer_add(&words, text_take_field(&rest, "\n"));
        }
        warnings_add(warnings, &words);
    }
}

/* A gate never passes for lack of evidence. */
static bool has_evidence(const Query *query, bool would_pass, Error *error) {
    for (size_t side = 0; side < query->side_count; side++) {
        Study *study = query->sides[side].study;
        Query alone = {.view = query->view, .sides = {{.study = study}}, .side_count = 1};
        Table *table = query_open(&alone, TEXT(""), NULL, error);
        if (!table)
            return false;
        bool has_data =
            query->view->has_data(study->run) && (table->row_count || table->empty_is_an_answer);
        const char *missing_evidence = table->missing_evidence;
        table_free(table);
        if (!has_data)
            return FAIL(error, "--fail-if cannot judge: %s has no data for '%s'",
                        side_name(query, side), query->view->name);
        if (run_has_problem(study->run, PROBLEM_LOSS))
            return FAIL(error, "--fail-if cannot judge: %s is cut off or damaged",
                        side_name(query, side));
        if (missing_evidence && would_pass)
            return FAIL(error, "--fail-if cannot judge: %s %s", side_name(query, side),
                        missing_evidence);
    }
    return true;
}

static void name_row(FILE *messages, Table *table, Row row) {
    Buffer words = {0};
    for (size_t column = 0; column < table->column_count; column++) {
        const Column *declared = &table->columns[column];
        Cell cell = table_cell(table, row, column);
        bool telling = declared->role == ROLE_KEY ||
                       (column_is_measure(declared) && (declared->rank == 1 || !declared->group));
        if (!telling || declared->shown != SHOWN_EVERYWHERE || cell.type == CELL_NULL)
            continue;
        buffer_separate(&words, " ");
        buffer_printf(&words, "%s=", declared->name);
        cell_add_exact(&words, cell);
    }
    report_message(messages, "--fail-if: ", buffer_text(&words));
    buffer_free(&words);
}

static bool has_any_value(Table *table, size_t column) {
    for (Row row = 0; row < table->row_count; row++)
        if (table_cell(table, row, column).type != CELL_NULL)
            return true;
    return false;
}

/* A column that is unknown in every row is either missing evidence or worth a warning. */
static bool tests_known_columns(const Report *report, const Result *gate, FILE *messages,
                                Error *error) {
    Table *table = gate->table;
    Filter filter = {0};
    bool known = filter_parse(&filter, text_of(report->fail_if), error);
    ARRAY_EACH(term, filter.terms) {
        size_t column = table_find_column(table, term->column);
        if (column == NO_COLUMN || !table->row_count || text_is(term->value, "null") ||
            has_any_value(table, column))
            continue;
        const Column *declared = &table->columns[column];
        if (declared->null == NULL_IS_UNRECORDED && !gate->rows.count)
            known =
                FAIL(error, "--fail-if cannot judge: '%s' is unknown in every row", declared->name);
        else
            fprintf(messages,
                    "optscope: warning: --fail-if tests '%s', which is unknown in every row\n",
                    declared->name);
    }
    filter_free(&filter);
    return known;
}

static ExitStatus judge(const Result *gate, FILE *messages) {
    size_t count = 0;
    ARRAY_EACH(row, gate->rows)
        if (gate->matched[*row] && count++ < GATE_ROWS_NAMED)
            name_row(messages, gate->table, *row);
    if (count)
        fprintf(messages, "optscope: --fail-if matched %s row%s%s\n", COUNTED(count),
                count > GATE_ROWS_NAMED ? "; use it as --filter to list them all" : "");
    return count ? STATUS_GATE_FAILED : STATUS_DONE;
}

static bool print(const Report *report, const Result *result, FILE *out, FILE *messages,
                  Error *error) {
    Warnings warnings = {0};
    collect_warnings(&report->query, &warnings);
    Rows rows = {result->rows.items, MIN(result->rows.count, report->limit)};
    if (report->legacy)
        report->legacy->write(out, result->table, (Rows){result->rows.items, result->rows.count},
                              report->limit, report->query.sides[0].study->run);
    else
        export_write(out,
                     &(Export){report->query.view->name, result->table, rows, &warnings,
                               report->for_terminal},
                     report->format);
    bool written = fflush(out) == 0 && !ferror(out);
    if (!written)
        error_from_errno(error, "cannot write the report");
    ARRAY_EACH(warning, warnings.list)
        if (messages)
            report_message(messages, "warning: ", *warning);
    warnings_free(&warnings);
    return written;
}

bool report_write(const Report *report, FILE *out, Error *error) {
    Result result = {0};
    bool written =
        evaluate(report, TEXT(""), &result, error) && print(report, &result, out, NULL, error);
    result_free(&result);
    return written;
}

ExitStatus report_run(const Report *report, FILE *out, FILE *messages) {
    Result result = {0}, gate = {0};
    Error error;
    bool fine = evaluate(report, text_of(report->legacy ? report->legacy->facts_filter : ""),
                         &result, &error) &&
                (!report->fail_if || evaluate(report, text_of(report->fail_if), &gate, &error)) &&
                print(report, &result, out, messages, &error) &&
                (!report->fail_if || has_evidence(&report->query, !gate.rows.count, &error));
    if (fine && report->fail_if)
        fine = tests_known_columns(report, &gate, messages, &error);
    ExitStatus status = fine ? judge(&gate, messages) : STATUS_ERROR;
    if (!fine)
        report_message(messages, "", text_of(error.message));
    result_free(&result);
    result_free(&gate);
    return status;
}
