/* --pattern: what was typed becomes a capture in a scratch folder, and is read like any other. */
#ifndef OPTSCOPE_CAPTURE_GIVEN_H
#define OPTSCOPE_CAPTURE_GIVEN_H

#include "capture/scratch.h"
#include "core/recipe.h"

/* Zero it, and always end with given_capture_close. */
typedef struct {
    Scratch scratch;
    CapturePlan plan; /* its `folder` holds the capture; its `note`, if any, is for the person */
} GivenCapture;

/* It forks, so call it before any thread starts. */
bool given_capture_open(GivenCapture *capture, const GivenPatterns *patterns, Error *error);
void given_capture_close(GivenCapture *capture);

#endif
