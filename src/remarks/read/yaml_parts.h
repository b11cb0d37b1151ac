/* A record of LLVM's YAML is a head and its arguments, and most heads and most lists of arguments
 * come many times. This cuts a record in two and remembers what each part meant, so that a part
 * that comes again is not read line by line. A zeroed KnownParts is empty. */
#ifndef OPTSCOPE_REMARKS_READ_YAML_PARTS_H
#define OPTSCOPE_REMARKS_READ_YAML_PARTS_H

#include "remarks/index.h"

/* Each is whole lines, and `arguments` starts with "Args:" or is empty. */
typedef struct {
    Text head, arguments;
    /* The numbers of the head's place. They vary most, so a head is known by the rest of it. */
    Text numbers; /* empty if it has none */
    uint32_t line, column;
    size_t length; /* with the "..." that ends it */
} RecordText;

/* Its line count is 0 until the reader has filled it in. */
typedef struct {
    Remark remark;
    int64_t hotness;
    uint32_t line_count;
} KnownHead;

typedef struct {
    uint32_t list, line_count;
    bool is_read;
} KnownArguments;

typedef struct {
    KeySet head_keys, argument_keys;
    ARRAY(KnownHead) heads;
    ARRAY(KnownArguments) arguments;
    uint32_t last_head;
    Buffer last_lead, last_tail; /* its text before and after the numbers */
} KnownParts;

/* False unless the text starts with a record, and holds its end and the start of the next. The
 * results last until the next call. */
bool known_parts_cut(KnownParts *known, Text text, RecordText *record, KnownHead **head,
                     KnownArguments **arguments);
void known_parts_free(KnownParts *known);

#endif
