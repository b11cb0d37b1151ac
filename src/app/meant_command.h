/* What to type instead, for an argument that is no capture but something to capture from. */
#ifndef OPTSCOPE_APP_MEANT_COMMAND_H
#define OPTSCOPE_APP_MEANT_COMMAND_H

#include "base/arena.h"
#include "base/process.h"

/* The arguments of optscope that capture from a source file, a project's build file or a program.
 * Empty for any other file. The list is in the arena. */
WordList meant_arguments(Arena *arena, const char *path);
/* Adds "optscope" and the arguments, quoted as for a shell. */
void meant_add_command(Buffer *out, const WordList *arguments);
/* Adds a sentence with the command for that path, which may also be a regexp; or nothing. */
void meant_add_suggestion(Buffer *out, const char *path);

#endif
