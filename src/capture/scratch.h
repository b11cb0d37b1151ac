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

/* It forks, so call it before any thread starts. `also` is another folder to remove then,
 * or NULL. */
bool scratch_open(Scratch *scratch, const char *also, Error *error);
void scratch_close(Scratch *scratch);

#endif
