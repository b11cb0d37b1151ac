#include "regexps/analysis/window.h"

bool window_next(const Scope *scope, uint32_t *id, Window *window) {
    const RegexpIndex *index = run_regexps(scope->study->run);
    for (; *id < index->windows.count && !cancel_at_step(scope->cancel, *id); ++*id) {
        window->ids = regexp_window(index, *id);
        if (window->ids[0] == NO_ID ||
            !scope_has_fact(scope, instruction_pattern(scope->study, window->ids[0])))
            continue;
        size_t steps = 0;
        for (; steps <= index->sequence_length && window->ids[steps] != NO_ID; steps++) {
            window->pcs[steps] = index->instructions.items[window->ids[steps]].pc;
            window->opcodes[steps] = index->instructions.items[window->ids[steps]].opcode;
        }
        window->steps = steps;
        window->count = index->window_tallies.items[(*id)++].count;
        return true;
    }
    return false;
}

size_t window_cycle(const Study *study, const Window *window) {
    for (size_t length = 1; length < window->steps; length++) {
        OpcodeRole role = study_instruction(study, window->ids[length - 1])->role;
        if (role == OPCODE_SUCCEED || role == OPCODE_FAIL || window->pcs[length] < window->pcs[0])
            return 0;
        for (size_t earlier = 0; earlier < length; earlier++)
            if (window->pcs[earlier] == window->pcs[length])
                return earlier ? 0 : length;
    }
    return 0;
}
