#include "table/outline.h"

static bool *with_ancestors(const Table *table, const bool *matched) {
    bool *kept = MEMORY_NEW(bool, table->row_count);
    for (Row row = table->row_count; row-- > 0;) {
        kept[row] |= !matched || matched[row];
        if (kept[row] && table->parents[row] != NO_ROW)
            kept[table->parents[row]] = true;
    }
    return kept;
}

/* A counting sort by parent, in which the roots' parent NO_ROW + 1 comes out as 0. */
static void group_by_parent(Outline *outline, const Row *sorted, const bool *kept) {
    const Table *table = outline->table;
    uint32_t *ends = MEMORY_NEW(uint32_t, (size_t)table->row_count + 2);
    for (Row row = 0; row < table->row_count; row++)
        ends[(size_t)(Row)(table->parents[row] + 1) + 1] += kept[row];
    for (size_t i = 1; i < (size_t)table->row_count + 2; i++)
        ends[i] += ends[i - 1];
    for (Row i = 0; i < table->row_count; i++)
        if (kept[sorted[i]])
            outline->rows[ends[(Row)(table->parents[sorted[i]] + 1)]++] = sorted[i];
    outline->starts = ends;
    outline->root_count = ends[0];
    outline->count = ends[table->row_count];
}

Outline outline_build(const Table *table, const Row *sorted, const bool *matched) {
    Outline outline = {.table = table, .rows = MEMORY_NEW(Row, table->row_count)};
    if (table->parents) {
        bool *kept = with_ancestors(table, matched);
        group_by_parent(&outline, sorted, kept);
        free(kept);
        return outline;
    }
    for (Row i = 0; i < table->row_count; i++)
        if (!matched || matched[sorted[i]])
            outline.rows[outline.count++] = sorted[i];
    outline.root_count = outline.count;
    return outline;
}

void outline_free(Outline *outline) {
    free(outline->rows);
    free(outline->starts);
    *outline = (Outline){0};
}

Rows outline_children(const Outline *outline, Row row) {
    if (row == NO_ROW)
        return (Rows){outline->rows, outline->root_count};
    if (!outline->starts)
        return (Rows){outline->rows, 0};
    return (Rows){outline->rows + outline->starts[row],
                  outline->starts[row + 1] - outline->starts[row]};
}

void outline_flatten(const Outline *outline, const bool *unfolded, IdArray *out) {
    ARRAY(Rows) pending = {0};
    out->count = 0;
    ARRAY_PUSH(pending, outline_children(outline, NO_ROW));
    while (pending.count) {
        Rows *siblings = &ARRAY_LAST(pending);
        if (!siblings->count) {
            pending.count--;
            continue;
        }
        Row row = *siblings->rows++;
        siblings->count--;
        ARRAY_PUSH(*out, row);
        if (outline->starts && (!unfolded || unfolded[row]))
            ARRAY_PUSH(pending, outline_children(outline, row));
    }
    ARRAY_FREE(pending);
}
