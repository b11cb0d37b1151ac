#include "core/left_out.h"

void left_out_add(LeftOut *left_out, Text path, const char *format, ...) {
    if (interner_add(&left_out->paths, path) < left_out->causes.count)
        return;
    Buffer cause = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(left_out->causes, arena_keep(&left_out->arena, &cause));
}

bool left_out_mark(const LeftOut *left_out, Run *run, uint32_t input) {
    StringId path = interner_find(&left_out->paths, run_input_path(run, input));
    if (path >= left_out->causes.count)
        return false;
    Text cause = left_out->causes.items[path];
    run->inputs.items[input].passed_over = interner_add(&run->strings, cause);
    if (!run->inputs.items[input].resumes)
        run_add_problem(run, input, PROBLEM_NOTICE, 0, cause);
    return true;
}

void left_out_free(LeftOut *left_out) {
    interner_free(&left_out->paths);
    ARRAY_FREE(left_out->causes);
    arena_free(&left_out->arena);
}
