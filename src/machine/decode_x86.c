#include "machine/bytes.h"
#include "machine/decoders.h"

/* What follows each x86-64 opcode, sixteen to a line:
 *   .  nothing       b  1 byte         B  ModRM and 1 byte        p  it is a prefix
 *   m  ModRM         w  2 bytes        Z  ModRM and 2 or 4 bytes  r  it is REX
 *   o  an address    e  3 bytes        z  2 or 4 bytes            x  it is invalid, or an escape
 *   d  4 bytes       v  2, 4 or 8      t  as m, but TEST has a value too */
static const char one_byte_operands[] = "mmmmbzxxmmmmbzxx"
                                        "mmmmbzxxmmmmbzxx"
                                        "mmmmbzpxmmmmbzpx"
                                        "mmmmbzpxmmmmbzpx"
                                        "rrrrrrrrrrrrrrrr"
                                        "................"
                                        "xxxmppppzZbB...."
                                        "bbbbbbbbbbbbbbbb"
                                        "BZxBmmmmmmmmmmmm"
                                        "..........x....."
                                        "oooo....bz......"
                                        "bbbbbbbbvvvvvvvv"
                                        "BBw.xxBZe.w..bx."
                                        "mmmmxxx.mmmmmmmm"
                                        "bbbbbbbbddxb...."
                                        "p.pp..tt......mm";

static const char two_byte_operands[] = "mmmmx.....x.xm.B"
                                        "mmmmmmmmmmmmmmmm"
                                        "mmmmxxxxmmmmmmmm"
                                        "......x.xxxxxxxx"
                                        "mmmmmmmmmmmmmmmm"
                                        "mmmmmmmmmmmmmmmm"
                                        "mmmmmmmmmmmmmmmm"
                                        "BBBBmmm.mmmmmmmm"
                                        "dddddddddddddddd"
                                        "mmmmmmmmmmmmmmmm"
                                        "...mBmxx...mBmmm"
                                        "mmmmmmmmmmBmmmmm"
                                        "mmBmBBBm........"
                                        "mmmmmmmmmmmmmmmm"
                                        "mmmmmmmmmmmmmmmm"
                                        "mmmmmmmmmmmmmmmm";

enum { MAP_ONE_BYTE, MAP_0F, MAP_0F38, MAP_0F3A, MAP_APX };
enum { REX_BASE = 1, REX_INDEX = 2, REX_REGISTER = 4, REX_WIDE = 8 };
enum { RAX = 0, RSP = 4 };

typedef struct {
    Text code;
    size_t length; /* read so far; it passes the code's end if the instruction is cut */
    unsigned map, opcode;
    unsigned rex;       /* its low four bits, or 0 */
    unsigned extension; /* the middle bits of ModRM */
    /* ModRM's other operand: the register `base`, or memory at base + offset + (index << shift). */
    bool is_memory, is_relative;
    uint8_t base, index, shift;
    uint64_t offset;
    uint64_t immediate;
    bool is_narrow, has_short_address, has_vector_prefix;
} X86;

static unsigned take_byte(X86 *x86) {
    return (unsigned)number_at(x86->code, x86->length++, 1);
}

static void take_opcode(X86 *x86) {
    enum { ESCAPE = 0x0f, EVEX = 0x62, VEX3 = 0xc4, VEX2 = 0xc5 };
    unsigned byte = take_byte(x86);
    for (; one_byte_operands[byte] == 'p' || one_byte_operands[byte] == 'r';
         byte = take_byte(x86)) {
        x86->is_narrow |= byte == 0x66;
        x86->has_short_address |= byte == 0x67;
        x86->rex = one_byte_operands[byte] == 'r' ? byte & 0xf : 0;
    }
    if (byte == VEX2 || byte == VEX3 || byte == EVEX) {
        unsigned first = take_byte(x86);
        x86->has_vector_prefix = true;
        x86->map = byte == VEX2 ? MAP_0F : first & 7;
        x86->length += (size_t)(byte != VEX2) + (byte == EVEX);
        byte = take_byte(x86);
    } else if (byte == ESCAPE) {
        byte = take_byte(x86);
        x86->map = MAP_0F;
        if (byte == 0x38 || byte == 0x3a) {
            x86->map = byte == 0x38 ? MAP_0F38 : MAP_0F3A;
            byte = take_byte(x86);
        }
    }
    x86->opcode = byte;
}

static char operands_of(const X86 *x86) {
    switch (x86->map) {
    case MAP_ONE_BYTE: return one_byte_operands[x86->opcode];
    case MAP_0F: return two_byte_operands[x86->opcode];
    case MAP_0F3A: return 'B';
    case MAP_APX: return 'x';
    default: return 'm';
    }
}

static uint64_t take_signed(X86 *x86, size_t size) {
    uint64_t value = number_at(x86->code, x86->length, size);
    x86->length += size;
    return size ? sign_extended(value, 8 * size) : 0;
}

/* A register's number has three bits in the instruction, and a fourth in REX. */
static uint8_t register_of(const X86 *x86, unsigned bits, unsigned rex_bit) {
    return (uint8_t)((bits & 7) | (x86->rex & rex_bit ? 8 : 0));
}

