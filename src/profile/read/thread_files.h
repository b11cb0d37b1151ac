/* `perf record --threads` writes a folder. Its file `data` has the header and the events, and each
 * of perf's threads writes bare records to a file beside it: data.0, data.1 and so on. */
#ifndef OPTSCOPE_PROFILE_READ_THREAD_FILES_H
#define OPTSCOPE_PROFILE_READ_THREAD_FILES_H

#include "profile/read/record_stream.h"

/* Adds the records of the files that stand beside `main_file`. */
void thread_files_read(const RecordStream *main_file);
/* The loader finds those files too, and cannot know their format. This tells it what they are. */
void thread_files_explain(Run *run);

#endif
