#include "report/gate.h"

#include "base/number.h"
#include "report/doubts.h"
#include "report/statement.h"

enum { GATE_ROWS_NAMED = 50 };

static bool has_evidence(const Query *query, const Table *judged, bool would_pass, Error *error) {
    for (size_t side = 0; side < query->side_count; side++) {
        Study *study = query->sides[side].study;
        Query alone = {.view = query->view, .sides = {{.study = study}}, .side_count = 1};
        Table *table = query_open(&alone, TEXT(""), NULL, error);
        if (!table)
            return false;
        bool has_data =
            query->view->has_data(study->run) && (table->row_count || table->empty_is_an_answer);
        const char *missing_evidence = table->missing_evidence;
        if (judged->sides[side] && !missing_evidence)
            missing_evidence = judged->sides[side]->missing_evidence;
        /* A comparison can know of rows that a run alone does not, such as a silent loop. */
        has_data |= judged->sides[side] && judged->sides[side]->row_count;
        table_free(table);
        if (!has_data)
            return FAIL(error, "--fail-if cannot judge: %s has no data for '%s'",
                        query_side_name(query, side), query->view->name);
        if (run_has_problem(study->run, PROBLEM_LOSS))
            return FAIL(error, "--fail-if cannot judge: %s is cut off or damaged",
                        query_side_name(query, side));
        if (missing_evidence && would_pass)
            return FAIL(error, "--fail-if cannot judge: %s %s", query_side_name(query, side),
                        missing_evidence);
    }
    return true;
}

static void name_row(FILE *messages, const Result *gate, Row row) {
    Statement statement = {.table = gate->table, .wanted = &gate->wanted};
    statement_make(&statement, row);
    Buffer words = {0};
    statement_add_place(&statement, &words);
    buffer_separate(&words, ": ");
    statement_add_sentence(&statement, &words);
    statement_add_advice(&statement, &words);
    report_message(messages, "--fail-if: ", buffer_text(&words));
    buffer_free(&words);
    statement_free(&statement);
}

/* A gate that matches has no need of doubts. */
static bool may_pass(const Report *report, const Result *gate, FILE *messages, Error *error) {
    Doubts doubts = {0};
    Text unpaired = doubts_about_pairing(&doubts.grave.arena, &report->query, gate->table);
    if (unpaired.data)
        ARRAY_PUSH(doubts.grave.list, unpaired);
    doubts_collect(&doubts, &report->query, gate->table, text_of(report->fail_if));
    ARRAY_EACH(doubt, doubts.slight.list)
        report_message(messages, "warning: --fail-if: ", *doubt);
    if (!doubts.grave.list.count)
        doubts_collect(&doubts, &report->query, gate->table, report->filter);
    bool passes = !doubts.grave.list.count ||
                  FAIL(error, "--fail-if cannot judge: %s", doubts.grave.list.items[0].data);
    doubts_free(&doubts);
    return passes;
}

ExitStatus gate_judge(const Report *report, const Result *gate, FILE *messages, Error *error) {
    if (!has_evidence(&report->query, gate->table, !gate->rows.count, error) ||
        (!gate->rows.count && !may_pass(report, gate, messages, error)))
        return STATUS_ERROR;
    size_t count = 0;
    ARRAY_EACH(row, gate->rows)
        if (gate->matched[*row] && count++ < GATE_ROWS_NAMED)
            name_row(messages, gate, *row);
    if (count)
        fprintf(messages, "optscope: --fail-if matched %s row%s%s\n", COUNTED(count),
                count > GATE_ROWS_NAMED ? "; use it as --filter to list them all" : "");
    return count ? STATUS_GATE_FAILED : STATUS_DONE;
}
