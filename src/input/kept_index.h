/* The index of a folder that --keep wrote: which files are ours, what each is a capture of, and the
 * copies of the sources that go with them. Every later release must read this format:
 *
 *     optscope-kept 1
 *     folder /home/me/app/kept
 *     file 1 5c0b8e0c1d6a7f42 k.c.opt.yaml source%3A/home/me/app/k.c
 *     flags-1 -O2 -fno-math-errno
 *     source 1 9d1f03a6b2c4e877 k.c /home/me/app/k.c
 *
 * A profile's programs and libraries are listed as its sources too, by their paths.
 * `folder` is where the folder stood. After `file` and `source` come the number of the capture and
 * the XXH3-64 of the contents. Bytes other than letters, digits and _-./+ are written as %XX.
 * `flags-1` has the compiler's flags for the file before it. The 1 is that line's own version.
 * Lines of other kinds are passed over, so new kinds need no new version. */
#ifndef OPTSCOPE_INPUT_KEPT_INDEX_H
#define OPTSCOPE_INPUT_KEPT_INDEX_H

#include "base/arena.h"
#include "base/error.h"
#include "base/process.h"

#define KEPT_OWN_FOLDER ".optscope"
#define KEPT_INDEX KEPT_OWN_FOLDER "/index.kept"

typedef struct {
    uint64_t capture, hash;
    const char *path;  /* from the kept folder */
    WordList subjects; /* a new capture of any of these replaces it; its items are in the arena */
    const char *flags; /* separated by spaces; NULL if they are not known */
} KeptFile;

typedef struct {
    uint64_t capture, hash;
    const char *name;     /* as the records give it */
    const char *original; /* the absolute path of the file that was copied */
} KeptSource;

/* A zeroed KeptIndex is empty. */
typedef struct {
    const char *folder;
    ARRAY(KeptFile) files;
    ARRAY(KeptSource) sources;
    Arena arena;
} KeptIndex;

/* The error gives the cause, and not the file's name. */
bool kept_index_parse(KeptIndex *index, Text text, Error *error);
void kept_index_format(const KeptIndex *index, Buffer *out);
/* For a folder that now stands at this absolute path. If it was moved together with the project,
 * the paths of subjects and originals follow it. */
void kept_index_move(KeptIndex *index, const char *folder);
void kept_index_free(KeptIndex *index);

/* Listed files get deleted, so a path must not lead out of the folder. */
bool kept_path_stays_inside(Text path);
/* Adds the path of a source's copy, from the kept folder. */
void kept_source_add_copy_path(const KeptSource *source, Buffer *out);

#endif
