#include "base/intern.h"

#include "base/hash.h"

/* While a table is small, its room costs less than moving it. */
static size_t next_capacity(size_t capacity) {
    enum { LEAST = 64, SMALL = 1 << 15 };
    return capacity ? capacity * (capacity < SMALL ? 4 : 2) : LEAST;
}

/* It grows in place, so the old and the new table never take memory together. Each slot is taken
 * out and put back, starting after a free one: then none is put behind a slot that has yet
 * to move. */
__attribute__((noinline)) static void grow_slots(HashSlots *slots, size_t capacity) {
    size_t old = slots->capacity, first = 0;
    HashSlot *items = memory_resize(slots->items, capacity, sizeof *items);
    memset(items + old, 0, (capacity - old) * sizeof *items);
    while (items[first].id_plus_one)
        first++;
    for (size_t i = first; i < first + old; i++) {
        HashSlot slot = items[i & (old - 1)];
        if (!slot.id_plus_one)
            continue;
        items[i & (old - 1)] = (HashSlot){0};
        size_t at = slot.hash & (capacity - 1);
        while (items[at].id_plus_one)
            at = (at + 1) & (capacity - 1);
        items[at] = slot;
    }
    *slots = (HashSlots){items, capacity};
}

static inline bool is_full(size_t capacity, size_t count) {
    return count * 3 >= capacity * 2;
}

static inline void make_room(HashSlots *slots, size_t count) {
    if (is_full(slots->capacity, count))
        grow_slots(slots, next_capacity(slots->capacity));
}

/* The slot that holds the text, or the free one where it belongs. */
static inline HashSlot *text_slot(const Interner *interner, Text text, uint32_t hash) {
    size_t mask = interner->slots.capacity - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        HashSlot *slot = &interner->slots.items[at];
        if (!slot->id_plus_one ||
            (slot->hash == hash && text_equal(interner->texts.items[slot->id_plus_one - 1], text)))
            return slot;
    }
}

static inline StringId add_text(Interner *interner, Text text, uint32_t hash) {
    make_room(&interner->slots, interner->texts.count);
    HashSlot *slot = text_slot(interner, text, hash);
    if (!slot->id_plus_one) {
        ARRAY_PUSH(interner->texts, arena_copy(&interner->arena, text));
        *slot = (HashSlot){hash, interner_count(interner)};
    }
    return slot->id_plus_one - 1;
}

__attribute__((flatten)) StringId interner_add(Interner *interner, Text text) {
    return add_text(interner, text, (uint32_t)hash_for_lookup(text.data, text.length));
}

static void expect_hash(const HashSlots *slots, uint32_t hash) {
    if (slots->capacity)
        __builtin_prefetch(&slots->items[hash & (slots->capacity - 1)]);
}

/* The array first holds each text's hash, and then its new id. Free slots write to a spare element
 * at the end, which saves a branch. */
__attribute__((flatten)) StringId *interner_merge(Interner *interner, const Interner *more) {
    enum { AHEAD = 8 };
    uint32_t count = interner_count(more), *ids = MEMORY_NEW(uint32_t, (size_t)count + 1);
    for (size_t i = 0; i < more->slots.capacity; i++)
        ids[MIN(more->slots.items[i].id_plus_one - 1, count)] = more->slots.items[i].hash;
    for (uint32_t id = 0; id < count; id++) {
        if (id + AHEAD < count)
            expect_hash(&interner->slots, ids[id + AHEAD]);
        ids[id] = add_text(interner, more->texts.items[id], ids[id]);
    }
    return ids;
}

__attribute__((flatten)) StringId interner_find(const Interner *interner, Text text) {
    if (!interner->texts.count)
        return NO_ID;
    return text_slot(interner, text, (uint32_t)hash_for_lookup(text.data, text.length))
               ->id_plus_one -
           1;
}

__attribute__((flatten)) void interner_expect(const Interner *interner, Text text) {
    expect_hash(&interner->slots, (uint32_t)hash_for_lookup(text.data, text.length));
}

void interner_free(Interner *interner) {
    free(interner->slots.items);
    ARRAY_FREE(interner->texts);
    arena_free(&interner->arena);
    *interner = (Interner){0};
}

