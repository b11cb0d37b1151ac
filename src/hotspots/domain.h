/* Profiles from Linux's perf, with all that is joined to them. Only the catalog includes this. */
#ifndef OPTSCOPE_HOTSPOTS_DOMAIN_H
#define OPTSCOPE_HOTSPOTS_DOMAIN_H

#include "core/domain.h"

extern const Domain profile_domain;

#endif
