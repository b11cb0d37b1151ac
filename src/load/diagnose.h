/* Says why an input, or a part of it, was not read, from the lines that no reader claimed.
 * A zeroed Diagnosis has seen no line. */
#ifndef OPTSCOPE_LOAD_DIAGNOSE_H
#define OPTSCOPE_LOAD_DIAGNOSE_H

#include "core/sink.h"
#include "input/lines.h"

typedef struct {
    uint64_t bytes;
    bool has_text, has_nul, has_more_than_nuls;
    const char *likely_cause;
    uint64_t garbled_line; /* the first with a control character, or 0 */
    /* Set if something of ours stands there in a form that we do not read. */
    const char *wrapping;
    uint64_t wrapped_line;
} Diagnosis;

/* The wrappings. */
extern const char diagnosis_json_lines[], diagnosis_bare_returns[];

void diagnosis_add_line(Diagnosis *diagnosis, const Line *line);
void diagnosis_add_wrapped(Diagnosis *diagnosis, const Line *line, const char *wrapping);
/* Whether an input that begins so is no text, not even text with holes. */
bool diagnosis_is_binary(Text head);
/* For an input in which no format was recognised. */
void diagnosis_report(const Diagnosis *diagnosis, Sink *sink);
/* For any other: warns of the lines that should have been read. */
void diagnosis_report_rest(const Diagnosis *diagnosis, Sink *sink);
/* For a file that could not be unpacked or read as far as its first record. It is passed over if
 * nothing says that it is a capture: neither the person, nor its name, nor what was read of it. */
void diagnosis_report_damage(Sink *sink, const char *cause);
/* For a file that is not read for this cause. It is refused if it was named, or is named like a
 * capture, and otherwise passed over. */
void diagnosis_pass_over(Sink *sink, const char *cause);

#endif
