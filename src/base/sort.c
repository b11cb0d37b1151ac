#include "base/sort.h"

#include "base/array.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, FEW = 48, IN_CACHE = 16384, KEY_BYTES = 7 };

static void insertion_sort(uint32_t *ids, uint64_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t id = ids[i];
        size_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
            ids[at] = ids[at - 1];
        }
        keys[at] = key;
        ids[at] = id;
    }
}

typedef struct {
    uint32_t *ids;
    uint64_t *keys;
} Pairs;

static void distribute(Pairs from, Pairs to, size_t count, unsigned shift) {
    uint32_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[((from.keys[i] >> shift) & (DIGITS - 1)) + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++) {
        size_t at = starts[(from.keys[i] >> shift) & (DIGITS - 1)]++;
        to.keys[at] = from.keys[i];
        to.ids[at] = from.ids[i];
    }
}

/* Hashes are nearly in order after their highest digit. Each call takes one digit, so the
 * recursion is shallow. */
// NOLINTNEXTLINE(misc-no-recursion)
static void sort_from_highest_digit(Pairs pairs, Pairs spare, size_t count) {
    uint64_t varying = 0;
    for (size_t i = 1; i < count && count > FEW; i++)
        varying |= pairs.keys[i] ^ pairs.keys[0];
    if (!varying) {
        insertion_sort(pairs.ids, pairs.keys, count);
        return;
    }
    unsigned bits = 64 - (unsigned)__builtin_clzll(varying), shift = bits - MIN(bits, DIGIT_BITS);
    distribute(pairs, spare, count, shift);
    memcpy(pairs.ids, spare.ids, count * sizeof *pairs.ids);
    memcpy(pairs.keys, spare.keys, count * sizeof *pairs.keys);
    for (size_t start = 0, end = 1; start < count; start = end++) {
        while (end < count && pairs.keys[end] >> shift == pairs.keys[start] >> shift)
            end++;
        if (end - start > 1)
            sort_from_highest_digit((Pairs){pairs.ids + start, pairs.keys + start}, spare,
                                    end - start);
    }
}

void sort_by_keys(uint32_t *ids, uint64_t *keys, size_t count) {
    if (count <= FEW) {
        insertion_sort(ids, keys, count);
        return;
    }
    uint64_t varying = 0;
    bool sorted = true;
    for (size_t i = 1; i < count; i++) {
        varying |= keys[i] ^ keys[0];
        sorted &= keys[i - 1] <= keys[i];
    }
    if (sorted)
        return;
    Pairs spare = {MEMORY_NEW(uint32_t, count), MEMORY_NEW(uint64_t, count)};
    Pairs from = {ids, keys}, to = spare;
    if (count <= IN_CACHE)
        sort_from_highest_digit(from, spare, count);
    while (varying && count > IN_CACHE) {
        unsigned shift = (unsigned)__builtin_ctzll(varying);
        distribute(from, to, count, shift);
        varying &= ~((uint64_t)(DIGITS - 1) << shift);
        Pairs filled = to;
        to = from;
        from = filled;
    }
    if (from.ids != ids) {
        memcpy(ids, from.ids, count * sizeof *ids);
        memcpy(keys, from.keys, count * sizeof *keys);
    }
    free(spare.ids);
    free(spare.keys);
}

uint64_t sort_key_of_integer(int64_t value) {
    return (uint64_t)value ^ (UINT64_C(1) << 63);
}

uint64_t sort_key_of_real(double value) {
    uint64_t bits;
    value += 0.0; /* -0 sorts as 0 */
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

/* Seven bytes of the text, then how many of them it has. */
static uint64_t key_at(Text text, size_t depth) {
    Text part = text_head(text_from(text, depth), KEY_BYTES);
    uint64_t key = 0;
    for (size_t i = 0; i < KEY_BYTES; i++)
        key = key << 8 | (i < part.length ? (unsigned char)part.data[i] : 0U);
    return key << 8 | part.length;
}

/* Texts that are equal up to `depth`, at positions `start` to `end` of the order. */
typedef struct {
    size_t start, end, depth;
} Tie;

typedef struct {
    const Text *texts;
    uint32_t *ids, *ranks;
    uint64_t *keys;
    ARRAY(Tie) ties;
} Ranking;

static void break_tie(Ranking *ranking, Tie tie) {
    uint32_t *ids = ranking->ids;
    uint64_t *keys = ranking->keys;
    for (size_t i = tie.start; i < tie.end; i++)
        keys[i] = key_at(ranking->texts[ids[i]], tie.depth);
    sort_by_keys(ids + tie.start, keys + tie.start, tie.end - tie.start);
    for (size_t start = tie.start, end; start < tie.end; start = end) {
        for (end = start + 1; end < tie.end && keys[end] == keys[start];)
            end++;
        if (end - start > 1 && (keys[start] & 0xff) == KEY_BYTES)
            ARRAY_PUSH(ranking->ties, (Tie){start, end, tie.depth + KEY_BYTES});
        else
            for (size_t i = start; i < end; i++)
                ranking->ranks[ids[i]] = (uint32_t)start;
    }
}

uint32_t *sort_rank_texts(const Text *texts, size_t count, const Cancel *cancel) {
    Ranking ranking = {.texts = texts,
                       .ids = MEMORY_NEW(uint32_t, count),
                       .ranks = MEMORY_NEW(uint32_t, count),
                       .keys = MEMORY_NEW(uint64_t, count)};
    for (uint32_t i = 0; i < count; i++)
        ranking.ids[i] = i;
    ARRAY_PUSH(ranking.ties, (Tie){0, count, 0});
    for (size_t work = 0; ranking.ties.count;) {
        Tie tie = ranking.ties.items[--ranking.ties.count];
        break_tie(&ranking, tie);
        work += tie.end - tie.start;
        if (work < 1 << 16)
            continue;
        work = 0;
        if (cancel_requested(cancel)) {
            free(ranking.ranks);
            ranking.ranks = NULL;
            break;
        }
    }
    free(ranking.ids);
    free(ranking.keys);
    ARRAY_FREE(ranking.ties);
    return ranking.ranks;
}
