#include "tui/sheet.h"

#include "app/diff.h"
#include "base/path.h"

enum { SOURCE_BESIDE_FROM_WIDTH = 130, LABEL_MOST = 16, TEXT_LINES_USUAL = 10 };

void sheet_add_place(Buffer *title, const SourcePlace *place) {
    path_add_tidy(title, path_ending(text_of(place->file->path), 2));
    path_add_position(title, place->line, place->column);
}

static bool has_source(const SheetPlan *plan, const Detail *detail) {
    return detail->place.file && detail->place.file->path &&
           (!detail->place_is_shown || plan->is_under_listings) && !plan->omits_source;
}

static void add_why_no_source(Page *page, const Detail *detail) {
    if (detail->place.file && !detail->place.file->path && !detail->place_is_shown)
        page_add(page, TEXT(""), TONE_DIM, detail->place.file->problem);
}

static size_t source_lines(const SheetPlan *plan, size_t text_lines) {
    size_t usual =
        plan->usual_height < 6 ? plan->usual_height / 3 : MAX(plan->usual_height / 2 - 1, 3);
    return MAX(usual, plan->height - MIN(plan->height, text_lines));
}

static Text readable(Arena *arena, Table *table, Row row, size_t column) {
    Buffer words = {0};
    table_add_readable(table, row, column, &words);
    return arena_keep(arena, &words);
}

static bool repeats_the_list(const SheetPlan *plan, const Paragraph *paragraph) {
    Buffer cell = {0};
    bool repeats = false;
    for (size_t column = 0; column < plan->table->column_count && !repeats; column++) {
        if (!unit_is_text(plan->table->columns[column].unit) ||
            plan->table->columns[column].group ||
            (plan->repeats_sentence && column == plan->table->label_column) ||
            !list_pane_shows_whole(plan->list, plan->table, plan->row, column))
            continue;
        buffer_clear(&cell);
        table_add_readable(plan->table, plan->row, column, &cell);
        repeats = text_equal(buffer_text(&cell), paragraph->text);
    }
    buffer_free(&cell);
    return repeats && !paragraph->mark_end;
}

/* A name that the list cuts comes first, unless it would push the facts out of sight. */
static Detail describe(const SheetPlan *plan, Table *table, Row row) {
    Detail detail = table_describe(table, row);
    Text name = readable(&detail.arena, table, row, table->label_column);
    bool is_in_sight =
        list_pane_shows_whole(plan->list, plan->table, plan->row, plan->table->label_column);
    size_t kept = 0;
    ARRAY_EACH(paragraph, detail.paragraphs)
        if (!repeats_the_list(plan, paragraph))
            detail.paragraphs.items[kept++] = *paragraph;
    detail.paragraphs.count = kept;
    if (!detail.complete && !is_in_sight) {
        ARRAY_PUSH(detail.paragraphs, (Paragraph){0});
        memmove(detail.paragraphs.items + 1, detail.paragraphs.items, kept * sizeof(Paragraph));
        detail.paragraphs.items[0] = (Paragraph){.tone = TONE_STRONG, .text = name};
    }
    Paragraph *first = detail.paragraphs.items;
    if (detail.paragraphs.count > 1 && first->tone == TONE_STRONG &&
        display_width_up_to(first->text, 2 * plan->width) == 2 * plan->width) {
        Paragraph whole = *first;
        Buffer start = {0};
        display_add_cut(&start, whole.text, plan->width, CUT_END);
        *first = (Paragraph){.tone = TONE_STRONG, .text = arena_keep(&detail.arena, &start)};
        whole.tone = TONE_DIM;
        ARRAY_PUSH(detail.paragraphs, whole);
    }
    return detail;
}

static size_t aligned_label_length(const Paragraph *paragraph) {
    Text label = text_head(paragraph->text, paragraph->label_length);
    return label.length <= LABEL_MOST && text_ends(label, ": ") ? label.length : 0;
}

/* `other` is the paragraph that stands opposite, or NULL. */
static void add_paragraph(Page *page, const Detail *detail, const Paragraph *paragraph,
                          const Paragraph *other) {
    size_t length = aligned_label_length(paragraph), widest = 0;
    ARRAY_EACH(own, detail->paragraphs)
        widest = MAX(widest, aligned_label_length(own));
    Ink *inks = MEMORY_NEW(Ink, paragraph->text.length + 1);
    if (other)
        diff_mark_words(inks, paragraph->text, other->text);
    inks_set_emphasis(inks, paragraph->mark_start, paragraph->mark_end, EMPHASIS_CHANGED);
    Text label = text_head(paragraph->text, length);
    page_add_wrapped(
        page, (PageLine){.gutter = arena_printf(&page->arena, "%-*.*s", length ? (int)widest : 0,
                                                TEXT_ARGS(label)),
                         .gutter_tone = paragraph->tone == TONE_ACCENT ? TONE_STRONG : TONE_DIM,
                         .text = text_from(paragraph->text, length),
                         .tone = paragraph->tone,
                         .inks = inks + length});
    free(inks);
}

