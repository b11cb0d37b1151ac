#include "report/warnings.h"

#include "base/number.h"
#include "report/runner.h"

typedef enum { RANK_WHOLE_REPORT, RANK_LOSS, RANK_NOTICE, RANK_COUNT } Rank;

void warnings_add(Warnings *warnings, Buffer *words) {
    ARRAY_PUSH(warnings->list, arena_keep(&warnings->arena, words));
}

static void add_ranked(Warnings *warnings, Buffer *words, Rank rank) {
    ARRAY_COVER(warnings->ranks, warnings->list.count);
    warnings->ranks.items[warnings->list.count] = (uint8_t)rank;
    warnings_add(warnings, words);
}

void warnings_add_problems(Warnings *warnings, const Run *run, Severity at_least) {
    Buffer words = {0};
    ARRAY_EACH(input, run->inputs) {
        ARRAY_EACH(problem, input->problems) {
            if (problem->severity >= at_least) {
                run_describe_problem(run, input, problem, &words);
                add_ranked(warnings, &words,
                           problem->severity == PROBLEM_NOTICE ? RANK_NOTICE : RANK_LOSS);
            }
        }
        if (input->unlisted_problems && at_least != PROBLEM_FATAL) {
            buffer_printf(&words, "%s: and %s more such warning%s", run_text(run, input->path).data,
                          COUNTED(input->unlisted_problems));
            add_ranked(warnings, &words, RANK_NOTICE);
        }
    }
}

IdArray warnings_by_importance(const Warnings *warnings) {
    IdArray order = {0};
    for (Rank rank = 0; rank < RANK_COUNT; rank++)
        for (uint32_t i = 0; i < warnings->list.count; i++)
            if (rank == (i < warnings->ranks.count ? warnings->ranks.items[i] : RANK_WHOLE_REPORT))
                ARRAY_PUSH(order, i);
    return order;
}

void warnings_free(Warnings *warnings) {
    ARRAY_FREE(warnings->ranks);
    ARRAY_FREE(warnings->list);
    arena_free(&warnings->arena);
}

void report_message(FILE *messages, const char *label, Text text) {
    Buffer safe = {0};
    runner_add_safe(&safe, text);
    fprintf(messages, "optscope: %s%s\n", label, buffer_string(&safe));
    buffer_free(&safe);
}
