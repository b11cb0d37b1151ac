/* The flags of each regexp and the JavaScript line that first ran it, which --run captures beside
 * the trace. */
#ifndef OPTSCOPE_REGEXPS_CALLERS_H
#define OPTSCOPE_REGEXPS_CALLERS_H

#include "core/merge.h"

/* What a capture says of the patterns that have a caller and no trace. The highest counts. */
typedef enum {
    COVERAGE_UNTOLD,   /* they are left out */
    COVERAGE_COMPLETE, /* no run of theirs was found costly */
    COVERAGE_PATTERNS, /* nothing is known of their runs */
} Coverage;

typedef struct {
    StringId source, flags;
    StringId file; /* NO_ID for code that has none, as under node -e */
    uint32_t line, column, input;
    bool is_dependency;
    bool is_given; /* by --pattern, with no subject */
    uint32_t next; /* of the same pattern with other flags, or NO_ID */
} RegexpCaller;

/* Zero it, and end with regexp_callers_free. */
typedef struct {
    Interner patterns;
    IdArray first; /* by pattern */
    ARRAY(RegexpCaller) list;
    Coverage coverage;
} RegexpCallers;

/* Only the first caller of a pattern with the same flags is kept, but the project's own code takes
 * the place of a dependency. */
void regexp_callers_add(RegexpCallers *callers, Text pattern, RegexpCaller caller);
/* The first caller of a pattern as a trace prints it, or NULL. */
const RegexpCaller *regexp_callers_find(const RegexpCallers *callers, Text pattern);
/* The same for its place among `patterns`, or NO_ID. */
StringId regexp_callers_find_id(const RegexpCallers *callers, Text pattern);
void regexp_callers_merge(RegexpCallers *callers, const RegexpCallers *more, const MergeMap *map);
void regexp_callers_free(RegexpCallers *callers);

static inline const RegexpCaller *regexp_callers_at(const RegexpCallers *callers, uint32_t id) {
    return id == NO_ID ? NULL : &callers->list.items[id];
}

#endif
