/* Puts a capture in a folder that may hold earlier captures and the person's own files.
 * Only a file that the folder's index lists, and that is still as we wrote it, is ever replaced.
 * All is written beside and then renamed, so a failure leaves the folder as it was. */
#ifndef OPTSCOPE_CAPTURE_KEEP_H
#define OPTSCOPE_CAPTURE_KEEP_H

#include "capture/source_copies.h"

/* Only what outlasts the program is worth waiting for the disk. */
typedef enum { KEEP_FOR_GOOD, KEEP_UNTIL_EXIT } KeepingTime;

/* Keeps the plan's files, in place of the captures of its subjects. Adds their new paths, which are
 * in the plan's arena. */
bool keep_capture(const char *path, KeepingTime time, CapturePlan *plan,
                  const SourceCopies *sources, WordList *paths, Error *error);

/* Adds the path of the folder in which this process writes before it renames. */
void keep_add_staging_path(const char *folder, Buffer *out);

#endif
