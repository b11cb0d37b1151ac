/* Keeps a capture that was made without --keep, before its scratch folder goes. */
#ifndef OPTSCOPE_CAPTURE_KEEP_LATE_H
#define OPTSCOPE_CAPTURE_KEEP_LATE_H

#include "capture/capture.h"

/* Whether some of its files would be lost if the program ended now. */
bool capture_is_temporary(const Capture *capture);
/* Makes a folder like one of --keep. It must not exist yet, and does not after a failure. */
bool capture_keep_late(const Capture *capture, const char *path, Error *error);

#endif
