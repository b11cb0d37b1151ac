/* Small programs with their compilers' records, from tests/fixtures/remarks. */
#ifndef OPTSCOPE_TESTS_CASES_H
#define OPTSCOPE_TESTS_CASES_H

#include "tests/support/support.h"

Study *load_case(const char *name);
/* These columns of a view of the case, as table_text gives them. */
const char *case_text(const char *name, const char *view, const char *columns);

#endif
