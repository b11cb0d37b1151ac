#include "base/demangle.h"

#include "base/display.h"
#include "config.h"

#define HAVE_DECL_BASENAME 1 /* or libiberty.h declares its own */
#ifdef HAVE_LIBIBERTY_DEMANGLE_H
#include <libiberty/demangle.h>
#else
#include <demangle.h>
#endif
#include <setjmp.h>

enum { MANGLED_MOST = 8 * 1024, DEMANGLED_MOST = 64 * 1024 };

typedef struct {
    Buffer *out;
    size_t start;
    jmp_buf too_long;
} Demangling;

/* A short name can expand without bound, and the demanglers have no other way to be stopped. */
static void collect(const char *piece, size_t length, void *context) {
    Demangling *demangling = context;
    if (demangling->out->length - demangling->start + length > DEMANGLED_MOST)
        longjmp(demangling->too_long, 1);
    buffer_add(demangling->out, (Text){piece, length});
}

static bool run_demangler(const char *mangled, int options, Demangling *demangling) {
    buffer_truncate(demangling->out, demangling->start);
    return cplus_demangle_v3_callback(mangled, options | DMGL_ANSI | DMGL_NO_RECURSE_LIMIT, collect,
                                      demangling);
}

/* libiberty cannot read the constraints that newer clang puts among a template's arguments. The
 * longest start that it can read as a name is the name before those arguments. */
static bool run_on_name_alone(char *mangled, Demangling *demangling) {
    enum { TRIES_MOST = 64 };
    /* A lambda or a local class starts with its function's name. */
    size_t skipped = strspn(mangled + strlen("_Z"), "Z");
    char *name = mangled + skipped;
    name[0] = '_';
    name[1] = 'Z';
    size_t tries = 0;
    for (char *end; tries++ < TRIES_MOST && (end = strrchr(name, 'I'));) {
        end[0] = name[strlen("_Z")] == 'N' ? 'E' : '\0';
        end[1] = '\0';
        if (run_demangler(name, 0, demangling)) {
            buffer_add_string(demangling->out, skipped ? "<…>(…)::…" : "<…>(…)");
            return true;
        }
        end[0] = '\0';
    }
    return false;
}

static bool has_constraint(const char *mangled) {
    return strstr(mangled, "Tn") || strstr(mangled, "Tk") || strstr(mangled, "Ty") ||
           strchr(mangled, 'Q');
}

/* It may cut `mangled`. */
static bool run_demanglers(char *mangled, Demangling *demangling) {
    if (setjmp(demangling->too_long))
        return false;
    /* Rust first: its older scheme is valid C++ too. */
    if (rust_demangle_callback(mangled, 0, collect, demangling))
        return true;
    if (run_demangler(mangled, DMGL_PARAMS, demangling))
        return true;
    if (mangled[1] != 'Z' || !has_constraint(mangled))
        return false;
    if (!run_demangler(mangled, 0, demangling))
        return run_on_name_alone(mangled, demangling);
    buffer_add_string(demangling->out, "(…)");
    return true;
}

static bool add_demangled(Buffer *out, Text symbol) {
    if (symbol.length > MANGLED_MOST)
        return false;
    Demangling demangling = {.out = out, .start = out->length};
    char *mangled = text_duplicate(symbol);
    bool done = run_demanglers(mangled, &demangling);
    free(mangled);
    if (!done)
        buffer_truncate(out, demangling.start);
    return done;
}

bool symbol_is_mangled(Text symbol) {
    return text_starts(symbol, "_Z") || text_starts(symbol, "_R");
}

static bool is_symbol_char(char c) {
    return char_is_word(c) || c == '$' || c == '.' || (unsigned char)c >= 0x80;
}

static bool is_other_char(char c) {
    return !is_symbol_char(c);
}

Text demangle_text(Arena *arena, Text text) {
    if (!text_contains(text, "_Z") && !text_contains(text, "_R"))
        return text;
    Buffer out = {0};
    while (text.length) {
        buffer_add(&out, text_take_while(&text, is_other_char));
        Text word = text_take_while(&text, is_symbol_char), symbol = word;
        text_take_end(&symbol, "."); /* the end of a sentence */
        if (symbol_is_mangled(symbol) && add_demangled(&out, symbol))
            word = text_from(word, symbol.length);
        buffer_add(&out, word);
    }
    return arena_keep(arena, &out);
}

/* Where the bracket at the start of the text closes, or 0 if it does not. */
static size_t closing(Text text, char open, char close) {
    size_t depth = 0;
    for (size_t at = 0; at < text.length; at++) {
        if (text.data[at] == open)
            depth++;
        else if (text.data[at] == close && text.data[at - 1] != '-' && --depth == 0)
            return at;
    }
    return 0;
}

/* Folds the brackets that directly follow a name. */
static void add_folded(Buffer *out, Text text, char open, char close) {
    size_t unclosed = 0;
    for (size_t at = 0; at < text.length; at++) {
        buffer_add_char(out, text.data[at]);
        bool follows_name =
            at && (is_symbol_char(text.data[at - 1]) || strchr(":>]", text.data[at - 1]));
        if (text.data[at] != open || !follows_name || unclosed > 8 ||
            text_ends(text_head(text, at), "operator"))
            continue;
        size_t length = closing(text_from(text, at), open, close);
        unclosed += !length;
        if (length > 4) {
            buffer_add_string(out, "…");
            at += length - 1;
        }
    }
}

void symbol_add_shortened(Buffer *out, Text name, size_t width) {
    Buffer folded = {0};
    if (display_width_up_to(name, width + 1) > width) {
        add_folded(&folded, name, '<', '>');
        name = buffer_text(&folded);
    }
    bool is_go_method = text_contains(name, ".(*"); /* its parentheses hold part of the name */
    if (!is_go_method && display_width_up_to(name, width + 1) > width)
        add_folded(out, name, '(', ')');
    else
        buffer_add(out, name);
    buffer_free(&folded);
}
