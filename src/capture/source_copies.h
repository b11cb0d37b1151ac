/* The person's sources that a capture's records name, read just after they were compiled. */
#ifndef OPTSCOPE_CAPTURE_SOURCE_COPIES_H
#define OPTSCOPE_CAPTURE_SOURCE_COPIES_H

#include "core/recipe.h"
#include "core/study.h"

typedef struct {
    KeptSource entry; /* its strings are in the plan's arena */
    Buffer contents;
    mode_t mode;
} SourceCopy;

typedef ARRAY(SourceCopy) SourceCopies;

/* Loads the plan's files to learn which sources they name. */
SourceCopies source_copies_take(CapturePlan *plan, const SourceSearch *search);
void source_copies_free(SourceCopies *copies);

/* The sources that any domain lists. The caller frees the array. */
SourceFiles source_copies_list(Study *study);

#endif
