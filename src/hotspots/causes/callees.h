/* What a hot spot's call chains pass through, below the person's own code. */
#ifndef OPTSCOPE_HOTSPOTS_CAUSES_CALLEES_H
#define OPTSCOPE_HOTSPOTS_CAUSES_CALLEES_H

#include "hotspots/causes/scene.h"

typedef bool (*NameTest)(Text symbol);

/* Whether a function below the node's owner passes the test, or one that a call there names. */
bool chain_passes_through(Study *study, uint32_t node, NameTest test);
/* The share of the spot's time for which that holds. */
double share_through(const Scene *scene, NameTest test);

/* Code that was inlined from such a function. */
typedef struct {
    double share;     /* of the spot's time */
    const Site *site; /* its hottest in the spot's own function, or else the spot's */
} Inlined;

Inlined find_inlined_from(const Scene *scene, NameTest test);

/* Whether the chain is inside a loop, at any depth. */
bool chain_is_in_loop(const ProfileIndex *index, uint32_t node);
/* Whether that holds for most of the spot's time. */
bool spot_is_in_loop(const Scene *scene);

/* A C function's name without what glibc puts around it: "write" for __GI___libc_write. */
Text plain_c_name(Text symbol);
/* The function that a call spot calls, by its name in the source if that is known. For other spots
 * the value is blank. */
Value callee_value(const Scene *scene);

#endif
