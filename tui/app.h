/* The browser. */
#ifndef OPTSCOPE_TUI_APP_H
#define OPTSCOPE_TUI_APP_H

#include "app/options.h"

/* Runs until the person quits. What went wrong is left in `errors`, to print on the restored
 * terminal. `captures` is NULL without --build and --run. */
ExitStatus app_run(const Options *options, const PathList *paths, Captures *captures,
                   Warnings *errors);

#endif
