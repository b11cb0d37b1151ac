/* Decides which code each symbol holds. Symbols from assembly often have no size. */
#ifndef OPTSCOPE_PROFILE_CODE_SYMBOL_EXTENT_H
#define OPTSCOPE_PROFILE_CODE_SYMBOL_EXTENT_H

#include "profile/code/elf_file.h"

/* Sorts them by address, the preferred name first. Drops those without a size that lie inside a
 * function, since they are only labels in it. */
void symbols_arrange(ElfSymbols *symbols);
/* How many of the instructions belong to a symbol without a size that stands at the first: all up
 * to a return or a jump that nothing before it branches past. 0 if there is no such end. */
size_t symbol_instruction_count(const Instructions *code);

#endif
