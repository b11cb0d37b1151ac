/* A search by breadth over tuples, which remembers the letters that led to each. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_TRAIL_H
#define OPTSCOPE_REGEXPS_JUDGE_TRAIL_H

#include "base/intern.h"
#include "regexps/judge/alphabet.h"
#include "regexps/judge/word.h"

typedef struct {
    uint32_t first, second, third;
} Tuple;

typedef struct {
    uint32_t parent, letter; /* NO_ID for a start */
} Origin;

#define NO_ORIGIN ((Origin){NO_ID, NO_ID})

/* Zero it, and end with trail_free. The tuples are numbered in the order of reaching, so a loop
 * over their numbers is the search. */
typedef struct {
    KeySet tuples;
    ARRAY(Origin) origins;
} Trail;

/* Returns the tuple's number. */
static inline uint32_t trail_reach(Trail *trail, Tuple tuple, Origin origin, Budget *budget) {
    uint32_t id = KEYSET_ADD(&trail->tuples, tuple);
    budget_spend(budget, id == trail->origins.count ? COST_OF_STORING : COST_OF_LOOKUP);
    if (id == trail->origins.count)
        ARRAY_PUSH(trail->origins, origin);
    return id;
}

static inline Tuple trail_at(const Trail *trail, uint32_t id) {
    return *KEYSET_AT(&trail->tuples, Tuple, id);
}

/* The text from a start up to and with the last origin's letter. */
Word origins_spell(const Origin *origins, Origin last, const Alphabet *alphabet, Arena *arena);
/* The same, and which start that is. `start` may be NULL. */
Word trail_spell(const Trail *trail, Origin last, const Alphabet *alphabet, Tuple *start,
                 Arena *arena);
void trail_free(Trail *trail);

#endif
