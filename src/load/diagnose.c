#include "load/diagnose.h"

#include "catalog/catalog.h"
#include "input/damage.h"
#include "load/capture_name.h"

enum { BYTES_SEARCHED = 64 * 1024, BYTES_JUDGED = 512 };

const char diagnosis_json_lines[] =
    "it is a log in JSON lines, as Docker and journald keep them; take the text out, with "
    "docker logs, journalctl -o cat or jq";
const char diagnosis_bare_returns[] = "its lines end in CR alone; convert it with tr '\\r' '\\n'";

static const NearMiss containers[] = {
    {"{\"log\":\"", diagnosis_json_lines, true},
    {"\"__CURSOR\"", diagnosis_json_lines},
    {NULL, NULL},
};

static const char *find_cause(const NearMiss *misses, Text line, bool is_first) {
    for (const NearMiss *miss = misses; miss && miss->sign; miss++)
        if (miss->starts_file ? is_first && text_starts(line, miss->sign)
                              : text_contains(line, miss->sign))
            return miss->cause;
    return NULL;
}

static const char *likely_cause(Text line, bool is_first) {
    const char *cause = find_cause(containers, line, is_first);
    for (const Domain *const *domain = catalog_domains; *domain && !cause; domain++)
        cause = find_cause((*domain)->hints.near_misses, line, is_first);
    return cause;
}

void diagnosis_add_line(Diagnosis *diagnosis, const Line *line) {
    if (diagnosis->bytes < BYTES_SEARCHED) {
        Text start = text_head(line->raw, BYTES_SEARCHED);
        diagnosis->has_nul |= start.length && memchr(start.data, '\0', start.length);
        if (!diagnosis->likely_cause)
            diagnosis->likely_cause = likely_cause(start, line->number == 1);
        if (!diagnosis->garbled_line && damage_is_garbled(line->text))
            diagnosis->garbled_line = line->number;
    }
    if (!diagnosis->has_more_than_nuls) {
        Text rest = line->raw;
        diagnosis->has_text |= text_trim(line->text).length > 0;
        text_take_while(&rest, char_is_nul);
        diagnosis->has_more_than_nuls = diagnosis->has_text && rest.length;
    }
    diagnosis->bytes += line->text.length + 1;
}

void diagnosis_add_wrapped(Diagnosis *diagnosis, const Line *line, const char *wrapping) {
    diagnosis->has_text = true;
    if (!diagnosis->wrapping) {
        diagnosis->wrapping = wrapping;
        diagnosis->wrapped_line = line->number;
    }
}

/* Terminals and make's output add the control characters from BEL to CR, and ESC. */
static bool is_text_or_nul(char c) {
    return ((unsigned char)c >= ' ' && c != '\x7f') || !c || (c >= '\a' && c <= '\r') ||
           c == '\x1b';
}

bool diagnosis_is_binary(Text head) {
    text_take_while(&head, char_is_nul); /* a log that was emptied while open begins with a hole */
    Text rest = head;
    text_take_while(&rest, is_text_or_nul);
    return encoding_of(head) == ENCODING_BYTES && rest.length &&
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

static CaptureName name_of(const Sink *sink) {
    return capture_name_of(run_input_path(sink->run, sink->input));
}

/* A file of a folder is a loss if its name is at least that sure a sign of a capture. */
static void give_up(Sink *sink, const char *cause, NameKind loss_from) {
    Input *input = sink_input(sink);
    input->passed_over = sink_intern(sink, text_of(cause));
    if (input->named)
        sink_refuse(sink, 0, "no known format: %s", cause);
    else if (loss_from == NAME_OTHER)
        sink_refuse(sink, 0, "%s", cause);
    else if (name_of(sink).kind >= loss_from)
        sink_refuse(sink, 0, "it is named like a capture and cannot be read: %s", cause);
}

void diagnosis_pass_over(Sink *sink, const char *cause) {
    give_up(sink, cause, NAME_USUAL);
}

void diagnosis_report_damage(Sink *sink, const char *cause) {
    Input *input = sink_input(sink);
    if (input->named || input->format_count || name_of(sink).kind != NAME_OTHER)
        sink_refuse(sink, 0, "%s", cause);
    else
        input->passed_over = sink_intern(sink, text_of(cause));
}

/* Compilers and JITs with nothing to say leave a file of no bytes, which has only its name to tell
 * it from the stamps and markers of a build folder. */
static void report_empty(const Diagnosis *diagnosis, Sink *sink) {
    Input *input = sink_input(sink);
    CaptureName name = name_of(sink);
    input->passed_over = sink_intern(sink, TEXT("it is empty"));
    if (name.kind != NAME_OTHER && name.is_packed && !input->bytes)
        sink_refuse(sink, 0, "it is empty, which a compressed file or an archive never is");
    else if (name.kind == NAME_OWN && diagnosis->bytes)
        give_up(sink, "it holds only blank lines", NAME_OWN);
    else if (input->named)
        warn_of_empty_input(sink);
    else if (name.kind != NAME_OTHER)
        sink_warn(sink, PROBLEM_NOTICE, 0, "it is empty");
}

void diagnosis_report(const Diagnosis *diagnosis, Sink *sink) {
    if (!diagnosis->has_text) {
        report_empty(diagnosis, sink);
        return;
    }
    if (diagnosis->wrapping) {
        give_up(sink, diagnosis->wrapping, NAME_OTHER);
        return;
    }
    Buffer cause = {0};
    if (diagnosis->likely_cause)
        buffer_add_string(&cause, diagnosis->likely_cause);
    else if (diagnosis->has_nul)
        buffer_add_string(&cause,
                          diagnosis->has_more_than_nuls ? "it is binary data" : "it is all zeros");
    else if (name_of(sink).kind == NAME_OWN)
        buffer_add_string(&cause, "nothing in it is readable");
    else
        add_unknown_cause(&cause);
    give_up(sink, buffer_string(&cause), diagnosis->has_nul ? NAME_USUAL : NAME_OWN);
    buffer_free(&cause);
}

void diagnosis_report_rest(const Diagnosis *diagnosis, Sink *sink) {
    if (diagnosis->wrapping)
        sink_warn(sink, PROBLEM_LOSS, diagnosis->wrapped_line,
                  "from here on, lines were skipped: %s", diagnosis->wrapping);
    else if (diagnosis->garbled_line && !sink_input(sink)->problems.count &&
             name_of(sink).kind == NAME_OWN)
        sink_warn(sink, PROBLEM_LOSS, diagnosis->garbled_line,
                  "other bytes stand for records here; was the file overwritten?");
}
