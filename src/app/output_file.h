/* Writes a file so that a failure leaves what was there: a regular file is written beside its
 * place, and renamed when it is whole. */
#ifndef OPTSCOPE_APP_OUTPUT_FILE_H
#define OPTSCOPE_APP_OUTPUT_FILE_H

#include "base/error.h"

#include <stdio.h>

typedef bool (*OutputWriter)(void *context, FILE *out, Error *error);

/* A file that is replaced keeps its permissions, and a symbolic link is followed. */
bool output_file_write(const char *path, OutputWriter writer, void *context, Error *error);

#endif
