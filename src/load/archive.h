/* Reads the members of an archive into a run, as the files of a folder would be. */
#ifndef OPTSCOPE_LOAD_ARCHIVE_H
#define OPTSCOPE_LOAD_ARCHIVE_H

#include "core/left_out.h"
#include "core/sink.h"
#include "input/stream.h"
#include "load/pieces.h"

/* The sink's input is the archive itself, and its members follow it. `inside` names the folder or
 * file in it that is wanted, or is empty. */
void archive_load(Sink *sink, Stream *stream, Text inside, ScanOptions *options,
                  const LeftOut *left_out);

#endif
