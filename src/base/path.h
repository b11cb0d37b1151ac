/* File names as text. Nothing here touches the file system. */
#ifndef OPTSCOPE_BASE_PATH_H
#define OPTSCOPE_BASE_PATH_H

#include "base/buffer.h"

/* The last `parts` components; a backslash separates too, for records made on Windows. */
Text path_ending(Text path, size_t parts);
/* Everything before the last component, with its slash; empty if there is one component. */
Text path_folder(Text path);
/* Whether the path is the folder, or lies in it. */
bool path_is_under(Text path, Text folder);
/* Whether the shorter one is the ending of the longer, as k.c and ../src/k.c are of /home/src/k.c.
 */
bool path_ends_alike(Text a, Text b);
/* Adds the path with its `.` and `name/..` components resolved. */
void path_add_tidy(Buffer *out, Text path);
/* Adds ":line:column", as far as those are not 0. */
void path_add_position(Buffer *out, uint32_t line, uint32_t column);
/* Adds a slash if one is needed, then the name. */
void path_join(Buffer *path, Text name);

#endif
