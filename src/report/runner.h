/* CI runners obey commands that they find in a job's output: ::name:: at the start of a line, and
 * ##[name], ##vso[...] or ##teamcity[...] anywhere in it. No text of an input may become one. */
#ifndef OPTSCOPE_REPORT_RUNNER_H
#define OPTSCOPE_REPORT_RUNNER_H

#include "base/buffer.h"

/* Whether the text starts with ##, perhaps a word, and a bracket. */
bool runner_command_starts(Text text);
/* Adds a line that is safe for a terminal, with one character of any command as an escape. */
void runner_add_defused(Buffer *out, Text line);
/* The same for text that is not yet safe. */
void runner_add_safe(Buffer *out, Text line);

#endif
