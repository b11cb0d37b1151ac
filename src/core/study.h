/* A run, and what has been worked out about it so far. Each analysis is made when first asked for
 * and then kept in the study's arena, so a study belongs to one thread. It owns its run. */
#ifndef OPTSCOPE_CORE_STUDY_H
#define OPTSCOPE_CORE_STUDY_H

#include "core/run.h"
#include "input/sources.h"

typedef struct {
    Run *run;
    Text name; /* short, to head its side of a comparison */
    Arena arena;
    Sources sources;

    Text *readable_strings;               /* symbols.h */
    struct RemarkFacts *remarks;          /* remark_facts.h */
    struct Verdicts *verdicts;            /* verdicts.h */
    struct FunctionSize **function_sizes; /* function_sizes.h */
    struct Fingerprints *fingerprints;    /* fingerprints.h */
    struct RegexpProfile *regexps;        /* regexp_profile.h */
    struct JitPlaces *jit_places;         /* jit_places.h */
    struct JitStart *jit_starts;          /* jit_walk.h */
    struct JitLoops *jit_loops;           /* jit_loops.h */
    struct JitGuards *jit_guards;         /* jit_guards.h */
    struct JitAborts *jit_aborts;         /* jit_aborts.h */
    struct JitSymptoms *jit_symptoms;     /* jit_symptoms.h */
} Study;

/* `search` must outlive the study. */
Study *study_new(Run *run, Text name, const SourceSearch *search);
void study_free(Study *study);

/* The source file that a fact of this input names. */
const SourceFile *study_source(Study *study, Text name, uint32_t input);

#endif
