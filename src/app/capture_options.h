/* The part of the command line that is about --build, --run, --runs and --keep. */
#ifndef OPTSCOPE_APP_CAPTURE_OPTIONS_H
#define OPTSCOPE_APP_CAPTURE_OPTIONS_H

#include "app/options.h"

/* A command has all the words after --run, unless they go on with --vs and another command. Says
 * whether the first of these words is such a --vs. */
bool capture_options_end_command(const Options *options, char **words, char **end);
/* Once all is parsed: checks the two requests, and fills in the rest. `runs` is 0
 * without --runs. */
bool capture_options_finish(Options *options, size_t runs, Error *error);

#endif
