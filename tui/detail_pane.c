#include "tui/detail_pane.h"

#include "app/page.h"
#include "base/path.h"

enum { SOURCE_BESIDE_FROM_WIDTH = 130, HALF_GAP = 3 };

/* Two halves, with lines across the whole width below or above them. */
typedef struct {
    Page halves[2], across;
    Buffer titles[2];
    bool is_split, across_leads;
} Sheet;

static Detail describe(Table *table, Row row) {
    return row == NO_ROW ? (Detail){0} : table_describe(table, row);
}

static void add_field(Buffer *fields, Table *table, Row row, size_t column) {
    buffer_separate(fields, ", ");
    buffer_printf(fields, "%s ", table->columns[column].heading);
    table_add_readable(table, row, column, fields);
}

static bool is_worth_saying(Table *table, Row row, size_t column) {
    const Column *declared = &table->columns[column];
    if (declared->shown != SHOWN_EVERYWHERE || column == table->label_column ||
        table_style(table, row, column).blank)
        return false;
    Cell cell = table_cell(table, row, column);
    return cell.type != CELL_NULL && !cell_equal(cell, table_cell(table, row, table->label_column));
}

/* A name of many lines would push the facts out of sight, so its start stands for it, and all of it
 * comes last. */
static void put_off_long_name(Detail *detail, size_t width) {
    Paragraph *name = detail->paragraphs.count > 1 ? detail->paragraphs.items : NULL;
    if (!name || name->tone != TONE_STRONG ||
        display_width_up_to(name->text, 2 * width) < 2 * width)
        return;
    Paragraph whole = {TONE_DIM, name->text, 0};
    Buffer start = {0};
    display_add_cut(&start, whole.text, width, CUT_END);
    name->text = arena_keep(&detail->arena, &start);
    ARRAY_PUSH(detail->paragraphs, whole);
}

/* Puts the row's name first, and last the cells that `list`, if there is one, does not show. */
static void complete(Detail *detail, const ListPane *list, Table *table, Row row) {
    if (detail->complete)
        return;
    Buffer words = {0};
    table_add_readable(table, row, table->label_column, &words);
    detail_add(detail, TONE_STRONG, "", buffer_text(&words));
    Paragraph *paragraphs = detail->paragraphs.items, name = ARRAY_LAST(detail->paragraphs);
    memmove(paragraphs + 1, paragraphs, (detail->paragraphs.count - 1) * sizeof *paragraphs);
    paragraphs[0] = name;
    buffer_clear(&words);
    for (size_t column = 0; column < table->column_count; column++)
        if (is_worth_saying(table, row, column) &&
            (!list || !list_pane_shows_whole(list, table, row, column)))
            add_field(&words, table, row, column);
    if (words.length)
        detail_add(detail, TONE_PLAIN, "", buffer_text(&words));
    buffer_free(&words);
}

static bool shows_source(const Detail *detail) {
    return detail->place.file && !detail->place_is_shown;
}

static void add_place_title(Buffer *title, const Detail *detail) {
    const SourcePlace *place = &detail->place;
    if (!shows_source(detail) || !place->file->path)
        return;
    buffer_separate(title, ": ");
    path_add_tidy(title, path_ending(text_of(place->file->path), 2));
    buffer_printf(title, ":%u", place->line);
    if (place->column)
        buffer_printf(title, ":%u", place->column);
}

static size_t source_lines(size_t height) {
    if (height < 3)
        return 0;
    return height < 6 ? 1 : MAX(height / 2 - 1, 3);
}

static bool says(const Detail *detail, const Paragraph *paragraph) {
    ARRAY_EACH(own, detail->paragraphs)
        if (text_equal(own->text, paragraph->text))
            return true;
    return false;
}

/* Adds the source above the paragraphs, or after them why there is none. Paragraphs that `other`
 * has too are left out. */
static void add_stacked(Page *page, const Detail *detail, const Detail *other, size_t height) {
    bool found = shows_source(detail) && detail->place.file->path;
    if (found)
        page_add_source(page, &detail->place, source_lines(height));
    ARRAY_EACH(paragraph, detail->paragraphs)
        if (!other || !says(other, paragraph))
            page_add(page, TEXT(""), paragraph->tone, paragraph->text);
    if (shows_source(detail) && !found && !other)
        page_add_source(page, &detail->place, 1);
}

static void compose_one(Sheet *sheet, Detail *detail, size_t height) {
    sheet->is_split = shows_source(detail) && detail->place.file->path &&
                      sheet->across.width >= SOURCE_BESIDE_FROM_WIDTH;
    add_place_title(&sheet->titles[sheet->is_split], detail);
    if (sheet->is_split) {
        page_add_source(&sheet->halves[1], &detail->place, height);
        detail->place_is_shown = true;
    }
    add_stacked(sheet->is_split ? &sheet->halves[0] : &sheet->across, detail, NULL, height);
}

