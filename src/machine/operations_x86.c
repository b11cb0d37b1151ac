/* Capstone 4 is often wrong about which operands are read and written, so that is told here from
 * their positions: in Intel's syntax the first is the destination. */
#include "machine/operation_readers.h"

/* Without the "v" of AVX. */
static const KindOfMnemonics kinds[] = {
    {OPERATION_NOTHING, "nop endbr64 zeroupper"},
    {OPERATION_LANE, "pextr* pinsr* extractps insertps"},
    {OPERATION_OTHER, "movmsk* movhlps movlhps movshdup movsldup movddup"},
    {OPERATION_MOVE, "mov* cdqe cwde lddqu broadcast* pbroadcast*"},
    {OPERATION_DIVIDE, "div* idiv fdiv* fprem*"},
    {OPERATION_ROOT, "sqrt* fsqrt"},
    {OPERATION_FLOAT_ADD, "addss addsd addps addpd subss subsd subps subpd"},
    {OPERATION_FLOAT_MULTIPLY, "mulss mulsd mulps mulpd"},
    {OPERATION_FLOAT_FUSED, "fmadd* fmsub* fnmadd* fnmsub*"},
    {OPERATION_FLOAT_EXTREME, "min* max*"},
    {OPERATION_LINEAR, "add sub inc dec neg lea"},
    {OPERATION_MULTIPLY, "imul mul mulx"},
    {OPERATION_SHIFT_RIGHT, "shr sar"},
    {OPERATION_AND, "and"},
    {OPERATION_SELECT, "cmov*"},
    {OPERATION_COMPARE, "cmp test bt comis* ucomis* ptest testp* kortest* ktest*"},
    {OPERATION_COUNT_BITS, "popcnt popcnt*"},
    {OPERATION_PREFETCH, "prefetch*"},
    {OPERATION_CALL, "call"},
    {OPERATION_BRANCH, "j* ret*"},
};

static uint8_t register_number(csh handle, unsigned reg) {
    static const char *const names[X86_R8] = {
        "rax eax ax al ah", "rdx edx dx dl dh", "rcx ecx cx cl ch", "rbx ebx bx bl bh",
        "rsi esi si sil",   "rdi edi di dil",   "rbp ebp bp bpl",   "rsp esp sp spl"};
    Text name = text_of(reg == X86_REG_INVALID ? "" : cs_reg_name(handle, reg));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (word_is_among(name, names[i]))
            return (uint8_t)i;
    if (text_ends(name, "flags"))
        return REG_FLAGS;
    Text family = text_take_while(&name, char_is_letter);
    uint64_t number = 0;
    if (!text_take_decimal(&name, &number))
        return REG_NONE;
    if (text_is(family, "r"))
        return (uint8_t)number;
    if (text_is(family, "k"))
        return REG_MASK;
    return word_is_among(family, "xmm ymm zmm") ? (uint8_t)(REG_VECTOR + number) : REG_NONE;
}

typedef struct {
    csh handle;
    const cs_x86 *x86;
    Text mnemonic; /* without prefixes, or AVX's "v" */
    bool is_avx;
    Operation *operation;
} Reader;

static bool writes_first(const Reader *reader) {
    OperationKind kind = reader->operation->kind;
    if (kind == OPERATION_COMPARE || kind == OPERATION_CALL || kind == OPERATION_BRANCH ||
        kind == OPERATION_PREFETCH)
        return false;
    return reader->x86->op_count > 1 ||
           !mnemonic_is_among(reader->mnemonic, "push div idiv mul imul f*");
}

static bool reads_first(const Reader *reader) {
    static const char only_written[] =
        "mov* lea pop set* cvt* pmov* pshufd pshuflw pshufhw pextr* extractps sqrt* round* popcnt "
        "lzcnt tzcnt bsf bsr bls* lddqu kmov* fst* fist*";
    if (!writes_first(reader) || reader->operation->kind == OPERATION_FLOAT_FUSED)
        return true;
    if (reader->is_avx || mnemonic_is_among(reader->mnemonic, only_written))
        return false;
    return reader->x86->op_count < 3 ||
           mnemonic_is_among(reader->mnemonic,
                             "shuf* pinsr* insertps shld shrd palignr* blend* pblend*");
}

static void read_address(const Reader *reader, const cs_x86_op *operand) {
    Access *access = &reader->operation->access;
    access->base = register_number(reader->handle, operand->mem.base);
    access->index = register_number(reader->handle, operand->mem.index);
    access->scale = (uint8_t)operand->mem.scale;
    access->offset = operand->mem.disp;
    access->size = operand->size;
}

static void read_operand(const Reader *reader, size_t position) {
    const cs_x86_op *operand = &reader->x86->operands[position];
    Operation *operation = reader->operation;
    bool is_read = position || reads_first(reader);
    bool is_written =
        position ? mnemonic_is_among(reader->mnemonic, "xchg xadd") : writes_first(reader);
    if (operand->type == X86_OP_IMM) {
        operation->has_constant = true;
        operation->constant = operand->imm;
        return;
    }
    if (!operation->width || operation->kind == OPERATION_MOVE)
        operation->width = operand->size;
    if (operand->type == X86_OP_MEM) {
        read_address(reader, operand);
        operation->access.loads = is_read;
        operation->access.stores = is_written;
        return;
    }
    uint8_t reg = register_number(reader->handle, operand->reg);
    if (is_read)
        operation_add_input(operation, reg);
    if (is_written)
        operation_add_result(operation, reg);
}

