/* --pattern and --subject. */
#ifndef OPTSCOPE_REGEXPS_NODE_GIVEN_H
#define OPTSCOPE_REGEXPS_NODE_GIVEN_H

#include "core/recipe.h"

/* Writes the patterns as a capture in the plan's folder, with a trace if Node.js 26 is on the PATH.
 * False for a syntax error. */
bool given_patterns_capture(CapturePlan *plan, const GivenPatterns *patterns, Error *error);

#endif
