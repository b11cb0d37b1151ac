/* The files that are no part of a run though its paths lead to them, each with the reason. Zero it,
 * and end with left_out_free. */
#ifndef OPTSCOPE_CORE_LEFT_OUT_H
#define OPTSCOPE_CORE_LEFT_OUT_H

#include "core/run.h"

typedef struct {
    Interner paths;
    ARRAY(Text) causes; /* by path */
    Arena arena;
} LeftOut;

/* The first cause of a path counts. */
void left_out_add(LeftOut *left_out, Text path, const char *format, ...) PRINTF_LIKE(3, 4);
/* If the input is one of them, marks it as passed over and returns true. */
bool left_out_mark(const LeftOut *left_out, Run *run, uint32_t input);
void left_out_free(LeftOut *left_out);

#endif
