#include "report/report.h"

#include "base/number.h"
#include "report/doubts.h"
#include "report/gate.h"
#include "report/runner.h"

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

static void add_caveats(const Report *report, Table *table, Warnings *warnings) {
    Text unpaired = doubts_about_pairing(&warnings->arena, &report->query, table);
    if (unpaired.data)
        ARRAY_PUSH(warnings->list, unpaired);
    for (size_t side = 0; side < report->query.side_count; side++) {
        Text caveat = (table->sides[side] ? table->sides[side] : table)->caveat;
        if (caveat.length)
            ARRAY_PUSH(warnings->list,
                       arena_printf(&warnings->arena, "%s: %s",
                                    query_side_name(&report->query, side), caveat.data));
    }
}

static void add_doubts(const Report *report, const Result *result, Warnings *warnings) {
    Doubts doubts = {0};
    doubts_collect(&doubts, &report->query, result->table, report->filter);
    ARRAY_EACH(doubt, doubts.grave.list)
        ARRAY_PUSH(warnings->list, arena_printf(&warnings->arena, "--filter: %s", doubt->data));
    ARRAY_EACH(doubt, doubts.slight.list)
        ARRAY_PUSH(warnings->list, arena_printf(&warnings->arena, "--filter: %s", doubt->data));
    doubts_free(&doubts);
}

static void warn_of_unplaced_rows(Warnings *warnings, const Report *report, Table *table,
                                  Rows rows) {
    size_t count = 0;
    for (size_t i = 0; i < rows.count; i++)
        count += !table_place(table, rows.rows[i]).file;
    if (!count)
        return;
    Buffer words = {0};
    buffer_printf(&words, "--format %s leaves out %s row%s with no place in the sources",
                  report->format->name, COUNTED(count));
    warnings_add(warnings, &words);
}

/* The layouts belong to the domains, which know nothing of CI runners. */
static void write_legacy(FILE *out, const Report *report, const Result *result) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *layout = memory_required(open_memstream(&bytes, &length));
    report->legacy->write(layout, result->table, (Rows){result->rows.items, result->rows.count},
                          report->limit, report->query.sides[0].study->run);
    fclose(layout);
    Buffer safe = {0};
    for (Text rest = {memory_required(bytes), length}; rest.length;) {
        runner_add_defused(&safe, text_take_field(&rest, "\n"));
        buffer_add_char(&safe, '\n');
    }
    fputs(buffer_string(&safe), out);
    buffer_free(&safe);
    free(bytes);
}

static bool print(const Report *report, const Result *result, FILE *out, FILE *messages,
                  Error *error) {
    Warnings warnings = {0};
    collect_warnings(&report->query, &warnings);
    add_caveats(report, result->table, &warnings);
    if (report->filter.length && (!result->rows.count || report->fail_if))
        add_doubts(report, result, &warnings);
    Rows rows = {result->rows.items, MIN(result->rows.count, report->limit)};
    if (report->format->needs_places)
        warn_of_unplaced_rows(&warnings, report, result->table, rows);
    if (report->legacy)
        write_legacy(out, report, result);
    else
        export_write(out,
                     &(Export){.view = report->query.view,
                               .query = &report->query,
                               .filter = report->filter,
                               .table = result->table,
                               .rows = rows,
                               .chosen = result->chosen.count ? &result->chosen : NULL,
                               .wanted = &result->wanted,
                               .warnings = &warnings,
                               .order = result->order,
                               .is_sorted_on_request = result->is_sorted_on_request,
                               .cuts_long_text = report->for_terminal},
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
