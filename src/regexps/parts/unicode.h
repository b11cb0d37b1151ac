/* What Unicode says about characters, asked of PCRE2. Its version of Unicode may be older than
 * V8's, which matters only for the characters that were added since. */
#ifndef OPTSCOPE_REGEXPS_PARTS_UNICODE_H
#define OPTSCOPE_REGEXPS_PARTS_UNICODE_H

#include "base/intern.h"
#include "regexps/parts/code_set.h"

/* Remembers the answers for one pattern. Set `arena`, and end with unicode_free. */
typedef struct {
    Arena *arena;
    bool has_failed;        /* a property was unknown, or there were too many questions */
    Buffer every_character; /* in order, up to `next_code` */
    uint32_t next_code;
    Interner questions;
    ARRAY(CodeSet) answers;
    size_t bytes_searched;
} Unicode;

/* What \p{name} matches. */
CodeSet unicode_property(Unicode *unicode, Text name);
/* The set as the flag i reads it. */
CodeSet unicode_both_cases(Unicode *unicode, CodeSet set, bool has_flag_u);
void unicode_free(Unicode *unicode);

#endif
