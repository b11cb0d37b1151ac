/* Numbers in recordings and binaries, which are little-endian. */
#ifndef OPTSCOPE_MACHINE_BYTES_H
#define OPTSCOPE_MACHINE_BYTES_H

#include "base/text.h"

/* The number of `size` bytes at `offset`; 0 if it lies past the end. */
static inline uint64_t number_at(Text bytes, size_t offset, size_t size) {
    if (offset > bytes.length || size > bytes.length - offset)
        return 0;
    uint64_t value = 0;
    while (size--)
        value = value << 8 | (unsigned char)bytes.data[offset + size];
    return value;
}

/* The low `bits` as a signed number, to be added with wrapping. */
static inline uint64_t sign_extended(uint64_t value, size_t bits) {
    uint64_t sign = (uint64_t)1 << (bits - 1);
    return ((value & (2 * sign - 1)) ^ sign) - sign;
}

#endif
