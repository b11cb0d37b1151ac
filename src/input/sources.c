#include "input/sources.h"

#include "base/path.h"
#include "input/lines.h"
#include "input/whole_file.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

/* Records are often written a few folders below the one that their paths start from. */
enum { PARENTS_TRIED = 4, LONGEST_NAME = 4096 };

typedef struct {
    Buffer path;
    Buffer places; /* where we looked, for the message */
    bool too_large;
    ArchivedSources *archived;
    Text contents; /* of a member of an archive */
} Lookup;

static bool take_member(Lookup *lookup, ArchivedSource member) {
    lookup->too_large |= member.is_too_large;
    lookup->contents = member.contents;
    if (member.contents.data)
        buffer_set(&lookup->path, member.path);
    return member.contents.data != NULL;
}

static bool is_usable(Lookup *lookup) {
    struct stat status;
    const char *path = buffer_string(&lookup->path);
    if (strlen(path) != lookup->path.length)
        return false;
    if (stat(path, &status) != 0)
        return errno == ENOTDIR &&
               take_member(lookup, archived_sources_find(lookup->archived, path));
    if (!S_ISREG(status.st_mode))
        return false;
    bool fits = status.st_size <= (off_t)SOURCE_LIMIT_MB << 20;
    lookup->too_large |= !fits;
    return fits;
}

static bool try_path(Lookup *lookup, Text folder, Text name) {
    buffer_set(&lookup->path, folder.length || text_starts(name, "/") ? folder : TEXT("."));
    path_join(&lookup->path, name);
    return is_usable(lookup);
}

static void note_place(Lookup *lookup, Text place) {
    buffer_separate(&lookup->places, ", ");
    buffer_add(&lookup->places, place.length ? place : TEXT("./"));
}

/* Tries the whole name under the folder, then ever shorter endings of it. */
static bool try_endings(Lookup *lookup, Text folder, Text name) {
    note_place(lookup, folder);
    for (text_take(&name, "/"); name.length; text_take_field(&name, "/"))
        if (try_path(lookup, folder, name))
            return true;
    return false;
}

static bool try_mapping(Lookup *lookup, Text mapping, Text name) {
    if (!path_map(&lookup->path, name, mapping))
        return false;
    note_place(lookup, buffer_text(&lookup->path));
    return is_usable(lookup);
}

static bool try_parents(Lookup *lookup, Text folder, Text name) {
    Buffer parent = {0};
    buffer_add(&parent, folder);
    bool found = false;
    for (size_t i = 0; i < PARENTS_TRIED && !found; i++) {
        path_join(&parent, TEXT(".."));
        found = try_path(lookup, buffer_text(&parent), name);
    }
    buffer_free(&parent);
    return found;
}

static bool locate(Lookup *lookup, const SourceSearch *search, Text name, Text beside) {
    ARRAY_EACH(mapping, search->mappings)
        if (try_mapping(lookup, text_of(*mapping), name))
            return true;
    ARRAY_EACH(folder, search->folders)
        if (try_endings(lookup, text_of(*folder), name))
            return true;
    if (take_member(lookup, archived_sources_find_near(lookup->archived, beside, name)))
        return true;
    if (text_starts(name, "/")) {
        note_place(lookup, path_folder(name));
        if (try_path(lookup, TEXT(""), name))
            return true;
    } else if (try_path(lookup, beside, name) || try_path(lookup, TEXT(""), name) ||
               try_parents(lookup, beside, name)) {
        return true;
    }
    return try_endings(lookup, beside, name) ||
           (beside.length && try_endings(lookup, TEXT(""), name));
}

static SourceFile *read_file(Sources *sources, const char *path, Text name, Text archived) {
    SourceFile *file = ARENA_NEW(&sources->arena, SourceFile, 1);
    file->name = arena_copy(&sources->arena, name);
    file->is_archived = file->is_copy = archived.data != NULL;
    Error error;
    Stream *stream = file->is_archived
                         ? stream_from_memory(archived)
                         : stream_open(path, (ByteRange){0, STREAM_END}, NULL, &error);
    if (!stream) {
        file->problem = arena_printf(&sources->arena, "%s: %s", path, error.message);
        return file;
    }
    ARRAY(Text) texts = {0};
    Lines lines;
    lines_open(&lines, stream);
    for (Line line; !stream_is_packed(stream) && lines_next(&lines, &line);)
        ARRAY_PUSH(texts, arena_copy(&sources->arena, line.raw));
    lines_close(&lines);
    stream_close(stream);
    file->path = path;
    file->lines = arena_adopt(&sources->arena, texts.items);
    file->line_count = (uint32_t)texts.count;
    return file;
}

static const SourceFile *missing_file(Sources *sources, const Lookup *lookup, Text name) {
    SourceFile *file = ARENA_NEW(&sources->arena, SourceFile, 1);
    file->name = arena_copy(&sources->arena, name);
    if (lookup->too_large)
        file->problem = arena_printf(&sources->arena, "%.*s is over the %d MB limit for a source.",
                                     TEXT_ARGS(name), SOURCE_LIMIT_MB);
    else
        file->problem = arena_printf(
            &sources->arena, "No source for %.*s; looked in %s. Use --source-dir or --path-map.",
            TEXT_ARGS(name), buffer_string(&lookup->places));
    return file;
}

