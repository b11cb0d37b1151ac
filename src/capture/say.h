/* Lines on standard error, among those of the command. */
#ifndef OPTSCOPE_CAPTURE_SAY_H
#define OPTSCOPE_CAPTURE_SAY_H

#include "base/memory.h"

void capture_say(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