static bool is_worth_saying(Table *table, Row row, size_t column) {
    const Column *declared = &table->columns[column];
    if (row == NO_ROW || declared->shown != SHOWN_EVERYWHERE || column == table->label_column ||
        table_style(table, row, column).blank)
        return false;
    Cell cell = table_cell(table, row, column);
    return cell.type != CELL_NULL && (cell.type != CELL_TEXT || cell.text.length) &&
           !cell_equal(cell, table_cell(table, row, table->label_column));
}

/* `column` is one of the table's own, or of its sides'. */
static bool is_in_list(const SheetPlan *plan, const Column *column) {
    NamedColumns named = table_resolve(plan->table, text_of(column->name));
    if (named.main == NO_COLUMN)
        return false;
    return list_pane_shows_whole(plan->list, plan->table, plan->row, named.main);
}

static DetailField make_field(Arena *arena, Table *table, Row row, size_t column) {
    const Column *declared = &table->columns[column];
    return (DetailField){.label = text_of(*declared->heading ? declared->heading : declared->name),
                         .value = readable(arena, table, row, column)};
}

static void add_cells(Page *page, const SheetPlan *plan, Table *table, Row row) {
    DetailFields fields = {0};
    for (size_t column = 0; column < table->column_count; column++)
        if (is_worth_saying(table, row, column) && !is_in_list(plan, &table->columns[column]))
            ARRAY_PUSH(fields, make_field(&page->arena, table, row, column));
    page_add_fields(page, &fields);
    ARRAY_FREE(fields);
}

/* What changed comes first. */
static void add_compared_cells(Page *page, const SheetPlan *plan) {
    Table *a = plan->table->sides[SIDE_A], *b = plan->table->sides[SIDE_B];
    const Row *rows = plan->table->pairs[plan->row].rows;
    DetailFields fields = {0};
    for (size_t same = 0; same < 2; same++) {
        for (size_t column = 0; column < b->column_count; column++) {
            if ((!is_worth_saying(a, rows[SIDE_A], column) &&
                 !is_worth_saying(b, rows[SIDE_B], column)) ||
                is_in_list(plan, &b->columns[column]))
                continue;
            DetailField field = make_field(&page->arena, b, rows[SIDE_B], column);
            Text before = readable(&page->arena, a, rows[SIDE_A], column);
            field.before = same ? TEXT("") : before;
            field.tone = same ? TONE_DIM : TONE_STRONG;
            if (text_equal(before, field.value) == same)
                ARRAY_PUSH(fields, field);
        }
    }
    page_add_fields(page, &fields);
    ARRAY_FREE(fields);
}

/* Under a long stretch of source, the text would be far from the row that it is about. */
static void put_text_first(Sheet *sheet) {
    Page source = sheet->above;
    sheet->above = sheet->below;
    sheet->below = source;
    page_add(&sheet->above, TEXT(""), TONE_PLAIN, TEXT(""));
}

static void compose_one(Sheet *sheet, const SheetPlan *plan, Table *table, Row row) {
    Detail detail = describe(plan, table, row);
    bool has_text = detail.paragraphs.count || detail.fields.count || !detail.complete;
    sheet->is_split = has_text && has_source(plan, &detail) && detail.place.line &&
                      plan->width >= SOURCE_BESIDE_FROM_WIDTH;
    Page *page = sheet->is_split ? &sheet->halves[0] : &sheet->below;
    size_t *needed = &sheet->lines_through_advice;
    ARRAY_EACH(paragraph, detail.paragraphs) {
        add_paragraph(page, &detail, paragraph, NULL);
        if (paragraph->is_advice || table->label_is_sentence)
            *needed = page->lines.count;
    }
    page_add_fields(page, &detail.fields);
    if (!detail.complete)
        add_cells(page, plan, table, row);
    add_why_no_source(page, &detail);
    if (has_source(plan, &detail)) {
        buffer_separate(&sheet->titles[sheet->is_split], ": ");
        sheet_add_place(&sheet->titles[sheet->is_split], &detail.place);
        size_t lines = source_lines(plan, sheet->below.lines.count + 1);
        if (plan->height && !sheet->is_split)
            lines = MIN(lines, plan->height - MIN(plan->height, *needed));
        page_add_source(sheet->is_split ? &sheet->halves[1] : &sheet->above, &detail.place, lines,
                        plan->list->highlighter);
    }
    *needed += *needed ? sheet->above.lines.count : 0;
    if (has_text && sheet->above.lines.count > TEXT_LINES_USUAL)
        put_text_first(sheet);
    detail_free(&detail);
}