static bool locate_either_way(Lookup *lookup, const SourceSearch *search, Text name, Text beside) {
    name = text_head(name, LONGEST_NAME);
    if (locate(lookup, search, name, beside))
        return true;
    if (!text_contains(name, "\\"))
        return false;
    Buffer slashed = {0};
    buffer_add(&slashed, name);
    for (size_t i = 0; i < slashed.length; i++)
        if (slashed.data[i] == '\\')
            slashed.data[i] = '/';
    buffer_clear(&lookup->places);
    bool found = locate(lookup, search, buffer_text(&slashed), beside);
    buffer_free(&slashed);
    return found;
}

static const SourceFile *found_file(Sources *sources, const Lookup *lookup, Text name) {
    StringId id = interner_add(&sources->paths, buffer_text(&lookup->path));
    if (id == sources->files.count)
        ARRAY_PUSH(sources->files, read_file(sources, interner_text(&sources->paths, id).data, name,
                                             lookup->contents));
    return sources->files.items[id];
}

/* The person's own version of a kept source, changed or not. `found` is what the usual search
 * gave, or NULL; it may be only a namesake, unless an option led to it. */
static const char *find_original(const Sources *sources, const KeptSource *source,
                                 const char *found) {
    bool is_directed = sources->search->folders.count || sources->search->mappings.count;
    if (found && (is_directed || whole_file_has_hash(found, source->hash)))
        return found;
    struct stat status;
    return stat(source->original, &status) == 0 && S_ISREG(status.st_mode) ? source->original
                                                                           : found;
}

/* NULL if neither the copy nor the person's file has the text that was kept. */
static const SourceFile *read_kept(Sources *sources, KeptInput input, const KeptSource *source,
                                   Text name, const char *found) {
    const char *original = find_original(sources, source, found);
    original = original ? arena_copy(&sources->arena, text_of(original)).data : NULL;
    SourceFile *file = NULL;
    Buffer contents = {0}, path = {0};
    if (original && whole_file_has_hash(original, source->hash)) {
        file = read_file(sources, original, name, (Text){0});
        file->is_copy = true;
    } else if (kept_source_read(input, source, &sources->archived, &contents)) {
        buffer_add(&path, input.folder);
        kept_source_add_copy_path(source, &path);
        file = read_file(sources, arena_keep(&sources->arena, &path).data, name,
                         (Text){buffer_string(&contents), contents.length});
        file->original = original;
    }
    buffer_free(&contents);
    return file;
}

/* Captures that kept the same text of one file share a SourceFile. */
static const SourceFile *kept_file(Sources *sources, KeptInput input, Text name,
                                   const char *found) {
    const KeptSource *source = kept_input_source(input, name);
    if (!source)
        return NULL;
    Buffer key = {0};
    buffer_printf(&key, "%s%c%" PRIx64, source->original, '\0', source->hash);
    StringId id = interner_find(&sources->paths, buffer_text(&key));
    const SourceFile *file =
        id != NO_ID ? sources->files.items[id] : read_kept(sources, input, source, name, found);
    if (file && id == NO_ID) {
        interner_add(&sources->paths, buffer_text(&key));
        ARRAY_PUSH(sources->files, file);
    }
    buffer_free(&key);
    return file;
}

static const SourceFile *answer(Sources *sources, Text name, Text beside, KeptInput input) {
    Lookup lookup = {.archived = &sources->archived};
    bool found = locate_either_way(&lookup, sources->search, name, beside);
    bool is_on_disk = found && !lookup.contents.data;
    const SourceFile *file =
        kept_file(sources, input, name, is_on_disk ? buffer_string(&lookup.path) : NULL);
    if (!file)
        file = found ? found_file(sources, &lookup, name) : missing_file(sources, &lookup, name);
    buffer_free(&lookup.path);
    buffer_free(&lookup.places);
    return file;
}

static KeptInput find_capture(Sources *sources, Text name, Text input) {
    if (interner_find(&sources->kept.paths, input) == NO_ID) {
        char *path = text_duplicate(input);
        archived_sources_prepare(&sources->archived, path, name);
        free(path);
    }
    return kept_input_find(&sources->kept, &sources->archived, input);
}

const SourceFile *sources_find(Sources *sources, Text name, Text input) {
    Text beside = path_folder(input);
    KeptInput kept = find_capture(sources, name, input);
    Buffer request = {0};
    /* Two kept files in one folder may mean different texts by one name. */
    buffer_add(&request, kept.index ? input : beside);
    buffer_add_char(&request, '\0');
    buffer_add(&request, name);
    StringId id = interner_add(&sources->requests, buffer_text(&request));
    buffer_free(&request);
    if (id == sources->answers.count)
        ARRAY_PUSH(sources->answers, answer(sources, name, beside, kept));
    if (sources->first_inputs.count < sources->files.count)
        ARRAY_PUSH(sources->first_inputs, arena_copy(&sources->arena, input));
    return sources->answers.items[id];
}

void sources_note_input(Sources *sources, Text input) {
    kept_sources_read_indexes(&sources->kept, &sources->archived, input);
}

const char *sources_compiler_flags(Sources *sources, Text input) {
    return find_capture(sources, TEXT(KEPT_INDEX), input).flags;
}

const char *source_editable_path(const SourceFile *file) {
    return file->is_archived ? file->original : file->path;
}

void sources_free(Sources *sources) {
    interner_free(&sources->requests);
    interner_free(&sources->paths);
    ARRAY_FREE(sources->answers);
    ARRAY_FREE(sources->files);
    ARRAY_FREE(sources->first_inputs);
    archived_sources_free(&sources->archived);
    kept_sources_free(&sources->kept);
    arena_free(&sources->arena);
}
