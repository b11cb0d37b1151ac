/* Tells the person's own sources and programs from those of the system and of dependencies, by
 * their paths. */
#ifndef OPTSCOPE_INPUT_OWNERS_H
#define OPTSCOPE_INPUT_OWNERS_H

#include "base/text.h"

typedef enum {
    OWNER_NOT_JUDGED,
    OWNER_PERSON,
    OWNER_VENDOR, /* a dependency that is kept in the person's tree */
    OWNER_OTHER,  /* a system header, a download, or one of CMake's probes */
} Owner;

Owner source_owner(Text name);
/* The interpreter or its library, as in pypy3.9 and libpypy3.9-c.so. */
bool binary_is_pypy(Text path);
/* Also true of a name in brackets, such as [kernel]. */
bool binary_is_system(Text path);

#endif
