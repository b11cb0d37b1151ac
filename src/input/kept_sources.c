#include "input/kept_sources.h"

#include "base/hash.h"
#include "base/path.h"
#include "input/whole_file.h"

#include <errno.h>

static bool read_anywhere(ArchivedSources *archived, const char *path, Buffer *out) {
    if (whole_file_read(path, out))
        return true;
    Text member = errno == ENOTDIR ? archived_sources_find(archived, path).contents : (Text){0};
    buffer_add(out, member);
    return member.data != NULL;
}

/* Without a usable index, the sources are looked for as those of any other records. */
static KeptIndex *read_index(KeptSources *kept, ArchivedSources *archived, Text folder) {
    Buffer path = {0}, text = {0};
    buffer_printf(&path, "%.*s" KEPT_INDEX, TEXT_ARGS(folder));
    KeptIndex *index = NULL;
    if (read_anywhere(archived, buffer_string(&path), &text)) {
        index = ARENA_NEW(&kept->arena, KeptIndex, 1);
        Error ignored;
        if (!kept_index_parse(index, buffer_text(&text), &ignored))
            index->files.count = 0;
        if (text_starts(folder, "/"))
            kept_index_move(index,
                            arena_copy(&kept->arena, text_head(folder, folder.length - 1)).data);
    }
    buffer_free(&path);
    buffer_free(&text);
    return index;
}

static const KeptIndex *index_of(KeptSources *kept, ArchivedSources *archived, Text folder) {
    StringId id = interner_add(&kept->folders, folder);
    if (id == kept->indexes.count)
        ARRAY_PUSH(kept->indexes, read_index(kept, archived, folder));
    return kept->indexes.items[id];
}

static Text folder_above(Text path) {
    text_take_end(&path, "/");
    return path_folder(path);
}

void kept_sources_read_indexes(KeptSources *kept, ArchivedSources *archived, Text path) {
    char *given = text_duplicate(path), *real = realpath(given, NULL);
    for (Text folder = folder_above(text_of(real)); folder.length; folder = folder_above(folder))
        index_of(kept, archived, folder);
    free(given);
    free(real);
}

/* Records that were written anew, as by the person's own build, are not about the kept text. */
static bool is_as_kept(const KeptIndex *index, const KeptFile *file, const char *path) {
    ARRAY_EACH(source, index->sources)
        if (source->capture == file->capture)
            return whole_file_has_hash(path, file->hash);
    return false;
}

static KeptInput search_upwards(KeptSources *kept, ArchivedSources *archived, Text path,
                                bool is_on_disk) {
    for (Text folder = folder_above(path); folder.length; folder = folder_above(folder)) {
        const KeptIndex *index = index_of(kept, archived, folder);
        for (size_t i = 0; index && i < index->files.count; i++) {
            const KeptFile *file = &index->files.items[i];
            if (text_is(text_from(path, folder.length), file->path) &&
                (!is_on_disk || is_as_kept(index, file, path.data)))
                return (KeptInput){index, folder, file->capture, file->flags};
        }
    }
    return (KeptInput){0};
}

KeptInput kept_input_find(KeptSources *kept, ArchivedSources *archived, Text path) {
    StringId id = interner_add(&kept->paths, path);
    if (id == kept->inputs.count) {
        Text given = interner_text(&kept->paths, id);
        const char *real = arena_adopt(&kept->arena, realpath(given.data, NULL));
        ARRAY_PUSH(kept->inputs,
                   search_upwards(kept, archived, real ? text_of(real) : given, real != NULL));
    }
    return kept->inputs.items[id];
}

static bool ends_in_parts(Text path, Text parts) {
    return path.length > parts.length && path.data[path.length - parts.length - 1] == '/' &&
           text_equal(text_from(path, path.length - parts.length), parts);
}

/* When a run has two files of one name, each gets a folder or a crate before it: m.c is then asked
 * for as q/m.c. */
const KeptSource *kept_input_source(KeptInput input, Text name) {
    const KeptSource *renamed = NULL;
    size_t candidates = 0;
    for (size_t i = 0; input.index && i < input.index->sources.count; i++) {
        const KeptSource *source = &input.index->sources.items[i];
        if (source->capture != input.capture)
            continue;
        if (text_is(name, source->name))
            return source;
        Text recorded = text_of(source->name);
        text_take(&recorded, "./");
        if (!text_starts(name, "/") &&
            (ends_in_parts(name, recorded) || ends_in_parts(text_of(source->original), name))) {
            renamed = source;
            candidates++;
        }
    }
    return candidates == 1 ? renamed : NULL;
}

bool kept_source_read(KeptInput input, const KeptSource *source, ArchivedSources *archived,
                      Buffer *out) {
    Buffer path = {0};
    buffer_add(&path, input.folder);
    kept_source_add_copy_path(source, &path);
    bool was_read = read_anywhere(archived, buffer_string(&path), out);
    buffer_free(&path);
    return was_read && hash_bytes(out->data, out->length) == source->hash;
}

void kept_sources_free(KeptSources *kept) {
    ARRAY_EACH(index, kept->indexes)
        if (*index)
            kept_index_free(*index);
    ARRAY_FREE(kept->indexes);
    ARRAY_FREE(kept->inputs);
    interner_free(&kept->folders);
    interner_free(&kept->paths);
    arena_free(&kept->arena);
}
