/* RPython's graph statistics. Only the catalog includes this. */
#ifndef OPTSCOPE_RPYTHON_DOMAIN_H
#define OPTSCOPE_RPYTHON_DOMAIN_H

#include "core/domain.h"

extern const Domain rpython_domain;

#endif
