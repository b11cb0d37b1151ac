#include "table/loop_margin.h"

#include "base/sort.h"

enum { LANES = 3 };

/* Returns the greatest depth. */
static uint32_t measure_loops(LoopMargin *margin, Row row_count) {
    uint32_t deepest = 0;
    for (Row row = 0; row < row_count; row++) {
        uint32_t depth = 0;
        for (uint32_t id = margin->row_loops[row]; id != NO_ID; id = margin->loops[id].parent)
            depth++;
        deepest = MAX(deepest, depth);
        for (uint32_t id = margin->row_loops[row]; id != NO_ID; id = margin->loops[id].parent) {
            MarginLoop *loop = &margin->loops[id];
            if (!loop->depth)
                loop->first = row;
            loop->last = row;
            loop->depth = depth--;
        }
    }
    return deepest;
}

/* A loop's stop is its first row that lies in no inner loop. */
static void list_stops(const LoopMargin *margin, Table *table) {
    ARRAY(uint64_t) keys = {0};
    bool *has_stop = MEMORY_NEW(bool, margin->loop_count);
    for (Row row = 0; row < table->row_count; row++) {
        uint32_t id = margin->row_loops[row];
        if (id == NO_ID || has_stop[id] || margin->loops[id].heat < 0)
            continue;
        has_stop[id] = true;
        ARRAY_PUSH(table->stops, row);
        ARRAY_PUSH(keys, ~sort_key_of_real(margin->loops[id].heat));
    }
    sort_by_keys(table->stops.items, keys.items, keys.count);
    ARRAY_FREE(keys);
    free(has_stop);
}

void loop_margin_lay_out(LoopMargin *margin, Table *table) {
    uint32_t deepest = measure_loops(margin, table->row_count);
    table->margin_width = MIN(deepest, LANES + 1) + MARGIN_ARROW_WIDTH;
    margin->spanned = ARENA_NEW(&table->arena, uint8_t, table->row_count);
    Row ends[LANES] = {0};
    for (Row row = 0; row < table->row_count; row++) {
        for (uint32_t id = margin->row_loops[row]; id != NO_ID; id = margin->loops[id].parent)
            if (margin->loops[id].depth <= LANES)
                ends[margin->loops[id].depth - 1] =
                    MAX(ends[margin->loops[id].depth - 1], margin->loops[id].last);
        for (size_t lane = 0; lane < LANES; lane++)
            margin->spanned[row] |= (uint8_t)((row < ends[lane]) << lane);
    }
    list_stops(margin, table);
}

/* Loops are seldom one stretch of code: a dot stands where other instructions lie between. */
static const char *bracket(const LoopMargin *margin, Row row, uint32_t id, bool spanned) {
    if (id == NO_ID)
        return spanned ? "·" : " ";
    const MarginLoop *loop = &margin->loops[id];
    if (loop->first == row)
        return loop->last == row ? "↺" : "┌";
    return loop->last == row ? "└" : "│";
}

static const char *arrow(Row row, Row cursor, Row target) {
    if (target == NO_ROW || target == cursor || row < MIN(cursor, target) ||
        row > MAX(cursor, target))
        return "  ";
    if (row == target)
        return target < cursor ? "┌►" : "└►";
    if (row == cursor)
        return target < cursor ? "└─" : "┌─";
    return "│ ";
}

/* The outermost loops have a lane each; one more shows the cursor's loop if that lies deeper. */
void loop_margin_add(Buffer *out, const LoopMargin *margin, const Table *table, Row row, Row cursor,
                     Row target) {
    uint32_t lanes[LANES + 1] = {NO_ID, NO_ID, NO_ID, NO_ID};
    for (uint32_t id = margin->row_loops[row]; id != NO_ID; id = margin->loops[id].parent) {
        if (margin->loops[id].depth <= LANES)
            lanes[margin->loops[id].depth - 1] = id;
        else if (id == margin->row_loops[cursor])
            lanes[LANES] = id;
    }
    for (size_t lane = 0; lane < table->margin_width - MARGIN_ARROW_WIDTH; lane++)
        buffer_add_string(out, bracket(margin, row, lanes[lane], margin->spanned[row] >> lane & 1));
    buffer_add_string(out, arrow(row, cursor, target));
}
