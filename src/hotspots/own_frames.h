/* Tells the person's own code from a library's, also where one was inlined into the other. */
#ifndef OPTSCOPE_HOTSPOTS_OWN_FRAMES_H
#define OPTSCOPE_HOTSPOTS_OWN_FRAMES_H

#include "core/study.h"
#include "profile/frames.h"

typedef struct {
    bool is_own;
    CodePlace place;   /* it has no file without debug information */
    StringId function; /* whose source that is: the routine's, or one that was inlined */
    StringId library;  /* the library function that is called there and was inlined, or NO_ID */
} OwnFrame;

#define NO_OWN_FRAME ((OwnFrame){false, NO_CODE_PLACE, NO_ID, NO_ID})

/* The innermost frame of the instruction that is the person's. If it has none, `is_own` is false
 * and the rest tells of its innermost frame. */
OwnFrame own_frame_at(Study *study, const Routine *routine, uint32_t instruction);
OwnFrame own_frame_of_site(Study *study, const Site *site);
/* The instruction's frame in that function, from which the person's own helpers lead to it. It is
 * not `is_own` if there is none, or if a library calls the helper. */
OwnFrame own_frame_within(Study *study, const Routine *routine, uint32_t instruction,
                          StringId function);
/* As own_frame_at, for the statement that a machine loop was compiled from. */
OwnFrame own_frame_of_loop(Study *study, const Routine *routine, uint32_t loop);
/* False for a library's function, even one that has the person's code inlined into it. */
bool routine_is_own(Study *study, const Routine *routine);
/* By its name alone, which is all that there is of a static library without lines. */
bool symbol_is_librarys(Study *study, StringId symbol);
/* Whether it is the mangled name of a copy constructor or a copy assignment. */
bool symbol_copies_object(Text symbol);

#endif
