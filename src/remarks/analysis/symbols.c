#include "remarks/analysis/symbols.h"

#include "base/demangle.h"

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

static const char *const lambda_marks[] = {"$_", ")#", "{closure#"};

bool symbols_has_lambda(Study *study, StringId symbol) {
    Text text = run_text(study->run, symbol);
    if (!symbol_is_mangled(text) ||
        !(text_starts(text, "_R") || text_contains(text, "$_") || text_contains(text, "Ul")))
        return false;
    for (size_t i = 0; i < COUNT_OF(lambda_marks); i++)
        if (text_contains(study_readable(study, symbol), lambda_marks[i]))
            return true;
    return false;
}

static Text without_lambda_numbers(Study *study, StringId symbol) {
    RemarkCache *cache = remark_cache(study);
    if (!cache->unnumbered)
        cache->unnumbered = ARENA_NEW(&study->arena, Text, interner_count(&study->run->strings));
    if (cache->unnumbered[symbol].data)
        return cache->unnumbered[symbol];
    Buffer name = {0};
    for (Text rest = study_readable(study, symbol); rest.length;) {
        buffer_add_char(&name, rest.data[0]);
        rest = text_from(rest, 1);
        for (size_t i = 0; i < COUNT_OF(lambda_marks); i++)
            if (text_ends(buffer_text(&name), lambda_marks[i]))
                text_take_while(&rest, char_is_digit);
    }
    cache->unnumbered[symbol] = arena_keep(&study->arena, &name);
    return cache->unnumbered[symbol];
}

Text symbols_stable(Study *study, StringId symbol) {
    Text text = run_text(study->run, symbol);
    if (symbols_has_lambda(study, symbol))
        text = without_lambda_numbers(study, symbol);
    else if (text_starts(text, "_R") || (text_starts(text, "_ZN") && text_contains(text, "17h")))
        text = study_readable(study, symbol);
    text = without_clone_suffixes(text);
    /* LTO and -funique-internal-linkage-names add a hash of the module. */
    return text_head(text, MIN(text_find(text, ".llvm."), text_find(text, ".__uniq.")));
}

/* The last name outside all brackets, before the qualifiers and notes that may follow it. */
Text symbols_own_name(Study *study, StringId symbol) {
    Text rest = study_readable(study, symbol), name = rest;
    rest = text_head(rest, MIN(text_find(rest, " [with "), text_find(rest, " [clone ")));
    size_t depth = 0;
    for (bool is_named = false; rest.length && (depth || rest.data[0] != '.');) {
        Text word = text_take_while(&rest, char_is_word);
        if (!depth && text_is(word, "operator"))
            return word;
        if (word.length && !depth && !is_named)
            name = word;
        if (word.length)
            continue;
        char c = rest.data[0];
        if (c == '(' || c == '<' || c == '[' || c == '{')
            depth++;
        else if (depth && (c == ')' || c == '>' || c == ']' || c == '}'))
            depth--;
        if (!depth && (c == ')' || c == ':'))
            is_named = c == ')';
        rest = text_from(rest, 1);
    }
    return name;
}
