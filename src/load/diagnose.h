/* Says why an input holds nothing of ours, from the lines that no reader claimed.
 * A zeroed Diagnosis has seen no line. */
#ifndef OPTSCOPE_LOAD_DIAGNOSE_H
#define OPTSCOPE_LOAD_DIAGNOSE_H

#include "core/sink.h"

typedef struct {
    uint64_t bytes;
    bool has_text, has_nul;
    const char *likely_cause;
} Diagnosis;

void diagnosis_add_line(Diagnosis *diagnosis, Text line);
/* Whether an input that begins so is no text. */
bool diagnosis_is_binary(Text head);
/* For an input in which no format was recognised. */
void diagnosis_report(const Diagnosis *diagnosis, Sink *sink);

#endif
