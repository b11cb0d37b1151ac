/* What stands out in RPython's statistics, and what changed between two translations. */
#include "base/number.h"
#include "rpython/views.h"

enum { GRAPHS_LISTED = 4 };

static const View *describe(Study *study, Buffer *out) {
    const GraphIndex *index = run_graphs(study->run);
    if (index->stages.count)
        buffer_printf(out, "%s RPython stage%s", COUNTED(index->stages.count));
    if (index->graphs.count) {
        buffer_separate(out, " and ");
        buffer_printf(out, "%s flow graph%s", COUNTED(index->graphs.count));
    }
    if (index->stages.count)
        return &stages_view;
    return index->graphs.count ? &graphs_view : NULL;
}

static void add_row(Findings *findings, const View *view, Table *table, Row row, const char *id) {
    const char *const keys[] = {view == &stages_view ? "stage" : "name", NULL};
    Finding *finding = findings_add(findings, id, NO_VALUES);
    finding_add_cells(findings, finding, table, row);
    finding->where = table_named_cell(table, row, "input").text;
    finding->change = table->pairs ? compare_change(table, row) : CHANGE_SAME;
    finding->link = findings_link_to_row(findings, view, table, row, keys);
}

static void find(Findings *findings, const Scope *scope) {
    Table *graphs = findings_open(&graphs_view, scope, 1);
    Row *ranked = findings_rank(graphs, NULL);
    if (graphs->row_count)
        add_row(findings, &graphs_view, graphs, ranked[0], "largest-graph");
    free(ranked);
    table_free(graphs);
}

static void compare_stages(Findings *findings, const Scope *scopes) {
    Table *table = findings_open(&stages_view, scopes, SIDE_COUNT);
    Row last = NO_ROW;
    size_t changed = 0;
    for (Row row = 0; row < table->row_count; row++) {
        changed += compare_change(table, row) != CHANGE_SAME;
        if (compare_change(table, row) == CHANGE_CHANGED)
            last = row;
    }
    if (last != NO_ROW)
        add_row(findings, &stages_view, table, last, "stage-size");
    findings_add_rest(findings, stages_view.name, &stages_view, changed - (last != NO_ROW),
                      "other stage");
    table_free(table);
}

static void compare(Findings *findings, const Scope scopes[static SIDE_COUNT]) {
    static const char *const wordings[CHANGE_KINDS] = {
        [CHANGE_CHANGED] = "graph-size",
        [CHANGE_ADDED] = "graph-size.added",
        [CHANGE_REMOVED] = "graph-size.removed",
    };
    compare_stages(findings, scopes);
    Table *table = findings_open(&graphs_view, scopes, SIDE_COUNT);
    Row *ranked = findings_rank(table, NULL);
    size_t count = 0;
    for (; count < table->row_count && compare_change(table, ranked[count]) != CHANGE_SAME; count++)
        if (count < GRAPHS_LISTED)
            add_row(findings, &graphs_view, table, ranked[count],
                    wordings[compare_change(table, ranked[count])]);
    findings_add_rest(findings, graphs_view.name, &graphs_view, count - MIN(count, GRAPHS_LISTED),
                      "other graph");
    free(ranked);
    table_free(table);
}

const FindingSource graph_findings = {
    .topic = "graphs",
    .rank = 5,
    .other_topic = "stages",
    .describe = describe,
    .find = find,
    .compare = compare,
};
