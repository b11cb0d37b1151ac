#include "tui/detail_pane.h"

void detail_pane_draw_rule(Pen line, Text title, bool focused) {
    Tone tone = focused ? TONE_ACCENT : TONE_DIM;
    if (title.length) {
        pen_write(&line, tone, TEXT("─ "));
        pen_write(&line, focused ? TONE_STRONG : TONE_PLAIN, title);
        pen_write(&line, tone, TEXT(" "));
    }
    pen_fill(&line, tone, "─");
}

static bool draw_rule(const DetailPane *pane, const Sheet *sheet, bool focused, Text note,
                      Pen line) {
    enum { MARGINS = 10 };
    Tone tone = focused ? TONE_ACCENT : TONE_DIM;
    Pen first = pen_take(&line, sheet->is_split ? sheet->halves[0].width + 1 : 0);
    Text title = buffer_text(&sheet->titles[sheet->is_split]);
    if (pane->scroll + pane->area.height < pane->line_count)
        pen_write_right(&line, tone, focused ? TEXT(" more ▼ ─") : TEXT(" Tab ▼ ─"));
    bool has_room = display_width(title) + display_width(note) + MARGINS <= pen_room(&line);
    if (note.length && has_room) {
        pen_write_right(&line, tone, TEXT(" ─"));
        pen_write_right(&line, TONE_DIM, note);
        pen_write_right(&line, tone, TEXT(" "));
    }
    detail_pane_draw_rule(first, buffer_text(&sheet->titles[0]), focused);
    detail_pane_draw_rule(line, title, focused);
    return has_room;
}

bool detail_pane_draw(DetailPane *pane, const Sheet *sheet, bool focused, Text note, Area area) {
    Pen rule = pen_at(area_take_top(&area, 1), 0);
    pane->area = area;
    pane->line_count = sheet_line_count(sheet);
    pane->scroll = MIN(pane->scroll, pane->line_count - MIN(pane->line_count, area.height));
    size_t above = sheet->above.lines.count, passed = MIN(above, pane->scroll),
           scroll = pane->scroll - passed;
    page_draw(&sheet->above, area_take_top(&area, above - passed), passed);
    page_draw(&sheet->below, area, scroll);
    for (size_t side = 0; side < 2; side++) {
        page_draw(&sheet->halves[side], area_take_left(&area, sheet->halves[side].width), scroll);
        area_take_left(&area, SHEET_GAP);
    }
    return draw_rule(pane, sheet, focused, note, rule);
}
