/* One run is one build. A folder may also hold the records of an earlier one: a baseline's archive,
 * or a file that --run's record has outdated. Those are left out. Two records of one source that
 * may both be current, as of a static and a shared library, both stay. */
#ifndef OPTSCOPE_REMARKS_READ_SUPERSEDED_H
#define OPTSCOPE_REMARKS_READ_SUPERSEDED_H

#include "core/left_out.h"
#include "remarks/read/formats.h"

void superseded_records_find(const Run *run, const SourceSearch *search, LeftOut *left_out);

#endif
