#include "remarks/analysis/symbols.h"

/* GCC numbers the copies that it makes of a function, as in "scale.constprop.0.isra.0". */
static Text without_clone_suffixes(Text symbol) {
    static const char *const suffixes[] = {".constprop.", ".isra.", ".part.", ".lto_priv."};
    Text rest = symbol;
    if (!text_take_end_while(&rest, char_is_digit).length)
        return symbol;
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        symbol = text_head(symbol, text_find(symbol, suffixes[i]));
    return symbol;
}

Text symbols_stable(Study *study, StringId symbol) {
    Text text = run_text(study->run, symbol);
    if (text_starts(text, "_R") || (text_starts(text, "_ZN") && text_contains(text, "17h")))
        text = study_readable(study, symbol);
    text = without_clone_suffixes(text);
    /* LTO and -funique-internal-linkage-names add a hash of the module. */
    return text_head(text, MIN(text_find(text, ".llvm."), text_find(text, ".__uniq.")));
}
