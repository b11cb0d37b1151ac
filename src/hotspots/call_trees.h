/* The call chains added up: by call, or as a tree. There must be chains. */
#ifndef OPTSCOPE_HOTSPOTS_CALL_TREES_H
#define OPTSCOPE_HOTSPOTS_CALL_TREES_H

#include "core/study.h"
#include "profile/index.h"

typedef struct {
    uint32_t call;   /* a site: of several, the one with the most time; NO_ID at a root */
    uint32_t callee; /* a function */
    Time time;
    Time own;            /* in the callee itself; not set in a tree from the callees */
    const Stack *latest; /* that it has: a recursion brings one several times */
} Call;

/* The caller frees both arrays. */
typedef struct {
    ARRAY(Call) entries;
    IdArray parents; /* of a tree; a parent comes before its children */
} Calls;

/* One for each line and callee. */
Calls calls_list(Study *study);
/* In a tree, the calls that one function makes of another share an entry, and a function that calls
 * itself stays one entry. */
Calls calls_from_callers(Study *study);
/* The roots are the functions that have samples, or only that of the focus (see places.h). */
Calls calls_from_callees(Study *study, Text focus);

#endif
