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
    uint64_t head_hash, arguments_hash;
} RecordText;

/* Its line count is 0 until the reader has filled it in. */
typedef struct {
    uint64_t hash;
    Remark remark;
    int64_t hotness;
    uint32_t line_count;
} KnownHead;

/* Its line count, which includes the "..." at the end, is 0 until the reader has filled it in. */
typedef struct {
    uint64_t hash;
    uint32_t list, line_count;
} KnownArguments;

/* Each part has one place, and replaces what was there. One that is forgotten is read again. A head
 * names its function, so few are in use at a time. */
enum { KNOWN_HEADS = 1 << 7, KNOWN_ARGUMENTS = 1 << 12 };

typedef struct {
    KnownHead heads[KNOWN_HEADS];
    KnownArguments arguments[KNOWN_ARGUMENTS];
    uint64_t last_head_hash;
    Buffer last_lead, last_tail; /* its text before and after the numbers */
} KnownParts;

/* False unless the text starts with a record, and holds its end and the start of the next. It
 * begins to fetch what is known of the arguments, so cut several records before asking. */
bool known_parts_cut(KnownParts *known, Text text, RecordText *record);
/* The results last until the next call. */
KnownHead *known_head_of(KnownParts *known, const RecordText *record);
KnownArguments *known_arguments_of(KnownParts *known, const RecordText *record);
void known_parts_free(KnownParts *known);

/* Takes the end of a place, such as " Line: 12, Column: 3 }". It may take part of it and fail. */
bool yaml_take_last_numbers(Text *text, uint32_t *line, uint32_t *column);

#endif
