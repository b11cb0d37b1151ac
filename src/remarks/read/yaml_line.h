/* One line of a remark in the regular layout that LLVM writes. A line's meaning does not depend
 * on its neighbours, so the reader parses each different line once. */
#ifndef OPTSCOPE_REMARKS_READ_YAML_LINE_H
#define OPTSCOPE_REMARKS_READ_YAML_LINE_H

#include "remarks/read/formats.h"

/* Before each line of a block scalar. */
#define YAML_BLOCK_INDENT "      "

typedef enum {
    YAML_LINE_START, /* --- !Kind */
    YAML_LINE_END,   /* ... */
    YAML_LINE_PASS,
    YAML_LINE_NAME,
    YAML_LINE_FUNCTION,
    YAML_LINE_LOCATION,
    YAML_LINE_HOTNESS,
    YAML_LINE_ARGS,
    YAML_LINE_ARGUMENT,
    YAML_LINE_ARGUMENT_LOCATION,
    YAML_LINE_WRAPPED, /* a location that goes on in the next line */
    YAML_LINE_BLOCK,   /* an argument whose value is the indented lines that follow */
    YAML_LINE_BLANK,
    YAML_LINE_IRREGULAR, /* perhaps YAML, but not this layout */
    YAML_LINE_FOREIGN,   /* no part of a remark */
} YamlLineType;

static inline bool yaml_line_is_name_field(YamlLineType type) {
    return type == YAML_LINE_PASS || type == YAML_LINE_NAME || type == YAML_LINE_FUNCTION;
}

static inline bool yaml_line_is_in_arguments(YamlLineType type) {
    return type == YAML_LINE_ARGS || type == YAML_LINE_ARGUMENT ||
           type == YAML_LINE_ARGUMENT_LOCATION;
}

/* Whether such a line can be part of a document, after its first. */
static inline bool yaml_line_continues(YamlLineType type) {
    return type != YAML_LINE_START && type != YAML_LINE_END && type != YAML_LINE_FOREIGN;
}

/* For a document's second line: LLVM pads its keys, and the tools that rewrite remarks do not. */
static inline bool yaml_line_is_padded_pass(Text line) {
    Text start = text_head(line, strlen("Pass:  ")); /* less, if the line is cut off */
    return text_search(TEXT("Pass:  "), start) == 0;
}

typedef struct {
    YamlLineType type;
    union {
        StringId string; /* the kind, the field's value, or a block's key */
        uint32_t argument;
        Location location;
        int64_t hotness;
    };
} YamlLine;

/* Interns what the line holds in the sink's run. `scratch` is overwritten. */
YamlLine yaml_line_parse(Text line, Sink *sink, Buffer *scratch);

/* Where "--- !Kind" starts if the line ends with it, or TEXT_NOT_FOUND. */
size_t yaml_line_find_start(Text line);

#endif