static void read_implicit_inputs(const Reader *reader, const cs_detail *detail) {
    for (size_t i = 0; i < detail->regs_read_count; i++) {
        uint8_t reg = register_number(reader->handle, detail->regs_read[i]);
        if (reg != X86_RSP)
            operation_add_input(reader->operation, reg);
    }
}

static void read_implicit_results(const Reader *reader, const cs_detail *detail) {
    for (size_t i = 0; i < detail->regs_write_count; i++) {
        uint8_t reg = register_number(reader->handle, detail->regs_write[i]);
        if (reg != X86_RSP)
            operation_add_result(reader->operation, reg);
    }
    if (reader->operation->kind == OPERATION_COMPARE)
        operation_add_result(reader->operation, REG_FLAGS);
}

static void read_lea(Operation *operation) {
    Access address = operation->access;
    operation->access = (Access){.base = REG_NONE, .index = REG_NONE, .scale = 1};
    operation_add_input(operation, address.base);
    operation->factors[operation->input_count] = address.scale;
    operation_add_input(operation, address.index);
    operation->constant = address.offset;
}

static void make_scaling(Operation *operation, int64_t factor) {
    operation->kind = OPERATION_LINEAR;
    operation->factors[0] = factor;
    operation->constant = 0;
}

static void read_arithmetic(const Reader *reader) {
    enum { SHIFT_MOST = 32 };
    Operation *operation = reader->operation;
    Text name = reader->mnemonic;
    bool has_two_inputs = operation->input_count == 2;
    bool is_scalable = operation->has_constant && operation->input_count == 1;
    if (has_two_inputs && operation->inputs[0] == operation->inputs[1] &&
        mnemonic_is_among(name, "xor* pxor* sub")) {
        operation->kind = OPERATION_MOVE;
        operation->input_count = 0;
    } else if (text_is(name, "lea")) {
        read_lea(operation);
    } else if (word_is_among(name, "inc dec")) {
        operation->constant = text_is(name, "inc") ? 1 : -1;
    } else if (text_is(name, "sub")) {
        operation->factors[1] = -1;
        operation->constant = (int64_t)(0 - (uint64_t)operation->constant);
    } else if (text_is(name, "neg")) {
        operation->factors[0] = -1;
    } else if (is_scalable && text_is(name, "imul")) {
        make_scaling(operation, operation->constant);
    } else if (is_scalable && word_is_among(name, "shl sal") &&
               (uint64_t)operation->constant <= SHIFT_MOST) {
        make_scaling(operation, INT64_C(1) << operation->constant);
    } else if (operation->kind == OPERATION_FLOAT_FUSED && operation->input_count >= 2) {
        /* The last digit of vfmadd231ps is the position of the addend. */
        Text digits = text_from(name, strcspn(name.data, "123") + 2);
        size_t position = digits.length ? (size_t)(digits.data[0] - '1') : SIZE_MAX;
        operation->addend =
            position < operation->input_count ? operation->inputs[position] : REG_NONE;
    }
}

static bool has_vector_register(const Operation *operation) {
    for (size_t i = 0; i < operation->input_count; i++)
        if (operation->inputs[i] >= REG_VECTOR && operation->inputs[i] < REG_MASK)
            return true;
    return operation->result_count && operation->results[0] >= REG_VECTOR &&
           operation->results[0] < REG_MASK;
}

/* Scalar code also copies, clears and negates whole vector registers. */
static void read_type(const Reader *reader) {
    enum { VECTOR_BYTES_LEAST = 16 };
    Operation *operation = reader->operation;
    Text name = reader->mnemonic;
    if (!has_vector_register(operation))
        return;
    bool is_scalar = text_ends(name, "ss") || text_ends(name, "sd") ||
                     mnemonic_is_among(name, "cvtss* cvtsd* cvttss* cvttsd*");
    bool is_integer = text_starts(name, "p");
    operation->is_float =
        !is_integer && (is_scalar || text_ends(name, "ps") || text_ends(name, "pd"));
    if (operation->kind == OPERATION_MOVE)
        operation->is_vector = operation->access.size >= VECTOR_BYTES_LEAST;
    else
        operation->is_vector =
            is_integer || (!is_scalar && !mnemonic_is_among(name, "and* or* xor* blendv*"));
}

void operation_read_x86(csh handle, const cs_insn *decoded, Operation *operation) {
    Text whole = text_of(decoded->mnemonic);
    size_t space = text_find_last(whole, " ");
    Reader reader = {handle, &decoded->detail->x86,
                     space == TEXT_NOT_FOUND ? whole : text_from(whole, space + 1),
                     .operation = operation};
    reader.is_avx = text_take(&reader.mnemonic, "v");
    operation->kind = mnemonic_kind(reader.mnemonic, kinds, COUNT_OF(kinds));
    if (operation->kind == OPERATION_NOTHING)
        return;
    read_implicit_inputs(&reader, decoded->detail);
    for (size_t i = 0; i < reader.x86->op_count; i++)
        read_operand(&reader, i);
    read_implicit_results(&reader, decoded->detail);
    read_type(&reader);
    read_arithmetic(&reader);
    if (text_starts(whole, "rep") && operation->kind == OPERATION_MOVE)
        operation->kind = OPERATION_OTHER;
    bool is_exchange = text_is(whole, "xchg") && operation->access.stores;
    operation->is_atomic = text_starts(whole, "lock") || is_exchange || text_is(whole, "mfence");
}
