#include "regexps/analysis/cycles.h"

#include "regexps/analysis/operands.h"
#include "regexps/analysis/window.h"

typedef struct {
    Study *study;
    Interner names;
    ARRAY(Cycle) cycles;
    ARRAY(uint64_t) most; /* by cycle: the iterations of its hottest place */
    KeySet patterns;      /* (cycle, pattern) */
    bool *is_target;      /* by instruction: a label names it */
    bool *has_targets;    /* by variant: that is filled in */
} Counter;

static void find_targets(Counter *counter, VariantId id) {
    const VariantProfile *variant = &regexp_profile(counter->study)->variants[id];
    for (uint32_t position = 0; position < variant->length && !counter->has_targets[id];
         position++) {
        InstructionId labels[LABELS_MOST];
        for (size_t i = instruction_labels(counter->study, variant->code[position], labels);
             i-- > 0;)
            counter->is_target[labels[i]] = true;
    }
    counter->has_targets[id] = true;
}

static Fusion fusion_at(Counter *counter, const InstructionId *ids, size_t length) {
    Study *study = counter->study;

    Text operands = instruction_operands(study, ids[length - 1]);
    Operand named;
    if (operands.length && !operand_take(&operands, &named))
        return FUSION_UNKNOWN;
    for (size_t i = 1; i < length; i++)
        if (!instruction_falls_to(study, ids[i - 1], ids[i]))
            return FUSION_SCATTERED;
    find_targets(counter, study_instruction(study, ids[0])->variant);
    for (size_t i = 1; i < length; i++)
        if (counter->is_target[ids[i]])
            return FUSION_ENTERED;

    return FUSION_POSSIBLE;
}

static void add_window(Counter *counter, const Window *window, size_t length, Arena *arena) {
    Buffer name = {0};
    for (size_t i = 0; i < length; i++) {
        buffer_separate(&name, " --> ");
        buffer_add(&name, run_text(counter->study->run, window->opcodes[i]));
    }
    uint32_t id = interner_add(&counter->names, buffer_text(&name));
    if (id >= counter->cycles.count)
        ARRAY_PUSH(counter->cycles,
                   (Cycle){arena_copy(arena, buffer_text(&name)), .length = (uint32_t)length});
    buffer_free(&name);
    Cycle *cycle = &counter->cycles.items[id];
    const uint32_t in_pattern[] = {id, instruction_pattern(counter->study, window->ids[0])};
    cycle->patterns += KEYSET_ADD_IF_NEW(&counter->patterns, in_pattern);
    cycle->iterations += window->count;
    cycle->by_fusion[fusion_at(counter, window->ids, length)] += window->count;
    ARRAY_COVER(counter->most, id);
    if (window->count > counter->most.items[id]) {
        counter->most.items[id] = window->count;
        cycle->hottest = window->ids[0];
    }
}

Cycles cycles_count(const Scope *scope, Arena *arena) {
    const RegexpIndex *index = run_regexps(scope->study->run);
    Counter counter = {scope->study, .is_target = MEMORY_NEW(bool, index->instructions.count),
                       .has_targets = MEMORY_NEW(bool, index->variants.count)};
    uint64_t steps = 0;
    Window window;
    for (uint32_t id = 0; window_next(scope, &id, &window);) {
        size_t length = window_cycle(scope->study, &window);
        steps += window.count;
        if (length)
            add_window(&counter, &window, length, arena);
    }
    interner_free(&counter.names);
    keyset_free(&counter.patterns);
    ARRAY_FREE(counter.most);
    free(counter.is_target);
    free(counter.has_targets);
    return (Cycles){arena_adopt(arena, counter.cycles.items), (uint32_t)counter.cycles.count,
                    steps};
}
