/* The shape of GCC's JSON, [metadata, passes, records]. It is told what the parser meets, holds
 * only the records that are open, and hands each to the recorder at its end. Keys come in any
 * order, so a scope follows the records inside it. */
#ifndef OPTSCOPE_REMARKS_READ_GCC_TREE_H
#define OPTSCOPE_REMARKS_READ_GCC_TREE_H

#include "base/error.h"
#include "remarks/read/formats.h"

enum { GCC_NESTING_MOST = 256, GCC_RECORD_LIMIT_MB = 16 };

typedef struct GccTree GccTree;
typedef enum { JSON_ARRAY, JSON_OBJECT } JsonContainer;

/* The sink outlives the tree. */
GccTree *gcc_tree_open(Sink *sink);
void gcc_tree_finish(GccTree *tree);

/* Those that return false refuse the file, for the cause that gcc_tree_refusal then gives. */
bool gcc_tree_enter(GccTree *tree, JsonContainer container);
void gcc_tree_leave(GccTree *tree);
void gcc_tree_key(GccTree *tree, Text key);
/* A string, or a number as it is written. */
bool gcc_tree_value(GccTree *tree, Text value);
const char *gcc_tree_refusal(const GccTree *tree);

#endif
