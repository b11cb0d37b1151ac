/* Where a log's relative paths start, from make's and ninja's "Entering directory". */
#ifndef OPTSCOPE_REMARKS_READ_LOG_FOLDERS_H
#define OPTSCOPE_REMARKS_READ_LOG_FOLDERS_H

#include "remarks/read/log_entries.h"

/* Puts the folders before the files' names, and removes the folders' own entries. */
void log_folders_apply(Run *run, HeldLog *log);

#endif
