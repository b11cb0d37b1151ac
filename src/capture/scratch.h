/* A private temporary folder, which goes when the program ends, however it ends. */
#ifndef OPTSCOPE_CAPTURE_SCRATCH_H
#define OPTSCOPE_CAPTURE_SCRATCH_H

#include "base/buffer.h"
#include "base/error.h"

#include <sys/types.h>

typedef struct {
    char *path; /* absolute; NULL unless it is open */
    pid_t cleaner;
    int lifeline; /* the cleaner acts when this closes */
} Scratch;

/* It forks, so call it before any thread starts. */
bool scratch_open(Scratch *scratch, Error *error);
void scratch_close(Scratch *scratch);

/* Removes a folder with all that it holds. Links are not followed. */
void folder_remove(const char *path);
/* Makes a folder, and those above it that are missing. */
bool folder_make(const char *path, Error *error);
/* Replaces the target. */
bool file_copy(const char *source, const char *target, Error *error);

#endif
