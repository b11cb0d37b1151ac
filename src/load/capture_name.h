/* What a file's name says that it is. Formats are told by content; the name only decides whether a
 * file of a folder that cannot be read is a loss, or one more of the build's other files. */
#ifndef OPTSCOPE_LOAD_CAPTURE_NAME_H
#define OPTSCOPE_LOAD_CAPTURE_NAME_H

#include "base/text.h"

typedef enum {
    NAME_OTHER,
    NAME_USUAL, /* captures are often named so, as is other text: run.log */
    NAME_OWN,   /* only a capture, or an archive outside test data, is: a.opt.yaml */
} NameKind;

typedef struct {
    NameKind kind;
    bool is_archive;
    bool is_packed; /* compressed or an archive, which is never an empty file */
} CaptureName;

CaptureName capture_name_of(Text path);

#endif
