/* tar, zip and bzip2, read in one pass through libarchive. Call extractor_next, read the entry or
 * not, and repeat; bzip2 data is one entry. */
#ifndef OPTSCOPE_INPUT_EXTRACT_H
#define OPTSCOPE_INPUT_EXTRACT_H

#include "base/text.h"
#include "input/byte_source.h"

#include <time.h>

typedef struct Extractor Extractor;

typedef enum { PACKING_BZIP2, PACKING_ARCHIVE } Packing;

typedef enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_HARD_LINK, ENTRY_LINK, ENTRY_SPECIAL } EntryKind;

/* Its text lasts until the next entry. */
typedef struct {
    EntryKind kind;
    Text name, link;
    uint64_t size;        /* 0 if it is not told beforehand */
    uint64_t stored_size; /* without the holes of a sparse file */
    time_t modified;
    /* A zip marks its links only in the directory at its end. Before that, a link is a file that
     * holds the target's path. */
    bool may_be_link;
} Entry;

/* These tell by the first bytes. */
bool extract_is_bzip2(Text head);
bool extract_is_archive(Text head);

/* NULL, with `error` set, if its start is damaged. */
Extractor *extractor_open(Packing packing, ByteSource source, Error *error);
/* False at the end. Sets `error` on damage, which it passes if it can. */
bool extractor_next(Extractor *extractor, Entry *entry, Error *error);
/* The latest entry's bytes. */
size_t extractor_read(Extractor *extractor, char *into, size_t most, Error *error);
void extractor_close(Extractor *extractor);

#endif
