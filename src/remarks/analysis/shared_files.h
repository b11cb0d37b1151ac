/* Which file of one build is which of another. A file is known by the longest ending that its path
 * shares with a path of the other build. Files that share none are file 0: they were renamed,
 * deleted or added. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_SHARED_FILES_H
#define OPTSCOPE_REMARKS_ANALYSIS_SHARED_FILES_H

#include "remarks/analysis/cache.h"

/* Sets each study's numbers for its files, by string. The caller frees them. */
void shared_files_find(Study *const studies[static 2], uint32_t *numbers[static 2]);
/* Whether the other build has any of this one's own sources. Headers do not count, since two
 * variants of a program, such as before.c and after.c, include the same ones. */
bool shares_a_source(Study *study, const uint32_t *numbers);

static inline uint32_t shared_file(const uint32_t *numbers, StringId file) {
    return file == NO_ID ? 0 : numbers[file];
}

#endif
