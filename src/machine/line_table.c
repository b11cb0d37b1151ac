/* See section 6.2 of the DWARF 5 standard. Versions 2 to 5 differ only in the header. */
#include "machine/line_table.h"

#include "machine/bytes.h"

enum {
    OPCODE_EXTENDED = 0,
    OPCODE_COPY = 1,
    OPCODE_ADVANCE_PC = 2,
    OPCODE_ADVANCE_LINE = 3,
    OPCODE_SET_FILE = 4,
    OPCODE_SET_COLUMN = 5,
    OPCODE_CONST_ADD_PC = 8,
    OPCODE_FIXED_ADVANCE_PC = 9,
};

enum { EXTENDED_END_SEQUENCE = 1, EXTENDED_SET_ADDRESS = 2 };

/* The rows of one contiguous piece of code. */
typedef struct {
    uint64_t start;
    size_t first, count;
} Sequence;

typedef struct {
    Text unread;
    bool is_damaged;
    uint64_t instruction_size, line_base, line_range, opcode_base;
    Text operand_counts; /* of the standard opcodes, from 1 */
    LineRow row;
    LineRows rows;
    size_t sequence_first; /* among the rows */
    ARRAY(Sequence) sequences;
} Decoder;

static const LineRow first_row = {.file = 1, .line = 1};

static Text take_bytes(Decoder *decoder, uint64_t count) {
    decoder->is_damaged |= count > decoder->unread.length;
    Text bytes = text_head(decoder->unread, (size_t)MIN(count, decoder->unread.length));
    decoder->unread = text_from(decoder->unread, bytes.length);
    return bytes;
}

static uint64_t take_number(Decoder *decoder, size_t size) {
    return number_at(take_bytes(decoder, size), 0, size);
}

static uint64_t take_leb128(Decoder *decoder, bool is_signed) {
    uint64_t value = 0, byte;
    size_t bits = 0;
    do {
        byte = take_number(decoder, 1);
        if (bits < 64)
            value |= (byte & 0x7f) << bits;
        bits += 7;
    } while (byte & 0x80);
    return is_signed && bits < 64 ? sign_extended(value, bits) : value;
}

/* Leaves the program unread. */
static void read_header(Decoder *decoder) {
    uint64_t length = take_number(decoder, 4);
    size_t offset_size = length == UINT32_MAX ? 8 : 4;
    if (offset_size == 8)
        length = take_number(decoder, 8);
    decoder->unread = take_bytes(decoder, length);
    uint64_t version = take_number(decoder, 2);
    if (version >= 5)
        take_bytes(decoder, 2); /* the sizes of an address and a segment selector */
    Text header = take_bytes(decoder, take_number(decoder, offset_size));
    decoder->instruction_size = number_at(header, 0, 1);
    /* Passes default_is_stmt too, and since version 4 the operations per instruction. */
    header = text_from(header, version >= 4 ? 3 : 2);
    decoder->line_base = sign_extended(number_at(header, 0, 1), 8);
    decoder->line_range = number_at(header, 1, 1);
    decoder->opcode_base = number_at(header, 2, 1);
    decoder->operand_counts = text_from(header, 3);
    decoder->is_damaged |= version < 2 || version > 5 || !decoder->line_range;
}

static void add_row(Decoder *decoder) {
    bool is_first = decoder->rows.count == decoder->sequence_first;
    if (is_first || decoder->row.address >= ARRAY_LAST(decoder->rows).address)
        ARRAY_PUSH(decoder->rows, decoder->row);
}

static void end_sequence(Decoder *decoder) {
    decoder->row.is_end = true;
    add_row(decoder);
    ARRAY_LAST(decoder->rows).is_end = true;
    size_t first = decoder->sequence_first;
    ARRAY_PUSH(decoder->sequences,
               (Sequence){decoder->rows.items[first].address, first, decoder->rows.count - first});
    decoder->sequence_first = decoder->rows.count;
    decoder->row = first_row;
}

static void run_extended(Decoder *decoder) {
    Text body = take_bytes(decoder, take_leb128(decoder, false));
    uint64_t opcode = number_at(body, 0, 1);
    if (opcode == EXTENDED_END_SEQUENCE)
        end_sequence(decoder);
    else if (opcode == EXTENDED_SET_ADDRESS)
        decoder->row.address = number_at(body, 1, MIN(body.length - 1, sizeof(uint64_t)));
}

/* How far a special opcode moves the address. */
static uint64_t special_distance(const Decoder *decoder, uint64_t opcode) {
    return (opcode - decoder->opcode_base) / decoder->line_range * decoder->instruction_size;
}

static void run_opcode(Decoder *decoder, uint64_t opcode) {
    LineRow *row = &decoder->row;
    if (opcode >= decoder->opcode_base) {
        row->address += special_distance(decoder, opcode);
        row->line +=
            (uint32_t)(decoder->line_base + (opcode - decoder->opcode_base) % decoder->line_range);
        add_row(decoder);
        return;
    }
    switch (opcode) {
    case OPCODE_EXTENDED: run_extended(decoder); break;
    case OPCODE_COPY: add_row(decoder); break;
    case OPCODE_ADVANCE_PC:
        row->address += take_leb128(decoder, false) * decoder->instruction_size;
        break;
    case OPCODE_ADVANCE_LINE: row->line += (uint32_t)take_leb128(decoder, true); break;
    case OPCODE_SET_FILE: row->file = (uint32_t)take_leb128(decoder, false); break;
    case OPCODE_SET_COLUMN: row->column = (uint32_t)take_leb128(decoder, false); break;
    case OPCODE_CONST_ADD_PC: row->address += special_distance(decoder, UINT8_MAX); break;
    case OPCODE_FIXED_ADVANCE_PC: row->address += take_number(decoder, 2); break;
    default:
        for (uint64_t i = number_at(decoder->operand_counts, (size_t)opcode - 1, 1); i > 0; i--)
            take_leb128(decoder, false);
    }
}

static int by_start(const void *first, const void *second) {
    const Sequence *a = first, *b = second;
    return a->start != b->start ? ORDER(a->start, b->start) : ORDER(a->first, b->first);
}

/* A linker that folds identical functions leaves several sequences at one address. The first is
 * kept, as its function was. */
static void keep_live_sequences(Decoder *decoder, const AddressRanges *code, LineRows *rows) {
    ARRAY_SORT(decoder->sequences, by_start);
    ARRAY_EACH(sequence, decoder->sequences) {
        bool overlaps = rows->count && sequence->start < ARRAY_LAST(*rows).address;
        if (overlaps || !address_ranges_find(code, sequence->start))
            continue;
        for (size_t i = 0; i < sequence->count; i++)
            ARRAY_PUSH(*rows, decoder->rows.items[sequence->first + i]);
    }
}

bool line_table_read(LineRows *rows, Text table, const AddressRanges *code) {
    Decoder decoder = {.unread = table, .row = first_row};
    read_header(&decoder);
    while (decoder.unread.length && !decoder.is_damaged)
        run_opcode(&decoder, take_number(&decoder, 1));
    if (!decoder.is_damaged)
        keep_live_sequences(&decoder, code, rows);
    ARRAY_FREE(decoder.rows);
    ARRAY_FREE(decoder.sequences);
    return !decoder.is_damaged;
}
