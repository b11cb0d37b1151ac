#include "machine/binary_code.h"

#include "machine/flow.h"
#include "machine/symbol_extent.h"

void binary_code_open(BinaryCode *code, const BinaryFiles *files) {
    bool has_debug_symbols = files->debug && (files->debug->has_symbols || !files->code);
    *code = (BinaryCode){files->code, has_debug_symbols ? files->debug : files->code};
    elf_file_add_symbols(code->symbol_file, &code->symbols);
    symbols_arrange(&code->symbols, files->code);
    elf_file_add_variables(code->symbol_file, &code->variables);
    symbols_arrange(&code->variables, NULL);
    code->callees = (Callees){files->code, &code->symbols, &code->variables};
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
    ARRAY_FREE(code->variables);
    keyset_free(&code->tried);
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
    return (RoutineDraft){.start = symbol->address,
                          .end = end,
                          .first_symbol = first,
                          .symbol_count = next - first,
                          .producer = NO_ID};
}

/* Code that has no symbol may follow a symbol without a size, so that ends where its own
 * instructions do. */
static void decode(const BinaryCode *binary, RoutineDraft *draft) {
    Instructions *list = &draft->instructions;
    Text code = elf_file_code(binary->code, draft->start, draft->end - draft->start);
    draft->bytes = code;
    draft->is_decoded = instructions_decode(list, binary->code->machine, code, draft->start);
    bool has_size = binary->symbols.items[draft->first_symbol].size > 0;
    size_t own = has_size ? 0 : symbol_instruction_count(list);
    if (own && own < list->count) {
        draft->end = list->items[own].address;
        draft->bytes.length = (size_t)(draft->end - draft->start);
        draft->is_decoded = true;
        list->count = own;
    }
    if (!draft->is_decoded)
        list->count = 0;
}

void binary_code_add(BinaryCode *code, uint64_t address) {
    const ElfSymbol *symbol = symbols_find_before(&code->symbols, address);
    if (!symbol)
        return;
    RoutineDraft draft = draft_at(code, (size_t)(symbol - code->symbols.items));
    if (address >= draft.end || !KEYSET_ADD_IF_NEW(&code->tried, draft.start))
        return;
    if (code->code)
        decode(code, &draft);
    ARRAY_PUSH(code->drafts, draft);
}

static int by_start(const void *first, const void *second) {
    const RoutineDraft *a = first, *b = second;
    return ORDER(a->start, b->start);
}

void binary_code_sort(BinaryCode *code) {
    ARRAY_SORT(code->drafts, by_start);
}

uint32_t binary_code_find(const BinaryCode *code, uint64_t address) {
    size_t at = drafts_from(&code->drafts, address);
    return at < code->drafts.count && code->drafts.items[at].start <= address ? (uint32_t)at
                                                                              : NO_ID;
}

static bool leaves_routine(const RoutineDraft *draft, const Instruction *instruction) {
    bool is_inside = instruction->target >= draft->start && instruction->target < draft->end;
    return instruction->slot ||
           (instruction->target && (!is_inside || instruction->flow == FLOW_CALL));
}

static Callee variable_at(BinaryCode *code, uint64_t address) {
    const ElfSymbol *symbol = symbols_find_holding(&code->variables, address);
    if (symbol)
        return (Callee){symbol->name, symbol->address};
    return (Callee){elf_file_import(code->code, address)};
}

References binary_code_references(BinaryCode *code, const RoutineDraft *draft, Interner *strings) {
    References list = {0};
    for (uint32_t i = 0; i < draft->instructions.count; i++) {
        const Instruction *instruction = &draft->instructions.items[i];
        Callee found = {0};
        if (leaves_routine(draft, instruction))
            found = callees_find(&code->callees, instruction);
        bool is_code = found.name.length > 0;
        if (!is_code && instruction->data)
            found = variable_at(code, instruction->data);
        if (found.name.length)
            ARRAY_PUSH(list, (Reference){i, instruction->flow, interner_add(strings, found.name),
                                         found.address, is_code, found.never_returns});
    }
    return list;
}

static bool read_number(void *file, uint64_t address, size_t size, uint64_t *value) {
    return elf_file_number(file, address, size, value);
}

static void mark_fatal_calls(Callees *callees, Instructions *code) {
    ARRAY_EACH(instruction, *code)
        if (instruction->flow == FLOW_CALL && callees_find(callees, instruction).never_returns)
            instruction->flow = FLOW_STOP;
}

IdArray binary_code_find_loops(BinaryCode *code, RoutineDraft *draft, Origin *origins) {
    mark_fatal_calls(&code->callees, &draft->instructions);
    return flow_find_loops(&draft->instructions, (ProgramData){read_number, code->code}, origins);
}

bool binary_code_follows_system_call(const BinaryCode *code, uint64_t address) {
    static const uint64_t x86_syscall = 0x050f, arm_svc = 0xd4000001;
    if (!code->code)
        return false;
    bool is_arm = code->code->machine == MACHINE_AARCH64;
    size_t size = is_arm ? 4 : 2;
    uint64_t before = 0;
    return elf_file_number(code->code, address - size, size, &before) &&
           before == (is_arm ? arm_svc : x86_syscall);
}
