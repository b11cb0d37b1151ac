/* Any bytes as machine code: it is decoded, its loops are found, and those are given to source
 * loops. An iteration is followed. Jump tables, lines and inlined calls are made up from the same
 * bytes. They are also read as a DWARF line table. */
#include "machine/bytes.h"
#include "machine/flow.h"
#include "machine/hot_path.h"
#include "machine/iteration.h"
#include "machine/line_table.h"
#include "machine/symbol_extent.h"
#include "profile/loops.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { LINE_COUNT = 16, LOOP_COUNT = 6 };

/* The input repeats through all of memory, so that any address has a table. */
static bool read_number(void *input, uint64_t address, size_t size, uint64_t *value) {
    const Text *bytes = input;
    *value = number_at(*bytes, (size_t)(address % bytes->length), size);
    return true;
}

static void measure(const Instructions *code, Text input) {
    static const InlinedCall calls[] = {{NO_ID, 0, {0, 3, 1}}, {0, 0, {0, 9, 1}}};
    static const CodePlace landmark = {0, 5, 0};
    Origin *origins = MEMORY_NEW(Origin, code->count);
    for (size_t i = 0; i < code->count; i++)
        origins[i].loop = NO_ID;
    IdArray parents = flow_find_loops(code, (ProgramData){read_number, &input}, origins);
    Stretch *stretches = MEMORY_NEW(Stretch, code->count);
    for (size_t i = 0; i < code->count; i++) {
        unsigned byte = (unsigned char)input.data[code->items[i].address];
        uint32_t call = byte / LINE_COUNT % 4;
        stretches[i] = (Stretch){{0, byte % LINE_COUNT, 1},
                                 call < COUNT_OF(calls) ? call : NO_ID,
                                 origins[i].loop,
                                 origins[i].part,
                                 {1, 1}};
    }
    free(origins);
    Routine routine = {.instructions = (uint32_t)code->count,
                       .stretches = stretches,
                       .stretch_count = code->count,
                       .calls = calls,
                       .loop_parents = parents.items,
                       .loop_count = parents.count};
    SourceLoop loops[LOOP_COUNT];
    for (uint32_t i = 0; i < LOOP_COUNT; i++)
        loops[i] = (SourceLoop){{0, i * i / 2 + 1, 1}, (LoopDepth)(i % 3), {&landmark, i == 1}};
    free(loops_measure(&routine, loops, LOOP_COUNT));
    for (size_t i = 0; i < LOOP_COUNT; i++)
        if (loops[i].time.samples > code->count)
            abort();
    ARRAY_FREE(parents);
    free(stretches);
}

/* As a loop that takes in all the code, and as the body of a function. */
static void follow(Machine machine, const Instructions *code, Text input) {
    Arena arena = {0};
    const Operation *operations = operations_decode(machine, input, code, &arena);
    bool *all = ARENA_NEW(&arena, bool, code->count), *none = ARENA_NEW(&arena, bool, code->count);
    double *heat = ARENA_NEW(&arena, double, code->count);
    for (size_t i = 0; i < code->count; i++) {
        all[i] = true;
        heat[i] = (unsigned char)input.data[code->items[i].address];
    }
    for (size_t repeats = 0; repeats < 2; repeats++) {
        IdArray path = hot_path_find(&(HotRegion){code, all, heat, 0, repeats});
        Steps steps = iteration_follow(
            &(IterationPlan){machine, operations, code->count, all, none, path, repeats});
        if (steps.count > code->count)
            abort();
        ARRAY_FREE(steps);
        ARRAY_FREE(path);
    }
    arena_free(&arena);
}

static void read_line_table(Text input) {
    AddressRanges code = {0};
    ARRAY_PUSH(code, (AddressRange){1, UINT32_MAX});
    LineRows rows = {0};
    line_table_read(&rows, input, &code);
    for (size_t i = 1; i < rows.count; i++)
        if (rows.items[i].address < rows.items[i - 1].address)
            abort();
    ARRAY_FREE(rows);
    ARRAY_FREE(code);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Text input = {(const char *)data, size};
    read_line_table(input);
    static const Machine machines[] = {MACHINE_X86_64, MACHINE_AARCH64};
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        Instructions code = {0};
        instructions_decode(&code, machines[i], input, 0);
        if (symbol_instruction_count(&code) > code.count)
            abort();
        if (code.count) {
            measure(&code, input);
            follow(machines[i], &code, input);
        }
        ARRAY_FREE(code);
    }
    return 0;
}
