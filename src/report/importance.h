/* Which rows a report keeps when it has no room for all. */
#ifndef OPTSCOPE_REPORT_IMPORTANCE_H
#define OPTSCOPE_REPORT_IMPORTANCE_H

#include "report/export.h"

/* The export's rows, the most important first: in a comparison those that changed, and then
 * problems before notes. Equals keep their order, and so do a tree and the result of --sort.
 * The caller frees the array. */
IdArray importance_order(const Export *export);

#endif
