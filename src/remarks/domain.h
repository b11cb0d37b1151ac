/* Optimization remarks from LLVM, GCC and Go. Only the catalog includes this. */
#ifndef OPTSCOPE_REMARKS_DOMAIN_H
#define OPTSCOPE_REMARKS_DOMAIN_H

#include "core/domain.h"

extern const Domain remarks_domain;

#endif
