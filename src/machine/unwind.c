#include "machine/unwind.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

/* libdw gives every rule as a DWARF expression. */
typedef struct {
    const Dwarf_Op *steps;
    size_t count;
    /* Nearly all say "saved at this distance from the frame's address", and need no evaluating. */
    bool is_slot;
    uint64_t distance;
} Expression;

typedef struct {
    unsigned number;
    Expression place;
} SavedRegister;

/* A register without a rule keeps its value. */
struct FrameRules {
    Machine machine;
    Expression frame_address; /* DWARF's CFA: the caller's stack pointer */
    Expression return_address;
    bool is_outermost, is_signal_frame;
    SavedRegister *saved;
    size_t saved_count;
};

static Expression keep(Arena *arena, const Dwarf_Op *steps, size_t count) {
    Dwarf_Op *copy = ARENA_NEW(arena, Dwarf_Op, count);
    for (size_t i = 0; i < count; i++)
        copy[i] = steps[i];
    bool is_slot =
        count == 2 && steps[0].atom == DW_OP_call_frame_cfa && steps[1].atom == DW_OP_plus_uconst;
    return (Expression){copy, count, is_slot, is_slot ? steps[1].number : 0};
}

/* libdw gives no steps for a register that is unchanged or undefined, and tells those apart by
 * whether it gives an array. */
static bool read_rule(Dwarf_Frame *frame, int number, Arena *arena, Expression *place,
                      bool *is_undefined) {
    Dwarf_Op room[3], *steps = NULL;
    size_t count = 0;
    if (dwarf_frame_register(frame, number, room, &steps, &count) != 0)
        return false;
    *is_undefined = !count && steps;
    *place = keep(arena, steps, count);
    return true;
}

static const FrameRules *read_rules(Dwarf_Frame *frame, Machine machine, Arena *arena) {
    FrameRules *rules = ARENA_NEW(arena, FrameRules, 1);
    rules->machine = machine;
    int return_register = dwarf_frame_info(frame, NULL, NULL, &rules->is_signal_frame);
    Dwarf_Op *steps = NULL;
    size_t count = 0;
    if (return_register < 0 || dwarf_frame_cfa(frame, &steps, &count) != 0 ||
        !read_rule(frame, return_register, arena, &rules->return_address, &rules->is_outermost))
        return NULL;
    rules->frame_address = keep(arena, steps, count);
    ARRAY(SavedRegister) saved = {0};
    unsigned registers = machine == MACHINE_AARCH64 ? GENERAL_REGISTERS : X86_REGISTERS;
    for (unsigned number = 0; number < registers; number++) {
        Expression place;
        bool is_undefined;
        if (read_rule(frame, (int)number, arena, &place, &is_undefined) && place.count)
            ARRAY_PUSH(saved, (SavedRegister){number, place});
    }
    rules->saved = arena_adopt(arena, saved.items);
    rules->saved_count = saved.count;
    return rules;
}

static Dwarf_CFI *exception_table(UnwindTable *table) {
    if (!table->has_tried_exceptions)
        table->exceptions = dwarf_getcfi_elf(table->files.code->elf);
    table->has_tried_exceptions = true;
    return table->exceptions;
}

/* Go has only this one. Opening it unpacks all the debug information. */
static Dwarf_CFI *debugging_table(UnwindTable *table) {
    if (!table->has_tried_debugging && table->files.debug && table->files.debug->has_debug_frames) {
        table->dwarf = dwarf_begin_elf(table->files.debug->elf, DWARF_C_READ, NULL);
        table->debugging = table->dwarf ? dwarf_getcfi(table->dwarf) : NULL;
    }
    table->has_tried_debugging = true;
    return table->debugging;
}

static Dwarf_Frame *frame_in(Dwarf_CFI *table, uint64_t address) {
    Dwarf_Frame *frame = NULL;
    return table && dwarf_cfi_addrframe(table, address, &frame) == 0 ? frame : NULL;
}

