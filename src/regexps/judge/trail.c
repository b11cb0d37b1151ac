#include "regexps/judge/trail.h"

Word trail_spell(const Trail *trail, Origin last, const Alphabet *alphabet, Tuple *start,
                 Arena *arena) {
    size_t length = 0;
    for (Origin at = last; at.parent != NO_ID; at = trail->origins.items[at.parent])
        length++;
    uint32_t *codes = ARENA_NEW(arena, uint32_t, length);
    Origin at = last;
    for (size_t i = length; i-- > 0; at = trail->origins.items[at.parent]) {
        codes[i] = alphabet->examples[at.letter];
        if (start)
            *start = trail_at(trail, at.parent);
    }
    return (Word){codes, length};
}

void trail_free(Trail *trail) {
    keyset_free(&trail->tuples);
    ARRAY_FREE(trail->origins);
}
