/* The person's files that a capture names, and that are kept with it: sources, and the programs and
 * libraries of a profile. They are listed just after the command. */
#ifndef OPTSCOPE_CAPTURE_SOURCE_COPIES_H
#define OPTSCOPE_CAPTURE_SOURCE_COPIES_H

#include "core/recipe.h"
#include "core/study.h"

/* Its strings are in the plan's arena. */
typedef struct {
    KeptSource entry; /* its `capture` is the group of the files that name it */
    const char *path; /* where its contents are now */
} SourceCopy;

typedef ARRAY(SourceCopy) SourceCopies;

/* Loads the plan's files to learn what they name. The caller frees the array. */
SourceCopies source_copies_take(CapturePlan *plan, const SourceSearch *search);
/* Writes a new file with the contents, as readable as the original is. */
bool source_copy_write(const SourceCopy *copy, const char *target, Error *error);

/* Whether the source was saved after the program was built. Either may be NULL. */
bool source_is_unbuilt(const char *source, const char *program);

/* The sources that any domain lists. The caller frees the array. */
SourceFiles source_copies_list(Study *study);

#endif
