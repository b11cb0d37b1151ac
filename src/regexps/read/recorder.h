/* Counts one regexp run after another into a RegexpIndex, holding a bounded number of steps.
 * Zero it and set `index` and `strings`; then for each run call begin, step for each step, and
 * end. Functions that return false have met a limit of the index, and `error` says which. */
#ifndef OPTSCOPE_REGEXPS_READ_RECORDER_H
#define OPTSCOPE_REGEXPS_READ_RECORDER_H

#include "regexps/read/loop_work.h"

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
    int32_t start; /* the position of its first step */
    Pass pass;     /* the one under way */
    Passes passes;
    OpcodeRole last_role;
    LoopTally loops; /* of the steps that are no longer held */
    bool has_hung;   /* set when the run ends */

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
/* `finished` is false if the trace breaks off in the run. */
bool regexp_recorder_end(RegexpRecorder *recorder, bool finished);
void regexp_recorder_free(RegexpRecorder *recorder);

static inline bool regexp_recorder_step(RegexpRecorder *recorder, RegexpCode code,
                                        RegexpStep step) {
    ARRAY_PUSH(recorder->codes, code);
    ARRAY_PUSH(recorder->steps, step);
    return recorder->steps.count < REPLAY_STEPS_MOST || regexp_recorder_flush(recorder);
}

#endif
