/* The command of --run, run as often as --runs says. Each run leaves files of its own, and all are
 * kept together, in place of those of the time before. */
#ifndef OPTSCOPE_CAPTURE_RECORDINGS_H
#define OPTSCOPE_CAPTURE_RECORDINGS_H

#include "capture/capture.h"

/* Zero it but for `capture`, call recordings_add until `is_done`, and always recordings_free. */
typedef struct {
    Capture *capture;
    const char *side; /* "A" or "B" if both have a command; else NULL */
    ARRAY(CapturePlan) plans;
    CommandOutcome first;
    size_t processes_most; /* of one run */
    bool is_done;
} Recordings;

/* Runs the command once. After the last run, sets the capture's `command_files`. False if that
 * leaves nothing to read, or only part of a build that was whole before. */
bool recordings_add(Recordings *recordings, Error *error);
void recordings_free(Recordings *recordings);

#endif
