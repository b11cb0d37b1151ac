/* A filter on `file` narrows the findings to those in some source files. It is asked before the
 * few that are listed are chosen, so that those are the first among what it keeps. */
#ifndef OPTSCOPE_CORE_FINDING_FILES_H
#define OPTSCOPE_CORE_FINDING_FILES_H

#include "core/view.h"

/* Stands as the Overview's facts, to give it that column. It has no rows. */
extern const View finding_files_view;

/* Zero it and set `filter`, which may be empty. */
typedef struct {
    Text filter;
    Interner asked;
    ARRAY(bool) answers;
    Error error; /* set if the filter cannot be applied */
} FindingFiles;

/* A finding without a file is kept only if there is no filter. */
bool finding_files_keep(FindingFiles *files, Text file);
void finding_files_free(FindingFiles *files);

#endif
