#include "input/kept_index.h"

#include "base/path.h"

#include <inttypes.h>
#include <unistd.h>

#define SIGNATURE "optscope-kept "
#define FLAGS_LINE "flags-1 "

enum { VERSION = 1 };

static void add_field(Buffer *out, const char *field) {
    buffer_add_char(out, ' ');
    for (; *field; field++) {
        if (char_is_word(*field) || strchr("-./+", *field))
            buffer_add_char(out, *field);
        else
            buffer_printf(out, "%%%02X", (unsigned char)*field);
    }
}

void kept_index_format(const KeptIndex *index, Buffer *out) {
    buffer_printf(out, SIGNATURE "%d\nfolder", VERSION);
    add_field(out, index->folder);
    ARRAY_EACH(file, index->files) {
        buffer_printf(out, "\nfile %" PRIu64 " %016" PRIx64, file->capture, file->hash);
        add_field(out, file->path);
        ARRAY_EACH(subject, file->subjects)
            add_field(out, *subject);
        if (file->flags)
            buffer_printf(out, "\n" FLAGS_LINE "%s", file->flags);
    }
    ARRAY_EACH(source, index->sources) {
        buffer_printf(out, "\nsource %" PRIu64 " %016" PRIx64, source->capture, source->hash);
        add_field(out, source->name);
        add_field(out, source->original);
    }
    buffer_add_char(out, '\n');
}

static const char *take_field(KeptIndex *index, Text *line) {
    Buffer plain = {0};
    for (Text field = text_take_field(line, " "); field.length;) {
        Text digits = text_head(text_from(field, 1), 2);
        uint64_t byte;
        bool is_escape = field.data[0] == '%' && text_take_hex(&digits, &byte);
        buffer_add_char(&plain, (char)(is_escape ? byte : (unsigned char)field.data[0]));
        field = text_from(field, is_escape ? 3 : 1);
    }
    return arena_keep(&index->arena, &plain).data;
}

static bool take_numbers(Text *line, uint64_t *capture, uint64_t *hash) {
    return text_take_decimal(line, capture) && text_take(line, " ") && text_take_hex(line, hash) &&
           text_take(line, " ");
}

bool kept_path_stays_inside(Text path) {
    if (!path.length || text_starts(path, "/"))
        return false;
    while (path.length)
        if (text_is(text_take_field(&path, "/"), ".."))
            return false;
    return true;
}

static bool parse_file(KeptIndex *index, Text line) {
    KeptFile file = {0};
    if (!take_numbers(&line, &file.capture, &file.hash))
        return false;
    file.path = take_field(index, &line);
    while (line.length)
        ARRAY_PUSH(file.subjects, take_field(index, &line));
    arena_adopt(&index->arena, file.subjects.items);
    ARRAY_PUSH(index->files, file);
    return kept_path_stays_inside(text_of(file.path));
}

static bool parse_source(KeptIndex *index, Text line) {
    KeptSource source = {0};
    if (!take_numbers(&line, &source.capture, &source.hash))
        return false;
    source.name = take_field(index, &line);
    source.original = take_field(index, &line);
    ARRAY_PUSH(index->sources, source);
    return *source.name && *source.original == '/';
}

static bool parse_line(KeptIndex *index, Text line) {
    if (text_take(&line, "file "))
        return parse_file(index, line);
    if (text_take(&line, "source "))
        return parse_source(index, line);
    if (text_take(&line, FLAGS_LINE) && index->files.count)
        ARRAY_LAST(index->files).flags = arena_copy(&index->arena, line).data;
    else if (text_take(&line, "folder "))
        index->folder = take_field(index, &line);
    return true;
}

static Text take_line(Text *text) {
    Text line = text_take_field(text, "\n");
    text_take_end(&line, "\r");
    return line;
}

bool kept_index_parse(KeptIndex *index, Text text, Error *error) {
    Text first = take_line(&text);
    uint64_t version;
    if (!text_take(&first, SIGNATURE) || !text_to_decimal(first, &version))
        return FAIL(error, "it is not an index of kept captures");
    if (version > VERSION)
        return FAIL(error, "a later release of optscope wrote it");
    for (size_t number = 2; text.length; number++)
        if (!parse_line(index, take_line(&text)))
            return FAIL(error, "line %zu is damaged", number);
    return index->folder || FAIL(error, "it is cut off");
}

/* With the kept folder moved from /a/kept to /b/kept, /a/k.c becomes /b/k.c if that exists. */
static const char *moved_path(KeptIndex *index, const char *path, const char *folder) {
    Buffer old = {0}, joined = {0}, tidy = {0};
    buffer_printf(&old, "%s/", index->folder);
    buffer_printf(&joined, "%s/", folder);
    Text shared = buffer_text(&old);
    while (!text_equal(text_head(text_of(path), shared.length), shared)) {
        shared = path_folder(text_head(shared, shared.length - 1));
        buffer_add_string(&joined, "../");
    }
    buffer_add_string(&joined, path + shared.length);
    path_add_tidy(&tidy, buffer_text(&joined));
    buffer_free(&old);
    buffer_free(&joined);
    const char *moved = arena_keep(&index->arena, &tidy).data;
    return access(moved, F_OK) == 0 ? moved : path;
}

static const char *moved_subject(KeptIndex *index, const char *subject, const char *folder) {
    Text path = text_of(subject), kind = text_take_field(&path, ":");
    if (!text_starts(path, "/"))
        return subject;
    return arena_printf(&index->arena, "%.*s:%s", TEXT_ARGS(kind),
                        moved_path(index, path.data, folder))
        .data;
}

void kept_index_move(KeptIndex *index, const char *folder) {
    if (index->folder && strcmp(index->folder, folder) != 0) {
        ARRAY_EACH(file, index->files)
            ARRAY_EACH(subject, file->subjects)
                *subject = moved_subject(index, *subject, folder);
        ARRAY_EACH(source, index->sources)
            source->original = moved_path(index, source->original, folder);
    }
    index->folder = arena_copy(&index->arena, text_of(folder)).data;
}

void kept_index_free(KeptIndex *index) {
    ARRAY_FREE(index->files);
    ARRAY_FREE(index->sources);
    arena_free(&index->arena);
}

/* The path ends as the name does, so that a copy is not taken for another file of its name. */
void kept_source_add_copy_path(const KeptSource *source, Buffer *out) {
    Buffer tidy = {0};
    path_add_tidy(&tidy, text_of(source->name));
    Text name = buffer_text(&tidy);
    while (text_take(&name, "/") || text_take(&name, "../"))
        continue;
    buffer_printf(out, KEPT_OWN_FOLDER "/sources/%016" PRIx64 "/%.*s", source->hash,
                  TEXT_ARGS(name));
    buffer_free(&tidy);
}
