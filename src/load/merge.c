#include "load/merge.h"

void merge_and_free(Run *run, Run *part) {
    /* Past a limit, the rest is not needed to say so, and would only use more memory. */
    Error error;
    if (run_is_within_limits(run, &error)) {
        run_merge(run, part);
        if (!run_is_within_limits(run, &error))
            run_add_problem(run, (uint32_t)run->inputs.count - 1, PROBLEM_FATAL, 0,
                            text_of(error.message));
    }
    run_free(part);
}
