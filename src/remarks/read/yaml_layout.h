/* Reads a document that has the layout in which LLVM writes it. Few of a file's lines are
 * different, so each is parsed once and then known by an id. Set `sink`, and end with
 * yaml_layout_free. */
#ifndef OPTSCOPE_REMARKS_READ_YAML_LAYOUT_H
#define OPTSCOPE_REMARKS_READ_YAML_LAYOUT_H

#include "remarks/read/llvm_record.h"
#include "remarks/read/yaml_line.h"

enum { YAML_RECORD_LIMIT_MB = 16 };

typedef struct {
    Sink *sink;
    Buffer scratch, joined;

    Interner lines;
    ARRAY(YamlLine) meanings; /* by line */
    size_t cache_size;

    IdArray document; /* its lines so far; empty between documents */
    LlvmRecord record;
} YamlLayout;

/* The line's id, which lasts until the document is dropped. */
uint32_t yaml_layout_line(YamlLayout *layout, Text text);
/* Reads the document into the record. False if it has another layout. */
bool yaml_layout_read(YamlLayout *layout);
/* One step of that. False if the line is out of place, or needs the lines after it. */
bool yaml_layout_apply(YamlLayout *layout, const YamlLine *line, YamlLineType previous);
/* Whether the record names its pass by a number, as yaml-strtab does. */
bool yaml_layout_uses_string_table(const YamlLayout *layout);
void yaml_layout_drop_document(YamlLayout *layout);
void yaml_layout_free(YamlLayout *layout);

/* Of a line of the document. */
static inline Text yaml_layout_text(const YamlLayout *layout, size_t position) {
    return interner_text(&layout->lines, layout->document.items[position]);
}

static inline const YamlLine *yaml_layout_meaning(const YamlLayout *layout, size_t position) {
    return &layout->meanings.items[layout->document.items[position]];
}

#endif
