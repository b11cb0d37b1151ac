/* The command that opens the person's editor at a place. */
#ifndef OPTSCOPE_APP_EDITOR_H
#define OPTSCOPE_APP_EDITOR_H

#include "table/detail.h"

/* The words for execvp, in the arena. The place's file must have been found. The editor is $EDITOR,
 * $VISUAL or vi; its own words are split at spaces, and no shell sees them or the file's name. */
char **editor_command(Arena *arena, const SourcePlace *place);

#endif
