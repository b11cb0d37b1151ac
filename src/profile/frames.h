/* A walk from an instruction's own line out through the calls that were inlined to put it there. */
#ifndef OPTSCOPE_PROFILE_FRAMES_H
#define OPTSCOPE_PROFILE_FRAMES_H

#include "profile/index.h"

typedef struct {
    CodePlace place;
    uint32_t call; /* the inlined call that `place` lies in; NO_ID for the routine itself */
} Frame;

static inline Frame stretch_frame(const Stretch *stretch) {
    return (Frame){stretch->place, stretch->call};
}

/* Steps to the caller; false if there is none. */
static inline bool frame_step_out(const Routine *routine, Frame *frame) {
    if (frame->call == NO_ID)
        return false;
    const InlinedCall *call = &routine->calls[frame->call];
    *frame = (Frame){call->place, call->caller};
    return true;
}

/* Its place in the routine's own source. */
static inline CodePlace stretch_outermost_place(const Routine *routine, const Stretch *stretch) {
    Frame frame = stretch_frame(stretch);
    while (frame_step_out(routine, &frame))
        continue;
    return frame.place;
}

/* The stretch's frame in that inlined call; false if it is not inside it. */
static inline bool frame_in(const Routine *routine, const Stretch *stretch, uint32_t call,
                            Frame *frame) {
    *frame = stretch_frame(stretch);
    while (frame->call != call)
        if (!frame_step_out(routine, frame))
            return false;
    return true;
}

/* The stretch's frame on one of those lines of the file; false if it has none. */
static inline bool frame_on(const Routine *routine, const Stretch *stretch, StringId file,
                            uint32_t first, uint32_t last, Frame *frame) {
    *frame = stretch_frame(stretch);
    while (frame->place.file != file || frame->place.line < first || frame->place.line > last)
        if (!frame_step_out(routine, frame))
            return false;
    return true;
}

#endif
