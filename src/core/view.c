#include "core/view.h"

#include "table/filter.h"

const View *const views[] = {
    &overview_view, &counters_view, &passes_view,        &names_view,      &functions_view,
    &files_view,    &remarks_view,  &vectorization_view, &inlining_view,   &instructions_view,
    &source_view,   &tree_view,     &sequences_view,     &places_view,     &patterns_view,
    &loops_view,    &bytecode_view, &jit_loops_view,     &jit_guards_view, &jit_aborts_view,
    &jit_ops_view,  &jit_time_view, &stages_view,        &graphs_view,     &inputs_view,
    NULL,
};

const View *view_find(Text name) {
    for (const View *const *view = views; *view; view++)
        if (text_is(name, (*view)->name))
            return *view;
    return NULL;
}

const char *tab_name(Tab tab) {
    static const char *const names[TAB_COUNT] = {"Overview", "Counters", "Remarks", "Sequences",
                                                 "Loops",    "JIT",      "Graphs",  "Inputs"};
    return names[tab];
}

void view_rank_by(Table *table, size_t column) {
    table->main_column = column;
    table->order = (SortOrder){column, true};
}

uint32_t input_order_add(InputOrder *order, Table *table, const Run *run, uint32_t input) {
    if (!order->ordinals)
        order->ordinals = arena_adopt(&table->arena, array_of_no_ids(run->inputs.count));
    if (order->ordinals[input] == NO_ID)
        order->ordinals[input] = order->count++;
    return order->ordinals[input];
}

void view_show_if(Table *table, size_t column, bool worthwhile) {
    if (!worthwhile)
        table->columns[column].rank = 0;
}

Text link_where(Links *links, const char *column, Cell value) {
    Buffer where = {0};
    filter_add_equal(&where, column, value);
    return arena_keep(&links->arena, &where);
}
