#include "core/query.h"

#include "base/parallel.h"
#include "table/compare.h"
#include "table/repeats.h"

static Table *unless_cancelled(Table *table, const CancelLatch *latch) {
    if (!latch->tripped)
        return table;
    table_free(table);
    return NULL;
}

/* NULL if it was cancelled. */
static Table *build(const View *view, Scope scope) {
    CancelLatch latch = {.source = scope.cancel};
    Cancel cancel = cancel_latch(&latch);
    scope.cancel = &cancel;
    Table *table = table_new(view->columns, view->column_count);
    view->build(table, &scope);
    assert(!table->row_count || (table->ops && table->label_column < table->column_count));
    if (!view->has_data(scope.study->run))
        table->if_empty = text_of(view->how_to_capture);
    return unless_cancelled(table, &latch);
}

/* One table for the scope, or one made from a table for each of its repeats. Against a side with
 * repeats, a side without any is a single repeat, so that both have the same columns. */
static Table *build_merged(const View *view, Scope scope, bool meets_repeats) {
    size_t repeats = view->count_repeats ? view->count_repeats(&scope) : 0;
    size_t count = MAX(repeats, 1), built = 0;
    if (!repeats && !meets_repeats)
        return build(view, scope);
    Table **tables = MEMORY_NEW(Table *, count), *merged = NULL;
    for (; built < count; built++) {
        scope.repeat = repeats ? built + 1 : 0;
        tables[built] = build(view, scope);
        if (!tables[built])
            break;
    }
    CancelLatch latch = {.source = scope.cancel};
    Cancel cancel = cancel_latch(&latch);
    if (built == count)
        merged = unless_cancelled(repeats_merge(tables, count, &cancel), &latch);
    for (size_t i = 0; built < count && i < built; i++)
        table_free(tables[i]);
    free(tables);
    return merged;
}

static Scope whole_scope(const Query *query, const QuerySide *side, Text facts_filter,
                         const Cancel *cancel) {
    return (Scope){.study = side->study,
                   .facts_filter = facts_filter,
                   .focus = side->selection.focus,
                   .hide_noise = query->hide_noise,
                   .browsing = query->browsing,
                   .comparing = query->side_count == SIDE_COUNT,
                   .cancel = cancel};
}

static bool has_repeats(const Query *query) {
    for (size_t side = 0; query->view->count_repeats && side < query->side_count; side++) {
        Scope scope = whole_scope(query, &query->sides[side], TEXT(""), NULL);
        if (query->view->count_repeats(&scope))
            return true;
    }
    return false;
}

static Table *open_side(const Query *query, const QuerySide *side, Text facts_filter,
                        const Cancel *cancel, Error *error) {
    Scope scope = whole_scope(query, side, facts_filter, cancel);
    bool *facts = NULL;
    if (query->view->facts && (side->selection.where.length || facts_filter.length)) {
        Table *all = build(query->view->facts, (Scope){.study = side->study, .cancel = cancel});
        const Text filters[] = {side->selection.where, facts_filter};
        facts = all ? query_match_all(all, filters, COUNT_OF(filters), cancel, error) : NULL;
        table_free(all);
        if (!facts)
            return NULL;
    }
    scope.facts = facts;
    Table *table = build_merged(query->view, scope, has_repeats(query));
    free(facts);
    return table;
}

typedef struct {
    const Query *query;
    const QuerySide *side;
    Text facts_filter;
    const Cancel *cancel;
    Table *table;
    Error error;
} SideJob;

static void run_side_job(void *context) {
    SideJob *job = context;
    job->table = open_side(job->query, job->side, job->facts_filter, job->cancel, &job->error);
}

/* A study belongs to one thread at a time, so two studies are built at once. */
static bool open_sides(const Query *query, Text facts_filter, const Cancel *cancel,
                       Table *tables[static SIDE_COUNT], Error *error) {
    SharedCancel shared = SHARED_CANCEL(cancel);
    Cancel both = cancel_shared(&shared);
    SideJob a = {query, &query->sides[SIDE_A], facts_filter, &both, .table = NULL};
    SideJob b = {query, &query->sides[SIDE_B], facts_filter, &both, .table = NULL};
    if (a.side->study != b.side->study) {
        parallel_both(run_side_job, &a, &b);
    } else {
        run_side_job(&a);
        run_side_job(&b);
    }
    tables[SIDE_A] = a.table;
    tables[SIDE_B] = b.table;
    if (a.table && b.table)
        return true;
    *error = a.table ? b.error : a.error;
    table_free(a.table);
    table_free(b.table);
    return false;
}

/* Where a list is ranked by time in both runs, what matters most is how that time changed. A view
 * that compares verdicts, or that knows which of its rows are of interest, keeps its own way. */
static void lead_with_time(Table *a, Table *b) {
    bool is_ranked_by_time = b->order.column != NO_COLUMN && b->columns[b->order.column].is_heat;
    if (!is_ranked_by_time || !b->ops || b->ops->interest || b->main_column == NO_COLUMN ||
        !unit_is_number(b->columns[b->main_column].unit) || table_is_repeats(b))
        return;
    for (size_t column = 0; column < b->column_count; column++) {
        if (a->columns[column].sample_weight > 0 && b->columns[column].sample_weight > 0) {
            a->main_column = b->main_column = column;
            a->columns[column].rank = b->columns[column].rank = 1;
            return;
        }
    }
}

static Table *open_comparison(const Query *query, Text facts_filter, const Cancel *cancel,
                              Error *error) {
    const View *view = query->view;
    const QuerySide *sides = query->sides;
    CancelLatch latch = {.source = cancel};
    Cancel latched = cancel_latch(&latch);
    if (view->build_comparison) {
        const Scope scopes[] = {whole_scope(query, &sides[SIDE_A], facts_filter, &latched),
                                whole_scope(query, &sides[SIDE_B], facts_filter, &latched)};
        Table *table = table_new(view->columns, view->column_count);
        view->build_comparison(table, scopes);
        return unless_cancelled(table, &latch);
    }
    Table *tables[SIDE_COUNT];
    if (!open_sides(query, facts_filter, cancel, tables, error))
        return NULL;
    Table *a = tables[SIDE_A], *b = tables[SIDE_B];
    if (query->leads_with_time)
        lead_with_time(a, b);
    Text names[SIDE_COUNT];
    for (size_t side = 0; side < SIDE_COUNT; side++)
        names[side] = sides[side].name.length ? sides[side].name : sides[side].study->name;
    return unless_cancelled(compare_tables(a, b, names, &latched), &latch);
}

Table *query_open(const Query *query, Text facts_filter, const Cancel *cancel, Error *error) {
    assert(query->side_count == 1 || query->side_count == SIDE_COUNT);
    *error = (Error){0};
    Table *table = query->side_count == SIDE_COUNT
                       ? open_comparison(query, facts_filter, cancel, error)
                       : open_side(query, &query->sides[0], facts_filter, cancel, error);
    if (!table || !table->refusal.length)
        return table;
    error_set(error, "%.*s", TEXT_ARGS(table->refusal));
    table_free(table);
    return NULL;
}

const char *query_side_name(const Query *query, size_t side) {
    if (query->side_count == 1)
        return "the input";
    return side == SIDE_A ? "run A" : "run B";
}
