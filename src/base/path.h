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

/* The components that two paths end with in common. Those before a ".." are not counted. */
typedef struct {
    size_t parts;
    bool is_whole_path, is_whole_name;
} PathEnding;

PathEnding path_common_ending(Text path, Text name);
/* Their number, or PATH_SAME_FILE if one is all of it, as ../src/k.c is for /home/src/k.c. */
enum { PATH_SAME_FILE = 1000 };
size_t path_fit(Text path, Text name);

/* Sets `out` to the path after a mapping of --path-map, "OLD=NEW". False if it does not apply. */
bool path_map(Buffer *out, Text path, Text mapping);
/* Adds the path with its `.` and `name/..` components resolved. */
void path_add_tidy(Buffer *out, Text path);
/* Adds ":line:column", as far as those are not 0. */
void path_add_position(Buffer *out, uint32_t line, uint32_t column);
/* Adds a slash if one is needed, then the name. */
void path_join(Buffer *path, Text name);

#endif
