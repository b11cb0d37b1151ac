/* Any bytes as machine code: it is decoded, its loops are found, and those are given to source
 * loops. Lines and inlined calls are made up from the same bytes. */
#include "profile/code/flow.h"
#include "profile/loops.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { LINE_COUNT = 16, LOOP_COUNT = 6 };

static void measure(const Instructions *code, const uint8_t *data) {
    static const InlinedCall calls[] = {{NO_ID, 0, {0, 3, 1}}, {0, 0, {0, 9, 1}}};
    static const CodePlace landmark = {0, 5, 0};
    Stretch *stretches = MEMORY_NEW(Stretch, code->count);
    for (size_t i = 0; i < code->count; i++) {
        unsigned byte = data[code->items[i].address];
        uint32_t call = byte / LINE_COUNT % 4;
        stretches[i] = (Stretch){{0, byte % LINE_COUNT, 1},
                                 call < COUNT_OF(calls) ? call : NO_ID,
                                 NO_ID,
                                 LOOP_PART_BODY,
                                 {1, 1}};
    }
    IdArray parents = flow_find_loops(code, stretches);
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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Machine machines[] = {MACHINE_X86_64, MACHINE_AARCH64};
    for (size_t i = 0; i < COUNT_OF(machines); i++) {
        Instructions code = {0};
        instructions_decode(&code, machines[i], (Text){(const char *)data, size}, 0);
        if (code.count)
            measure(&code, data);
        ARRAY_FREE(code);
    }
    return 0;
}
