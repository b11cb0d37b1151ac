#include "profile/code/symbol_extent.h"

static int by_address_and_preference(const void *first, const void *second) {
    const ElfSymbol *a = first, *b = second;
    if (a->address != b->address)
        return ORDER(a->address, b->address);
    if (a->preference != b->preference)
        return ORDER(a->preference, b->preference);
    if (a->name.length != b->name.length)
        return ORDER(b->name.length, a->name.length);
    return ORDER(a->number, b->number);
}

void symbols_arrange(ElfSymbols *symbols) {
    ARRAY_SORT(*symbols, by_address_and_preference);
    AddressRange function = {0};
    size_t count = 0;
    ARRAY_EACH(symbol, *symbols) {
        if (symbol->size)
            function = (AddressRange){symbol->address, symbol->address + symbol->size};
        bool is_label = symbol->address > function.start && symbol->address < function.end;
        if (!is_label)
            symbols->items[count++] = *symbol;
    }
    symbols->count = count;
}

size_t symbol_instruction_count(const Instructions *code) {
    size_t furthest = 0; /* of the instructions that those so far branch to or call */
    for (size_t i = 0; i < code->count; i++) {
        const Instruction *instruction = &code->items[i];
        if (instruction->flow == FLOW_INDIRECT)
            return 0;
        uint32_t target = instruction->target ? instructions_at(code, instruction->target) : NO_ID;
        if (target != NO_ID)
            furthest = MAX(furthest, target);
        if (!flow_falls_through(instruction->flow) && furthest <= i)
            return i + 1;
    }
    return 0;
}
