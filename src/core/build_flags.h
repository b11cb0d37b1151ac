/* How some code was compiled, and which compiler flags imply which. */
#ifndef OPTSCOPE_CORE_BUILD_FLAGS_H
#define OPTSCOPE_CORE_BUILD_FLAGS_H

#include "base/buffer.h"
#include "input/language.h"

typedef enum {
    COMPILER_UNKNOWN,
    COMPILER_GCC,
    COMPILER_CLANG,
    COMPILER_RUSTC,
    COMPILER_GO
} Compiler;

typedef enum { LEVEL_UNKNOWN, LEVEL_NONE, LEVEL_LOW, LEVEL_USUAL, LEVEL_FULL } OptimizationLevel;

/* Lists of flags are separated by spaces. */
typedef struct {
    Compiler compiler;
    Language language;
    Text name;  /* with its version; empty if it is not known */
    Text flags; /* empty if they were not recorded */
    OptimizationLevel level;
} Build;

OptimizationLevel build_level(const Build *build);
/* Whether that flag is in use, or one that implies it, and no later flag turns it off. */
bool build_has_flag(const Build *build, Text flag);
/* Adds those of the flags that are not in use. */
void build_add_missing_flags(Buffer *out, const Build *build, const char *flags);
/* Takes the next flag that can change the code; empty at the end. */
Text build_take_flag(Text *flags);

/* The flags in a DWARF unit's producer, as in "GNU C17 12.2.0 -O2". */
Text build_flags_of_producer(Text producer);
/* Adds a word of a compiler's command if it is a flag that can change the code. Kept folders get
 * shared, so macros are left out, and so is any value that could be a path. */
void build_add_flag_to_keep(Buffer *out, Text word);

#endif
