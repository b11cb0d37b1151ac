#include "machine/bytes.h"
#include "machine/decoders.h"

/* Where the numbers of the registers stand in an instruction. */
enum { RESULT_AT = 0, BASE_AT = 5, INDEX_AT = 16 };

static uint8_t register_at(uint32_t word, unsigned position) {
    return (uint8_t)(word >> position & 31);
}

static bool has_bit(uint32_t word, unsigned position) {
    return word >> position & 1;
}

/* adr and adrp */
static Effect address_effect(uint32_t word, uint64_t address) {
    enum { PAGE_BITS = 12 };
    uint64_t distance = sign_extended((word >> 5 & 0x7ffff) << 2 | (word >> 29 & 3), 21);
    uint8_t result = register_at(word, RESULT_AT);
    if (!has_bit(word, 31))
        return (Effect){EFFECT_SET, result, .value = address + distance};
    return (Effect){EFFECT_SET_PAGE, result,
                    .value = ((address >> PAGE_BITS) + distance) << PAGE_BITS};
}

/* The 12-bit constant of add and cmp, which may be shifted by 12. */
static uint64_t constant_of(uint32_t word) {
    return (uint64_t)(word >> 10 & 0xfff) << (has_bit(word, 22) ? 12 : 0);
}

static bool writes_general_register(uint32_t word) {
    bool is_computation = (word & 0x1c000000) == 0x10000000 || (word & 0x0e000000) == 0x0a000000;
    bool is_load = (word & 0x0e000000) == 0x08000000 && has_bit(word, 22);
    bool is_conditional_compare = (word & 0x1fe00000) == 0x1a400000;
    return (is_computation && !is_conditional_compare) || is_load;
}

static Effect data_effect(uint32_t word, uint64_t address) {
    uint8_t result = register_at(word, RESULT_AT), base = register_at(word, BASE_AT),
            index = register_at(word, INDEX_AT);
    if ((word & 0x1f000000) == 0x10000000)
        return address_effect(word, address);
    if ((word & 0xff800000) == 0x91000000) /* add x0, x1, #n */
        return (Effect){EFFECT_ADD_CONSTANT, result, base, .value = constant_of(word)};
    if ((word & 0x7f800000) == 0x71000000) /* cmp or subs with #n */
        return (Effect){EFFECT_COMPARE, .base = base, .value = constant_of(word)};
    if ((word & 0x7f00001f) == 0x6b00001f) /* cmp of two registers */
        return (Effect){EFFECT_COMPARE, .base = REGISTER_NONE};
    if ((word & 0x7fe0ffe0) == 0x2a0003e0) /* mov x0, x1 */
        return (Effect){EFFECT_ADD_CONSTANT, result, index};
    if ((word & 0xffe00000) == 0x8b000000) /* add x0, x1, x2, lsl #n */
        return (Effect){EFFECT_ADD, result, base, index, .shift = (uint8_t)(word >> 10 & 63)};
    if ((word & 0xffe00000) == 0x8b200000) /* add x0, x1, w2, sxtb #n */
        return (Effect){EFFECT_ADD,
                        result,
                        base,
                        index,
                        .shift = (uint8_t)(word >> 10 & 7),
                        .is_signed = has_bit(word, 15)};
    if ((word & 0x3f200c00) == 0x38200800 && word >> 22 & 3) { /* ldr w0, [x1, x2, lsl #n] */
        uint8_t size_bits = (uint8_t)(word >> 30), size = (uint8_t)(1 << size_bits);
        uint8_t shift = has_bit(word, 12) ? size_bits : 0;
        return (Effect){EFFECT_LOAD, result, base, index, size, shift, has_bit(word, 23)};
    }
    return writes_general_register(word) ? (Effect){EFFECT_OVERWRITE, result} : (Effect){0};
}

static Effect control_effect(uint32_t word, Flow flow) {
    enum { X0 = 0, CONDITION_MASK = 0x7f00001f, B_HI = 0x54000008, B_LS = 0x54000009 };
    if (flow == FLOW_INDIRECT)
        return (Effect){EFFECT_ADD_CONSTANT, REGISTER_TARGET, register_at(word, BASE_AT)};
    if (flow == FLOW_CALL)
        return (Effect){EFFECT_OVERWRITE, X0};
    switch (word & CONDITION_MASK) {
    case B_HI: return (Effect){EFFECT_BRANCH_IF_ABOVE};
    case B_LS: return (Effect){EFFECT_BRANCH_UNLESS_ABOVE};
    default: return (Effect){0};
    }
}

/* The address that an add, a load or a store completes, or 0. */
static uint64_t completed_address(uint32_t word, Effect effect, const Pages *pages) {
    uint64_t page = pages->by_register[register_at(word, BASE_AT)];
    bool has_unsigned_offset = (word & 0x3b000000) == 0x39000000;
    bool is_quadword = has_bit(word, 26) && has_bit(word, 23);
    if (page && has_unsigned_offset)
        return page + ((uint64_t)(word >> 10 & 0xfff) << (is_quadword ? 4 : word >> 30));
    if (effect.kind == EFFECT_ADD_CONSTANT && effect.value && page)
        return page + effect.value;
    return effect.kind == EFFECT_SET ? effect.value : 0;
}

static void note_page(Effect effect, Pages *pages) {
    bool writes = effect.kind >= EFFECT_OVERWRITE && effect.kind <= EFFECT_LOAD;
    if (writes && effect.result < COUNT_OF(pages->by_register))
        pages->by_register[effect.result] = effect.kind == EFFECT_SET_PAGE ? effect.value : 0;
}

size_t decode_aarch64(Text code, Instruction *instruction, Pages *pages) {
    static const struct {
        uint32_t mask, value;
        Flow flow;
        unsigned shift, bits; /* of the distance to the target, in instructions */
    } flows[] = {
        {0xfc000000, 0x14000000, FLOW_JUMP, 0, 26},   /* b */
        {0xfc000000, 0x94000000, FLOW_CALL, 0, 26},   /* bl */
        {0xff000000, 0x54000000, FLOW_BRANCH, 5, 19}, /* b.cond */
        {0x7e000000, 0x34000000, FLOW_BRANCH, 5, 19}, /* cbz, cbnz */
        {0x7e000000, 0x36000000, FLOW_BRANCH, 5, 14}, /* tbz, tbnz */
        {0xfeff0000, 0xd61f0000, FLOW_INDIRECT},      /* br */
        {0xfeff0000, 0xd63f0000, FLOW_CALL},          /* blr */
        {0xffff0000, 0xd65f0000, FLOW_RETURN},        /* ret */
        {0xffe0001f, 0xd4200000, FLOW_STOP},          /* brk */
        {0xffffffff, 0xd503201f, FLOW_PADDING},       /* nop */
    };
    enum { LENGTH = 4 };
    uint32_t word = (uint32_t)number_at(code, 0, LENGTH);
    for (size_t i = 0; i < COUNT_OF(flows); i++) {
        if ((word & flows[i].mask) != flows[i].value)
            continue;
        instruction->flow = flows[i].flow;
        if (flows[i].bits)
            instruction->target = instruction->address +
                                  LENGTH * sign_extended(word >> flows[i].shift, flows[i].bits);
    }
    instruction->effect = instruction->flow == FLOW_NEXT ? data_effect(word, instruction->address)
                                                         : control_effect(word, instruction->flow);
    instruction->data = completed_address(word, instruction->effect, pages);
    note_page(instruction->effect, pages);
    return LENGTH;
}
