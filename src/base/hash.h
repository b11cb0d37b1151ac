/* Hashing, inlined because the readers hash every line. */
#ifndef OPTSCOPE_BASE_HASH_H
#define OPTSCOPE_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __clang_analyzer__
/* The analyzer would follow the library's inlined code and report on that. */
#include <xxhash.h>
#else
#define XXH_INLINE_ALL
#include <xxhash.h>
#endif

static inline uint64_t hash_bytes(const void *bytes, size_t length) {
    return XXH3_64bits(length ? bytes : "", length);
}

/* For tables in memory. XXH3 takes long to set up for over 240 bytes, and most of our long texts
 * are only a few hundred, so they are hashed in blocks, each seeded with the hash of the one
 * before.
 *
 * Some of the readers' caches take equal hashes for equal texts. That is safe because XXH3 collides
 * no more often than chance, and a look-up compares with only the one hash in its place. A terabyte
 * of input takes about 2^35 look-ups, so the odds of one wrong remark in it are 1 in 2^29. A file
 * that is crafted to collide can only misstate its own remarks, as it could anyway. */
static inline uint64_t hash_for_lookup(const void *bytes, size_t length) {
    enum { BLOCK = 128 };
    if (length <= BLOCK)
        return hash_bytes(bytes, length);
    const char *last = (const char *)bytes + length - BLOCK;
    uint64_t hash = length;
    for (const char *block = bytes; block < last; block += BLOCK)
        hash = XXH3_64bits_withSeed(block, BLOCK, hash);
    return XXH3_64bits_withSeed(last, BLOCK, hash);
}

/* Depends on the order of its arguments. */
static inline uint64_t hash_combine(uint64_t hash, uint64_t more) {
    const uint64_t both[] = {hash, more};
    return XXH3_64bits(both, sizeof both);
}

#endif
