/* Which code is the person's own, and which source is a file's own. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_OWN_CODE_H
#define OPTSCOPE_REMARKS_ANALYSIS_OWN_CODE_H

#include "remarks/analysis/cache.h"

/* The files that remarks stand in. */
const IdArray *remark_files(Study *study);
/* A system header, a dependency, or one of CMake's probes. */
bool file_is_foreign(Study *study, StringId file);

/* `found`, or a missing source if that is another file than the one of this name. */
const SourceFile *remark_check_source(Study *study, Text name, const SourceFile *found);
/* The source of a file that the input at this path names; never that of another file. */
const SourceFile *remark_named_source(Study *study, Text name, Text input);
/* The same for a file that this remark names, and for its own. */
const SourceFile *remark_file_source(Study *study, StringId file, RemarkId id);
const SourceFile *remark_source(Study *study, RemarkId id);
/* Adds the sources of the person's own files that are found. */
void remark_list_sources(Study *study, SourceFiles *sources);

#endif
