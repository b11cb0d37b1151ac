/* What the compilers of a build have captured. Each runs in a process of its own, and when it has
 * succeeded, appends a step to the file "journal" in a folder that they share. The records and the
 * copies of sources lie beside that, named by their hashes. */
#ifndef OPTSCOPE_CAPTURE_JOURNAL_H
#define OPTSCOPE_CAPTURE_JOURNAL_H

#include "capture/source_copies.h"

/* Strings are empty where there is nothing to say. */
typedef struct {
    const char *folder; /* where the compiler ran */
    const char *note;
    const char *failure; /* why it was not captured */
    bool is_private;
    WordList subjects, linked;
    ARRAY(CapturedFile) files; /* each `product` is a subject; see products.h */
    SourceCopies sources;
} BuildStep;

/* In the order in which they ended. */
typedef ARRAY(BuildStep) BuildSteps;

/* Takes the plan's files and these sources into the folder. */
bool journal_add_step(const char *folder, CapturePlan *plan, const SourceCopies *sources,
                      Error *error);
void journal_add_failure(const char *folder, const char *cause);

/* All of it is in the arena. */
BuildSteps journal_read(const char *folder, Arena *arena);
/* Copies the folder. If it has no journal, nothing is done. */
bool journal_copy(const char *folder, const char *target, Error *error);

#endif
