/* Decides which code each symbol holds. Symbols from assembly often have no size. */
#ifndef OPTSCOPE_MACHINE_SYMBOL_EXTENT_H
#define OPTSCOPE_MACHINE_SYMBOL_EXTENT_H

#include "machine/elf_file.h"

/* Sorts them by address, the preferred name first, and drops those that are only labels in a
 * function. `file` has their code, or is NULL. */
void symbols_arrange(ElfSymbols *symbols, ElfFile *file);
/* In arranged symbols: the last that starts at or before the address, and of several there the
 * preferred one. NULL if there is none. */
const ElfSymbol *symbols_find_before(const ElfSymbols *symbols, uint64_t address);
/* The same, if its size reaches that far. */
const ElfSymbol *symbols_find_holding(const ElfSymbols *symbols, uint64_t address);
/* How many of the instructions belong to a symbol without a size that stands at the first: all up
 * to a return or a jump that nothing before it branches past. 0 if there is no such end. */
size_t symbol_instruction_count(const Instructions *code);

#endif
