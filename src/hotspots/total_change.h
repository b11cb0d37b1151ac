/* The first finding of a comparison: the two times, the verdict, and how the builds differ. */
#ifndef OPTSCOPE_HOTSPOTS_TOTAL_CHANGE_H
#define OPTSCOPE_HOTSPOTS_TOTAL_CHANGE_H

#include "hotspots/verdict.h"

void total_change_add(Findings *findings, const Scope scopes[static SIDE_COUNT],
                      const TimeVerdict *verdict);
/* Such as "0.64 s", or "3.1 billion cycles". Both totals get one unit. */
Text time_amount(Arena *arena, const Run *run, const TimeVerdict *verdict, double weight);

#endif
