/* Turns the paths that a person named into a list of files. Folders are searched in the byte
 * order of their names, each folder and file once however many links lead to it. */
#ifndef OPTSCOPE_INPUT_WALK_H
#define OPTSCOPE_INPUT_WALK_H

#include "base/arena.h"
#include "base/cancel.h"
#include "base/intern.h"

#include <time.h>

typedef enum {
    FILE_REGULAR,
    FILE_PIPED,   /* standard input, or a named FIFO or device: it can be read only once */
    FILE_SPECIAL, /* a FIFO, socket, device or dangling link met in a folder: never opened */
    FILE_UNREACHABLE,
    FILE_AVOIDED, /* a file or folder that walk_avoid named */
} FileKind;

typedef struct {
    const char *path;
    const char *inside;  /* for build.tar/a, the path is the archive's and this is "a"; or NULL */
    const char *problem; /* why it cannot be read */
    uint64_t size;
    time_t modified; /* of a regular file */
    FileKind kind;
    bool named; /* given by the person, not found in a folder */
} FoundFile;

/* Zero it, call walk_add for each path, and end with walk_free, which releases the strings. */
typedef struct {
    ARRAY(FoundFile) files;
    KeySet visited, named; /* a file is read again only if it is named again */
    KeySet avoided;
    Arena arena;
} Walk;

/* Keeps the search of a folder out of this path. It is still read if it is named. */
void walk_avoid(Walk *walk, const char *path);
void walk_add(Walk *walk, const char *path, const Cancel *cancel);
void walk_free(Walk *walk);

#endif
