#include "profile/code/instructions.h"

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

typedef struct {
    Text code;
    size_t length; /* read so far; it passes the code's end if the instruction is cut */
    unsigned map, opcode;
    unsigned extension; /* the middle bits of ModRM */
    bool is_narrow, is_wide, has_short_address, has_vector_prefix;
} X86;

static unsigned byte_at(Text code, size_t offset) {
    return offset < code.length ? (unsigned char)code.data[offset] : 0;
}

static unsigned take_byte(X86 *x86) {
    return byte_at(x86->code, x86->length++);
}

static void take_opcode(X86 *x86) {
    enum { ESCAPE = 0x0f, EVEX = 0x62, VEX3 = 0xc4, VEX2 = 0xc5 };
    unsigned byte = take_byte(x86);
    for (; one_byte_operands[byte] == 'p' || one_byte_operands[byte] == 'r';
         byte = take_byte(x86)) {
        x86->is_narrow |= byte == 0x66;
        x86->has_short_address |= byte == 0x67;
        x86->is_wide = (byte & 0xf8) == 0x48;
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

static void take_modrm(X86 *x86) {
    enum { NO_OFFSET, BYTE_OFFSET, LONG_OFFSET, REGISTER, HAS_SIB = 4, NO_BASE = 5 };
    unsigned modrm = take_byte(x86), mode = modrm >> 6, base = modrm & 7;
    x86->extension = modrm >> 3 & 7;
    if (mode != REGISTER && base == HAS_SIB)
        base = take_byte(x86) & 7;
    if (mode == BYTE_OFFSET)
        x86->length += 1;
    else if (mode == LONG_OFFSET || (mode == NO_OFFSET && base == NO_BASE))
        x86->length += 4;
}

static size_t value_size(const X86 *x86, char operands) {
    size_t usual = x86->is_narrow && !x86->is_wide ? 2 : 4;
    switch (operands) {
    case 'b':
    case 'B': return 1;
    case 'w': return 2;
    case 'e': return 3;
    case 'd': return 4;
    case 'z':
    case 'Z': return usual;
    case 'v': return x86->is_wide ? 8 : usual;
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
        {MAP_ONE_BYTE, 0xc2, 0xc3, FLOW_END},    {MAP_ONE_BYTE, 0xcc, 0xcc, FLOW_END},
        {MAP_ONE_BYTE, 0xe0, 0xe3, FLOW_BRANCH}, {MAP_ONE_BYTE, 0xe8, 0xe8, FLOW_CALL},
        {MAP_ONE_BYTE, 0xe9, 0xeb, FLOW_JUMP},   {MAP_0F, 0x0b, 0x0b, FLOW_END},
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

static uint64_t little_endian(Text code, size_t offset, size_t size) {
    uint64_t value = 0;
    while (size--)
        value = value << 8 | byte_at(code, offset + size);
    return value;
}

/* The low `bits` as a signed number, to be added with wrapping. */
static uint64_t sign_extended(uint64_t value, size_t bits) {
    uint64_t sign = (uint64_t)1 << (bits - 1);
    return ((value & (2 * sign - 1)) ^ sign) - sign;
}

/* These two return the instruction's length, or 0 if it is none. */
static size_t decode_x86(Text code, Instruction *instruction) {
    X86 x86 = {.code = code};
    take_opcode(&x86);
    char operands = operands_of(&x86);
    if (operands == 'x')
        return 0;
    if (operands == 'm' || operands == 'B' || operands == 'Z' || operands == 't')
        take_modrm(&x86);
    size_t size = value_size(&x86, operands), length = x86.length + size;
    instruction->flow = x86_flow(&x86);
    if (size && instruction->flow != FLOW_NEXT && instruction->flow != FLOW_END)
        instruction->target = instruction->address + length +
                              sign_extended(little_endian(code, x86.length, size), 8 * size);
    return length;
}

static size_t decode_aarch64(Text code, Instruction *instruction) {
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
        {0xffff0000, 0xd65f0000, FLOW_END},           /* ret */
        {0xffe0001f, 0xd4200000, FLOW_END},           /* brk */
        {0xffffffff, 0xd503201f, FLOW_PADDING},       /* nop */
    };
    enum { LENGTH = 4 };
    uint64_t word = little_endian(code, 0, LENGTH);
    for (size_t i = 0; i < COUNT_OF(flows); i++) {
        if ((word & flows[i].mask) != flows[i].value)
            continue;
        instruction->flow = flows[i].flow;
        if (flows[i].bits)
            instruction->target = instruction->address +
                                  LENGTH * sign_extended(word >> flows[i].shift, flows[i].bits);
    }
    return LENGTH;
}

bool instructions_decode(Instructions *list, Machine machine, Text code, uint64_t address) {
    if (machine == MACHINE_OTHER || !code.length)
        return false;
    while (code.length) {
        Instruction instruction = {.address = address};
        size_t length = machine == MACHINE_X86_64 ? decode_x86(code, &instruction)
                                                  : decode_aarch64(code, &instruction);
        if (!length || length > code.length)
            return false;
        ARRAY_PUSH(*list, instruction);
        code = text_from(code, length);
        address += length;
    }
    return true;
}

size_t instructions_from(const Instructions *list, uint64_t address) {
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->items[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
