/* What Unicode says about characters, asked of PCRE2. Its version of Unicode may be older than
 * V8's, which matters only for the characters that were added since. */
#ifndef OPTSCOPE_REGEXPS_PARTS_UNICODE_H
#define OPTSCOPE_REGEXPS_PARTS_UNICODE_H

#include "base/intern.h"
#include "regexps/parts/code_set.h"

/* The questions of one pattern. Set `arena`, and end with unicode_free. */
typedef struct {
    Arena *arena;
    bool has_failed; /* a property was unknown, or there were too many questions */
    Interner questions;
    size_t cost; /* of those, in steps */
} Unicode;

/* What \p{name} matches. */
CodeSet unicode_property(Unicode *unicode, Text name);
/* The set as the flag i reads it. */
CodeSet unicode_both_cases(Unicode *unicode, CodeSet set, bool has_flag_u);
void unicode_free(Unicode *unicode);

#endif
