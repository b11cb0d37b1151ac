/* What the compiler said about a machine loop, or about a place in the code. There must be a
 * profile, but need be no remarks. */
#ifndef OPTSCOPE_HOTSPOTS_COMPILER_WORDS_H
#define OPTSCOPE_HOTSPOTS_COMPILER_WORDS_H

#include "hotspots/spots.h"
#include "remarks/analysis/times.h"

/* The loop that the vectorizer judged, among the RemarkTimes' `judged`; or NO_ID. */
uint32_t judged_loop_of(Study *study, const Routine *routine, uint32_t machine_loop);
uint32_t judged_loop_of_spot(Study *study, const HotSpot *spot);

typedef struct {
    const LoopVerdict *verdict;
    bool is_vectorized;
    Text words; /* a clause, such as "not vectorized: ..." */
} LoopOutcome;

LoopOutcome loop_outcome(Arena *arena, Study *study, uint32_t judged_loop);

/* The remarks on those lines of a function's code: first those that name it, and then the others,
 * which may be from before it was inlined there. The caller frees the result. */
IdArray remarks_on_code(Study *study, uint32_t function, StringId file, uint32_t first_line,
                        uint32_t last_line);

#endif
