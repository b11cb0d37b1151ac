#include "core/view.h"

#include "table/filter.h"

void view_rank_by(Table *table, size_t column) {
    assert(column < table->column_count);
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