static void take_modrm(X86 *x86) {
    enum { NO_OFFSET, BYTE_OFFSET, LONG_OFFSET, REGISTER, HAS_SIB = 4, NO_BASE = 5 };
    unsigned modrm = take_byte(x86), mode = modrm >> 6, base = modrm & 7;
    x86->extension = modrm >> 3 & 7;
    x86->is_memory = mode != REGISTER;
    x86->is_relative = mode == NO_OFFSET && base == NO_BASE;
    if (x86->is_memory && base == HAS_SIB) {
        unsigned sib = take_byte(x86);
        uint8_t index = register_of(x86, sib >> 3, REX_INDEX);
        x86->index = index == RSP ? REGISTER_NONE : index;
        x86->shift = (uint8_t)(sib >> 6);
        base = sib & 7;
    }
    bool has_base = mode != NO_OFFSET || base != NO_BASE;
    x86->base = has_base ? register_of(x86, base, REX_BASE) : REGISTER_NONE;
    if (mode == BYTE_OFFSET)
        x86->offset = take_signed(x86, 1);
    else if (mode == LONG_OFFSET || !has_base)
        x86->offset = take_signed(x86, 4);
}

static size_t value_size(const X86 *x86, char operands) {
    size_t usual = x86->is_narrow && !(x86->rex & REX_WIDE) ? 2 : 4;
    switch (operands) {
    case 'b':
    case 'B': return 1;
    case 'w': return 2;
    case 'e': return 3;
    case 'd': return 4;
    case 'z':
    case 'Z': return usual;
    case 'v': return x86->rex & REX_WIDE ? 8 : usual;
    case 'o': return x86->has_short_address ? 4 : 8;
    case 't':
        if (x86->extension > 1)
            return 0;
        return x86->opcode & 1 ? usual : 1;
    default: return 0;
    }
}

static Flow x86_flow(const X86 *x86) {
    static const struct {
        unsigned map, first, last;
        Flow flow;
    } flows[] = {
        {MAP_ONE_BYTE, 0x70, 0x7f, FLOW_BRANCH}, {MAP_ONE_BYTE, 0x90, 0x90, FLOW_PADDING},
        {MAP_ONE_BYTE, 0xc2, 0xc3, FLOW_RETURN}, {MAP_ONE_BYTE, 0xcc, 0xcc, FLOW_STOP},
        {MAP_ONE_BYTE, 0xe0, 0xe3, FLOW_BRANCH}, {MAP_ONE_BYTE, 0xe8, 0xe8, FLOW_CALL},
        {MAP_ONE_BYTE, 0xe9, 0xeb, FLOW_JUMP},   {MAP_0F, 0x0b, 0x0b, FLOW_STOP},
        {MAP_0F, 0x1f, 0x1f, FLOW_PADDING},      {MAP_0F, 0x80, 0x8f, FLOW_BRANCH},
    };
    if (x86->has_vector_prefix)
        return FLOW_NEXT;
    if (x86->map == MAP_ONE_BYTE && x86->opcode == 0xff && x86->extension == 2)
        return FLOW_CALL;
    if (x86->map == MAP_ONE_BYTE && x86->opcode == 0xff && x86->extension == 4)
        return FLOW_INDIRECT;
    for (size_t i = 0; i < COUNT_OF(flows); i++)
        if (x86->map == flows[i].map && x86->opcode >= flows[i].first &&
            x86->opcode <= flows[i].last)
            return flows[i].flow;
    return FLOW_NEXT;
}

static Effect overwrite(uint8_t result) {
    return (Effect){EFFECT_OVERWRITE, result};
}

/* The register that the middle bits of ModRM name. */
static uint8_t register_operand(const X86 *x86) {
    return register_of(x86, x86->extension, REX_REGISTER);
}

/* Copies or loads ModRM's other operand. */
static Effect move_to(const X86 *x86, uint8_t result, uint8_t size, bool is_signed) {
    if (!x86->is_memory)
        return (Effect){EFFECT_ADD_CONSTANT, result, x86->base, .is_signed = is_signed};
    return (Effect){EFFECT_LOAD, result,     x86->base, x86->index,
                    size,        x86->shift, is_signed, x86->offset};
}

static Effect lea_effect(const X86 *x86, uint64_t next_address) {
    uint8_t result = register_operand(x86);
    if (x86->is_relative)
        return (Effect){EFFECT_SET, result, .value = next_address + x86->offset};
    if (x86->index == REGISTER_NONE)
        return (Effect){EFFECT_ADD_CONSTANT, result, x86->base, .value = x86->offset};
    if (x86->offset)
        return overwrite(result);
    return (Effect){EFFECT_ADD, result, x86->base, x86->index, .shift = x86->shift};
}

