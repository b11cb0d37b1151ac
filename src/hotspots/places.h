/* Names, links and sources for the functions and lines of a profile. */
#ifndef OPTSCOPE_HOTSPOTS_PLACES_H
#define OPTSCOPE_HOTSPOTS_PLACES_H

#include "profile/timing.h"

/* Demangled; for unnamed code, where it is. */
void timed_function_add_name(Buffer *out, Study *study, const TimedFunction *function);
/* To its lines. */
Link timed_function_link(Study *study, const TimedFunction *function, Arena *arena);
/* Never a file that the remarks show to be only a namesake. */
const SourceFile *timed_line_source(Study *study, const TimedLine *line);
/* As finding_place does. */
void finding_place_line(Findings *findings, Finding *finding, Study *study, const TimedLine *line);

#endif
