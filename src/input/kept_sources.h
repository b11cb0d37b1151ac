/* The copies of sources that --keep saved with a capture, in a folder on disk or in an archive.
 * A zeroed KeptSources is empty; what it returns lasts until kept_sources_free. */
#ifndef OPTSCOPE_INPUT_KEPT_SOURCES_H
#define OPTSCOPE_INPUT_KEPT_SOURCES_H

#include "input/archived_sources.h"
#include "input/kept_index.h"

typedef struct {
    const KeptIndex *index; /* NULL if the input was not kept with sources, or has changed since */
    Text folder;            /* the kept folder, with its slash */
    uint64_t capture;
    const char *flags; /* of its compiler, or NULL */
} KeptInput;

typedef struct {
    Interner folders;
    ARRAY(KeptIndex *) indexes; /* by folder; NULL where there is none */
    Interner paths;
    ARRAY(KeptInput) inputs; /* by path */
    Arena arena;
} KeptSources;

/* For a file on disk, reads the indexes of the folders above it. None is ever read twice. */
void kept_sources_read_indexes(KeptSources *kept, ArchivedSources *archived, Text path);
/* Finds the capture that a file of records belongs to. The first answer for a path stands. */
KeptInput kept_input_find(KeptSources *kept, ArchivedSources *archived, Text path);
/* The source that the capture's records mean by this name, or NULL if it was not copied. */
const KeptSource *kept_input_source(KeptInput input, Text name);
/* Adds the contents of the copy. False if it is missing or has been changed. */
bool kept_source_read(KeptInput input, const KeptSource *source, ArchivedSources *archived,
                      Buffer *out);
void kept_sources_free(KeptSources *kept);

#endif
