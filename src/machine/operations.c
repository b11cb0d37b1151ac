#include "machine/operation_readers.h"

#include <pthread.h>

bool mnemonic_is_among(Text mnemonic, const char *mnemonics) {
    for (Text rest = text_of(mnemonics); rest.length;) {
        Text wanted = text_take_field(&rest, " ");
        bool is_prefix = text_take_end(&wanted, "*");
        if (text_equal(is_prefix ? text_head(mnemonic, wanted.length) : mnemonic, wanted))
            return true;
    }
    return false;
}

OperationKind mnemonic_kind(Text mnemonic, const KindOfMnemonics *kinds, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (mnemonic_is_among(mnemonic, kinds[i].mnemonics))
            return kinds[i].kind;
    return OPERATION_OTHER;
}

void operation_add_input(Operation *operation, uint8_t reg) {
    if (reg != REG_NONE && operation->input_count < OPERATION_INPUTS_MOST)
        operation->inputs[operation->input_count++] = reg;
}

void operation_add_result(Operation *operation, uint8_t reg) {
    if (reg != REG_NONE && !operation_writes(operation, reg) &&
        operation->result_count < OPERATION_RESULTS_MOST)
        operation->results[operation->result_count++] = reg;
}

bool register_survives_calls(Machine machine, uint8_t reg) {
    enum { V8 = REG_VECTOR + 8, V15 = REG_VECTOR + 15 };
    if (machine == MACHINE_AARCH64)
        return (reg >= ARM_X19 && reg <= ARM_SP && reg != ARM_LINK) || (reg >= V8 && reg <= V15);
    return reg == X86_RBX || reg == X86_RBP || reg == X86_RSP ||
           (reg >= X86_R12 && reg < X86_REGISTERS);
}

static Text text_of_bytes(Text bytes, Arena *arena) {
    Buffer text = {0};
    buffer_add_string(&text, ".byte");
    for (size_t i = 0; i < bytes.length; i++)
        buffer_printf(&text, " %02x", (unsigned char)bytes.data[i]);
    return arena_keep(arena, &text);
}

static Text text_of_decoded(const cs_insn *decoded, Arena *arena) {
    Buffer text = {0};
    buffer_add_string(&text, decoded->mnemonic);
    if (*decoded->op_str)
        buffer_add_char(&text, ' ');
    for (Text rest = text_of(decoded->op_str); rest.length;)
        buffer_add(&text, text_take_field(&rest, "ptr "));
    return arena_keep(arena, &text);
}

typedef struct {
    Machine machine;
    csh handle;
    cs_insn *decoded;
    Arena *arena;
} Decoder;

/* Capstone 4 does not know all of AVX-512, and may take part of such an instruction for a whole
 * one. */
static Operation decode_one(const Decoder *decoder, Text bytes, uint64_t address) {
    Operation operation = {.addend = REG_NONE,
                           .factors = {1, 1},
                           .access = {.base = REG_NONE, .index = REG_NONE, .scale = 1}};
    const uint8_t *next = (const uint8_t *)bytes.data;
    size_t left = bytes.length;
    if (!cs_disasm_iter(decoder->handle, &next, &left, &address, decoder->decoded) || left) {
        operation.text = text_of_bytes(bytes, decoder->arena);
        return operation;
    }
    operation.text = text_of_decoded(decoder->decoded, decoder->arena);
    if (decoder->machine == MACHINE_X86_64)
        operation_read_x86(decoder->handle, decoder->decoded, &operation);
    else
        operation_read_aarch64(decoder->handle, decoder->decoded, &operation);
    return operation;
}

static void mark_slots(Machine machine, const Instructions *list, Operation *operations) {
    uint32_t setup = instructions_find_frame_setup(list, machine);
    /* Without frame pointers, the same register may come to point at an array on the stack. */
    bool has_frame =
        setup != NO_ID && (machine == MACHINE_AARCH64 || !list->items[setup].effect.value);
    for (size_t i = 0; i < list->count; i++) {
        Access *access = &operations[i].access;
        bool is_in_frame = access->base == machine_stack_pointer(machine) ||
                           (has_frame && access->base == machine_frame_pointer(machine));
        access->is_slot =
            is_in_frame && access->index == REG_NONE && operation_uses_memory(&operations[i]);
    }
}

Operation *operations_decode(Machine machine, Text code, const Instructions *list, Arena *arena) {
    /* Capstone fills static tables when they are first used, without a lock. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    Operation *operations = ARENA_NEW(arena, Operation, list->count);
    Decoder decoder = {machine, .arena = arena};
    bool is_x86 = machine == MACHINE_X86_64;
    pthread_mutex_lock(&lock);
    cs_open(is_x86 ? CS_ARCH_X86 : CS_ARCH_ARM64, is_x86 ? CS_MODE_64 : CS_MODE_LITTLE_ENDIAN,
            &decoder.handle);
    cs_option(decoder.handle, CS_OPT_DETAIL, CS_OPT_ON);
    decoder.decoded = memory_required(cs_malloc(decoder.handle));
    for (size_t i = 0; i < list->count; i++) {
        uint64_t address = list->items[i].address;
        Text bytes = text_from(code, (size_t)(address - list->items[0].address));
        if (i + 1 < list->count)
            bytes = text_head(bytes, (size_t)(list->items[i + 1].address - address));
        operations[i] = decode_one(&decoder, bytes, address);
    }
    cs_free(decoder.decoded, 1);
    cs_close(&decoder.handle);
    pthread_mutex_unlock(&lock);
    mark_slots(machine, list, operations);
    return operations;
}
