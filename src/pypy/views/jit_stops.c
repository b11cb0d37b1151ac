#include "pypy/views/jit_stops.h"

#include "base/sort.h"

/* Without counts, a loop's body is the best guess. */
static double likely_runs(const JitItem *item) {
    return item->runs == JIT_UNKNOWN ? item->part > 0 : (double)item->runs;
}

/* The line of this part that ran the most operations. */
static Row busiest_line(const JitListing *listing, Row part) {
    const JitItem *items = listing->items.items;
    Row busiest = part;
    double most = -1;
    for (Row row = part + 1; row < listing->items.count && jit_item_is_inside_part(items[row].kind);
         row++) {
        double work = MAX(likely_runs(&items[row]), 1) * items[row].cost.operations;
        if (items[row].kind == ITEM_LINE && work > most) {
            most = work;
            busiest = row;
        }
    }
    return busiest;
}

static bool is_timed_line(const JitItem *item) {
    return (item->kind == ITEM_LINE || item->kind == ITEM_PROLOGUE) && item->time.samples;
}

void jit_stops_find(Table *table, const JitListing *listing) {
    bool has_time = false;
    ARRAY_EACH(item, listing->items)
        has_time |= is_timed_line(item);
    ARRAY(uint64_t) keys = {0};
    for (Row row = 0; row < listing->items.count; row++) {
        const JitItem *item = &listing->items.items[row];
        if (has_time ? !is_timed_line(item) : item->kind != ITEM_PART)
            continue;
        ARRAY_PUSH(table->stops, has_time ? row : busiest_line(listing, row));
        ARRAY_PUSH(keys, ~sort_key_of_real(has_time ? item->time.weight : likely_runs(item)));
    }
    sort_by_keys(table->stops.items, keys.items, keys.count);
    ARRAY_FREE(keys);
    if (table->stops.count)
        table->hottest = table->stops.items[0];
}
