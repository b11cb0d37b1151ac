/* C++ and Rust symbols as people wrote them. */
#ifndef OPTSCOPE_BASE_DEMANGLE_H
#define OPTSCOPE_BASE_DEMANGLE_H

#include "core/study.h"

/* Whether this build has a demangler. */
bool symbols_can_demangle(void);
bool symbol_is_mangled(Text symbol);

/* The string with every mangled name in it demangled. It lasts as long as the study. */
Text symbols_readable(Study *study, StringId string);
/* The symbol without what varies from build to build, such as Rust's hashes. */
Text symbols_stable(Study *study, StringId symbol);

/* Adds a demangled name, or a message with such names, shortened towards `width` cells: first
 * template arguments fold, then parameter lists. */
void symbol_add_shortened(Buffer *out, Text name, size_t width);

#endif
