#include "remarks/compare/key_pairing.h"

#include "base/sort.h"

Partners partners_new(size_t count_a, size_t count_b) {
    return (Partners){{count_a, count_b}, {array_of_no_ids(count_a), array_of_no_ids(count_b)}};
}

void partners_free(Partners *partners) {
    free(partners->partners[SIDE_A]);
    free(partners->partners[SIDE_B]);
}

typedef struct {
    uint32_t *items;
    uint64_t *keys;
    size_t count, at;
} Singles;

static Singles sorted_singles(const Partners *partners, Side side, KeyOf key_of,
                              const void *context) {
    size_t count = partners->counts[side];
    Singles singles = {MEMORY_NEW(uint32_t, count), MEMORY_NEW(uint64_t, count)};
    for (uint32_t item = 0; item < count; item++) {
        uint64_t key = partners_has(partners, side, item) ? NO_KEY : key_of(context, side, item);
        singles.items[singles.count] = item;
        singles.keys[singles.count] = key;
        singles.count += key != NO_KEY;
    }
    sort_by_keys(singles.items, singles.keys, singles.count);
    return singles;
}

static size_t count_with_key(const Singles *singles, uint64_t key) {
    size_t end = singles->at;
    while (end < singles->count && singles->keys[end] == key)
        end++;
    return end - singles->at;
}

static void pair(Partners *partners, KeyOf key_of, const void *context, size_t alike_most) {
    Singles a = sorted_singles(partners, SIDE_A, key_of, context);
    Singles b = a.count ? sorted_singles(partners, SIDE_B, key_of, context) : (Singles){0};
    while (a.at < a.count && b.at < b.count) {
        uint64_t key = MIN(a.keys[a.at], b.keys[b.at]);
        size_t in_a = count_with_key(&a, key), in_b = count_with_key(&b, key);
        for (size_t i = 0; i < MIN(in_a, in_b) && MAX(in_a, in_b) <= alike_most; i++)
            partners_join(partners, a.items[a.at + i], b.items[b.at + i]);
        a.at += in_a;
        b.at += in_b;
    }
    free(a.items);
    free(a.keys);
    free(b.items);
    free(b.keys);
}

void partners_pair_by_key(Partners *partners, KeyOf key_of, const void *context) {
    pair(partners, key_of, context, SIZE_MAX);
}

void partners_pair_if_unique(Partners *partners, KeyOf key_of, const void *context) {
    pair(partners, key_of, context, 1);
}
