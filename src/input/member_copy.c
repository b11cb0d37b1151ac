/* For memfd_create, which only Linux has. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "input/member_copy.h"

#include "input/members.h"

#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    const char *path;
    int descriptor;
} Copy;

static bool copy_all(Stream *stream, int descriptor) {
    char block[16 * 1024];
    uint64_t total = 0;
    for (size_t count; (count = stream_read(stream, block, sizeof block));) {
        total += count;
        if (total > (uint64_t)MEMBER_COPY_LIMIT_MB << 20 ||
            write(descriptor, block, count) != (ssize_t)count)
            return false;
    }
    return !stream_error(stream);
}

static void copy_if_wanted(void *context, const Member *member) {
    Copy *copy = context;
    if (member->kind != MEMBER_FILE || member->is_repeat || strcmp(member->path, copy->path) != 0)
        return;
#ifdef MFD_CLOEXEC
    copy->descriptor = memfd_create("member", MFD_CLOEXEC);
#endif
    if (copy->descriptor >= 0 && !copy_all(member->stream, copy->descriptor)) {
        close(copy->descriptor);
        copy->descriptor = -1;
    }
}

int member_copy_open(const char *path) {
    Copy copy = {path, -1};
    char *archive = text_duplicate((Text){path, members_archive_in_path(path)});
    if (*archive)
        members_visit_file(archive, &(MemberVisitor){copy_if_wanted, &copy, &member_limits});
    free(archive);
    return copy.descriptor;
}
