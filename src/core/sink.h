/* Where a reader puts what it finds, and what it could not read. `line` is 0 where a format has
 * no lines. A cause is a clause that says what is wrong and, where there is something,
 * what to do. */
#ifndef OPTSCOPE_CORE_SINK_H
#define OPTSCOPE_CORE_SINK_H

#include "core/run.h"

typedef struct Format Format; /* format.h */

typedef struct {
    Run *run;
    uint32_t input;
    const Format *format; /* NULL for the problems of the input itself */
    bool recognised;      /* the format is noted in the input */
    bool stopped;         /* by sink_refuse: no more of the input is read */
} Sink;

/* Notes that the input holds this format. All the calls below imply it. */
void sink_recognise(Sink *sink);
/* Counts a record that was read. */
void sink_record(Sink *sink);
/* Counts a record that was skipped. */
void sink_skip(Sink *sink, uint64_t line, const char *cause, ...) PRINTF_LIKE(3, 4);
/* Reports a problem that is no skipped record. */
void sink_warn(Sink *sink, Severity severity, uint64_t line, const char *cause, ...)
    PRINTF_LIKE(4, 5);
/* Gives the input up: an error if it was named, a loss if it was found in a folder. */
void sink_refuse(Sink *sink, uint64_t line, const char *cause, ...) PRINTF_LIKE(3, 4);
/* For damage that cannot be passed: a loss if records came before it, or else a refusal. */
void sink_give_up(Sink *sink, const char *cause, ...) PRINTF_LIKE(2, 3);

static inline StringId sink_intern(Sink *sink, Text text) {
    return interner_add(&sink->run->strings, text);
}

static inline Input *sink_input(const Sink *sink) {
    return &sink->run->inputs.items[sink->input];
}

#endif
