/* Files of records in which the vectorizer had successes, and in the next build says nothing. Their
 * loops look removed, though a change of flags may be all that happened. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_SILENT_FILES_H
#define OPTSCOPE_REMARKS_ANALYSIS_SILENT_FILES_H

#include "remarks/domain.h"

#define SILENT_FILE_CAUSES "the loops are gone, or it did not run, as with -O0 or GCC's -O1"

typedef struct {
    Text name;     /* without its folder */
    IdArray loops; /* the earlier build's remarks that they were vectorized, in the person's code */
} SilentFile;

typedef ARRAY(SilentFile) SilentFiles;

/* Files are known by name alone, so one that speaks hides its namesakes. */
SilentFiles silent_files_find(Study *before, const Study *after);
void silent_files_free(SilentFiles *files);

#endif
