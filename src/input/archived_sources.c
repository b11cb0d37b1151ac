#include "input/archived_sources.h"

#include "base/path.h"
#include "input/members.h"
#include "input/sources.h"

typedef struct {
    ArchivedSources *archived;
    Text extension;
} Search;

static Text extension_of(Text path) {
    Text name = path_ending(path, 1);
    return text_from(name, text_find_last(name, "."));
}

static void keep_member(void *context, const Member *member) {
    const Search *search = context;
    ArchivedSources *archived = search->archived;
    Text path = text_of(member->path);
    bool is_wanted =
        text_equal(extension_of(path), search->extension) || text_ends(path, "/" KEPT_INDEX);
    if (member->kind != MEMBER_FILE || member->is_repeat || !is_wanted)
        return;
    StringId id = interner_add(&archived->paths, path);
    size_t room = MIN((size_t)SOURCE_LIMIT_MB << 20,
                      ((size_t)ARCHIVED_SOURCES_LIMIT_MB << 20) - archived->bytes);
    Buffer contents = {0};
    char block[16 * 1024];
    for (size_t count;
         contents.length <= room && (count = stream_read(member->stream, block, sizeof block));)
        buffer_add(&contents, (Text){block, count});
    ArchivedSource source = {interner_text(&archived->paths, id),
                             .is_too_large = contents.length > room};
    if (!source.is_too_large) {
        archived->bytes += contents.length;
        source.contents = arena_copy(&archived->arena, buffer_text(&contents));
    }
    buffer_free(&contents);
    ARRAY_COVER(archived->members, id);
    archived->members.items[id] = stream_error(member->stream) ? (ArchivedSource){0} : source;
}

/* Returns whether this search is new. */
static bool note_search(ArchivedSources *archived, Text archive, Text extension) {
    Buffer key = {0};
    buffer_printf(&key, "%.*s%c%.*s", TEXT_ARGS(archive), '\0', TEXT_ARGS(extension));
    uint32_t known = interner_count(&archived->searches);
    bool is_new = interner_add(&archived->searches, buffer_text(&key)) == known;
    buffer_free(&key);
    return is_new;
}

static void search_once(ArchivedSources *archived, Text archive, Text extension) {
    if (!note_search(archived, archive, extension))
        return;
    note_search(archived, archive, extension_of(TEXT(KEPT_INDEX)));
    char *path = text_duplicate(archive);
    members_visit_file(
        path, &(MemberVisitor){keep_member, &(Search){archived, extension}, &member_limits});
    free(path);
}

void archived_sources_prepare(ArchivedSources *archived, const char *path, Text name) {
    size_t length = members_archive_in_path(path);
    if (length)
        search_once(archived, (Text){path, length}, extension_of(name));
}

static ArchivedSource find_member(ArchivedSources *archived, Text archive, Text folder, Text name) {
    search_once(archived, archive, extension_of(name));
    Buffer joined = {0}, inside = {0}, path = {0};
    buffer_add(&joined, folder);
    path_join(&joined, name);
    path_add_tidy(&inside, buffer_text(&joined));
    buffer_printf(&path, "%.*s/%s", TEXT_ARGS(archive), buffer_string(&inside));
    StringId id = interner_find(&archived->paths, buffer_text(&path));
    buffer_free(&joined);
    buffer_free(&inside);
    buffer_free(&path);
    return id == NO_ID ? (ArchivedSource){0} : archived->members.items[id];
}

ArchivedSource archived_sources_find(ArchivedSources *archived, const char *path) {
    size_t length = members_archive_in_path(path);
    if (!length)
        return (ArchivedSource){0};
    return find_member(archived, (Text){path, length}, TEXT(""), text_of(path + length + 1));
}

static ArchivedSource find_upwards(ArchivedSources *archived, Text archive, Text folder,
                                   Text name) {
    for (;; folder = path_folder(folder)) {
        ArchivedSource found = find_member(archived, archive, folder, name);
        if (found.path.data || !text_take_end(&folder, "/"))
            return found;
    }
}

ArchivedSource archived_sources_find_near(ArchivedSources *archived, Text folder, Text name) {
    char *string = text_duplicate(folder);
    size_t length = members_archive_in_path(string);
    free(string);
    if (!length)
        return (ArchivedSource){0};
    Text archive = text_head(folder, length), inside = text_from(folder, length + 1);
    if (!text_take(&name, "/"))
        return find_upwards(archived, archive, inside, name);
    /* The last part alone could be any file of that name. */
    ArchivedSource found = {0};
    for (; !found.path.data && text_contains(name, "/"); text_take_field(&name, "/"))
        found = find_upwards(archived, archive, inside, name);
    return found;
}

void archived_sources_free(ArchivedSources *archived) {
    interner_free(&archived->searches);
    interner_free(&archived->paths);
    ARRAY_FREE(archived->members);
    arena_free(&archived->arena);
}
