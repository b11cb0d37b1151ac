#include "input/language.h"

#include "base/memory.h"

/* `extensions` are separated by spaces. */
static bool has_extension(Text path, const char *extensions) {
    size_t dot = text_find_last(path, ".");
    for (Text rest = text_of(extensions); dot != TEXT_NOT_FOUND && rest.length;)
        if (text_equal(text_take_field(&rest, " "), text_from(path, dot + 1)))
            return true;
    return false;
}

Language language_of_file(Text path) {
    static const char *const extensions[] = {
        [LANGUAGE_C] = "c",
        [LANGUAGE_CXX] = "cc cpp cxx c++ C hh hpp hxx tcc",
        [LANGUAGE_FORTRAN] = "f F f90 F90 f95 f03 f08",
        [LANGUAGE_RUST] = "rs",
        [LANGUAGE_PYTHON] = "py",
        [LANGUAGE_JAVASCRIPT] = "js mjs cjs",
        [LANGUAGE_GO] = "go",
    };
    for (Language language = 0; language < COUNT_OF(extensions); language++)
        if (has_extension(path, extensions[language]))
            return language;
    return LANGUAGE_UNKNOWN;
}

bool language_file_is_header(Text path) {
    return has_extension(path, "h hh hpp hxx tcc inc inl");
}
