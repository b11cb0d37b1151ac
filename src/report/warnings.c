#include "report/warnings.h"

#include "base/number.h"
#include "report/runner.h"

void warnings_add(Warnings *warnings, Buffer *words) {
    ARRAY_PUSH(warnings->list, arena_keep(&warnings->arena, words));
}

void warnings_add_problems(Warnings *warnings, const Run *run, Severity at_least) {
    Buffer words = {0};
    ARRAY_EACH(input, run->inputs) {
        ARRAY_EACH(problem, input->problems) {
            if (problem->severity >= at_least) {
                run_describe_problem(run, input, problem, &words);
                warnings_add(warnings, &words);
            }
        }
        if (input->unlisted_problems && at_least != PROBLEM_FATAL) {
            buffer_printf(&words, "%s: and %s more such warning%s", run_text(run, input->path).data,
                          COUNTED(input->unlisted_problems));
            warnings_add(warnings, &words);
        }
    }
}

void warnings_free(Warnings *warnings) {
    ARRAY_FREE(warnings->list);
    arena_free(&warnings->arena);
}

void report_message(FILE *messages, const char *label, Text text) {
    Buffer safe = {0};
    runner_add_safe(&safe, text);
    fprintf(messages, "optscope: %s%s\n", label, buffer_string(&safe));
    buffer_free(&safe);
}
