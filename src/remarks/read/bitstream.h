/* LLVM's bitstream container, as far as remarks use it: blocks side by side, none inside another,
 * whose records are spelled out or follow an abbreviation from the BLOCKINFO block.
 * Everything here borrows the bytes and owns nothing. No read goes past a block's end. */
#ifndef OPTSCOPE_REMARKS_READ_BITSTREAM_H
#define OPTSCOPE_REMARKS_READ_BITSTREAM_H

#include "base/text.h"

enum {
    BITSTREAM_WORD = 4, /* blocks start and end at multiples of this many bytes */
    BITSTREAM_BLOCK_IDS = 16,
    BITSTREAM_ABBREVIATIONS_MOST = 12,
    BITSTREAM_FIELDS_MOST = 8,
};

typedef enum { FIELD_LITERAL, FIELD_FIXED, FIELD_VARIABLE, FIELD_BLOB = 5 } FieldEncoding;

typedef struct {
    FieldEncoding encoding;
    uint64_t value; /* the literal, or a width in bits */
} AbbreviatedField;

typedef struct {
    AbbreviatedField fields[BITSTREAM_FIELDS_MOST];
    size_t count;
} Abbreviation;

typedef struct {
    Abbreviation items[BITSTREAM_ABBREVIATIONS_MOST];
    size_t count;
} Abbreviations;

typedef struct {
    Abbreviations by_block[BITSTREAM_BLOCK_IDS];
} BlockInfo;

typedef struct {
    unsigned id, selector_width;
    Text body;
    uint64_t position;  /* in bits, from the start of the body */
    const char *damage; /* what is wrong, once something is; reads then give 0 */
} BitBlock;

typedef struct {
    uint64_t fields[BITSTREAM_FIELDS_MOST]; /* the record's code, then its first operands */
    size_t count;
    Text blob;
} BitRecord;

/* Takes a block's header from the front of `rest`; false, taking nothing, if there is none. */
bool bitstream_enter(Text *rest, BitBlock *block);
/* Takes what was read of the block: all of it, unless it is damaged or was left early. */
void bitstream_leave(Text *rest, const BitBlock *block);
/* False at the block's end, and at damage. */
bool bitstream_next(BitBlock *block, const BlockInfo *info, BitRecord *record);
/* Takes the BLOCKINFO block; false if it is damaged or not at the front. */
bool bitstream_take_info(Text *rest, BlockInfo *info);

/* Keeps the first damage, which is the cause of any other. */
static inline void bitstream_fail(BitBlock *block, const char *damage) {
    if (!block->damage)
        block->damage = damage;
}

#endif
