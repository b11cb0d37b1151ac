/* Sets that number their members 0, 1, 2... in the order of their first addition. They are the
 * project's hash maps too: the values stand in an array beside the set, indexed by that number.
 * A zeroed set is empty, and owns copies of what is added. */
#ifndef OPTSCOPE_BASE_INTERN_H
#define OPTSCOPE_BASE_INTERN_H

#include "base/arena.h"
#include "base/array.h"
#include "base/text.h"

typedef struct {
    uint32_t hash;
    uint32_t id_plus_one; /* 0 in a free slot */
} HashSlot;

typedef struct {
    HashSlot *items;
    size_t capacity;
} HashSlots;

/* Byte strings. Their text is NUL-terminated, and stays in place until interner_free. */
typedef struct {
    HashSlots slots;
    ARRAY(Text) texts;
    Arena arena;
} Interner;

typedef uint32_t StringId;

StringId interner_add(Interner *interner, Text text);
/* Adds all of `more`, and returns their new ids by their old ones. The caller frees those. */
StringId *interner_merge(Interner *interner, const Interner *more);
/* NO_ID if it is not there. */
StringId interner_find(const Interner *interner, Text text);
/* Starts fetching what adding the text will need. A large set is mostly waiting for memory, so a
 * loop that adds many calls this some texts ahead. */
void interner_expect(const Interner *interner, Text text);
void interner_free(Interner *interner);

static inline uint32_t interner_count(const Interner *interner) {
    return (uint32_t)interner->texts.count;
}

/* NO_ID gives a Text whose data is NULL. */
static inline Text interner_text(const Interner *interner, StringId id) {
    return id == NO_ID ? (Text){0} : interner->texts.items[id];
}

/* Keys of one size, compared as bytes: a key's type must have no padding. Adding moves them. */
typedef struct {
    HashSlots slots;
    void *keys;
    uint32_t count;
    size_t capacity;
} KeySet;

#define KEYSET_ADD(set, key) keyset_add((set), &(key), sizeof(key))
#define KEYSET_ADD_IF_NEW(set, key) keyset_add_if_new((set), &(key), sizeof(key))
#define KEYSET_FIND(set, key) keyset_find((set), &(key), sizeof(key))
#define KEYSET_AT(set, type, id) ((const type *)(set)->keys + (id))

uint32_t keyset_add(KeySet *set, const void *key, size_t size);
/* Adds a few dozen keys in order, and gives their ids. They wait for memory together. */
void keyset_add_batch(KeySet *set, const void *keys, size_t size, size_t count, uint32_t *ids);
/* Makes room for so many more keys in one step. */
void keyset_reserve(KeySet *set, size_t size, size_t more);
/* False if the set had it already. */
bool keyset_add_if_new(KeySet *set, const void *key, size_t size);
/* NO_ID if it is not there. */
uint32_t keyset_find(const KeySet *set, const void *key, size_t size);
void keyset_free(KeySet *set);

#endif
