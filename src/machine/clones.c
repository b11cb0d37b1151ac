#include "machine/clones.h"

#include "base/memory.h"
#include "machine/elf_file.h"

bool clone_take_suffix(Text *symbol) {
    static const char *const suffixes[] = {".constprop",  ".isra",       ".part",   ".cold",
                                           ".lto_priv",   ".llvm",       ".__uniq", ".__part",
                                           ".localalias", ".specialized"};
    Text rest = *symbol;
    if (text_take_end_while(&rest, char_is_digit).length && !text_take_end(&rest, "."))
        return false;
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (rest.length > strlen(suffixes[i]) && text_take_end(&rest, suffixes[i])) {
            *symbol = rest;
            return true;
        }
    }
    return false;
}

Text clone_origin(Text symbol) {
    while (clone_take_suffix(&symbol))
        continue;
    return symbol;
}

/* gfortran calls a module's procedure __module_MOD_name. */
bool symbol_is_compilers(Text symbol) {
    return text_is(symbol, ELF_PLT_SYMBOL) || text_is(symbol, "_start") ||
           text_contains(symbol, "_7___rustc") ||
           (text_starts(symbol, "__") && !text_contains(symbol, "_MOD_"));
}
