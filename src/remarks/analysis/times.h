/* The join of remarks with a profile: the time of what each remark is about. Without a profile
 * every time is unknown. Results last as long as the study. */
#ifndef OPTSCOPE_REMARKS_ANALYSIS_TIMES_H
#define OPTSCOPE_REMARKS_ANALYSIS_TIMES_H

#include "profile/measure.h"
#include "profile/timing.h"
#include "remarks/analysis/verdicts.h"

/* The loops that one pass names. Two passes may name one loop by different places, so each set is
 * measured alone. */
typedef struct {
    size_t count;
    TimedLoop *loops;
    uint32_t *remark_loops; /* by remark: the loop that it is about, or NO_ID */
    uint32_t *line_loops;   /* by the Timing's line: its innermost loop, or NO_ID */
} LoopSet;

/* What the vectorizer said of one loop in one function. */
typedef struct {
    const LoopVerdict *verdict; /* of copies that fared differently, the worst */
    bool has_better_copy;
    uint32_t spilling; /* the same loop among those that spill, or NO_ID */
} LoopRemarks;

typedef struct RemarkTimes {
    LoopSet judged;            /* by the vectorizer */
    LoopRemarks *loop_remarks; /* by those */
    LoopSet spilling;          /* named by LLVM's register allocator, outer loops included */
    RemarkId *spills;          /* by those: its remark */
    StringId *line_files;      /* by the Timing's line: the remarks' name for its file, or NO_ID */
    IdArray *function_remarks; /* by the Timing's function */
    KeySet function_files;     /* a function, and a file of its code */
    IdArray named_files;       /* by those: the remarks' name for the file, or NO_ID */
    bool has_timed_remarks;    /* some of the code that has samples has remarks */
    /* Those that name no function, and those on a sampled line of a function that was inlined. */
    IdArray other_remarks;
    Time *file_times; /* by string */
} RemarkTimes;

/* The remark's function and place, as the Timing is asked for them. */
CodeSpot remark_spot(const Study *study, RemarkId id);

/* NULL without a profile. */
const RemarkTimes *remark_times_of(Study *study);

/* The remarks' name for a file of a function's code, or NO_ID. There must be a profile. */
StringId remark_file_of_code(Study *study, uint32_t function, StringId file);

/* The set that has the remark's loop, if it is about one. */
static inline const LoopSet *remark_loop_set(const RemarkTimes *times, RemarkId id) {
    return times->spilling.remark_loops[id] == NO_ID ? &times->judged : &times->spilling;
}

/* Whether the first loop is the second, or lies in it. The first may be NO_ID. */
bool loop_set_nests(const LoopSet *set, uint32_t loop, uint32_t around);

typedef enum { ABOUT_LINE, ABOUT_CALL, ABOUT_LOOP, ABOUT_FUNCTION } RemarkSubject;

/* ABOUT_CALL is for a call that was inlined. There must be a profile. */
RemarkSubject remark_subject(Study *study, RemarkId id);
/* Unlike the rest of this file, it needs no profile. */
bool remark_is_about_function(const Study *study, RemarkId id);

MaybeTime remark_time(Study *study, RemarkId id);
MaybeTime remark_function_time(Study *study, StringId symbol);
MaybeTime remark_file_time(Study *study, StringId file);
/* The time of a row of the vectorization view. */
MaybeTime remark_loop_time(Study *study, const LoopVerdict *loop);

/* The time of each line of one file, in all functions, with that of the inlined calls and the
 * system's libraries that it calls. */
typedef struct {
    ARRAY(Time) lines; /* by number, as far as any has samples */
    bool is_known;
} LineTimes;

/* The file goes by the remarks' name for it, or by the profile's. The result is in the arena. */
LineTimes remark_line_times(Study *study, Text name, Arena *arena);

static inline MaybeTime line_time(const LineTimes *times, uint32_t line) {
    return (MaybeTime){line < times->lines.count ? times->lines.items[line] : (Time){0},
                       times->is_known};
}

#endif
