/* The reasons not to keep a capture in a folder. */
#ifndef OPTSCOPE_CAPTURE_KEEP_CHECK_H
#define OPTSCOPE_CAPTURE_KEEP_CHECK_H

#include "capture/kept_folder.h"
#include "core/recipe.h"

/* Before the command runs: makes the folder, which is private if the capture is. Refuses if keeping
 * there would destroy something, mix with an older capture, or change what is read from the paths
 * of `baseline`. */
bool keep_check(const char *path, const CapturePlan *plan, const WordList *baseline, Error *error);

/* Whether the plan captures anew what the file is about. */
bool keep_replaces(const CapturePlan *plan, const KeptFile *file);
/* Refuses if such a file is no longer as we wrote it. */
bool keep_check_replaced_files(KeptFolder *folder, const CapturePlan *plan, Error *error);

#endif
