/* For findings that are read from the inlining view's table. */
#ifndef OPTSCOPE_REMARKS_VIEWS_INLINING_H
#define OPTSCOPE_REMARKS_VIEWS_INLINING_H

#include "remarks/index.h"
#include "table/table.h"

RemarkId inlining_remark(const Table *table, Row row);

#endif
