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

/* Depends on the order of its arguments. */
static inline uint64_t hash_combine(uint64_t hash, uint64_t more) {
    const uint64_t both[] = {hash, more};
    return XXH3_64bits(both, sizeof both);
}

#endif
