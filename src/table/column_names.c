#include "table/column_names.h"

#include "base/spelling.h"

static const NamedColumns no_columns = {{NO_COLUMN, NO_COLUMN}, NO_COLUMN, false};

static size_t find_with_suffix(const Column *columns, size_t count, Text name, const char *suffix) {
    for (size_t i = 0; i < count; i++) {
        Text own = text_of(columns[i].name);
        if (own.length && text_take_end(&own, suffix) && spelling_is_same(own, name))
            return i;
    }
    return NO_COLUMN;
}

static NamedColumns with_alias(const Column *columns, size_t count, size_t column) {
    const char *alias = columns[column].filter_alias;
    return (NamedColumns){
        .any = {column, alias ? column_find(columns, count, text_of(alias)) : NO_COLUMN},
        .main = column};
}

static NamedColumns resolve_name(const Column *columns, size_t count, Text name) {
    size_t exact = find_with_suffix(columns, count, name, "");
    if (exact != NO_COLUMN)
        return with_alias(columns, count, exact);
    size_t b = find_with_suffix(columns, count, name, "_b");
    return (NamedColumns){.any = {find_with_suffix(columns, count, name, "_a"), b}, .main = b};
}

/* `first` is side A of a compared measure, whose heading may be followed by `_b` or the like. */
static NamedColumns resolve_group(const Column *columns, size_t count, const Column *first,
                                  Text name) {
    Text group = text_of(first->group), measure = text_of(first->name);
    if (!group.length || !text_take_end(&measure, "_a") ||
        !spelling_is_same(text_head(name, group.length), group))
        return no_columns;
    Buffer declared = {0};
    buffer_add(&declared, measure);
    buffer_add(&declared, text_from(name, group.length));
    NamedColumns named = resolve_name(columns, count, buffer_text(&declared));
    buffer_free(&declared);
    return named;
}

static NamedColumns resolve_heading(const Column *columns, size_t count, Text name) {
    NamedColumns named = no_columns;
    for (size_t i = 0; i < count && named.main == NO_COLUMN; i++) {
        if (columns[i].group)
            named = resolve_group(columns, count, &columns[i], name);
        else if (columns[i].shown != SHOWN_NOWHERE && !unit_is_bar(columns[i].unit) &&
                 spelling_is_same(text_of(columns[i].heading), name))
            named = with_alias(columns, count, i);
    }
    named.by_heading = true;
    return named;
}

NamedColumns column_names_resolve(const Column *columns, size_t count, Text name) {
    if (!name.length)
        return no_columns;
    NamedColumns named = resolve_name(columns, count, name);
    return named.main != NO_COLUMN ? named : resolve_heading(columns, count, name);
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

void column_names_refuse(const Column *columns, size_t count, Text name, const char *hint,
                         Error *error) {
    Spelling spelling = {.typed = name};
    for (size_t i = 0; i < count; i++) {
        Text own = text_of(columns[i].shown == SHOWN_EVERYWHERE ? columns[i].name : NULL);
        spelling_offer(&spelling, own);
        if (columns[i].group && text_take_end(&own, "_b"))
            spelling_offer(&spelling, own);
    }
    Buffer words = {0};
    if (spelling.nearest.data)
        buffer_printf(&words, "; did you mean %.*s? There are: ", TEXT_ARGS(spelling.nearest));
    else
        buffer_printf(&words, "%s; there are: ", hint);
    column_names_list(columns, count, &words);
    error_set(error, "no column '%.*s'%s", TEXT_ARGS(text_head(name, 60)), buffer_string(&words));
    buffer_free(&words);
}
