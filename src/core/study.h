/* A run, and what has been worked out about it so far. Each analysis is made when first asked for
 * and then kept in the study's arena, so a study belongs to one thread. It owns its run.
 * An analysis that can be cancelled enters its result in the cache only when that is complete. */
#ifndef OPTSCOPE_CORE_STUDY_H
#define OPTSCOPE_CORE_STUDY_H

#include "core/run.h"
#include "input/sources.h"

typedef struct {
    Run *run;
    Text name; /* short, to head its side of a comparison */
    Arena arena;
    Sources sources;

    KeySet outlined;                      /* the addresses of source files */
    ARRAY(struct CodeOutline *) outlines; /* by those */
    Text *readable_strings;               /* by string; see study_readable */
    void *caches[DOMAIN_COUNT];           /* each domain has an accessor with its cache's type */
} Study;

/* Finishes the run, if the loader has not. `search` must outlive the study. */
Study *study_new(Run *run, Text name, const SourceSearch *search);
void study_free(Study *study);

/* The source file that a fact of this input names, unless its domain knows that the file found
 * is only a namesake. */
const SourceFile *study_source(Study *study, Text name, uint32_t input);

/* Its functions and loops; none if it is missing, or of another language. */
const struct CodeOutline *study_outline(Study *study, const SourceFile *file);

/* The string with every mangled name in it demangled. It lasts as long as the study. */
Text study_readable(Study *study, StringId string);

#endif