static void mark_changed_source(Page halves[static SIDE_COUNT]) {
    Texts lines[SIDE_COUNT] = {0};
    for (size_t side = 0; side < SIDE_COUNT; side++)
        ARRAY_EACH(line, halves[side].lines)
            ARRAY_PUSH(lines[side], line->text);
    Alignment pairs = diff_align(lines);
    ARRAY_EACH(pair, pairs) {
        for (size_t side = 0;
             side < SIDE_COUNT && pair->rows[0] != NO_ROW && pair->rows[1] != NO_ROW; side++) {
            const PageLine *own = &halves[side].lines.items[pair->rows[side]];
            if (own->inks)
                diff_mark_words(own->inks, own->text,
                                halves[1 - side].lines.items[pair->rows[1 - side]].text);
        }
    }
    ARRAY_FREE(pairs);
    ARRAY_FREE(lines[SIDE_A]);
    ARRAY_FREE(lines[SIDE_B]);
}

/* What is added next, to any of them, starts on the same line. */
static void level(Sheet *sheet) {
    Page *pages[] = {&sheet->halves[SIDE_A], &sheet->halves[SIDE_B], &sheet->below};
    size_t count = sheet_line_count(sheet) - sheet->above.lines.count;
    for (size_t i = 0; i < COUNT_OF(pages); i++)
        while (pages[i]->lines.count < count)
            page_add(pages[i], TEXT(""), TONE_PLAIN, TEXT(""));
}

static bool are_all_equal(const Texts texts[static SIDE_COUNT]) {
    bool are_equal = texts[SIDE_A].count == texts[SIDE_B].count;
    for (size_t i = 0; are_equal && i < texts[SIDE_A].count; i++)
        are_equal = text_equal(texts[SIDE_A].items[i], texts[SIDE_B].items[i]);
    return are_equal;
}

/* Among two halves, it would else be taken for A's alone. */
static Paragraph name_both_sides(Arena *arena, Paragraph paragraph) {
    if (aligned_label_length(&paragraph) && !paragraph.mark_end)
        paragraph.text = arena_printf(arena, "%.*s(A and B) %.*s",
                                      TEXT_ARGS(text_head(paragraph.text, paragraph.label_length)),
                                      TEXT_ARGS(text_from(paragraph.text, paragraph.label_length)));
    return paragraph;
}

/* Paragraphs that both sides have stand across, and the others opposite their like. */
static void add_compared_paragraphs(Sheet *sheet, const Detail details[static SIDE_COUNT],
                                    bool marks_words) {
    Texts texts[SIDE_COUNT] = {0};
    for (size_t side = 0; side < SIDE_COUNT; side++)
        ARRAY_EACH(paragraph, details[side].paragraphs)
            ARRAY_PUSH(texts[side], paragraph->text);
    Alignment pairs = diff_align(texts);
    bool differ = !are_all_equal(texts);
    ARRAY_EACH(pair, pairs) {
        level(sheet);
        const Paragraph *own[SIDE_COUNT];
        for (size_t side = 0; side < SIDE_COUNT; side++)
            own[side] = pair->rows[side] == NO_ROW
                            ? NULL
                            : &details[side].paragraphs.items[pair->rows[side]];
        if (own[SIDE_A] && own[SIDE_B] && text_equal(own[SIDE_A]->text, own[SIDE_B]->text)) {
            Paragraph shared =
                differ ? name_both_sides(&sheet->below.arena, *own[SIDE_B]) : *own[SIDE_B];
            add_paragraph(&sheet->below, &details[SIDE_B], &shared, NULL);
        } else {
            sheet->is_split = true;
            for (size_t side = 0; side < SIDE_COUNT; side++)
                if (own[side])
                    add_paragraph(&sheet->halves[side], &details[side], own[side],
                                  marks_words ? own[1 - side] : NULL);
        }
        if (own[SIDE_B] && own[SIDE_B]->is_advice)
            sheet->lines_through_advice = sheet_line_count(sheet);
    }
    ARRAY_FREE(pairs);
    ARRAY_FREE(texts[SIDE_A]);
    ARRAY_FREE(texts[SIDE_B]);
}

