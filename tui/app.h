/* The browser. */
#ifndef OPTSCOPE_TUI_APP_H
#define OPTSCOPE_TUI_APP_H

#include "app/options.h"

/* Runs until the person quits. What went wrong is left in `errors`, to print on the restored
 * terminal. `capture` is NULL without --run. */
ExitStatus app_run(const Options *options, const PathList *paths, Capture *capture,
                   Warnings *errors);

#endif
