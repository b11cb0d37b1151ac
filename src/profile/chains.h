/* Makes the run's call chains from the unwound addresses, once those have their sites.
 *
 * Each step is checked against the machine code. A caller must stand at a call. If that call names
 * another function than the next frame's, the function left no frame: it ended with a jump, or has
 * no frame pointer. It is put back. Where the way cannot be told, the chain has the function
 * [unknown caller]. */
#ifndef OPTSCOPE_PROFILE_CHAINS_H
#define OPTSCOPE_PROFILE_CHAINS_H

#include "profile/unwinding.h"

void chains_build(Run *run, const RawChains *raw);
/* Whether a program's or a thread's own code starts with that function. */
bool chain_starts_at(Text symbol);

#endif
