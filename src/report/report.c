#include "report/report.h"

#include "report/gate.h"

static void collect_warnings(const Query *query, Warnings *warnings) {
    for (size_t side = 0; side < query->side_count; side++) {
        const Run *run = query->sides[side].study->run;
        warnings_add_problems(warnings, run, PROBLEM_NOTICE);
        if (query->view->has_data(run))
            continue;
        Buffer words = {0};
        buffer_printf(&words, "%s has no data for '%s'.", query_side_name(query, side),
                      query->view->name);
        for (Text rest = text_of(query->view->how_to_capture); rest.length;) {
            buffer_add_char(&words, ' ');
            buffer_add(&words, text_take_field(&rest, "\n"));
        }
        warnings_add(warnings, &words);
    }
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
    bool written = result_evaluate(&result, report, TEXT(""), error) &&
                   print(report, &result, out, NULL, error);
    result_free(&result);
    return written;
}

ExitStatus report_run(const Report *report, FILE *out, FILE *messages) {
    Result result = {0}, gate = {0};
    Error error;
    Text facts = text_of(report->legacy ? report->legacy->facts_filter : "");
    bool printed =
        result_evaluate(&result, report, facts, &error) &&
        (!report->fail_if || result_evaluate(&gate, report, text_of(report->fail_if), &error)) &&
        print(report, &result, out, messages, &error);
    ExitStatus status = printed ? STATUS_DONE : STATUS_ERROR;
    if (printed && report->fail_if)
        status = gate_judge(report, &gate, messages, &error);
    if (status == STATUS_ERROR)
        report_message(messages, "", text_of(error.message));
    result_free(&result);
    result_free(&gate);
    return status;
}
