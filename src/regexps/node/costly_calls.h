/* Chooses the calls that are worth a trace, by running them in our own matcher. A trace takes about
 * a microsecond and 100 bytes for each step, so a costly subject is first shortened. */
#ifndef OPTSCOPE_REGEXPS_NODE_COSTLY_CALLS_H
#define OPTSCOPE_REGEXPS_NODE_COSTLY_CALLS_H

#include "regexps/judge/matcher.h"
#include "regexps/node/tracing.h"

typedef struct {
    RegexpCalls calls; /* the costliest of each pattern; the caller frees the list */
    bool are_some_left_out;
} CostlyCalls;

/* From the lines "/FLAGS SOURCE SUBJECT" that data/capture/preload.cjs wrote. */
CostlyCalls costly_calls_choose(const char *path, Arena *arena);
/* Cuts pieces out of a subject until it takes at most that many steps, and keeps it costly if it
 * was. False if that did not succeed. */
bool subject_shorten(Matcher *matcher, Word *subject, uint64_t steps_most, Arena *arena);

#endif
