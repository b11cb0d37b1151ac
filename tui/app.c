#include "tui/app.h"

ExitStatus app_run(const Options *options, Warnings *errors) {
    (void)options;
    Buffer words = {0};
    buffer_add_string(&words, "this build has no browser; use --report");
    warnings_add(errors, &words);
    return STATUS_ERROR;
}
