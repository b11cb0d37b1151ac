#include "input/whole_file.h"

#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_blocks(const char *path, void (*take)(void *context, Text block), void *context) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode)) {
        errno = EINVAL;
        return false;
    }
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    char block[1 << 16];
    ssize_t length;
    while ((length = read(file, block, sizeof block)) > 0)
        take(context, (Text){block, (size_t)length});
    close(file);
    return length == 0;
}

static void add_to_buffer(void *buffer, Text block) {
    buffer_add(buffer, block);
}

bool whole_file_read(const char *path, Buffer *out) {
    return read_blocks(path, add_to_buffer, out);
}

static void add_to_hash(void *state, Text block) {
    XXH3_64bits_update(state, block.data, block.length);
}

bool whole_file_hash(const char *path, uint64_t *hash) {
    XXH3_state_t *state = memory_required(XXH3_createState());
    XXH3_64bits_reset(state);
    bool was_read = read_blocks(path, add_to_hash, state);
    *hash = XXH3_64bits_digest(state);
    XXH3_freeState(state);
    return was_read;
}

bool whole_file_has_hash(const char *path, uint64_t hash) {
    uint64_t found;
    return whole_file_hash(path, &found) && found == hash;
}
