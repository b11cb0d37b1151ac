/* Two builds side by side: their inputs, their source files, and how far each file's text can be
 * trusted to be what was compiled. Call builds_open, and end with builds_close. */
#ifndef OPTSCOPE_REMARKS_COMPARE_BUILDS_H
#define OPTSCOPE_REMARKS_COMPARE_BUILDS_H

#include "input/code_outline.h"
#include "remarks/analysis/cache.h"

typedef struct {
    Text name;
    StringId id; /* NO_ID if only the other build's remarks name it */
    uint32_t input;
    uint32_t number;      /* the same in both builds; 0 if the other has no such file */
    uint32_t counterpart; /* among the other build's files, or NO_ID */
    bool has_verdicts;

    /* Set by builds_read_source. */
    const SourceFile *source;
    const CodeOutline *outline;
    bool fits; /* the source was found, and the verdicts' places are places in it */
} BuildFile;

typedef struct {
    Study *study;
    uint32_t *partner_inputs; /* by input; see units.h */
    uint32_t *numbers;        /* by string; see shared_files.h */
    ARRAY(BuildFile) files;
    KeySet file_keys;
} Build;

typedef struct {
    Build sides[SIDE_COUNT];
    KeySet repeated_numbers; /* those that several files of one build have */
} Builds;

void builds_open(Builds *builds, Study *a, Study *b);
void builds_close(Builds *builds);

/* The file that an input means by this name, as an index; NO_ID if no remark stands in it. */
uint32_t builds_file(const Builds *builds, Side side, StringId name, uint32_t input);
/* The same number for an input and its partner. NO_ID for one of B that has none. */
uint32_t builds_unit(const Builds *builds, Side side, uint32_t input);

/* For a file of A in which B has no remark: looks for B's version of the source, and makes that its
 * counterpart. */
void builds_seek_counterpart(Builds *builds, uint32_t file);
/* Finds and outlines the source, once. The two sides may be read on two threads. */
void builds_read_source(Build *build, uint32_t file);
/* Whether a file that was read, and its counterpart if it has one, can be compared by
 * their text. */
bool builds_have_text(const Builds *builds, Side side, uint32_t file);

#endif
