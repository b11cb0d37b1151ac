/* Names, links and sources for the functions and places of a profile. */
#ifndef OPTSCOPE_HOTSPOTS_PLACES_H
#define OPTSCOPE_HOTSPOTS_PLACES_H

#include "hotspots/spots.h"
#include "profile/timing.h"

/* Demangled; for unnamed code, where it is. */
void timed_function_add_name(Buffer *out, Study *study, const TimedFunction *function);
/* As a person would say it: "vector::erase" for std::vector<int>::erase(iterator). A C or Go name
 * stays whole. */
void symbol_add_spoken(Buffer *out, Study *study, StringId symbol);
/* "energy, in measure" for a function that was inlined into another; otherwise the one name. */
void frame_add_subject(Buffer *out, Study *study, uint32_t function_id, const OwnFrame *frame);

/* The file, from the folder in which it was compiled if it lies there. */
Text code_file_name(const Run *run, StringId file);
/* For a place in that function. Never a file that the remarks show to be only a namesake. */
SourcePlace code_source_place(Study *study, uint32_t function, CodePlace place);
/* The text of its line; empty if the source is missing. */
Text source_place_text(SourcePlace place);
/* As finding_place does. */
void finding_place_code(Findings *findings, Finding *finding, Study *study, uint32_t function,
                        CodePlace place);

/* The focus of a view of one function is its symbol and its binary, and may have more after those,
 * with tabs between. */
Text function_focus(const Run *run, uint32_t function_id, Arena *arena);
bool function_has_focus(const Run *run, uint32_t function_id, Text focus);

/* To its lines. */
Link timed_function_link(Study *study, const TimedFunction *function, Arena *arena);
/* To the annotated source. It names no view if the place has no line. */
Link code_source_link(Study *study, uint32_t function, CodePlace place, Arena *arena);
/* To the routine's listing, with the cursor on that instruction, or for NO_ID on the hottest. It
 * names no view if the instructions were not read. */
Link assembly_link(Study *study, uint32_t routine_id, uint32_t instruction, Arena *arena);
/* To the tree of the function's callers. It names no view without call chains. */
Link callers_link(Study *study, uint32_t function, Arena *arena);
/* Adds it if it names a view. All but a row's first are left to the menu. */
void links_offer(Links *links, Link link);

#endif
