#include "machine/instructions.h"

#include "machine/decoders.h"

bool instructions_decode(Instructions *list, Machine machine, Text code, uint64_t address) {
    if (machine == MACHINE_OTHER || !code.length)
        return false;
    Pages pages = {0};
    while (code.length) {
        Instruction instruction = {.address = address};
        size_t length = machine == MACHINE_X86_64 ? decode_x86(code, &instruction)
                                                  : decode_aarch64(code, &instruction, &pages);
        if (!length || length > code.length)
            return false;
        ARRAY_PUSH(*list, instruction);
        code = text_from(code, length);
        address += length;
    }
    return true;
}

size_t instructions_from(const Instructions *list, uint64_t address) {
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->items[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t instructions_at(const Instructions *list, uint64_t address) {
    size_t at = instructions_from(list, address);
    return at < list->count && list->items[at].address == address ? (uint32_t)at : NO_ID;
}

uint32_t instructions_target(const Instructions *list, const Instruction *from) {
    bool is_direct = from->flow == FLOW_BRANCH || from->flow == FLOW_JUMP;
    return is_direct ? instructions_at(list, from->target) : NO_ID;
}

uint32_t instructions_find_frame_setup(const Instructions *list, Machine machine) {
    enum { RSP = 4, RBP = 5, X29 = 29, SP = 31 };
    uint8_t stack = machine == MACHINE_X86_64 ? RSP : SP,
            frame = machine == MACHINE_X86_64 ? RBP : X29;
    for (uint32_t i = 0; i < list->count; i++) {
        const Effect *effect = &list->items[i].effect;
        if (effect->kind == EFFECT_ADD_CONSTANT && effect->result == frame && effect->base == stack)
            return i;
    }
    return NO_ID;
}
