#include "machine/operation_readers.h"

static const KindOfMnemonics kinds[] = {
    {OPERATION_NOTHING, "nop hint bti"},
    {OPERATION_LANE, "ins umov smov"},
    {OPERATION_MOVE, "ld* st* mov movz movn movi fmov sxt* uxt* adr adrp dup"},
    {OPERATION_DIVIDE, "sdiv udiv fdiv"},
    {OPERATION_ROOT, "fsqrt"},
    {OPERATION_FLOAT_ADD, "fadd fsub"},
    {OPERATION_FLOAT_MULTIPLY, "fmul fnmul"},
    {OPERATION_FLOAT_FUSED, "fmadd fmsub fnmadd fnmsub fmla fmls"},
    {OPERATION_FLOAT_EXTREME, "fmin* fmax*"},
    {OPERATION_LINEAR, "add adds sub subs neg"},
    {OPERATION_MULTIPLY, "mul madd smull umull smaddl umaddl"},
    {OPERATION_SHIFT_RIGHT, "lsr asr"},
    {OPERATION_AND, "and ands"},
    {OPERATION_SELECT, "csel csinc csinv csneg cinc fcsel"},
    {OPERATION_COMPARE, "cmp cmn tst ccmp ccmn fcmp* fccmp*"},
    {OPERATION_COUNT_BITS, "cnt"},
    {OPERATION_PREFETCH, "prfm prfum"},
    {OPERATION_CALL, "bl blr*"},
    {OPERATION_BRANCH, "b b.* br cbz cbnz tbz tbnz ret*"},
};

typedef struct {
    uint8_t number, size;
} NamedRegister;

static NamedRegister register_named(csh handle, unsigned reg) {
    static const char letters[] = "wxbhsdqv";
    static const uint8_t sizes[] = {4, 8, 1, 2, 4, 8, 16, 16};
    static const struct {
        const char *names;
        uint8_t number;
    } others[] = {{"sp wsp", ARM_SP}, {"fp", ARM_FRAME}, {"lr", ARM_LINK},
                  {"ip0", 16},        {"ip1", 17},       {"wzr xzr", REG_NONE}};
    Text name = text_of(reg == ARM64_REG_INVALID ? "" : cs_reg_name(handle, reg));
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (word_is_among(name, others[i].names))
            return (NamedRegister){others[i].number, text_starts(name, "w") ? 4 : 8};
    const char *letter = name.length ? strchr(letters, name.data[0]) : NULL;
    uint64_t number = 0;
    if (!letter || !text_to_decimal(text_from(name, 1), &number) || number >= GENERAL_REGISTERS)
        return (NamedRegister){REG_NONE};
    bool is_general = *letter == 'w' || *letter == 'x';
    return (NamedRegister){(uint8_t)(is_general ? number : REG_VECTOR + number),
                           sizes[letter - letters]};
}

typedef struct {
    csh handle;
    const cs_arm64 *arm;
    Text mnemonic;
    Operation *operation;
    bool has_address; /* an operand so far was one */
} Reader;

static int64_t shift_factor(const cs_arm64_op *operand) {
    enum { SHIFT_MOST = 32 };
    return INT64_C(1) << MIN(operand->shift.type == ARM64_SFT_LSL ? operand->shift.value : 0,
                             SHIFT_MOST);
}

static bool is_written(const Reader *reader, size_t position) {
    OperationKind kind = reader->operation->kind;
    if (text_starts(reader->mnemonic, "ld"))
        return !reader->has_address;
    if (text_starts(reader->mnemonic, "st"))
        return !position && mnemonic_is_among(reader->mnemonic, "stx* stlx*");
    return !position && kind != OPERATION_COMPARE && kind != OPERATION_CALL &&
           kind != OPERATION_BRANCH;
}

