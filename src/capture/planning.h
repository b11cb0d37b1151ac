/* From the words that a person typed to the command that is really run. */
#ifndef OPTSCOPE_CAPTURE_PLANNING_H
#define OPTSCOPE_CAPTURE_PLANNING_H

#include "core/recipe.h"

/* Makes both folders, empties `folder`, and notes the time. */
bool plan_set_folders(CapturePlan *plan, const char *tools, const char *folder, Error *error);
/* Fills a plan whose folders are set, by the recipe for the command's program. */
bool plan_make(CapturePlan *plan, const WordList *command, Error *error);
/* Adds the variables and the words, quoted as for a shell. */
void plan_describe(const CapturePlan *plan, Buffer *out);
/* Adds one word, in quotes if a shell needs them. */
void shell_add_quoted(Buffer *out, Text word);
void plan_free(CapturePlan *plan);

/* The program's own name in a command, without its folder. */
Text command_program_name(const WordList *command);

/* Adds the patterns of all compilers that have a recipe, each followed by a space. */
void planning_add_compiler_names(Buffer *out);

#endif
