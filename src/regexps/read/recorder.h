/* Counts one regexp run after another into a RegexpIndex, holding a bounded number of steps.
 * Zero it and set `index` and `strings`; then for each run call begin, step for each step, and
 * end. Functions that return false have met a limit of the index, and `error` says which. */
#ifndef OPTSCOPE_REGEXPS_READ_RECORDER_H
#define OPTSCOPE_REGEXPS_READ_RECORDER_H

#include "regexps/index.h"

typedef struct {
    RegexpIndex *index;
    Interner *strings;
    Error error;

    StringId pattern;
    Buffer subject; /* interned only if the run sets a record */
    bool has_subject;
    VariantId variant;
    bool is_mixed; /* the run has two instructions at one pc, so it is really several */
    uint32_t max_stack;
    KeptMatch match;

    /* Steps whose variant is not chosen yet. */
    ARRAY(RegexpCode) codes;
    ARRAY(RegexpStep) steps;
    /* Instructions whose windows are not counted yet. */
    IdArray uncounted;
} RegexpRecorder;

/* The subject's data is NULL if the trace gives none. */
void regexp_recorder_begin(RegexpRecorder *recorder, StringId pattern, Text subject,
                           bool subject_cut);
bool regexp_recorder_flush(RegexpRecorder *recorder);
bool regexp_recorder_end(RegexpRecorder *recorder);
void regexp_recorder_free(RegexpRecorder *recorder);

static inline bool regexp_recorder_step(RegexpRecorder *recorder, RegexpCode code,
                                        RegexpStep step) {
    ARRAY_PUSH(recorder->codes, code);
    ARRAY_PUSH(recorder->steps, step);
    return recorder->steps.count < REPLAY_STEPS_MOST || regexp_recorder_flush(recorder);
}

#endif
