#include "machine/callees.h"

#include "machine/symbol_extent.h"

/* A longer function is taken to return, without being read. */
enum { CALLEE_BYTES_MOST = 8 << 10 };

/* The longest stub in a procedure linkage table: AArch64's, with branch protection. */
enum { STUB_BYTES_MOST = 24 };

/* A library's code is not at hand, so its functions are known by name. */
static bool is_fatal_import(Text name) {
    static const char *const names[] = {
        /* C and POSIX */
        "abort", "exit", "_exit", "_Exit", "quick_exit", "pthread_exit", "thrd_exit", "longjmp",
        "_longjmp", "siglongjmp", "__longjmp_chk", "err", "errx", "verr", "verrx", "__assert",
        "__assert_fail", "__assert_perror_fail", "__stack_chk_fail", "__chk_fail",
        /* C++ */
        "_Unwind_Resume", "__cxa_throw", "__cxa_rethrow", "__cxa_bad_cast", "__cxa_bad_typeid",
        "__cxa_call_terminate", "__cxa_call_unexpected", "__cxa_throw_bad_array_new_length",
        "_ZSt9terminatev",
        /* Fortran */
        "_gfortran_runtime_error", "_gfortran_runtime_error_at", "_gfortran_os_error",
        "_gfortran_os_error_at", "_gfortran_stop_string", "_gfortran_stop_numeric",
        "_gfortran_error_stop_string", "_gfortran_error_stop_numeric"};
    bool is_standard = text_starts(name, "_ZSt") || text_starts(name, "_ZNSt");
    if (is_standard && (text_contains(name, "__throw_") || text_contains(name, "_assert_fail") ||
                        text_contains(name, "_verbose_abort")))
        return true;
    return text_is_among(name, names, COUNT_OF(names));
}

/* The address of the pointer that a stub jumps through, or 0. AArch64 computes it in two steps. */
static uint64_t slot_of_stub(const Instructions *stub) {
    uint64_t slot = 0;
    ARRAY_EACH(instruction, *stub) {
        if (instruction->flow == FLOW_INDIRECT)
            return instruction->slot ? instruction->slot : slot;
        if (instruction->effect.kind == EFFECT_SET_PAGE)
            slot = instruction->effect.value;
        else if (instruction->effect.kind == EFFECT_ADD_CONSTANT)
            slot += instruction->effect.value;
    }
    return 0;
}

/* Whether the code has no return, and no jump that may be a tail call. */
static bool has_no_way_back(const Instructions *code) {
    ARRAY_EACH(instruction, *code) {
        Flow flow = instruction->flow;
        if (flow == FLOW_RETURN || flow == FLOW_INDIRECT)
            return false;
        bool is_direct = flow == FLOW_JUMP || flow == FLOW_BRANCH;
        if (is_direct && instructions_target(code, instruction) == NO_ID)
            return false;
    }
    /* Code in assembly may run on into the next symbol. */
    return ARRAY_LAST(*code).flow != FLOW_NEXT && ARRAY_LAST(*code).flow != FLOW_BRANCH;
}

static bool decode(ElfFile *file, uint64_t address, uint64_t size, Instructions *code) {
    return instructions_decode(code, file->machine, elf_file_code(file, address, size), address);
}

static Text stub_import(ElfFile *file, uint64_t address, uint64_t size) {
    Instructions code = {0};
    decode(file, address, MIN(size, STUB_BYTES_MOST), &code);
    uint64_t slot = slot_of_stub(&code);
    ARRAY_FREE(code);
    return elf_file_import(file, slot);
}

static bool function_never_returns(ElfFile *file, const ElfSymbol *symbol) {
    /* The library may be linked in. But only names with an underscore are reserved for it. */
    if (text_starts(symbol->name, "_") && is_fatal_import(symbol->name))
        return true;
    Instructions code = {0};
    bool never_returns = symbol->size <= CALLEE_BYTES_MOST &&
                         decode(file, symbol->address, symbol->size, &code) &&
                         has_no_way_back(&code);
    ARRAY_FREE(code);
    return never_returns;
}

static Callee imported(Text name) {
    return (Callee){name, .never_returns = is_fatal_import(name)};
}

static Callee judge(const Callees *callees, uint64_t address) {
    const ElfSymbol *symbol = symbols_find_before(callees->symbols, address);
    if (!symbol || (address != symbol->address && address - symbol->address >= symbol->size))
        return (Callee){0};
    uint64_t offset = address - symbol->address;
    if (text_is(symbol->name, ELF_PLT_SYMBOL))
        return imported(stub_import(callees->file, address, symbol->size - offset));
    bool never_returns = !offset && symbol->size && function_never_returns(callees->file, symbol);
    return (Callee){symbol->name, symbol->address, never_returns};
}

Callee callees_find(Callees *callees, const Instruction *call) {
    uint64_t address = call->target;
    if (call->slot) {
        Text import = elf_file_import(callees->file, call->slot);
        bool is_variable = symbols_find_holding(callees->variables, call->slot) != NULL;
        if (import.length || is_variable ||
            !elf_file_number(callees->file, call->slot, sizeof address, &address))
            return imported(import);
    }
    uint32_t id = KEYSET_ADD(&callees->judged, address);
    if (id == callees->list.count)
        ARRAY_PUSH(callees->list, judge(callees, address));
    return callees->list.items[id];
}

void callees_free(Callees *callees) {
    keyset_free(&callees->judged);
    ARRAY_FREE(callees->list);
}
