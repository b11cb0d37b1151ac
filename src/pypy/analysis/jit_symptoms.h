/* The signs of trouble in a JIT log, and the thresholds above which they are more than an ordinary
 * warm-up. The study owns the result. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_SYMPTOMS_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_SYMPTOMS_H

#include "pypy/analysis/jit_copies.h"

typedef enum {
    SYMPTOM_COPIES,     /* of a whole string, by one line of a loop */
    SYMPTOM_ABORTS,     /* for one reason other than length, of attempts that begin on one line */
    SYMPTOM_CHAIN,      /* bridges from one guard */
    SYMPTOM_RECOMPILED, /* compilations of one loop */
    SYMPTOM_TOO_LONG,   /* aborts and segments that one function's length caused */
    SYMPTOM_KINDS,
} SymptomKind;

typedef struct {
    SymptomKind kind;
    uint32_t log;
    PlaceId place;   /* in the function that it is about */
    StringId detail; /* the reason or the guard, or NO_ID */
    uint32_t source; /* the guard, the loop, or the most frequent of the aborts */
    uint64_t count;
    bool notable;
    int64_t runs; /* of a chain's bridges */
    JitCopy copy;
} Symptom;

typedef struct JitSymptoms {
    const Symptom *items; /* by kind, then the most runs or the highest count first */
    size_t count;
} JitSymptoms;

const JitSymptoms *jit_symptoms(Study *study);

/* A notable symptom, once for all the repeats that have it. */
typedef struct {
    const Symptom *typical; /* the middle one */
    uint32_t repeats;
} Recurrence;

typedef ARRAY(Recurrence) Recurrences;

/* In the order of the symptoms, but those of more repeats first. The caller frees the result. */
Recurrences jit_recurrences(Study *study);

/* Whether a notable symptom in that input, or in any for NO_ID, accounts for the counter of this
 * name. */
bool jit_symptoms_explain(Study *study, uint32_t input, Text counter);

#endif
