#include "regexps/judge/trail.h"

Word origins_spell(const Origin *origins, Origin last, const Alphabet *alphabet, Arena *arena) {
    size_t length = 0;
    for (Origin at = last; at.parent != NO_ID; at = origins[at.parent])
        length++;
    uint32_t *codes = ARENA_NEW(arena, uint32_t, length);
    Origin at = last;
    for (size_t i = length; i-- > 0; at = origins[at.parent])
        codes[i] = alphabet->examples[at.letter];
    return (Word){codes, length};
}

Word trail_spell(const Trail *trail, Origin last, const Alphabet *alphabet, Tuple *start,
                 Arena *arena) {
    for (Origin at = last; start && at.parent != NO_ID; at = trail->origins.items[at.parent])
        *start = trail_at(trail, at.parent);
    return origins_spell(trail->origins.items, last, alphabet, arena);
}

void trail_free(Trail *trail) {
    keyset_free(&trail->tuples);
    ARRAY_FREE(trail->origins);
}
