#include "load/diagnose.h"

#include "base/path.h"
#include "input/decode.h"

enum { BYTES_SEARCHED = 64 * 1024, BYTES_JUDGED = 512 };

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

static bool is_nul(char c) {
    return c == '\0';
}

bool diagnosis_is_binary(Text head) {
    text_take_while(&head, is_nul); /* a log that was emptied while open begins with a hole */
    return encoding_of(head) == ENCODING_BYTES && head.length &&
           memchr(head.data, '\0', MIN(head.length, BYTES_JUDGED));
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

/* An empty file has only its name to tell it from the stamps and markers of a build folder. */
static bool is_named_like_a_capture(Text path) {
    static const char *const parts[] = {".yaml", ".bitstream", ".opt", ".log", ".trace"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (text_contains(path_ending(path, 1), parts[i]))
            return true;
    return false;
}

void diagnosis_report(const Diagnosis *diagnosis, Sink *sink) {
    Input *input = sink_input(sink);
    if (!diagnosis->has_text) {
        input->passed_over = sink_intern(sink, TEXT("it is empty"));
        if (input->named)
            sink_warn(sink, PROBLEM_NOTICE, 0,
                      "it is empty: a compiler had no remarks, PyPy's JIT never started, or "
                      "Node.js is older than 26 and cannot trace");
        else if (is_named_like_a_capture(run_input_path(sink->run, sink->input)))
            sink_warn(sink, PROBLEM_NOTICE, 0, "it is empty");
        return;
    }
    input->passed_over = sink_intern(sink, text_of(cause_of(diagnosis)));
    if (input->named)
        sink_refuse(sink, 0, "no known format: %s", cause_of(diagnosis));
}
