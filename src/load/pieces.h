/* Reads a stream that cannot be sliced beforehand, such as a pipe or a compressed file, on several
 * threads: one at a time takes the next piece from it, while the others parse theirs. */
#ifndef OPTSCOPE_LOAD_PIECES_H
#define OPTSCOPE_LOAD_PIECES_H

#include "core/run.h"
#include "input/stream.h"

typedef struct {
    const Settings *settings;
    uint64_t piece_bytes;        /* 0 for the usual size */
    atomic_size_t spare_threads; /* those of --jobs that have nothing to do */
} ScanOptions;

/* As scan_stream, for the run's last input. */
void pieces_scan(Run *run, Stream *stream, ScanOptions *options);

#endif
