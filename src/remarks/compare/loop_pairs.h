/* Which verdict of one build is which of another.
 *
 * A loop is what the person wrote, wherever it was inlined and whichever compiler built it. Loops
 * pair by their text where both sources are at hand (by_text.h), and otherwise by their function
 * and place (by_place.h). Then the copies of each pair do (copies.h). A loop that is still there
 * without a verdict has been lost (silence.h). What cannot be told is a doubt, never a pair. */
#ifndef OPTSCOPE_REMARKS_COMPARE_LOOP_PAIRS_H
#define OPTSCOPE_REMARKS_COMPARE_LOOP_PAIRS_H

#include "remarks/analysis/cache.h"

/* A loop that B compiled, and of which its vectorizer says nothing. */
typedef struct {
    Text file;
    uint32_t line, column, input;
} SilentLoop;

typedef struct {
    uint32_t loops[SIDE_COUNT]; /* among each study's verdicts; B's is NO_ID if it is silent */
    SilentLoop silent;
} LoopPair;

/* Why it is not known whether one of A's loops is still vectorized. */
typedef enum {
    DOUBT_WHICH_LOOP, /* B has a missed loop that may be this one */
    DOUBT_IF_GONE,    /* B says nothing of it, and it may have been deleted */
    DOUBT_NO_RECORDS, /* its source is still there, but B has no records of that */
    DOUBT_UNHEARD,    /* B would not have told of it in any case, as with -O0 */
    DOUBT_KINDS
} Doubt;

typedef struct {
    uint32_t loop;
    Doubt doubt;
} LoopDoubt;

/* A verdict stands in several pairs if its copies went different ways. The text is the studies'. */
typedef struct {
    ARRAY(LoopPair) pairs;
    ARRAY(LoopDoubt) doubts; /* at most one for each loop of the source */
} LoopPairs;

/* If cancelled, fewer pair. */
LoopPairs loop_pairs_find(Study *a, Study *b, const Cancel *cancel);
void loop_pairs_free(LoopPairs *pairs);

#endif
