/* How a routine was compiled, as far as its debug information tells. */
#ifndef OPTSCOPE_HOTSPOTS_CAUSES_BUILD_H
#define OPTSCOPE_HOTSPOTS_CAUSES_BUILD_H

#include "profile/index.h"

typedef enum {
    COMPILER_UNKNOWN,
    COMPILER_GCC,
    COMPILER_CLANG,
    COMPILER_RUSTC,
    COMPILER_GO
} Compiler;

typedef enum { LEVEL_UNKNOWN, LEVEL_NONE, LEVEL_LOW, LEVEL_USUAL, LEVEL_FULL } OptimizationLevel;

typedef struct {
    Compiler compiler;
    Language language;
    Text name;  /* with its version; empty if it is not known */
    Text flags; /* empty if they were not recorded */
    OptimizationLevel level;
} Build;

/* The routine may be NULL. */
Build build_of(const Run *run, const Routine *routine);
/* Whether that flag is in use, or one that implies it. */
bool build_has_flag(const Build *build, Text flag);
/* Adds those of the flags, which are separated by spaces, that are not in use. */
void build_add_missing_flags(Buffer *out, const Build *build, const char *flags);
/* Takes the next flag that can change the code; empty at the end. */
Text build_take_flag(Text *flags);

#endif
