/* For findings that are read from the inlining view's table. */
#ifndef OPTSCOPE_VIEWS_INLINING_H
#define OPTSCOPE_VIEWS_INLINING_H

#include "model/remarks.h"
#include "table/table.h"

RemarkId inlining_remark(const Table *table, Row row);

#endif
