#include "report/importance.h"

#include "base/sort.h"
#include "report/statement.h"
#include "table/compare.h"

typedef enum { CHANGED_PROBLEM, CHANGED_NOTE, PROBLEM, NOTE } Importance;

static Importance importance_of(Table *table, Row row) {
    bool is_problem = statement_is_problem(table, row);
    if (table->pairs && compare_change(table, row) != CHANGE_SAME)
        return is_problem ? CHANGED_PROBLEM : CHANGED_NOTE;
    return is_problem ? PROBLEM : NOTE;
}

IdArray importance_order(const Export *export) {
    IdArray rows = {0};
    for (size_t i = 0; i < export->rows.count; i++)
        ARRAY_PUSH(rows, export->rows.rows[i]);
    if (export->is_sorted_on_request || export->table->parents)
        return rows;
    uint64_t *keys = MEMORY_NEW(uint64_t, rows.count);
    for (size_t i = 0; i < rows.count; i++)
        keys[i] = importance_of(export->table, rows.items[i]);
    sort_by_keys(rows.items, keys, rows.count);
    free(keys);
    return rows;
}
