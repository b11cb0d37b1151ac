/* What a profile needs in order to open after the next build, or on another machine. */
#ifndef OPTSCOPE_PROFILE_OWN_FILES_H
#define OPTSCOPE_PROFILE_OWN_FILES_H

#include "core/domain.h"

/* The person's binaries that have samples, and their separate debug files. */
void profile_list_programs(Study *study, OwnPrograms *programs);
/* The person's sources of the functions that have samples. */
void profile_list_sources(Study *study, SourceFiles *sources);

#endif