static void read_register(Reader *reader, size_t position) {
    const cs_arm64_op *operand = &reader->arm->operands[position];
    Operation *operation = reader->operation;
    NamedRegister reg = register_named(reader->handle, operand->reg);
    bool is_lane = operand->vector_index >= 0;
    operation->is_vector |= reg.size == 16;
    if (is_lane && operation->kind == OPERATION_MOVE)
        operation->kind = OPERATION_LANE;
    if (!position)
        operation->width = reg.size;
    if (!reader->has_address)
        operation->access.size = (uint8_t)(operation->access.size + (is_lane ? 4 : reg.size));
    if (is_written(reader, position)) {
        operation_add_result(operation, reg.number);
        if (!is_lane &&
            !mnemonic_is_among(reader->mnemonic, "movk fmla fmls mla mls bfi bfxil bsl bit bif"))
            return;
    }
    if (operation->input_count < COUNT_OF(operation->factors))
        operation->factors[operation->input_count] = shift_factor(operand);
    operation_add_input(operation, reg.number);
}

static void read_address(Reader *reader, const cs_arm64_op *operand) {
    Operation *operation = reader->operation;
    Access *access = &operation->access;
    reader->has_address = true;
    access->base = register_named(reader->handle, operand->mem.base).number;
    access->index = register_named(reader->handle, operand->mem.index).number;
    access->scale = (uint8_t)shift_factor(operand);
    access->offset = operand->mem.disp;
    access->advance = reader->arm->writeback ? access->offset : 0;
    access->stores = text_starts(reader->mnemonic, "st");
    access->loads = !access->stores;
    if (text_ends(reader->mnemonic, "b"))
        access->size = 1;
    else if (text_ends(reader->mnemonic, "h"))
        access->size = 2;
    else if (text_ends(reader->mnemonic, "rsw"))
        access->size = 4;
    operation->width = access->size;
}

static void read_constant(Reader *reader, const cs_arm64_op *operand) {
    Operation *operation = reader->operation;
    if (reader->has_address) {
        operation->access.advance = operand->imm;
    } else if (!operation->has_constant) {
        operation->has_constant = true;
        operation->constant = (int64_t)((uint64_t)operand->imm * (uint64_t)shift_factor(operand));
    }
}

static void read_arithmetic(const Reader *reader) {
    enum { SHIFT_MOST = 32 };
    Operation *operation = reader->operation;
    Text name = reader->mnemonic;
    if (operation->kind == OPERATION_LINEAR && operation->is_vector) {
        operation->kind = OPERATION_OTHER;
    } else if (word_is_among(name, "sub subs")) {
        operation->factors[1] = -operation->factors[1];
        operation->constant = (int64_t)(0 - (uint64_t)operation->constant);
    } else if (text_is(name, "neg")) {
        operation->factors[0] = -operation->factors[0];
    } else if (word_is_among(name, "lsl sbfiz ubfiz") && operation->has_constant &&
               (uint64_t)operation->constant <= SHIFT_MOST) {
        operation->kind = OPERATION_LINEAR;
        operation->factors[0] = INT64_C(1) << operation->constant;
        operation->constant = 0;
    } else if (operation->kind == OPERATION_FLOAT_FUSED || operation->kind == OPERATION_MULTIPLY) {
        if (operation->input_count == 3)
            operation->addend = operation->inputs[word_is_among(name, "fmla fmls") ? 0 : 2];
    }
}

void operation_read_aarch64(csh handle, const cs_insn *decoded, Operation *operation) {
    Reader reader = {handle, &decoded->detail->arm64, text_of(decoded->mnemonic), operation};
    operation->kind = mnemonic_kind(reader.mnemonic, kinds, COUNT_OF(kinds));
    for (size_t i = 0; i < reader.arm->op_count; i++) {
        const cs_arm64_op *operand = &reader.arm->operands[i];
        if (operand->type == ARM64_OP_REG)
            read_register(&reader, i);
        else if (operand->type == ARM64_OP_MEM)
            read_address(&reader, operand);
        else if (operand->type == ARM64_OP_IMM)
            read_constant(&reader, operand);
    }
    read_arithmetic(&reader);
    if (reader.arm->cc != ARM64_CC_INVALID)
        operation_add_input(operation, REG_FLAGS);
    if (reader.arm->update_flags || operation->kind == OPERATION_COMPARE)
        operation_add_result(operation, REG_FLAGS);
    if (!reader.has_address)
        operation->access.size = 0;
    operation->is_float = text_starts(reader.mnemonic, "f");
    operation->is_atomic = mnemonic_is_among(
        reader.mnemonic, "ldx* ldax* stx* stlx* ldadd* stadd* ldset* ldclr* ldeor* swp* cas* dmb");
}
