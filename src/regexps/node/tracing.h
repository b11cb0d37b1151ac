/* Has Node.js 26 trace some calls again, in a process that does nothing else. */
#ifndef OPTSCOPE_REGEXPS_NODE_TRACING_H
#define OPTSCOPE_REGEXPS_NODE_TRACING_H

#include "core/recipe.h"

/* A regexp and the text to run it on. With the flag g, it finds all its matches. */
typedef struct {
    Text source, flags, subject;
} RegexpCall;

typedef ARRAY(RegexpCall) RegexpCalls;

/* False too if there is no such program. */
bool node_can_trace(CapturePlan *plan, const char *node);
/* Writes the trace into the plan's folder, under that name. */
bool node_trace_calls(CapturePlan *plan, const char *node, const RegexpCalls *calls,
                      const char *name, Error *error);

#endif
