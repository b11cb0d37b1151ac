#include "tests/support/cases.h"

Study *load_case(const char *name) {
    return load_path(fixture(test_printf("remarks/%s", name)));
}

const char *case_text(const char *name, const char *view, const char *columns) {
    return table_text(open_view(view, load_case(name), NULL), columns);
}
