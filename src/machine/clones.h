/* The names of the copies and parts that compilers make of a function, and of their own
 * routines. */
#ifndef OPTSCOPE_MACHINE_CLONES_H
#define OPTSCOPE_MACHINE_CLONES_H

#include "base/text.h"

/* Takes the last suffix off a name such as "scale.constprop.0.cold"; false if it has none. */
bool clone_take_suffix(Text *symbol);
/* The function that it belongs to. */
Text clone_origin(Text symbol);
/* Whether the compiler or the linker added it to the program, as with __popcountdi2, or
 * the shims around Rust's allocator. */
bool symbol_is_compilers(Text symbol);

#endif
