#include "load/diagnose.h"

#include "base/path.h"
#include "catalog/catalog.h"
#include "input/decode.h"

enum { BYTES_SEARCHED = 64 * 1024, BYTES_JUDGED = 512 };

static const NearMiss archives[] = {
    {"PK\003\004", "it is a zip archive; unpack it first"},
    {"BZh91AY", "it is bzip2 data; unpack it first"},
    {NULL, NULL},
};

static const char *find_cause(const NearMiss *misses, Text line) {
    for (const NearMiss *miss = misses; miss && miss->sign; miss++)
        if (text_contains(line, miss->sign))
            return miss->cause;
    return NULL;
}

static const char *likely_cause(Text line) {
    const char *cause = find_cause(archives, line);
    for (const Domain *const *domain = catalog_domains; *domain && !cause; domain++)
        cause = find_cause((*domain)->hints.near_misses, line);
    return cause;
}

void diagnosis_add_line(Diagnosis *diagnosis, Text line) {
    if (diagnosis->bytes < BYTES_SEARCHED) {
        Text start = text_head(line, BYTES_SEARCHED);
        diagnosis->has_nul |= start.length && memchr(start.data, '\0', start.length);
        if (!diagnosis->likely_cause)
            diagnosis->likely_cause = likely_cause(start);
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

static void add_unknown_cause(Buffer *out) {
    buffer_add_string(out, "it holds no ");
    for (size_t i = 0; catalog_domains[i]; i++) {
        if (i)
            buffer_add_string(out, catalog_domains[i + 1] ? ", " : " or ");
        buffer_add_string(out, catalog_domains[i]->hints.noun);
    }
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        if ((*domain)->hints.too_old_sentence)
            buffer_printf(out, ". %s", (*domain)->hints.too_old_sentence);
    buffer_add_string(out, "; see optscope-formats(7)");
}

static void warn_of_empty_input(Sink *sink) {
    Buffer causes = {0};
    for (const Domain *const *domain = catalog_domains; *domain; domain++) {
        if ((*domain)->hints.why_empty) {
            buffer_separate(&causes, ", ");
            buffer_add_string(&causes, (*domain)->hints.why_empty);
        }
    }
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        if ((*domain)->hints.too_old_clause)
            buffer_printf(&causes, ", or %s", (*domain)->hints.too_old_clause);
    sink_warn(sink, PROBLEM_NOTICE, 0, "it is empty: %s", buffer_string(&causes));
    buffer_free(&causes);
}

/* An empty file has only its name to tell it from the stamps and markers of a build folder. */
static bool is_named_like_a_capture(Text path) {
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        for (const char *const *part = (*domain)->hints.name_parts; part && *part; part++)
            if (text_contains(path_ending(path, 1), *part))
                return true;
    return false;
}

void diagnosis_report(const Diagnosis *diagnosis, Sink *sink) {
    Input *input = sink_input(sink);
    if (!diagnosis->has_text) {
        input->passed_over = sink_intern(sink, TEXT("it is empty"));
        if (input->named)
            warn_of_empty_input(sink);
        else if (is_named_like_a_capture(run_input_path(sink->run, sink->input)))
            sink_warn(sink, PROBLEM_NOTICE, 0, "it is empty");
        return;
    }
    Buffer cause = {0};
    if (diagnosis->likely_cause)
        buffer_add_string(&cause, diagnosis->likely_cause);
    else if (diagnosis->has_nul)
        buffer_add_string(&cause, "it is binary data");
    else
        add_unknown_cause(&cause);
    input->passed_over = sink_intern(sink, buffer_text(&cause));
    if (input->named)
        sink_refuse(sink, 0, "no known format: %s", buffer_string(&cause));
    buffer_free(&cause);
}
