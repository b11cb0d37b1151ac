#include "input/language.h"

#include "base/memory.h"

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
    size_t dot = text_find_last(path, ".");
    for (Language language = 0; dot != TEXT_NOT_FOUND && language < COUNT_OF(extensions);
         language++)
        for (Text rest = text_of(extensions[language]); rest.length;)
            if (text_equal(text_take_field(&rest, " "), text_from(path, dot + 1)))
                return language;
    return LANGUAGE_UNKNOWN;
}
