#include "input/members.h"

#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "input/damage.h"
#include "input/extract.h"

#include <sys/stat.h>

const MemberLimits member_limits = {.depth = 4, .count = 1000000, .gigabytes = 64};

/* What an archive shares with those inside it. */
typedef struct {
    const MemberVisitor *visitor;
    uint64_t count, bytes;
    Error limit_passed;
} Visit;

typedef struct {
    Member member; /* what it is taken for if the archive does not hold its target */
    Text target;
    Text contents; /* of a file that may be a link */
} Link;

typedef struct {
    Visit *visit;
    unsigned depth;
    Stream *stream;
    const char *path;
    Extractor *extractor;
    Interner paths; /* of the members so far */
    ARRAY(Link) links;
    Error damage; /* the first that was met inside a member */
} Archive;

static bool read_archive(Archive *archive, Error *error);

bool members_are_in(Stream *stream) {
    return extract_is_archive(stream_peek(stream));
}

static bool is_within_limits(Visit *visit) {
    const MemberLimits *limits = visit->visitor->limits;
    if (visit->count > limits->count)
        error_set(&visit->limit_passed,
                  "the archive is over the limit of %s files; reading stopped",
                  GROUPED(limits->count));
    else if (visit->bytes > limits->gigabytes << 30)
        error_set(&visit->limit_passed,
                  "the archive is over the limit of %s GB unpacked; reading stopped",
                  GROUPED(limits->gigabytes));
    return !error_is_set(&visit->limit_passed);
}

static size_t read_member(void *context, char *into, size_t most, Error *error) {
    Archive *archive = context;
    if (!is_within_limits(archive->visit)) {
        *error = archive->visit->limit_passed;
        return 0;
    }
    size_t count = extractor_read(archive->extractor, into, most, error);
    if (error_is_set(error) && !error_is_set(&archive->damage))
        archive->damage = *error;
    return count;
}

static void announce(const Archive *archive, const Member *member) {
    const MemberVisitor *visitor = archive->visit->visitor;
    visitor->visit(visitor->context, member);
}

/* No name leads out of the archive: a leading / or .. is dropped. */
static StringId add_path(Archive *archive, Text name) {
    Buffer tidy = {0}, path = {0};
    path_add_tidy(&tidy, name);
    Text inside = buffer_text(&tidy);
    while (text_take(&inside, "/") || text_take(&inside, "../"))
        continue;
    buffer_printf(&path, "%s/%.*s", archive->path, TEXT_ARGS(inside));
    StringId id = interner_add(&archive->paths, buffer_text(&path));
    buffer_free(&tidy);
    buffer_free(&path);
    return id;
}

/* The path that a link leads to; empty if that cannot be in the archive. */
static Text target_of(Archive *archive, Text name, Text link) {
    Buffer joined = {0}, tidy = {0};
    buffer_printf(&joined, "%.*s%.*s", TEXT_ARGS(path_folder(name)), TEXT_ARGS(link));
    path_add_tidy(&tidy, buffer_text(&joined));
    Text target = TEXT("");
    if (!text_starts(link, "/"))
        target = arena_printf(&archive->paths.arena, "%s/%s", archive->path, buffer_string(&tidy));
    buffer_free(&joined);
    buffer_free(&tidy);
    return target;
}

/* Whether the whole file is so short and plain that it can be a link's target. */
static bool holds_only_a_path(Stream *stream) {
    enum { PATH_BYTES_MOST = 1024 };
    Text head = stream_peek(stream);
    return head.length && head.length <= PATH_BYTES_MOST && !damage_is_garbled(head) &&
           !stream_is_packed(stream) && !stream_error(stream);
}

