/* Pairs the items of two lists by equal keys. */
#ifndef OPTSCOPE_REMARKS_COMPARE_KEY_PAIRING_H
#define OPTSCOPE_REMARKS_COMPARE_KEY_PAIRING_H

#include "table/link.h"

/* The key of an item that sits this round out. */
#define NO_KEY 0

typedef struct {
    size_t counts[SIDE_COUNT];
    uint32_t *partners[SIDE_COUNT]; /* by item: its index in the other list, or NO_ID */
} Partners;

typedef uint64_t (*KeyOf)(const void *context, Side side, uint32_t item);

/* Nothing is paired at first. */
Partners partners_new(size_t count_a, size_t count_b);
void partners_free(Partners *partners);

static inline bool partners_has(const Partners *partners, Side side, uint32_t item) {
    return partners->partners[side][item] != NO_ID;
}

static inline void partners_join(Partners *partners, uint32_t a, uint32_t b) {
    partners->partners[SIDE_A][a] = b;
    partners->partners[SIDE_B][b] = a;
}

/* Pairs items that are still single. Those with one key pair in the order of their lists. */
void partners_pair_by_key(Partners *partners, KeyOf key_of, const void *context);
/* The same, but only where each list has one single item with the key. */
void partners_pair_if_unique(Partners *partners, KeyOf key_of, const void *context);

#endif
