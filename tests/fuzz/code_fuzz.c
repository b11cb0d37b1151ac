/* Any bytes as machine code: it is decoded, its loops are found, and those are given to source
 * loops. Jump tables, lines and inlined calls are made up from the same bytes. They are also read
 * as a DWARF line table. */
#include "machine/bytes.h"
#include "machine/flow.h"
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
    Stretch *stretches = MEMORY_NEW(Stretch, code->count);
    for (size_t i = 0; i < code->count; i++) {
        unsigned byte = (unsigned char)input.data[code->items[i].address];
        uint32_t call = byte / LINE_COUNT % 4;
        stretches[i] = (Stretch){{0, byte % LINE_COUNT, 1},
                                 call < COUNT_OF(calls) ? call : NO_ID,
                                 NO_ID,
                                 LOOP_PART_BODY,
                                 {1, 1}};
    }
    IdArray parents = flow_find_loops(code, (ProgramData){read_number, &input}, stretches);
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
        if (code.count)
            measure(&code, input);
        ARRAY_FREE(code);
    }
    return 0;
}
