#include "machine/binary_code.h"

#include "machine/flow.h"
#include "machine/symbol_extent.h"

void binary_code_open(BinaryCode *code, const BinaryFiles *files) {
    bool has_debug_symbols = files->debug && (files->debug->has_symbols || !files->code);
    *code = (BinaryCode){files->code, has_debug_symbols ? files->debug : files->code};
    elf_file_add_symbols(code->symbol_file, &code->symbols);
    symbols_arrange(&code->symbols, files->code);
    code->callees = (Callees){files->code, &code->symbols};
}

void binary_code_close(BinaryCode *code) {
    ARRAY_EACH(draft, code->drafts) {
        ARRAY_FREE(draft->instructions);
        ARRAY_FREE(draft->hidden_rows);
        ARRAY_FREE(draft->calls);
        free(draft->origins);
    }
    ARRAY_FREE(code->drafts);
    callees_free(&code->callees);
    ARRAY_FREE(code->symbols);
}

/* The code of the symbols at one address. Without a size, it can reach as far as the next symbol
 * or the end of its section. */
static RoutineDraft draft_at(const BinaryCode *binary, size_t first) {
    const ElfSymbols *symbols = &binary->symbols;
    const ElfSymbol *symbol = &symbols->items[first];
    size_t next = first + 1;
    while (next < symbols->count && symbols->items[next].address == symbol->address)
        next++;
    uint64_t end = symbol->address + symbol->size;
    if (!symbol->size) {
        const AddressRange *section =
            address_ranges_find(&binary->symbol_file->code_sections, symbol->address);
        end = section ? section->end : end;
    }
    if (next < symbols->count)
        end = MIN(end, symbols->items[next].address);
    return (RoutineDraft){
        .start = symbol->address, .end = end, .first_symbol = first, .symbol_count = next - first};
}

/* Code that has no symbol may follow a symbol without a size, so that ends where its own
 * instructions do. */
static void decode(const BinaryCode *binary, RoutineDraft *draft) {
    Instructions *list = &draft->instructions;
    Text code = elf_file_code(binary->code, draft->start, draft->end - draft->start);
    draft->is_decoded = instructions_decode(list, binary->code->machine, code, draft->start);
    bool has_size = binary->symbols.items[draft->first_symbol].size > 0;
    size_t own = has_size ? 0 : symbol_instruction_count(list);
    if (own && own < list->count) {
        draft->end = list->items[own].address;
        draft->is_decoded = true;
        list->count = own;
    }
    if (!draft->is_decoded)
        list->count = 0;
}

uint32_t binary_code_add(BinaryCode *code, uint64_t address) {
    size_t next = code->next_symbol, first = next;
    for (; next < code->symbols.count && code->symbols.items[next].address <= address; next++)
        if (code->symbols.items[next].address != code->symbols.items[first].address)
            first = next;
    if (next > code->next_symbol) {
        RoutineDraft draft = draft_at(code, first);
        if (code->code && address < draft.end)
            decode(code, &draft);
        if (address < draft.end)
            ARRAY_PUSH(code->drafts, draft);
        else
            ARRAY_FREE(draft.instructions);
    }
    code->next_symbol = next;
    bool is_held = code->drafts.count && address < ARRAY_LAST(code->drafts).end;
    return is_held ? (uint32_t)code->drafts.count - 1 : NO_ID;
}

static bool read_number(void *file, uint64_t address, size_t size, uint64_t *value) {
    return elf_file_number(file, address, size, value);
}

static void mark_fatal_calls(Callees *callees, Instructions *code) {
    ARRAY_EACH(instruction, *code)
        if (instruction->flow == FLOW_CALL && callees_never_return(callees, instruction))
            instruction->flow = FLOW_STOP;
}

IdArray binary_code_find_loops(BinaryCode *code, RoutineDraft *draft) {
    mark_fatal_calls(&code->callees, &draft->instructions);
    return flow_find_loops(&draft->instructions, (ProgramData){read_number, code->code},
                           draft->origins);
}