static void add_compared_fields(Page *page, const Detail details[static SIDE_COUNT]) {
    Texts labels[SIDE_COUNT] = {0};
    for (size_t side = 0; side < SIDE_COUNT; side++)
        for (size_t i = 0; i < details[side].fields.count; i++)
            ARRAY_PUSH(labels[side], details[side].fields.items[i].label);
    Alignment pairs = diff_align(labels);
    DetailFields fields = {0};
    ARRAY_EACH(pair, pairs) {
        DetailField own[SIDE_COUNT] = {0};
        for (size_t side = 0; side < SIDE_COUNT; side++)
            if (pair->rows[side] < details[side].fields.count)
                own[side] = details[side].fields.items[pair->rows[side]];
        const DetailField *a = &own[SIDE_A], *b = &own[SIDE_B];
        bool is_pair = text_equal(a->label, b->label);
        if (is_pair && text_equal(a->value, b->value))
            ARRAY_PUSH(fields, (DetailField){b->label, TEXT(""), b->value, TONE_DIM});
        else if (is_pair)
            ARRAY_PUSH(fields, (DetailField){b->label, a->value, b->value, TONE_STRONG});
        if (!is_pair && a->label.length)
            ARRAY_PUSH(fields, (DetailField){a->label, a->value, TEXT("-"), TONE_STRONG});
        if (!is_pair && b->label.length)
            ARRAY_PUSH(fields, (DetailField){b->label, TEXT("-"), b->value, TONE_STRONG});
    }
    page_add_fields(page, &fields);
    ARRAY_FREE(fields);
    ARRAY_FREE(pairs);
    ARRAY_FREE(labels[SIDE_A]);
    ARRAY_FREE(labels[SIDE_B]);
}

/* For a row that one listing lacks: the place of its row before. */
static Detail describe_gap(const SheetPlan *plan, Side side) {
    Row row = plan->row;
    while (row && plan->table->pairs[row].rows[side] == NO_ROW)
        row--;
    Row own = plan->table->pairs[row].rows[side];
    Detail detail = {.complete = true};
    if (own != NO_ROW)
        detail.place = table_place(plan->table->sides[side], own);
    return detail;
}

static void compose_both(Sheet *sheet, const SheetPlan *plan) {
    Detail details[SIDE_COUNT];
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        Detail *own = &details[side];
        Row row = plan->table->pairs[plan->row].rows[side];
        *own = row == NO_ROW ? describe_gap(plan, (Side)side)
                             : describe(plan, plan->table->sides[side], row);
        buffer_printf(&sheet->titles[side], "%c ", "AB"[side]);
        if (has_source(plan, own)) {
            sheet_add_place(&sheet->titles[side], &own->place);
            page_add_source(&sheet->halves[side], &own->place, source_lines(plan, TEXT_LINES_USUAL),
                            plan->list->highlighter);
        } else {
            buffer_add(&sheet->titles[side], plan->names[side]);
        }
    }
    mark_changed_source(sheet->halves);
    sheet->is_split = sheet_line_count(sheet) > 0;
    add_compared_paragraphs(sheet, details, !plan->is_under_listings);
    level(sheet);
    if (!sheet->is_split)
        buffer_clear(&sheet->titles[0]);
    add_compared_fields(&sheet->below, details);
    if (!details[SIDE_B].complete)
        add_compared_cells(&sheet->below, plan);
    add_why_no_source(&sheet->below, &details[SIDE_B]);
    detail_free(&details[SIDE_A]);
    detail_free(&details[SIDE_B]);
}

Sheet sheet_compose(const SheetPlan *plan) {
    Page whole = {.width = plan->width, .found = plan->list->found}, half = whole;
    half.width = (plan->width - MIN(plan->width, SHEET_GAP)) / 2;
    Sheet sheet = {.above = whole, .halves = {half, half}, .below = whole};
    const Row *rows = plan->table->pairs ? plan->table->pairs[plan->row].rows : NULL;
    if (!rows) {
        compose_one(&sheet, plan, plan->table, plan->row);
    } else if (plan->is_under_listings || (rows[SIDE_A] != NO_ROW && rows[SIDE_B] != NO_ROW)) {
        compose_both(&sheet, plan);
    } else {
        Side side = rows[SIDE_A] == NO_ROW ? SIDE_B : SIDE_A;
        buffer_printf(&sheet.titles[0], "Only in %c %.*s", "AB"[side],
                      TEXT_ARGS(plan->names[side]));
        compose_one(&sheet, plan, plan->table->sides[side], rows[side]);
    }
    return sheet;
}

size_t sheet_line_count(const Sheet *sheet) {
    size_t halves = MAX(sheet->halves[0].lines.count, sheet->halves[1].lines.count);
    return sheet->above.lines.count + MAX(halves, sheet->below.lines.count);
}

void sheet_free(Sheet *sheet) {
    for (size_t half = 0; half < 2; half++) {
        page_free(&sheet->halves[half]);
        buffer_free(&sheet->titles[half]);
    }
    page_free(&sheet->above);
    page_free(&sheet->below);
}
