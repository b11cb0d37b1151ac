/* Messages for standard error and for a report's JSON. */
#ifndef OPTSCOPE_REPORT_WARNINGS_H
#define OPTSCOPE_REPORT_WARNINGS_H

#include "core/run.h"

#include <stdio.h>

/* Zero it; it owns the messages until warnings_free. */
typedef struct {
    ARRAY(Text) list;
    /* By warning, as far as the last that is about one input: see warnings_by_importance. */
    ARRAY(uint8_t) ranks;
    Arena arena;
} Warnings;

/* Takes over `words`. */
void warnings_add(Warnings *warnings, Buffer *words);
/* Adds the run's problems of that severity or worse. */
void warnings_add_problems(Warnings *warnings, const Run *run, Severity at_least);
/* Positions in the list: first the warnings about the report as a whole, then lost input, then
 * notices. The caller frees the array. */
IdArray warnings_by_importance(const Warnings *warnings);
void warnings_free(Warnings *warnings);

/* Writes "optscope: ", a label, and the text made safe. */
void report_message(FILE *messages, const char *label, Text text);

#endif
