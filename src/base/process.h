/* Starts other programs, never through a shell. `variables` are NAME=VALUE, and are laid over our
 * own environment; the last of a name counts. */
#ifndef OPTSCOPE_BASE_PROCESS_H
#define OPTSCOPE_BASE_PROCESS_H

#include "base/array.h"
#include "base/buffer.h"
#include "base/error.h"

#include <sys/types.h>

typedef ARRAY(const char *) WordList;

enum { PROCESS_STREAMS = 3 };

/* NULL if it is not set. */
const char *process_variable(const WordList *variables, Text name);
/* Sets `path` to the program that the word names, by PATH unless it has a slash. */
bool process_find(const char *word, const WordList *variables, Buffer *path, Error *error);
/* `streams` become its standard input, output and error. Returns -1 on failure. */
pid_t process_start(const WordList *words, const WordList *variables,
                    const int streams[static PROCESS_STREAMS], Error *error);

#endif
