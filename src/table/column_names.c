#include "table/column_names.h"

static size_t find_side(const Column *columns, size_t count, Text name, const char *suffix) {
    for (size_t i = 0; i < count; i++) {
        Text own = text_of(columns[i].name);
        if (text_take_end(&own, suffix) && text_equal(own, name))
            return i;
    }
    return NO_COLUMN;
}

NamedColumns column_names_resolve(const Column *columns, size_t count, Text name) {
    size_t exact = column_find(columns, count, name);
    if (exact == NO_COLUMN) {
        size_t b = find_side(columns, count, name, "_b");
        return (NamedColumns){{find_side(columns, count, name, "_a"), b}, b};
    }
    const char *alias = columns[exact].filter_alias;
    return (NamedColumns){{exact, alias ? column_find(columns, count, text_of(alias)) : NO_COLUMN},
                          exact};
}

void column_names_list(const Column *columns, size_t count, Buffer *out) {
    const char *separator = "";
    for (size_t i = 0; i < count; i++) {
        if (columns[i].shown == SHOWN_EVERYWHERE) {
            buffer_printf(out, "%s%s", separator, columns[i].name);
            separator = ", ";
        }
    }
}
