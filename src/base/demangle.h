/* C++ and Rust symbols as people wrote them. */
#ifndef OPTSCOPE_BASE_DEMANGLE_H
#define OPTSCOPE_BASE_DEMANGLE_H

#include "base/arena.h"

bool symbol_is_mangled(Text symbol);

/* The text with every mangled name in it demangled: in the arena, or the text itself. */
Text demangle_text(Arena *arena, Text text);

/* Adds a demangled name, or a message with such names, shortened towards `width` cells: first
 * template arguments fold, then parameter lists. */
void symbol_add_shortened(Buffer *out, Text name, size_t width);

#endif
