/* Finds and holds the source files that records point to. Only regular files are opened.
 * Zero a Sources and set its `search`; what it returns lasts until sources_free. */
#ifndef OPTSCOPE_INPUT_SOURCES_H
#define OPTSCOPE_INPUT_SOURCES_H

#include "base/arena.h"
#include "base/intern.h"
#include "input/kept_sources.h"

enum { SOURCE_LIMIT_MB = 64 };

/* From --source-dir and --path-map; a mapping is "OLD=NEW". */
typedef struct {
    ARRAY(const char *) folders;
    ARRAY(const char *) mappings;
} SourceSearch;

typedef struct {
    const char *path; /* where it was found, or NULL */
    Text name;        /* as a record gives it */
    bool is_archived; /* the path leads into an archive or to a kept copy, and is not for editing */
    bool is_copy;     /* kept or packed with the records, and so the text that was compiled */
    const char *original; /* for a kept copy: the person's file, which has changed since; or NULL */
    Text problem;         /* if not found: where we looked and what to do */
    const Text *lines;
    uint32_t line_count;
} SourceFile;

typedef ARRAY(const SourceFile *) SourceFiles;

typedef struct {
    const SourceSearch *search;
    Interner requests;
    ARRAY(const SourceFile *) answers;
    Interner paths;
    ARRAY(const SourceFile *) files;
    ARRAY(Text) first_inputs; /* by file: the input that first named it */
    ArchivedSources archived;
    KeptSources kept;
    Arena arena;
} Sources;

/* `name` is the file as a record gives it, and `input` the path of the file holding that record. */
const SourceFile *sources_find(Sources *sources, Text name, Text input);
/* If the input lies in a kept folder, reads the index now, before a later capture changes it. */
void sources_note_input(Sources *sources, Text input);
/* The flags that a capture noted for that file of records, or NULL. */
const char *sources_compiler_flags(Sources *sources, Text input);
void sources_free(Sources *sources);

/* The file that the person would edit, or NULL if there is none. */
const char *source_editable_path(const SourceFile *file);

#endif
