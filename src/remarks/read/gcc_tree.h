/* The shape of GCC's JSON, [metadata, passes, records]. It is told what the parser meets, holds
 * only the records that are open, and hands each to the recorder at its end. Keys come in any
 * order, so a scope follows the records inside it. */
#ifndef OPTSCOPE_REMARKS_READ_GCC_TREE_H
#define OPTSCOPE_REMARKS_READ_GCC_TREE_H

#include "base/error.h"
#include "remarks/read/gcc_record.h"

enum { GCC_NESTING_MOST = 256, GCC_RECORD_LIMIT_MB = 16 };

typedef struct GccTree GccTree;
typedef enum { JSON_ARRAY, JSON_OBJECT } JsonContainer;

/* The sink and the recorder outlive the tree. */
GccTree *gcc_tree_open(Sink *sink, GccRecorder *recorder);
void gcc_tree_close(GccTree *tree);

/* Whether it is in a list of records, and so far from its limits that the scanner can read on
 * without checking them. */
bool gcc_tree_has_room_for_records(const GccTree *tree);
bool gcc_tree_is_inside_scope(const GccTree *tree);

/* Those that return false refuse the file, for the cause that gcc_tree_refusal then gives. */
bool gcc_tree_enter(GccTree *tree, JsonContainer container);
void gcc_tree_leave(GccTree *tree);
void gcc_tree_key(GccTree *tree, Text key);
/* A string, or a number as it is written. */
bool gcc_tree_value(GccTree *tree, Text value);
const char *gcc_tree_refusal(const GccTree *tree);

#endif
