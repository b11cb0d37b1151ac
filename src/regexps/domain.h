/* V8's regexp bytecode traces. Only the catalog includes this. */
#ifndef OPTSCOPE_REGEXPS_DOMAIN_H
#define OPTSCOPE_REGEXPS_DOMAIN_H

#include "core/domain.h"

extern const Domain regexps_domain;

#endif
