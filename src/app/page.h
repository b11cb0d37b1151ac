/* Lines of text laid out for a width, to be scrolled and drawn. Zero a Page and set its width;
 * it copies what it is given, until page_free. */
#ifndef OPTSCOPE_APP_PAGE_H
#define OPTSCOPE_APP_PAGE_H

#include "app/inks.h"
#include "app/syntax.h"
#include "table/detail.h"

typedef struct {
    Text gutter; /* before the text */
    Text text;
    Tone gutter_tone, tone;
    Ink *inks; /* the text's, or NULL */
} PageLine;

typedef struct {
    size_t width;
    ARRAY(PageLine) lines;
    Regex *found; /* optional: its matches are pointed out */
    Arena arena;
} Page;

/* Wraps the text at spaces. The gutter, which may be empty, goes before its first line. */
void page_add_wrapped(Page *page, PageLine paragraph);
void page_add(Page *page, Text gutter, Tone tone, Text text);
/* Each line of the program's own text is a paragraph, and an indented one a command. */
void page_add_lines(Page *page, Tone tone, Text text);
/* Short fields stand in aligned columns, and each long one has lines of its own. */
void page_add_fields(Page *page, const DetailFields *fields);
/* The place's line among `height` lines of its file, or where the file was looked for. */
void page_add_source(Page *page, const SourcePlace *place, size_t height, Highlighter *highlighter);
void page_draw(const Page *page, Area area, size_t first_line);
void page_free(Page *page);

/* Takes from the text what fits a line. Only a word that is longer than a line is broken. */
Text page_take_line(Text *text, size_t width);

#endif
