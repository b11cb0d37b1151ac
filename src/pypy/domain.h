/* PyPy's JIT summaries and logs. Only the catalog includes this. */
#ifndef OPTSCOPE_PYPY_DOMAIN_H
#define OPTSCOPE_PYPY_DOMAIN_H

#include "core/domain.h"

extern const Domain pypy_domain;

#endif
