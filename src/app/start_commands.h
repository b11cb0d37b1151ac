/* The commands that the start screen offers for the project in the current folder. */
#ifndef OPTSCOPE_APP_START_COMMANDS_H
#define OPTSCOPE_APP_START_COMMANDS_H

#include "app/start.h"

void start_commands_add(StartChoices *choices);
/* The paths of what the folder holds, in the arena. `folder` is empty or ends with a slash. A path
 * never starts like an option. */
WordList start_list_folder(Arena *arena, const char *folder);

#endif
