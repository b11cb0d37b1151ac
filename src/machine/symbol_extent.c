#include "machine/symbol_extent.h"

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

static void drop_labels_inside_sizes(ElfSymbols *symbols) {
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

/* The highest address before `limit` that the code in the range runs on to or jumps to, or 0. */
static uint64_t furthest_reached(ElfFile *file, AddressRange range, uint64_t limit) {
    Instructions code = {0};
    Text bytes = elf_file_code(file, range.start, range.end - range.start);
    bool is_whole = instructions_decode(&code, file->machine, bytes, range.start);
    bool runs_on = false;
    uint64_t furthest = 0;
    ARRAY_EACH(instruction, code) {
        Flow flow = instruction->flow;
        if ((flow == FLOW_BRANCH || flow == FLOW_JUMP) && instruction->target < limit)
            furthest = MAX(furthest, instruction->target);
        /* A last call may be one that never returns. */
        if (flow != FLOW_PADDING)
            runs_on = flow == FLOW_NEXT || flow == FLOW_BRANCH;
    }
    ARRAY_FREE(code);
    return is_whole && runs_on ? MAX(furthest, range.end) : furthest;
}

/* The address of the first symbol from there on that cannot be a label. */
static uint64_t next_function(const ElfSymbols *symbols, size_t first) {
    while (first < symbols->count && symbols->items[first].may_be_label)
        first++;
    return first < symbols->count ? symbols->items[first].address : UINT64_MAX;
}

/* In "spin: mov ...; again: dec ...; jnz again; ret", the code of `spin` runs on into `again`. So
 * `again` is a label in `spin`, and not a function of its own. */
static void drop_labels_that_are_reached(ElfSymbols *symbols, ElfFile *file) {
    ElfSymbol previous = {0}; /* the preferred one at the last address */
    uint64_t reached = 0, limit = 0;
    size_t count = 0;
    for (size_t i = 0; i < symbols->count; i++) {
        const ElfSymbol symbol = symbols->items[i];
        if (symbol.may_be_label && symbol.address > limit)
            limit = next_function(symbols, i);
        if (symbol.address > previous.address) {
            const AddressRange *section =
                address_ranges_find(&file->code_sections, previous.address);
            if (symbol.may_be_label && !previous.size && section && symbol.address < section->end) {
                uint64_t furthest =
                    furthest_reached(file, (AddressRange){previous.address, symbol.address}, limit);
                reached = MAX(reached, furthest);
            }
            previous = symbol;
        }
        if (!symbol.may_be_label || symbol.address > reached)
            symbols->items[count++] = symbol;
    }
    symbols->count = count;
}

void symbols_arrange(ElfSymbols *symbols, ElfFile *file) {
    ARRAY_SORT(*symbols, by_address_and_preference);
    drop_labels_inside_sizes(symbols);
    if (file)
        drop_labels_that_are_reached(symbols, file);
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

const ElfSymbol *symbols_find_before(const ElfSymbols *symbols, uint64_t address) {
    size_t low = 0, high = symbols->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (symbols->items[middle].address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    while (low > 1 && symbols->items[low - 2].address == symbols->items[low - 1].address)
        low--;
    return low ? &symbols->items[low - 1] : NULL;
}

const ElfSymbol *symbols_find_holding(const ElfSymbols *symbols, uint64_t address) {
    const ElfSymbol *symbol = symbols_find_before(symbols, address);
    return symbol && address - symbol->address < symbol->size ? symbol : NULL;
}
