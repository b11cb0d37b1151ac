#include "core/sink.h"

#include "core/format.h"

void sink_recognise(Sink *sink) {
    if (!sink->recognised && sink->format) {
        Input *input = sink_input(sink);
        input_add_format(input, sink->format->name);
        input->domains |= 1U << sink->format->domain;
        if (!input->producer)
            input->producer = sink->format->producer;
        if (input->language == LANGUAGE_UNKNOWN)
            input->language = sink->format->language;
    }
    sink->recognised = true;
}

void sink_record(Sink *sink) {
    sink_recognise(sink);
    sink_input(sink)->records++;
}

PRINTF_LIKE(4, 0)
static void report(Sink *sink, Severity severity, uint64_t line, const char *cause,
                   va_list arguments) {
    Buffer words = {0};
    buffer_vprintf(&words, cause, arguments);
    sink_recognise(sink);
    run_add_problem(sink->run, sink->input, severity, line, buffer_text(&words));
    buffer_free(&words);
}

void sink_skip(Sink *sink, uint64_t line, const char *cause, ...) {
    sink_input(sink)->skipped++;
    va_list arguments;
    va_start(arguments, cause);
    report(sink, PROBLEM_LOSS, line, cause, arguments);
    va_end(arguments);
}

void sink_warn(Sink *sink, Severity severity, uint64_t line, const char *cause, ...) {
    va_list arguments;
    va_start(arguments, cause);
    report(sink, severity, line, cause, arguments);
    va_end(arguments);
}

void sink_refuse(Sink *sink, uint64_t line, const char *cause, ...) {
    sink->stopped = true;
    va_list arguments;
    va_start(arguments, cause);
    report(sink, sink_input(sink)->named ? PROBLEM_FATAL : PROBLEM_LOSS, line, cause, arguments);
    va_end(arguments);
}

void sink_give_up(Sink *sink, const char *cause, ...) {
    const Input *input = sink_input(sink);
    sink->stopped = true;
    va_list arguments;
    va_start(arguments, cause);
    report(sink, input->named && !input->records ? PROBLEM_FATAL : PROBLEM_LOSS, 0, cause,
           arguments);
    va_end(arguments);
}
