/* PCRE2 behind a small interface, with a limit on the work of one match.
 * A Regex holds its own match state, so each thread needs its own. */
#ifndef OPTSCOPE_BASE_REGEX_H
#define OPTSCOPE_BASE_REGEX_H

#include "base/error.h"
#include "base/text.h"

typedef struct Regex Regex;

typedef enum { REGEX_PATTERN, REGEX_LITERAL } RegexSyntax;
typedef enum { REGEX_NO_MATCH, REGEX_MATCH, REGEX_GAVE_UP } RegexResult;

/* Ignores case unless the pattern holds a capital. NULL if the pattern is not valid. */
Regex *regex_compile(Text pattern, RegexSyntax syntax, Error *error);
RegexResult regex_match(Regex *regex, Text subject);
/* The first match that starts at `from` or later; its data is NULL if there is none. */
Text regex_find(Regex *regex, Text subject, size_t from);
void regex_free(Regex *regex);

#endif
