#include "load/diagnose.h"

enum { BYTES_SEARCHED = 64 * 1024 };

static const char remarks_as_text[] =
    "it holds remarks as the compiler prints them; compile with -fsave-optimization-record and "
    "open the record file";

static const struct {
    const char *sign, *cause;
} signs[] = {
    {"[-Rpass", remarks_as_text},
    {": optimized: ", remarks_as_text},
    {": missed: ", remarks_as_text},
    {"\177ELF",
     "it is an object file or a program; open the record file that was written beside it"},
    {"bad option: --", "node refused a flag; tracing needs Node.js 26 or later"},
    {"PK\003\004", "it is a zip archive; unpack it first"},
    {"BZh91AY", "it is bzip2 data; unpack it first"},
    {"debug_merge_point(", "it holds PyPy operations without their section markers"},
};

void diagnosis_add_line(Diagnosis *diagnosis, Text line) {
    if (diagnosis->bytes < BYTES_SEARCHED) {
        Text start = text_head(line, BYTES_SEARCHED);
        diagnosis->has_nul |= start.length && memchr(start.data, '\0', start.length);
        for (size_t i = 0; i < COUNT_OF(signs) && !diagnosis->likely_cause; i++)
            if (text_contains(start, signs[i].sign))
                diagnosis->likely_cause = signs[i].cause;
    }
    diagnosis->has_text |= text_trim(line).length > 0;
    diagnosis->bytes += line.length + 1;
}

bool diagnosis_is_binary(const Diagnosis *diagnosis) {
    return diagnosis->has_nul && diagnosis->bytes >= BYTES_SEARCHED;
}

static const char *cause_of(const Diagnosis *diagnosis) {
    if (diagnosis->likely_cause)
        return diagnosis->likely_cause;
    if (diagnosis->has_nul)
        return "it is binary data";
    return "it holds no remarks, regexp trace, PyPy log or RPython statistics. A trace needs "
           "Node.js 26 or later, as older ones take the flag and print nothing; "
           "see optscope-formats(7)";
}

void diagnosis_report(const Diagnosis *diagnosis, Sink *sink) {
    Input *input = sink_input(sink);
    if (!diagnosis->has_text) {
        input->passed_over = sink_intern(sink, TEXT("it is empty"));
        sink_warn(sink, PROBLEM_NOTICE, 0, "it is empty%s",
                  input->named ? ": a compiler had no remarks, PyPy's JIT never started, or "
                                 "Node.js is older than 26 and cannot trace"
                               : "");
        return;
    }
    input->passed_over = sink_intern(sink, text_of(cause_of(diagnosis)));
    if (input->named)
        sink_refuse(sink, 0, "no known format: %s", cause_of(diagnosis));
}
