/* A pipe on standard input can be read only once, but each of several runs needs the same input. */
#ifndef OPTSCOPE_CAPTURE_SHARED_INPUT_H
#define OPTSCOPE_CAPTURE_SHARED_INPUT_H

#include "base/error.h"

/* Reads such a pipe to its end, and makes a temporary file of that our standard input. */
bool shared_input_save(Error *error);

#endif
