/* Turns a name that a person typed into columns. Filters, sorting, gates and the wordings of
 * findings all ask here, so that a name means the same in each. A column goes by its name or
 * its heading, in any case. */
#ifndef OPTSCOPE_TABLE_COLUMN_NAMES_H
#define OPTSCOPE_TABLE_COLUMN_NAMES_H

#include "base/error.h"
#include "table/column.h"

enum { COLUMNS_PER_NAME = 2 };

/* A name may stand for two columns: a column and its alias, or both sides of a compared measure.
 * What is missing is NO_COLUMN. */
typedef struct {
    size_t any[COLUMNS_PER_NAME]; /* a test holds if it holds for one of these */
    size_t main;                  /* where one column is needed: of two sides, B */
    bool by_heading;
} NamedColumns;

NamedColumns column_names_resolve(const Column *columns, size_t count, Text name);
/* Adds the names that a person can use, separated by commas. */
void column_names_list(const Column *columns, size_t count, Buffer *out);
/* Says that there is no such column, which one is nearest, and which there are. `hint` follows
 * the name, unless one is near. */
void column_names_refuse(const Column *columns, size_t count, Text name, const char *hint,
                         Error *error);

#endif
