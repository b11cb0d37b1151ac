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

/* Takes the last component that is not "."; empty at the path's start, or at a "..". */
static Text take_last_component(Text *path) {
    Text last;
    do {
        while (text_take_end(path, "/") || text_take_end(path, "\\"))
            continue;
        last = path_ending(*path, 1);
        if (text_is(last, ".."))
            return TEXT("");
        path->length -= last.length;
    } while (text_is(last, "."));
    return last;
}

PathEnding path_common_ending(Text path, Text name) {
    size_t count = 0;
    Text first = take_last_component(&path), second = take_last_component(&name);
    for (; first.length && text_equal(first, second); count++) {
        first = take_last_component(&path);
        second = take_last_component(&name);
    }
    return (PathEnding){count, count && !first.length, count && !second.length};
}

size_t path_fit(Text path, Text name) {
    PathEnding ending = path_common_ending(path, name);
    return ending.is_whole_path || ending.is_whole_name ? PATH_SAME_FILE : ending.parts;
}

bool path_map(Buffer *out, Text path, Text mapping) {
    Text old = text_take_field(&mapping, "=");
    if (!text_equal(text_head(path, old.length), old))
        return false;
    buffer_set(out, mapping);
    if (!old.length || text_ends(old, "/"))
        path_join(out, TEXT(""));
    buffer_add(out, text_from(path, old.length));
    return true;
}
