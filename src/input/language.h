/* The languages of the programs that our inputs are about. */
#ifndef OPTSCOPE_INPUT_LANGUAGE_H
#define OPTSCOPE_INPUT_LANGUAGE_H

#include "base/text.h"

typedef enum {
    LANGUAGE_UNKNOWN,
    LANGUAGE_C,
    LANGUAGE_CXX,
    LANGUAGE_FORTRAN,
    LANGUAGE_RUST,
    LANGUAGE_PYTHON,
    LANGUAGE_JAVASCRIPT,
    LANGUAGE_GO,
} Language;

/* By the name's extension. A .h file is unknown, as C and C++ share it. */
Language language_of_file(Text path);
bool language_file_is_header(Text path);

#endif
