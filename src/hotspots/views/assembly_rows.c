#include "hotspots/views/assembly_rows.h"

#include "base/sort.h"
#include "hotspots/compiler_words.h"

#include <assert.h>

typedef struct {
    Study *study;
    const ProfileIndex *index;
    bool browsing;
    ARRAY(CodeRow) rows;
    IdArray row_loops;
    ARRAY(MarginLoop) loops;
    CodeRows result;
} Maker;

static void add_row(Maker *maker, CodeRow row, uint32_t loop) {
    ARRAY_PUSH(maker->rows, row);
    ARRAY_PUSH(maker->row_loops, loop);
}

/* By instruction; the caller frees the result. */
static Time *find_times(const ProfileIndex *index, const Routine *routine) {
    Time *times = MEMORY_NEW(Time, routine->instructions);
    for (size_t i = 0; i < routine->address_count; i++)
        time_add(&times[routine->addresses[i].instruction],
                 profile_address_time(index, routine->addresses[i].address));
    return times;
}

/* Returns the number that the routine's first loop has in the margin. The key ] skips loops without
 * samples. */
static uint32_t add_loops(Maker *maker, const Routine *routine, const Time *times) {
    uint32_t first = (uint32_t)maker->loops.count;
    for (size_t loop = 0; loop < routine->loop_count; loop++) {
        uint32_t parent = routine->loop_parents[loop];
        ARRAY_PUSH(maker->loops, (MarginLoop){parent == NO_ID ? NO_ID : first + parent, -1});
    }
    for (uint32_t i = 0; i < routine->instructions; i++) {
        if (routine->loops[i] != NO_ID && times[i].samples) {
            assert(first + routine->loops[i] < maker->loops.count);
            MarginLoop *loop = &maker->loops.items[first + routine->loops[i]];
            loop->heat = MAX(loop->heat, 0) + times[i].weight;
        }
    }
    return first;
}

/* A loop starts with its source line again, so that its bracket can be read alone. */
static void add_rows_before(Maker *maker, CodeRow row, uint32_t loop, CodePlace *shown) {
    const Routine *routine = &maker->index->routines.items[row.routine];
    uint32_t own = routine->loops[row.instruction];
    bool starts_loop = own != NO_ID && routine->loop_heads[own] == row.instruction;
    if (starts_loop && judged_loop_of(maker->study, routine, own) != NO_ID)
        add_row(maker, (CodeRow){CODE_ROW_VERDICT, row.routine, row.instruction}, loop);
    CodePlace place = own_frame_at(maker->study, routine, row.instruction).place;
    if (place.line && (starts_loop || place.line != shown->line || place.file != shown->file)) {
        add_row(maker, (CodeRow){CODE_ROW_SOURCE, row.routine, row.instruction}, loop);
        *shown = place;
    }
}

static void add_routine(Maker *maker, uint32_t id) {
    const Routine *routine = &maker->index->routines.items[id];
    Time *times = find_times(maker->index, routine);
    uint32_t first_loop = add_loops(maker, routine, times);
    CodePlace shown = NO_CODE_PLACE;
    if (maker->browsing)
        add_row(maker, (CodeRow){CODE_ROW_FUNCTION, id, 0}, NO_ID);
    for (uint32_t i = 0; i < routine->instructions; i++) {
        CodeRow row = {CODE_ROW_INSTRUCTION, id, i};
        uint32_t loop = routine->loops[i] == NO_ID ? NO_ID : first_loop + routine->loops[i];
        if (maker->browsing)
            add_rows_before(maker, row, loop, &shown);
        if (times[i].weight > maker->result.most_weight) {
            maker->result.most_weight = times[i].weight;
            maker->result.hottest = (Row)maker->rows.count;
        }
        add_row(maker, row, loop);
    }
    time_add(&maker->result.time, routine->time);
    free(times);
}

/* The hottest function first, and its parts in the order of their addresses. */
static IdArray choose_routines(Maker *maker, Text focus) {
    const ProfileIndex *index = maker->index;
    IdArray ids = {0};
    ARRAY(uint64_t) keys = {0};
    for (uint32_t id = 0; id < index->routines.count; id++) {
        const Routine *routine = &index->routines.items[id];
        bool is_wanted = focus.length
                             ? function_has_focus(maker->study->run, routine->function, focus)
                             : routine->time.samples > 0;
        if (is_wanted && routine->instructions) {
            ARRAY_PUSH(ids, id);
            ARRAY_PUSH(keys, ~sort_key_of_real(
                                 index->timing.functions.items[routine->function].time.weight));
        }
    }
    sort_by_keys(ids.items, keys.items, ids.count);
    ARRAY_FREE(keys);
    return ids;
}

/* NO_ROW if the focus names no instruction, or one that is gone after a reload. */
static Row find_focused(const Maker *maker, Text focus) {
    uint64_t start = 0, instruction = 0;
    text_take_field(&focus, "\t");
    text_take_field(&focus, "\t");
    if (!text_take_hex(&focus, &start) || !text_take(&focus, "\t") ||
        !text_take_decimal(&focus, &instruction))
        return NO_ROW;
    ARRAY_EACH(row, maker->rows)
        if (row->kind == CODE_ROW_INSTRUCTION && row->instruction == instruction &&
            maker->index->routines.items[row->routine].start == start)
            return (Row)(row - maker->rows.items);
    return NO_ROW;
}

/* The row itself if it is in no loop. */
static Row hottest_in_loop_of(const Maker *maker, Row row) {
    assert(maker->row_loops.items && maker->rows.items);
    uint32_t loop = maker->row_loops.items[row];
    Time *times =
        find_times(maker->index, &maker->index->routines.items[maker->rows.items[row].routine]);
    Row hottest = row;
    for (Row other = 0; loop != NO_ID && other < maker->rows.count; other++) {
        const CodeRow *own = &maker->rows.items[other];
        if (maker->row_loops.items[other] == loop && own->kind == CODE_ROW_INSTRUCTION &&
            times[own->instruction].weight > times[maker->rows.items[hottest].instruction].weight)
            hottest = other;
    }
    free(times);
    return hottest;
}

CodeRows code_rows_make(Table *table, const Scope *scope) {
    Maker maker = {scope->study, run_profile(scope->study->run), scope->browsing,
                   .result.hottest = NO_ROW};
    IdArray routines = choose_routines(&maker, scope->focus);
    for (size_t i = 0; i < routines.count && !cancel_requested(scope->cancel); i++)
        add_routine(&maker, routines.items[i]);
    ARRAY_FREE(routines);
    Row focused = find_focused(&maker, scope->focus);
    /* Two listings are read for their samples, and one for the instruction that is to blame. */
    if (focused != NO_ROW && scope->comparing)
        focused = hottest_in_loop_of(&maker, focused);
    table->row_count = (Row)maker.rows.count;
    table->hottest = maker.result.hottest;
    table->first_cursor = focused == NO_ROW ? table->hottest : focused;
    CodeRows *result = &maker.result;
    result->rows = arena_adopt(&table->arena, maker.rows.items);
    result->margin = (LoopMargin){arena_adopt(&table->arena, maker.loops.items), maker.loops.count,
                                  arena_adopt(&table->arena, maker.row_loops.items)};
    loop_margin_lay_out(&result->margin, table);
    return *result;
}

Row code_rows_find(const CodeRows *rows, Row near, uint32_t instruction) {
    Row row = near;
    while (rows->rows[row].instruction > instruction)
        row--;
    while (rows->rows[row].instruction < instruction ||
           rows->rows[row].kind != CODE_ROW_INSTRUCTION)
        row++;
    return row;
}
