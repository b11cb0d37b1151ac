#include "base/path.h"

Text path_ending(Text path, size_t parts) {
    for (size_t at = path.length; at > 0; at--)
        if ((path.data[at - 1] == '/' || path.data[at - 1] == '\\') && --parts == 0)
            return text_from(path, at);
    return path;
}

Text path_folder(Text path) {
    size_t slash = text_find_last(path, "/");
    return text_head(path, slash == TEXT_NOT_FOUND ? 0 : slash + 1);
}

void path_add_tidy(Buffer *out, Text path) {
    if (text_take(&path, "/"))
        buffer_add_char(out, '/');
    size_t root = out->length;
    while (path.length) {
        Text part = text_take_field(&path, "/");
        Text so_far = text_from(buffer_text(out), root);
        if (!part.length || text_is(part, "."))
            continue;
        if (text_is(part, "..") && so_far.length && !text_is(path_ending(so_far, 1), "..")) {
            size_t slash = text_find_last(so_far, "/");
            buffer_truncate(out, root + (slash == TEXT_NOT_FOUND ? 0 : slash));
            continue;
        }
        if (so_far.length)
            buffer_add_char(out, '/');
        buffer_add(out, part);
    }
}

void path_add_position(Buffer *out, uint32_t line, uint32_t column) {
    if (line)
        buffer_printf(out, ":%u", line);
    if (line && column)
        buffer_printf(out, ":%u", column);
}

void path_join(Buffer *path, Text name) {
    if (!text_ends(buffer_text(path), "/"))
        buffer_separate(path, "/");
    buffer_add(path, name);
}

bool path_is_under(Text path, Text folder) {
    Text rest = text_from(path, folder.length);
    return text_equal(text_head(path, folder.length), folder) &&
           (!rest.length || text_starts(rest, "/"));
}

static Text without_leading_dots(Text path) {
    while (text_take(&path, "./") || text_take(&path, "../"))
        continue;
    return path;
}

bool path_ends_alike(Text a, Text b) {
    a = without_leading_dots(a);
    b = without_leading_dots(b);
    Text longer = a.length > b.length ? a : b, shorter = a.length > b.length ? b : a;
    size_t lead = longer.length - shorter.length;
    return text_equal(text_from(longer, lead), shorter) && (!lead || longer.data[lead - 1] == '/');
}
