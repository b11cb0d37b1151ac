/* What a view has to say about one row: paragraphs, fields, and a place in a source file.
 * A zeroed Detail is empty; it copies the text that it is given, until detail_free. */
#ifndef OPTSCOPE_TABLE_DETAIL_H
#define OPTSCOPE_TABLE_DETAIL_H

#include "input/sources.h"
#include "table/column.h"

typedef struct {
    Tone tone;
    Text text;
    size_t label_length;         /* of the label that the text starts with, such as "Try: " */
    size_t mark_start, mark_end; /* the bytes to point out */
    Text for_others;             /* if the text quotes the program's data: the same without that */
} Paragraph;

typedef struct {
    const SourceFile *file; /* NULL if the row has no place */
    uint32_t line, column;  /* from 1; 0 if not known */
} SourcePlace;

/* A label and its value; in a comparison, perhaps after the value that it had before. */
typedef struct {
    Text label, before, value;
    Tone tone;
} DetailField;

typedef ARRAY(DetailField) DetailFields;

typedef struct {
    ARRAY(Paragraph) paragraphs;
    DetailFields fields; /* for the screen alone, where they stand in columns under the rest */
    SourcePlace place;   /* set by table_describe */
    bool place_is_shown; /* the list is that source already */
    bool complete;       /* it says all that the cells do */
    Arena arena;
} Detail;

/* Adds a label, which may be empty, and text that came from an input. Short labels that end in
 * ": " are drawn in a column of their own. */
void detail_add(Detail *detail, Tone tone, const char *label, Text text);
/* The same, pointing out `length` bytes of the text from `start` on. */
void detail_add_marked(Detail *detail, Tone tone, const char *label, Text text, size_t start,
                       size_t length);
/* The same for text that quotes the program's data, with its wording for other people. */
void detail_add_private(Detail *detail, Tone tone, const char *label, Text text, Text for_others);
void detail_printf(Detail *detail, Tone tone, const char *format, ...) PRINTF_LIKE(3, 4);
void detail_add_field(Detail *detail, Text label, Text value);
void detail_add_count(Detail *detail, const char *label, uint64_t count);
void detail_free(Detail *detail);

#endif
