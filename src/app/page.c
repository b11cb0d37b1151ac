#include "app/page.h"

/* A pattern or a name can be megabytes long; copying the row gives all of it. */
enum { PARAGRAPH_LINES_MOST = 400 };

void page_add(Page *page, Text gutter, Tone tone, Text text) {
    size_t indent = display_width(gutter), width = MAX(page->width, indent + 12) - indent;
    gutter = arena_copy(&page->arena, gutter);
    size_t count = 0;
    do {
        Text line = ++count < PARAGRAPH_LINES_MOST ? display_head(text, width) : text;
        size_t space =
            line.length < text.length ? text_find_last(text_head(text, line.length + 1), " ") : 0;
        if (space != TEXT_NOT_FOUND && space > line.length / 2)
            line.length = space;
        ARRAY_PUSH(page->lines,
                   (PageLine){gutter, arena_copy(&page->arena, text_head(line, 8 * width)),
                              TONE_DIM, tone, NULL});
        text = text_from(text, line.length);
        text_take(&text, " ");
        if (count == 1)
            gutter = arena_printf(&page->arena, "%*s", (int)indent, "");
    } while (text.length);
}

void page_add_lines(Page *page, Tone tone, Text text) {
    while (text.length)
        page_add(page, TEXT(""), tone, text_take_field(&text, "\n"));
}

static size_t expanded_length(Text start) {
    Buffer expanded = {0};
    display_expand_tabs(&expanded, start);
    size_t length = expanded.length;
    buffer_free(&expanded);
    return length;
}

static size_t shared_indent(const SourceFile *file, uint32_t first, uint32_t last) {
    size_t cut = SIZE_MAX;
    for (uint32_t number = first; number <= last; number++) {
        Text line = file->lines[number - 1], indent = text_take_while(&line, char_is_blank);
        if (line.length)
            cut = MIN(cut, expanded_length(indent));
    }
    return cut == SIZE_MAX ? 0 : cut;
}

void page_add_source(Page *page, const SourcePlace *place, size_t height) {
    const SourceFile *file = place->file;
    if (!file->path || place->line > file->line_count) {
        page_add(page, TEXT(""), TONE_DIM,
                 file->path ? TEXT("The source has no such line; has it changed since?")
                            : file->problem);
        return;
    }
    if (!place->line || !height)
        return;
    uint32_t first = place->line - (uint32_t)MIN((height - 1) / 2, place->line - 1);
    uint32_t last = (uint32_t)MIN(first + height - 1, file->line_count);
    int digits = (int)arena_printf(&page->arena, "%u", last).length;
    size_t indent = shared_indent(file, first, last),
           width = page->width - MIN(page->width, (size_t)digits + 3);
    size_t marked = expanded_length(text_head(file->lines[place->line - 1], place->column));
    size_t cut = marked > indent + width * 3 / 4 ? marked - width / 2 : indent;
    for (uint32_t number = first; number <= last; number++) {
        Text whole = text_head(file->lines[number - 1], cut + 8 * page->width);
        bool is_own = number == place->line;
        Buffer expanded = {0};
        display_expand_tabs(&expanded, whole);
        PageLine line = {arena_printf(&page->arena, "%*u %s%s", digits, number, is_own ? "►" : " ",
                                      cut > indent ? "…" : " "),
                         text_from(arena_keep(&page->arena, &expanded), cut), TONE_DIM,
                         is_own ? TONE_STRONG : TONE_PLAIN, NULL};
        size_t column =
            is_own && place->column ? expanded_length(text_head(whole, place->column - 1)) + 1 : 0;
        Ink *inks = ARENA_NEW(&page->arena, Ink, line.text.length + 1);
        if (column > cut && column - cut <= line.text.length)
            inks[column - cut - 1].emphasis = EMPHASIS_SELECTED;
        line.inks = inks;
        ARRAY_PUSH(page->lines, line);
    }
}

static void write_part(Pen *pen, const Page *page, Tone tone, Text text, const Ink *own) {
    Ink *inks = MEMORY_NEW(Ink, text.length + 1);
    if (own)
        memcpy(inks, own, text.length * sizeof *inks);
    inks_mark_matches(inks, text, page->found);
    pen_write_inked(pen, tone, text, inks);
    free(inks);
}

void page_draw(const Page *page, Area area, size_t first_line) {
    for (size_t i = 0; i < area.height && first_line + i < page->lines.count; i++) {
        Pen pen = pen_at(area, i);
        const PageLine *line = &page->lines.items[first_line + i];
        write_part(&pen, page, line->gutter_tone, line->gutter, NULL);
        write_part(&pen, page, line->tone, line->text, line->inks);
    }
}

void page_free(Page *page) {
    ARRAY_FREE(page->lines);
    arena_free(&page->arena);
}
