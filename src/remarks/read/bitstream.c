#include "remarks/read/bitstream.h"

#include "base/memory.h"

/* What the selector before each entry of a block can say. */
enum { END_BLOCK, ENTER_BLOCK, DEFINE_ABBREVIATION, SPELLED_OUT, FIRST_ABBREVIATION };
enum { INFO_BLOCK = 0, INFO_SET_BLOCK = 1 };
enum { WORD_BITS = 32, HEADER_BYTES = 2 * BITSTREAM_WORD };

static const char past_the_end[] = "it runs past its end";

static uint64_t bits_left(const BitBlock *block) {
    return (uint64_t)block->body.length * 8 - block->position;
}

static inline uint32_t word_at(const char *place) {
    const unsigned char *bytes = (const unsigned char *)place;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* From 1 to 32 bits, the lowest first. A body is whole words, so they lie in one word or two. */
static inline uint64_t read_fixed(BitBlock *block, unsigned width) {
    if (width > bits_left(block))
        bitstream_fail(block, past_the_end);
    if (block->damage)
        return 0;
    const char *first = block->body.data + block->position / WORD_BITS * BITSTREAM_WORD;
    unsigned shift = (unsigned)(block->position % WORD_BITS);
    const char *last = shift + width > WORD_BITS ? first + BITSTREAM_WORD : first;
    uint64_t bits = word_at(first) | (uint64_t)word_at(last) << WORD_BITS;
    block->position += width;
    return bits >> shift & ((UINT64_C(1) << width) - 1);
}

/* In chunks of `width` bits, whose highest says that another follows. */
static inline uint64_t read_variable(BitBlock *block, unsigned width) {
    uint64_t more = UINT64_C(1) << (width - 1), value = 0;
    for (unsigned shift = 0; shift < 64; shift += width - 1) {
        uint64_t chunk = read_fixed(block, width), digits = chunk & (more - 1);
        if (digits > UINT64_MAX >> shift)
            break;
        value |= digits << shift;
        if (!(chunk & more))
            return value;
    }
    bitstream_fail(block, "a number in it has over 64 bits");
    return 0;
}

static void align(BitBlock *block) {
    block->position += -block->position % WORD_BITS;
}

static Text read_blob(BitBlock *block) {
    uint64_t length = read_variable(block, 6);
    align(block);
    if (length > bits_left(block) / 8)
        bitstream_fail(block, past_the_end);
    if (block->damage)
        return TEXT("");
    Text blob = {block->body.data + block->position / 8, (size_t)length};
    block->position += length * 8;
    align(block);
    return blob;
}

static void read_spelled_out(BitBlock *block, BitRecord *record) {
    record->fields[record->count++] = read_variable(block, 6);
    for (uint64_t left = read_variable(block, 6); left && !block->damage; left--) {
        uint64_t operand = read_variable(block, 6);
        if (record->count < BITSTREAM_FIELDS_MOST)
            record->fields[record->count++] = operand;
    }
}

static void read_abbreviated(BitBlock *block, const Abbreviation *abbreviation, BitRecord *record) {
    for (size_t i = 0; i < abbreviation->count; i++) {
        const AbbreviatedField *field = &abbreviation->fields[i];
        uint64_t value = field->value;
        switch (field->encoding) {
        case FIELD_LITERAL: break;
        case FIELD_FIXED: value = read_fixed(block, (unsigned)field->value); break;
        case FIELD_VARIABLE: value = read_variable(block, (unsigned)field->value); break;
        case FIELD_BLOB: record->blob = read_blob(block); break;
        }
        record->fields[record->count++] = value;
    }
}

static bool read_entry(BitBlock *block, uint64_t selector, const BlockInfo *info,
                       BitRecord *record) {
    const Abbreviations *known = &info->by_block[block->id];
    record->count = 0;
    record->blob = TEXT("");
    if (selector == END_BLOCK) {
        align(block);
        if (bits_left(block))
            bitstream_fail(block, "it ends before its stated length");
        return false;
    }
    if (selector == SPELLED_OUT)
        read_spelled_out(block, record);
    else if (selector >= FIRST_ABBREVIATION && selector - FIRST_ABBREVIATION < known->count)
        read_abbreviated(block, &known->items[selector - FIRST_ABBREVIATION], record);
    else
        bitstream_fail(block, "it uses an abbreviation that is not defined");
    return !block->damage;
}

bool bitstream_next(BitBlock *block, const BlockInfo *info, BitRecord *record) {
    return read_entry(block, read_fixed(block, block->selector_width), info, record);
}

bool bitstream_enter(Text *rest, BitBlock *block) {
    if (rest->length < HEADER_BYTES)
        return false;
    /* The id and the width are variable numbers, but ours fit their first chunk. */
    uint32_t start = word_at(rest->data), id = start >> 2 & 0xff, width = start >> 10;
    if ((start & 3) != ENTER_BLOCK || id >= BITSTREAM_BLOCK_IDS || width < 2 || width > 7)
        return false;
    size_t words = word_at(rest->data + BITSTREAM_WORD);
    *rest = text_from(*rest, HEADER_BYTES);
    *block = (BitBlock){.id = id, .selector_width = width};
    if (words > rest->length / BITSTREAM_WORD)
        bitstream_fail(block, "it runs past the end of the file");
    else
        block->body = text_head(*rest, words * BITSTREAM_WORD);
    return true;
}

void bitstream_leave(Text *rest, const BitBlock *block) {
    *rest = text_from(*rest, (size_t)(block->position / WORD_BITS) * BITSTREAM_WORD);
}

static bool read_field(BitBlock *block, AbbreviatedField *field) {
    if (read_fixed(block, 1)) {
        *field = (AbbreviatedField){FIELD_LITERAL, read_variable(block, 8)};
        return true;
    }
    uint64_t encoding = read_fixed(block, 3);
    if (encoding == FIELD_BLOB) {
        *field = (AbbreviatedField){FIELD_BLOB, 0};
        return true;
    }
    if (encoding != FIELD_FIXED && encoding != FIELD_VARIABLE)
        return false;
    *field = (AbbreviatedField){(FieldEncoding)encoding, read_variable(block, 5)};
    return field->value <= WORD_BITS && field->value >= (encoding == FIELD_FIXED ? 1 : 2);
}

static bool define_abbreviation(BitBlock *block, Abbreviations *known) {
    uint64_t count = read_variable(block, 5);
    if (!count || count > BITSTREAM_FIELDS_MOST || known->count == BITSTREAM_ABBREVIATIONS_MOST)
        return false;
    Abbreviation *abbreviation = &known->items[known->count++];
    abbreviation->count = (size_t)count;
    for (size_t i = 0; i < count; i++)
        if (!read_field(block, &abbreviation->fields[i]))
            return false;
    return true;
}

bool bitstream_take_info(Text *rest, BlockInfo *info) {
    BitBlock block;
    if (!bitstream_enter(rest, &block) || block.id != INFO_BLOCK)
        return false;
    for (size_t id = 0; id < BITSTREAM_BLOCK_IDS; id++)
        info->by_block[id].count = 0;
    uint64_t subject = BITSTREAM_BLOCK_IDS; /* the block that is being described */
    for (BitRecord record;;) {
        uint64_t selector = read_fixed(&block, block.selector_width);
        if (selector == DEFINE_ABBREVIATION) {
            if (subject >= BITSTREAM_BLOCK_IDS ||
                !define_abbreviation(&block, &info->by_block[subject]))
                return false;
        } else if (!read_entry(&block, selector, info, &record)) {
            bitstream_leave(rest, &block);
            return !block.damage;
        } else if (record.fields[0] == INFO_SET_BLOCK && record.count > 1) {
            subject = record.fields[1];
        }
    }
}
