/* Input for tests, written the way its producers write it. Results last until support_teardown. */
#ifndef OPTSCOPE_TESTS_SAMPLES_H
#define OPTSCOPE_TESTS_SAMPLES_H

#include "tests/support/support.h"

/* The four lines that every remark has. */
#define REMARK_START(kind, pass, name, function)                                                   \
    "--- !" kind "\nPass:            " pass "\nName:            " name                             \
    "\nFunction:        " function "\n"

#define TRACE_HEADER(pattern, subject)                                                             \
    "\n\nStart bytecode interpreter. Pattern /" pattern "/ Subject '" subject "'\n\n"
#define TRACE_STEP(pc, instruction)                                                                \
    "pc = " pc ", sp = 0, curpos = 0, curchar = 0000000a ..., " instruction "\n"

/* A whole remark of eight lines, in function f of a.c. */
const char *sample_remark(const char *kind, const char *pass, unsigned line, const char *message);
void sample_add_step(Buffer *out, uint32_t pc, int32_t position, const char *instruction);

/* A real capture of each text format, uncompressed, and the views that show all it holds. */
typedef struct {
    const char *path; /* in the source tree */
    const char *views;
} Sample;

/* Ends with one that has no path. */
extern const Sample samples[];

Text sample_text(const Sample *sample);

/* The views named, separated by spaces, as CSV. */
const char *views_as_text(Study *study, const char *names);
/* The text with every `old` replaced. */
Text replaced(Text text, const char *old, const char *fresh);
Text joined(Text first, Text second);

#endif