/* The opcodes below 0x40: add, or, adc, sbb, and, sub, xor and cmp, in six forms each. */
static Effect arithmetic_effect(const X86 *x86) {
    enum { ADD = 0, CMP = 7, TO_REGISTER = 2, WITH_RAX = 4 };
    unsigned operation = x86->opcode >> 3;
    if (x86->opcode & WITH_RAX)
        return operation == CMP ? (Effect){EFFECT_COMPARE, .base = RAX, .value = x86->immediate}
                                : overwrite(RAX);
    if (operation == CMP)
        return (Effect){EFFECT_COMPARE, .base = REGISTER_NONE};
    bool to_register = x86->opcode & TO_REGISTER;
    if (x86->is_memory)
        return to_register ? overwrite(register_operand(x86)) : (Effect){0};
    uint8_t result = to_register ? register_operand(x86) : x86->base;
    return operation == ADD ? (Effect){EFFECT_ADD, result, x86->base, register_operand(x86)}
                            : overwrite(result);
}

/* The same operations, with a constant. */
static Effect immediate_effect(const X86 *x86) {
    enum { CMP = 7 };
    uint8_t operand = x86->is_memory ? REGISTER_NONE : x86->base;
    if (x86->extension == CMP)
        return (Effect){EFFECT_COMPARE, .base = operand, .value = x86->immediate};
    return x86->is_memory ? (Effect){0} : overwrite(operand);
}

static Effect one_byte_effect(const X86 *x86, uint64_t next_address) {
    enum { ARITHMETIC_END = 0x40, POP = 0x58, MOV_CONSTANT = 0xb8 };
    if (x86->opcode < ARITHMETIC_END)
        return arithmetic_effect(x86);
    uint8_t in_opcode = register_of(x86, x86->opcode, REX_BASE);
    if ((x86->opcode & ~7U) == POP)
        return overwrite(in_opcode);
    if ((x86->opcode & ~7U) == MOV_CONSTANT)
        return (Effect){EFFECT_SET, in_opcode, .value = x86->immediate};
    switch (x86->opcode) {
    case 0x63: return move_to(x86, register_operand(x86), 4, true); /* movslq */
    case 0x76: return (Effect){EFFECT_BRANCH_UNLESS_ABOVE};         /* jbe */
    case 0x77: return (Effect){EFFECT_BRANCH_IF_ABOVE};             /* ja */
    case 0x80:
    case 0x81:
    case 0x83: return immediate_effect(x86);
    case 0x89: /* mov from a register */
        return x86->is_memory ? (Effect){0}
                              : (Effect){EFFECT_ADD_CONSTANT, x86->base, register_operand(x86)};
    case 0x8b: return move_to(x86, register_operand(x86), x86->rex & REX_WIDE ? 8 : 4, false);
    case 0x8d: return lea_effect(x86, next_address);
    case 0x98: return (Effect){EFFECT_ADD_CONSTANT, RAX, RAX, .is_signed = true}; /* cltq */
    case 0xc1:
    case 0xd1:
    case 0xd3: return x86->is_memory ? (Effect){0} : overwrite(x86->base); /* shifts */
    default: return (Effect){0};
    }
}

static Effect two_byte_effect(const X86 *x86) {
    switch (x86->opcode) {
    case 0x86: return (Effect){EFFECT_BRANCH_UNLESS_ABOVE};          /* jbe */
    case 0x87: return (Effect){EFFECT_BRANCH_IF_ABOVE};              /* ja */
    case 0xb6: return move_to(x86, register_operand(x86), 1, false); /* movzb */
    case 0xb7: return move_to(x86, register_operand(x86), 2, false); /* movzw */
    case 0xbe: return move_to(x86, register_operand(x86), 1, true);  /* movsb */
    case 0xbf: return move_to(x86, register_operand(x86), 2, true);  /* movsw */
    default: return (Effect){0};
    }
}

static Effect x86_effect(const X86 *x86, Flow flow, uint64_t next_address) {
    if (flow == FLOW_INDIRECT)
        return move_to(x86, REGISTER_TARGET, 8, false);
    if (flow == FLOW_CALL)
        return overwrite(RAX);
    if (x86->has_vector_prefix || x86->map > MAP_0F)
        return (Effect){0};
    return x86->map == MAP_0F ? two_byte_effect(x86) : one_byte_effect(x86, next_address);
}

size_t decode_x86(Text code, Instruction *instruction) {
    X86 x86 = {.code = code, .index = REGISTER_NONE};
    take_opcode(&x86);
    char operands = operands_of(&x86);
    if (operands == 'x')
        return 0;
    if (strchr("mBZt", operands))
        take_modrm(&x86);
    size_t size = value_size(&x86, operands);
    x86.immediate = take_signed(&x86, size);
    uint64_t next_address = instruction->address + x86.length;
    instruction->flow = x86_flow(&x86);
    instruction->effect = x86_effect(&x86, instruction->flow, next_address);
    if (size && instruction->flow != FLOW_NEXT && instruction->flow != FLOW_RETURN)
        instruction->target = next_address + x86.immediate;
    if (x86.is_relative && (instruction->flow == FLOW_CALL || instruction->flow == FLOW_INDIRECT))
        instruction->slot = next_address + x86.offset;
    if (x86.is_relative)
        instruction->data = next_address + x86.offset;
    else if (x86.is_memory && x86.base == REGISTER_NONE)
        instruction->data = x86.offset;
    return x86.length;
}
