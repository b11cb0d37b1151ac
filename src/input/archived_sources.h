/* The source files in archives. An archive can only be read from its start, so the first request
 * for one kind of file, such as .c, keeps all of that kind. A zeroed ArchivedSources is empty. */
#ifndef OPTSCOPE_INPUT_ARCHIVED_SOURCES_H
#define OPTSCOPE_INPUT_ARCHIVED_SOURCES_H

#include "base/intern.h"

enum { ARCHIVED_SOURCES_LIMIT_MB = 256 };

typedef struct {
    Text path; /* tidied; its data is NULL if there is no such member */
    Text contents;
    bool is_too_large; /* for one source, or with those kept before it */
} ArchivedSource;

typedef struct {
    Interner searches; /* each an archive's path and an extension */
    Interner paths;
    ARRAY(ArchivedSource) members;
    size_t bytes;
    Arena arena;
} ArchivedSources;

/* For a path that leads into an archive, as build.tar/src/a.c does. */
ArchivedSource archived_sources_find(ArchivedSources *archived, const char *path);
/* If the path leads into an archive, reads its members of the name's kind. The indexes of kept
 * folders come along, so asking for one of those afterwards costs no second pass. */
void archived_sources_prepare(ArchivedSources *archived, const char *path, Text name);
/* The member that a record in `folder` of an archive means by this name. What was packed with the
 * records is their own version of the file, so it comes before any on disk. */
ArchivedSource archived_sources_find_near(ArchivedSources *archived, Text folder, Text name);
void archived_sources_free(ArchivedSources *archived);

#endif