/* Most keys are a few words. Multiplying mixes them several times faster than a general hash. */
static inline uint32_t hash_key(const void *key, size_t size) {
    if (size % sizeof(uint32_t))
        return (uint32_t)hash_bytes(key, size);
    size_t odd = size % sizeof(uint64_t);
    uint64_t hash = odd ? bytes_half_word(key) * UINT64_C(0x9e3779b97f4a7c15) : 0;
#pragma GCC unroll 4
    for (size_t at = odd; at < size; at += sizeof(uint64_t))
        hash =
            (hash ^ hash >> 29 ^ bytes_word((const char *)key + at)) * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)((hash ^ hash >> 32) * UINT64_C(0xd6e8feb86659fd93) >> 32);
}

static inline HashSlot *key_slot(const KeySet *set, const void *key, size_t size, uint32_t hash) {
    size_t mask = set->slots.capacity - 1;
    const char *keys = set->keys;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        HashSlot *slot = &set->slots.items[at];
        if (!slot->id_plus_one ||
            (slot->hash == hash && bytes_equal(keys + (slot->id_plus_one - 1) * size, key, size)))
            return slot;
    }
}

static inline uint32_t add_hashed(KeySet *set, const void *key, size_t size, uint32_t hash) {
    make_room(&set->slots, set->count);
    HashSlot *slot = key_slot(set, key, size, hash);
    if (!slot->id_plus_one) {
        if (set->count == set->capacity)
            set->keys = array_grow(set->keys, &set->capacity, set->count + 1, size);
        memcpy((char *)set->keys + set->count * size, key, size);
        *slot = (HashSlot){hash, ++set->count};
    }
    return slot->id_plus_one - 1;
}

static inline uint32_t add_key(KeySet *set, const void *key, size_t size) {
    return add_hashed(set, key, size, hash_key(key, size));
}

/* `ids` holds each key's hash until it gets its id. */
static inline void add_batch(KeySet *set, const char *keys, size_t size, size_t count,
                             uint32_t *ids) {
    for (size_t i = 0; i < count; i++) {
        ids[i] = hash_key(keys + i * size, size);
        expect_hash(&set->slots, ids[i]);
    }
    for (size_t i = 0; i < count; i++)
        ids[i] = add_hashed(set, keys + i * size, size, ids[i]);
}

/* The sizes that readers add by the million get code of their own, without loops. */
enum { THREE_IDS = 12, TWO_WORDS = 16, THREE_WORDS = 24, FOUR_WORDS = 32 };

__attribute__((flatten)) uint32_t keyset_add(KeySet *set, const void *key, size_t size) {
    switch (size) {
    case THREE_IDS: return add_key(set, key, THREE_IDS);
    case TWO_WORDS: return add_key(set, key, TWO_WORDS);
    case THREE_WORDS: return add_key(set, key, THREE_WORDS);
    case FOUR_WORDS: return add_key(set, key, FOUR_WORDS);
    default: return add_key(set, key, size);
    }
}

__attribute__((flatten)) void keyset_add_batch(KeySet *set, const void *keys, size_t size,
                                               size_t count, uint32_t *ids) {
    switch (size) {
    case THREE_WORDS: add_batch(set, keys, THREE_WORDS, count, ids); break;
    case FOUR_WORDS: add_batch(set, keys, FOUR_WORDS, count, ids); break;
    default: add_batch(set, keys, size, count, ids);
    }
}

void keyset_reserve(KeySet *set, size_t size, size_t more) {
    size_t count = set->count + more, capacity = set->slots.capacity;
    while (is_full(capacity, count))
        capacity = next_capacity(capacity);
    if (capacity > set->slots.capacity)
        grow_slots(&set->slots, capacity);
    if (count > set->capacity)
        set->keys = array_grow(set->keys, &set->capacity, count, size);
}

bool keyset_add_if_new(KeySet *set, const void *key, size_t size) {
    uint32_t known = set->count;
    return keyset_add(set, key, size) == known;
}

__attribute__((flatten)) uint32_t keyset_find(const KeySet *set, const void *key, size_t size) {
    if (!set->count)
        return NO_ID;
    return key_slot(set, key, size, hash_key(key, size))->id_plus_one - 1;
}

void keyset_free(KeySet *set) {
    free(set->slots.items);
    free(set->keys);
    *set = (KeySet){0};
}
