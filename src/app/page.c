#include "app/page.h"

/* A pattern or a name can be megabytes long; copying the row gives all of it. */
enum { PARAGRAPH_LINES_MOST = 400 };

Text page_take_line(Text *text, size_t width) {
    Text line = display_head(*text, MAX(width, sizeof(Glyph){0}.bytes));
    size_t space =
        line.length < text->length ? text_find_last(text_head(*text, line.length + 1), " ") : 0;
    if (space != TEXT_NOT_FOUND && space) {
        Text rest = text_from(*text, space + 1), next = display_head(rest, width);
        bool word_fits = next.length == rest.length ||
                         text_find(text_head(rest, next.length + 1), " ") != TEXT_NOT_FOUND;
        if (word_fits || space > line.length / 2)
            line.length = space;
    }
    *text = text_from(*text, line.length);
    text_take(text, " ");
    return line;
}

void page_add_wrapped(Page *page, PageLine paragraph) {
    size_t indent = display_width(paragraph.gutter), width = MAX(page->width, indent + 12) - indent;
    PageLine line = paragraph;
    line.gutter = arena_copy(&page->arena, paragraph.gutter);
    Text rest = paragraph.text;
    size_t count = 0;
    do {
        size_t offset = paragraph.text.length - rest.length;
        Text own = page_take_line(&rest, ++count < PARAGRAPH_LINES_MOST ? width : SIZE_MAX);
        line.text = arena_copy(&page->arena, text_head(own, 8 * width));
        if (paragraph.inks) {
            line.inks = ARENA_NEW(&page->arena, Ink, line.text.length + 1);
            memcpy(line.inks, paragraph.inks + offset, line.text.length * sizeof(Ink));
        }
        ARRAY_PUSH(page->lines, line);
        if (count == 1)
            line.gutter = arena_printf(&page->arena, "%*s", (int)indent, "");
    } while (rest.length);
}

void page_add(Page *page, Text gutter, Tone tone, Text text) {
    page_add_wrapped(page, (PageLine){gutter, text, TONE_DIM, tone, NULL});
}

/* A backslash ends each line but the last, so that it can still be pasted into a shell. */
static void add_command(Page *page, Tone tone, Text command) {
    while (display_width(command) > page->width && page->width > sizeof(Glyph){0}.bytes) {
        Text start = display_head(command, page->width - 1);
        size_t space = text_find_last(start, " ");
        if (space != TEXT_NOT_FOUND && space > start.length / 2)
            start.length = space + 1;
        page_add(page, TEXT(""), tone, arena_printf(&page->arena, "%.*s\\", TEXT_ARGS(start)));
        command = text_from(command, start.length);
    }
    page_add(page, TEXT(""), tone, command);
}

void page_add_lines(Page *page, Tone tone, Text text) {
    while (text.length) {
        Text line = text_take_field(&text, "\n");
        if (text_starts(line, "  "))
            add_command(page, tone, line);
        else
            page_add(page, TEXT(""), tone, line);
    }
}

enum { FIELD_GAP = 3, SHORT_FIELD = 26 };

/* A line that is put together from parts in different tones. */
typedef struct {
    Buffer text;
    ARRAY(Ink) inks;
} Draft;

static void draft_add(Draft *draft, Tone tone, Text text, size_t width) {
    size_t start = draft->text.length;
    buffer_add(&draft->text, text);
    buffer_repeat(&draft->text, " ", width - display_width_up_to(text, width));
    ARRAY_COVER(draft->inks, draft->text.length);
    inks_set_tone(draft->inks.items, start, draft->text.length, tone);
}

static void draft_finish(Draft *draft, Page *page, Text gutter) {
    page_add_wrapped(page, (PageLine){gutter, text_trim_end(buffer_text(&draft->text)), TONE_DIM,
                                      TONE_PLAIN, draft->inks.items});
    buffer_free(&draft->text);
    ARRAY_FREE(draft->inks);
}

