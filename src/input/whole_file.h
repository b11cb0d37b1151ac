/* The bytes of a regular file, exactly as they are stored. On failure, errno has the cause. */
#ifndef OPTSCOPE_INPUT_WHOLE_FILE_H
#define OPTSCOPE_INPUT_WHOLE_FILE_H

#include "base/buffer.h"

/* Adds them to the buffer. */
bool whole_file_read(const char *path, Buffer *out);
/* Gives what hash_bytes would, without holding the file in memory. */
bool whole_file_hash(const char *path, uint64_t *hash);
bool whole_file_has_hash(const char *path, uint64_t hash);

#endif