static void compose_both(Sheet *sheet, const Detail details[static SIDE_COUNT], const Text *names,
                         size_t height) {
    for (size_t side = 0; side < SIDE_COUNT; side++)
        add_stacked(&sheet->halves[side], &details[side], &details[1 - side], height);
    sheet->is_split = sheet->halves[SIDE_A].lines.count || sheet->halves[SIDE_B].lines.count;
    for (size_t side = 0; side < SIDE_COUNT && sheet->is_split; side++) {
        buffer_printf(&sheet->titles[side], "%c %.*s", "AB"[side], TEXT_ARGS(names[side]));
        add_place_title(&sheet->titles[side], &details[side]);
    }
    const Detail *b = &details[SIDE_B];
    sheet->across_leads = !shows_source(b);
    ARRAY_EACH(paragraph, b->paragraphs)
        if (says(&details[SIDE_A], paragraph))
            page_add(&sheet->across, TEXT(""), paragraph->tone, paragraph->text);
    if (shows_source(b) && !b->place.file->path)
        page_add_source(&sheet->across, &b->place, 1);
}

static void compose_comparison(Sheet *sheet, Table *table, Row row, const Text *names,
                               size_t height) {
    const Row *rows = table->pairs[row].rows;
    Detail details[SIDE_COUNT];
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        details[side] = describe(table->sides[side], rows[side]);
        if (rows[side] != NO_ROW)
            complete(&details[side], NULL, table->sides[side], rows[side]);
        put_off_long_name(&details[side], sheet->halves[side].width);
    }
    if (rows[SIDE_A] != NO_ROW && rows[SIDE_B] != NO_ROW) {
        compose_both(sheet, details, names, height);
    } else {
        Side side = rows[SIDE_A] == NO_ROW ? SIDE_B : SIDE_A;
        buffer_printf(&sheet->titles[0], "Only in %c %.*s", "AB"[side], TEXT_ARGS(names[side]));
        compose_one(sheet, &details[side], height);
    }
    detail_free(&details[SIDE_A]);
    detail_free(&details[SIDE_B]);
}

static void draw_rule(const DetailPane *pane, const Sheet *sheet, Pen line) {
    Tone tone = pane->focused ? TONE_ACCENT : TONE_DIM;
    if (pane->scroll + pane->height < pane->line_count)
        pen_write_right(&line, tone, pane->focused ? TEXT(" more ▼ ─") : TEXT(" Tab for more ─"));
    for (size_t half = 0; half < 2; half++) {
        Pen part =
            pen_take(&line, sheet->is_split && !half ? sheet->halves[0].width + 1 : SIZE_MAX);
        if (sheet->titles[half].length) {
            pen_write(&part, tone, TEXT("─ "));
            pen_write(&part, pane->focused ? TONE_ACCENT : TONE_PLAIN,
                      buffer_text(&sheet->titles[half]));
            pen_write(&part, tone, TEXT(" "));
        }
        pen_fill(&part, tone, "─");
    }
}

static void draw_halves(const Sheet *sheet, Area half, size_t scroll) {
    half.width = sheet->halves[0].width;
    for (size_t side = 0; side < 2; side++, half.left += half.width + HALF_GAP)
        page_draw(&sheet->halves[side], half, scroll);
}

static void draw_sheet(DetailPane *pane, const Sheet *sheet, Area area) {
    Pen rule = pen_at(area_take_top(&area, 1), 0);
    size_t split_lines = MAX(sheet->halves[0].lines.count, sheet->halves[1].lines.count);
    pane->line_count = split_lines + sheet->across.lines.count;
    pane->height = area.height;
    pane->scroll = MIN(pane->scroll, pane->line_count - MIN(pane->line_count, area.height));
    draw_rule(pane, sheet, rule);
    size_t scroll = pane->scroll;
    for (size_t part = 0; part < 2; part++) {
        bool is_across = sheet->across_leads == (part == 0);
        size_t lines = is_across ? sheet->across.lines.count : split_lines;
        Area own = area_take_top(&area, lines - MIN(lines, scroll));
        if (is_across)
            page_draw(&sheet->across, own, scroll);
        else
            draw_halves(sheet, own, scroll);
        scroll -= MIN(lines, scroll);
    }
}

void detail_pane_draw(DetailPane *pane, const ListPane *list, Table *table, Row row,
                      const Text names[static SIDE_COUNT], Area area) {
    if (!area.height)
        return;
    size_t half_width = (area.width - MIN(area.width, HALF_GAP)) / 2;
    Sheet sheet = {.halves = {{.width = half_width}, {.width = half_width}},
                   .across.width = area.width};
    if (table->pairs) {
        compose_comparison(&sheet, table, row, names, area.height - 1);
    } else {
        Detail detail = describe(table, row);
        complete(&detail, list, table, row);
        put_off_long_name(&detail, area.width);
        compose_one(&sheet, &detail, area.height - 1);
        detail_free(&detail);
    }
    draw_sheet(pane, &sheet, area);
    for (size_t half = 0; half < 2; half++) {
        page_free(&sheet.halves[half]);
        buffer_free(&sheet.titles[half]);
    }
    page_free(&sheet.across);
}