const FrameRules *unwind_table_find(UnwindTable *table, uint64_t offset, Arena *arena) {
    if (!table->files.code || table->files.code->machine == MACHINE_OTHER)
        return NULL;
    uint64_t address = binary_files_address(&table->files, offset);
    Dwarf_Frame *frame = frame_in(exception_table(table), address);
    if (!frame)
        frame = frame_in(debugging_table(table), address);
    const FrameRules *rules = frame ? read_rules(frame, table->files.code->machine, arena) : NULL;
    free(frame);
    return rules;
}

void unwind_table_close(UnwindTable *table) {
    dwarf_cfi_end(table->exceptions);
    dwarf_end(table->dwarf);
    binary_files_close(&table->files);
}

UnwindTable *unwind_tables_get(UnwindTables *tables, uint32_t binary, bool *is_new) {
    enum { OPEN_MOST = 100 }; /* each holds up to two files open */
    if (tables->open.count == OPEN_MOST)
        unwind_tables_close(tables);
    uint32_t id = KEYSET_ADD(&tables->binaries, binary);
    *is_new = id == tables->open.count;
    if (*is_new)
        ARRAY_PUSH(tables->open, (UnwindTable){0});
    return &tables->open.items[id];
}

void unwind_tables_close(UnwindTables *tables) {
    ARRAY_EACH(table, tables->open)
        unwind_table_close(table);
    ARRAY_FREE(tables->open);
    keyset_free(&tables->binaries);
    *tables = (UnwindTables){0};
}

enum { VALUES_MOST = 8, WORD = 8 };

/* What the expressions of one step refer to. */
typedef struct {
    const UnwindState *state;
    Machine machine;
    uint64_t address;
} Frame;

typedef struct {
    Frame frame;
    uint64_t values[VALUES_MOST];
    size_t count;
    bool is_value; /* the result is the register's value, and not where that was saved */
} Evaluation;

static bool read_stack(const UnwindState *state, uint64_t address, uint64_t *value) {
    uint64_t offset = address - state->stack_start;
    if (state->stack.length < WORD || offset > state->stack.length - WORD)
        return false;
    *value = bytes_word(state->stack.data + offset);
    return true;
}

static bool push(Evaluation *evaluation, uint64_t value) {
    if (evaluation->count == VALUES_MOST)
        return false;
    evaluation->values[evaluation->count++] = value;
    return true;
}

/* On x86-64, the number after the general registers' is the instruction pointer's. */
static bool push_register(Evaluation *evaluation, uint64_t number, uint64_t offset) {
    uint64_t value = evaluation->frame.state->address;
    bool is_address = evaluation->frame.machine == MACHINE_X86_64 && number == X86_REGISTERS;
    if (!is_address && !registers_get(&evaluation->frame.state->registers, number, &value))
        return false;
    return push(evaluation, value + offset);
}

/* These are what the stubs of a procedure linkage table need. */
static bool combine(Evaluation *evaluation, uint8_t operation) {
    if (evaluation->count < 2)
        return false;
    uint64_t right = evaluation->values[--evaluation->count];
    uint64_t *left = &evaluation->values[evaluation->count - 1];
    switch (operation) {
    case DW_OP_plus: *left += right; return true;
    case DW_OP_minus: *left -= right; return true;
    case DW_OP_and: *left &= right; return true;
    case DW_OP_shl: *left <<= right & 63; return true;
    case DW_OP_ge: *left = *left >= right; return true;
    default: return false;
    }
}

