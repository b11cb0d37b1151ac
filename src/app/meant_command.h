/* What to type instead, for an argument that is no capture but something to capture from. */
#ifndef OPTSCOPE_APP_MEANT_COMMAND_H
#define OPTSCOPE_APP_MEANT_COMMAND_H

#include "base/arena.h"
#include "base/process.h"

typedef enum {
    MEANT_OTHER,
    MEANT_BUILD_FILE,
    MEANT_SOURCE, /* of a compiled language */
    MEANT_PYTHON,
    MEANT_JAVASCRIPT,
} MeantKind;

typedef struct {
    const char *build;           /* a line of shell that compiles all of it */
    const char *program_folders; /* where that leaves programs, with spaces between */
} MeantProject;

/* Going by the file's name. */
MeantKind meant_kind(const char *path);
/* NULL unless it is the name of a build file. */
const MeantProject *meant_project(const char *path);
bool meant_is_program(const char *path);

/* The arguments of optscope that capture from a source file, a project's build file or a program.
 * Empty for any other file. The list is in the arena. */
WordList meant_arguments(Arena *arena, const char *path);
/* Adds "optscope" and the arguments, quoted as for a shell. */
void meant_add_command(Buffer *out, const WordList *arguments);
/* Adds a sentence with the command for that path, which may also be a regexp; or nothing. */
void meant_add_suggestion(Buffer *out, const char *path);

#endif