static void visit_file(Archive *archive, const Entry *entry, Member member) {
    Stream *stream = stream_within(archive->stream, (ByteSource){read_member, archive});
    if (entry->may_be_link && holds_only_a_path(stream)) {
        Text contents = arena_copy(&archive->paths.arena, stream_peek(stream));
        ARRAY_PUSH(archive->links,
                   (Link){member, target_of(archive, entry->name, contents), contents});
    } else if (members_are_in(stream)) {
        Error error = {0};
        Archive inner = {archive->visit, archive->depth + 1, stream, member.path};
        member.kind = MEMBER_ARCHIVE;
        member.problem = read_archive(&inner, &error) ? NULL : error.message;
        announce(archive, &member);
    } else {
        member.stream = stream;
        announce(archive, &member);
    }
    archive->visit->bytes += MAX(entry->stored_size, stream_unpacked_bytes(stream));
    stream_close(stream);
}

static void visit_entry(Archive *archive, const Entry *entry) {
    uint32_t known = interner_count(&archive->paths);
    StringId id = add_path(archive, entry->name);
    Member member = {.path = interner_text(&archive->paths, id).data,
                     .size = entry->size,
                     .modified = entry->modified,
                     .is_repeat = id < known};
    if (entry->kind == ENTRY_FILE) {
        visit_file(archive, entry, member);
    } else if (entry->kind == ENTRY_LINK) {
        Member loose = {MEMBER_SPECIAL, member.path,
                        .problem = "it is a link that leads out of the archive"};
        ARRAY_PUSH(archive->links, (Link){loose, target_of(archive, entry->name, entry->link)});
    } else if (entry->kind == ENTRY_SPECIAL) {
        member.kind = MEMBER_SPECIAL;
        member.problem = "it is not a regular file";
        announce(archive, &member);
    }
}

/* As in a folder, a file is read once however many links lead to it. */
static void visit_loose_links(const Archive *archive) {
    ARRAY_EACH(link, archive->links) {
        bool leads_to_itself = text_is(link->target, link->member.path);
        if (!leads_to_itself && interner_find(&archive->paths, link->target) != NO_ID)
            continue;
        Member member = link->member;
        if (member.kind == MEMBER_FILE)
            member.stream = stream_from_memory(link->contents);
        announce(archive, &member);
        if (member.stream)
            stream_close(member.stream);
    }
}

static bool read_archive(Archive *archive, Error *error) {
    Visit *visit = archive->visit;
    if (archive->depth > visit->visitor->limits->depth)
        return FAIL(error, "archives are nested over the limit of %u deep",
                    visit->visitor->limits->depth);
    archive->extractor = extractor_open(PACKING_ARCHIVE, stream_as_source(archive->stream), error);
    if (!archive->extractor)
        return false;
    for (Entry entry;
         is_within_limits(visit) && extractor_next(archive->extractor, &entry, error);) {
        visit->count++;
        if (is_within_limits(visit))
            visit_entry(archive, &entry);
    }
    if (!is_within_limits(visit))
        *error = visit->limit_passed;
    else if (!error_is_set(error))
        *error = archive->damage;
    visit_loose_links(archive);
    extractor_close(archive->extractor);
    interner_free(&archive->paths);
    ARRAY_FREE(archive->links);
    return !error_is_set(error);
}

bool members_visit(Stream *archive, const char *path, const MemberVisitor *visitor, Error *error) {
    *error = (Error){0};
    return read_archive(&(Archive){&(Visit){visitor}, 1, archive, path}, error);
}

void members_visit_file(const char *path, const MemberVisitor *visitor) {
    Error error;
    Stream *stream = stream_open(path, (ByteRange){0, STREAM_END}, NULL, &error);
    if (!stream)
        return;
    if (members_are_in(stream))
        members_visit(stream, path, visitor, &error);
    stream_close(stream);
}

size_t members_archive_in_path(const char *path) {
    char *start = text_duplicate(text_of(path));
    size_t length = 0;
    for (char *slash = strchr(start, '/'); slash && !length; slash = strchr(slash + 1, '/')) {
        struct stat status;
        *slash = '\0';
        if (stat(start, &status) == 0 && S_ISREG(status.st_mode))
            length = (size_t)(slash - start);
        *slash = '/';
    }
    free(start);
    return length;
}
