/* Making and removing files and folders. Nothing here writes over an existing file. */
#ifndef OPTSCOPE_CAPTURE_FILES_H
#define OPTSCOPE_CAPTURE_FILES_H

#include "base/error.h"
#include "base/text.h"

#include <sys/types.h>

/* Before the umask. */
enum { MODE_PRIVATE = 0600, MODE_SHARED = 0666 };

/* Removes a folder with all that it holds. Links are not followed. */
void folder_remove(const char *path);
/* Makes a folder, and those above it that are missing. */
bool folder_make(const char *path, Error *error);

/* A link that leads nowhere exists too. */
bool file_exists(const char *path);
/* On failure, these leave the cause in errno. */
bool file_create(const char *path, Text contents, mode_t mode);
bool file_copy(const char *source, const char *target, mode_t mode);
/* Waits until the contents are on the disk. */
bool file_flush(const char *path);

#endif