static bool take_step(Evaluation *evaluation, const Dwarf_Op *step) {
    if (step->atom >= DW_OP_lit0 && step->atom <= DW_OP_lit31)
        return push(evaluation, (uint64_t)(step->atom - DW_OP_lit0));
    if (step->atom >= DW_OP_const1u && step->atom <= DW_OP_consts)
        return push(evaluation, step->number);
    if (step->atom >= DW_OP_breg0 && step->atom <= DW_OP_breg31)
        return push_register(evaluation, (uint64_t)(step->atom - DW_OP_breg0), step->number);
    uint64_t *top = evaluation->count ? &evaluation->values[evaluation->count - 1] : NULL;
    switch (step->atom) {
    case DW_OP_call_frame_cfa: return push(evaluation, evaluation->frame.address);
    case DW_OP_bregx: return push_register(evaluation, step->number, step->number2);
    case DW_OP_regx: evaluation->is_value = true; return push_register(evaluation, step->number, 0);
    case DW_OP_stack_value: evaluation->is_value = true; return true;
    case DW_OP_deref: return top && read_stack(evaluation->frame.state, *top, top);
    case DW_OP_plus_uconst:
        return push(evaluation, step->number) && combine(evaluation, DW_OP_plus);
    default: return combine(evaluation, step->atom);
    }
}

static bool evaluate(Evaluation *evaluation, const Expression *expression, uint64_t *result) {
    for (size_t i = 0; i < expression->count; i++)
        if (!take_step(evaluation, &expression->steps[i]))
            return false;
    if (!evaluation->count)
        return false;
    *result = evaluation->values[evaluation->count - 1];
    return evaluation->is_value || read_stack(evaluation->frame.state, *result, result);
}

static bool find_frame_address(const FrameRules *rules, Frame *frame) {
    const Expression *rule = &rules->frame_address;
    if (rule->count == 1 && rule->steps->atom == DW_OP_bregx &&
        registers_get(&frame->state->registers, rule->steps->number, &frame->address)) {
        frame->address += rule->steps->number2;
        return true;
    }
    return evaluate(&(Evaluation){*frame, .is_value = true}, rule, &frame->address);
}

static bool find_saved(const Frame *frame, const Expression *place, uint64_t *value) {
    if (place->is_slot)
        return read_stack(frame->state, frame->address + place->distance, value);
    return evaluate(&(Evaluation){*frame}, place, value);
}

/* On AArch64 a function that calls nothing keeps it in the link register, and its upper bits may
 * be a signature. */
static bool find_return_address(const FrameRules *rules, const Frame *frame, uint64_t *address) {
    enum { ADDRESS_BITS = 48 };
    if (rules->machine != MACHINE_AARCH64)
        return find_saved(frame, &rules->return_address, address);
    bool is_found = rules->return_address.count
                        ? find_saved(frame, &rules->return_address, address)
                        : registers_get(&frame->state->registers, ARM_LINK, address);
    *address &= (UINT64_C(1) << ADDRESS_BITS) - 1;
    return is_found;
}

/* All are found before any is set, since a rule may name another register. After an epilogue's
 * pop, the rule still names the slot. That lies below the copy, and the register has its value
 * back. */
static void restore_registers(const FrameRules *rules, const Frame *frame, Registers *registers) {
    uint64_t values[GENERAL_REGISTERS];
    bool is_found[GENERAL_REGISTERS];
    for (size_t i = 0; i < rules->saved_count; i++)
        is_found[i] = find_saved(frame, &rules->saved[i].place, &values[i]);
    for (size_t i = 0; i < rules->saved_count; i++)
        if (is_found[i])
            registers_set(registers, rules->saved[i].number, values[i]);
}

Unwound unwind_step(const FrameRules *rules, UnwindState *state) {
    if (rules->is_outermost)
        return UNWOUND_TO_END;
    Frame frame = {state, rules->machine};
    uint8_t stack_pointer = machine_stack_pointer(rules->machine);
    uint64_t address = 0, before = state->registers.values[stack_pointer];
    if (!find_frame_address(rules, &frame) || frame.address < before ||
        !find_return_address(rules, &frame, &address))
        return UNWIND_FAILED;
    if (frame.address == before && address == state->address)
        return UNWIND_FAILED;
    restore_registers(rules, &frame, &state->registers);
    registers_set(&state->registers, stack_pointer, frame.address);
    state->address = address;
    return rules->is_signal_frame ? UNWOUND_TO_INTERRUPTED : UNWOUND_TO_CALLER;
}