static size_t value_width(const DetailField *field) {
    return display_width_up_to(field->value, SHORT_FIELD + 1) +
           (field->before.length ? display_width_up_to(field->before, SHORT_FIELD) + 3 : 0);
}

static void add_value(Draft *draft, const DetailField *field) {
    if (field->before.length) {
        draft_add(draft, TONE_PLAIN, field->before, 0);
        draft_add(draft, TONE_DIM, TEXT(" → "), 0);
    }
    draft_add(draft, field->tone, field->value, 0);
}

typedef struct {
    size_t label, value;
} FieldWidths;

/* The widths of a column, if the fields fill that many columns line by line. */
static FieldWidths column_widths(const DetailFields *fields, size_t columns, size_t column) {
    FieldWidths widths = {0};
    for (size_t i = column; i < fields->count; i += columns) {
        widths.label = MAX(widths.label, display_width(fields->items[i].label) + 1);
        widths.value = MAX(widths.value, value_width(&fields->items[i]));
    }
    return widths;
}

static bool columns_fit(const Page *page, const DetailFields *fields, size_t columns) {
    size_t width = 0;
    for (size_t column = 0; column < columns; column++) {
        FieldWidths widths = column_widths(fields, columns, column);
        width += widths.label + widths.value + FIELD_GAP;
    }
    return width <= page->width + FIELD_GAP;
}

static void add_grid(Page *page, const DetailFields *fields) {
    enum { COLUMNS_MOST = 6 };
    size_t columns = MIN(fields->count, COLUMNS_MOST);
    while (columns > 1 && !columns_fit(page, fields, columns))
        columns--;
    Draft draft = {0};
    for (size_t i = 0; i < fields->count; i++) {
        const DetailField *field = &fields->items[i];
        FieldWidths widths = column_widths(fields, columns, i % columns);
        draft_add(&draft, TONE_DIM, field->label, widths.label);
        add_value(&draft, field);
        draft_add(&draft, TONE_PLAIN, TEXT(""), widths.value - value_width(field) + FIELD_GAP);
        if (i % columns == columns - 1 || i + 1 == fields->count)
            draft_finish(&draft, page, TEXT(""));
    }
}

void page_add_fields(Page *page, const DetailFields *fields) {
    DetailFields brief = {0}, lengthy = {0};
    ARRAY_EACH(field, *fields) {
        DetailFields *kind = value_width(field) <= SHORT_FIELD ? &brief : &lengthy;
        ARRAY_PUSH(*kind, *field);
    }
    add_grid(page, &brief);
    int label_width = (int)column_widths(&lengthy, 1, 0).label;
    ARRAY_EACH(field, lengthy) {
        Draft draft = {0};
        add_value(&draft, field);
        draft_finish(&draft, page,
                     arena_printf(&page->arena, "%-*.*s", label_width, TEXT_ARGS(field->label)));
    }
    ARRAY_FREE(brief);
    ARRAY_FREE(lengthy);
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

void page_add_source(Page *page, const SourcePlace *place, size_t height,
                     Highlighter *highlighter) {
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
        Text text = arena_keep(&page->arena, &expanded);
        Ink *inks = ARENA_NEW(&page->arena, Ink, text.length + 1);
        syntax_ink(highlighter, file, number, text, inks);
        if (is_own && place->column)
            inks[MIN(expanded_length(text_head(whole, place->column - 1)), text.length)].emphasis =
                EMPHASIS_SELECTED;
        ARRAY_PUSH(page->lines,
                   (PageLine){arena_printf(&page->arena, "%*u %s%s", digits, number,
                                           is_own ? "►" : " ", cut > indent ? "…" : " "),
                              text_from(text, cut), is_own ? TONE_ACCENT : TONE_DIM,
                              is_own ? TONE_STRONG : TONE_PLAIN, inks + MIN(cut, text.length)});
    }
}

static void write_part(Pen *pen, const Page *page, Tone tone, Text text, const Ink *own) {
    Ink *inks = MEMORY_NEW(Ink, text.length + 1);
    if (own)
        memcpy(inks, own, text.length * sizeof *inks);
    inks_tone_marks(inks, text);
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
