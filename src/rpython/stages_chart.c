#include "rpython/stages_chart.h"

#include "base/chart.h"
#include "base/number.h"

#include <math.h>

enum { PANEL_GAP = 3, STAGE_WIDTH_MOST = 6, STAGE_WIDTH_LEAST = 2 };

/* Which stages have room, and how much each gets. */
typedef struct {
    const PictureSide *sides;
    size_t side_count;
    Row first, end;
    size_t stage_width;
} Chart;

static double size_at(const PictureSide *side, Row row, size_t column) {
    return row < side->table->row_count ? cell_number(table_cell(side->table, row, column)) : 0;
}

static void draw_stage(const Chart *chart, Row row, size_t column, double most, Area area) {
    const PictureSide *last = &chart->sides[chart->side_count - 1];
    Pen number = pen_at(area_take_bottom(&area, 1), 0);
    Table *table = row < last->table->row_count ? last->table : chart->sides[0].table;
    int64_t stage = table_named_cell(table, row, "stage").integer;
    number.emphasis = row == last->cursor ? EMPHASIS_CHANGED : EMPHASIS_NONE;
    pen_printf(&number, TONE_DIM, "%d", (int)(chart->stage_width > 2 ? stage : stage % 10));
    size_t width = MAX((chart->stage_width - 1) / MAX(chart->side_count, 1), 1);
    for (const PictureSide *side = chart->sides; side <= last; side++)
        chart_draw_bar(area_take_left(&area, width), side == last ? TONE_ACCENT : TONE_DIM,
                       size_at(side, row, column), most);
}

static void draw_panel(const Chart *chart, const char *size, Area area) {
    const Table *table = chart->sides[0].table;
    size_t column = table_column(table, size);
    double most = 0;
    for (size_t side = 0; side < chart->side_count; side++)
        for (Row row = chart->first; row < chart->end; row++)
            most = fmax(most, size_at(&chart->sides[side], row, column));
    Pen title = pen_at(area_take_top(&area, 1), 0);
    pen_write(&title, TONE_STRONG, text_of(table->columns[column].heading));
    if (chart->side_count > 1) {
        pen_write(&title, TONE_DIM, TEXT(" A"));
        pen_write(&title, TONE_ACCENT, TEXT(" B"));
    }
    if (most > 0)
        pen_printf(&title, TONE_DIM, ", to %s", GROUPED(most));
    for (Row row = chart->first; row < chart->end; row++)
        draw_stage(chart, row, column, most, area_take_left(&area, chart->stage_width));
}

/* The lesser sizes give way first. Of too many stages, those around the cursor are drawn. */
void stages_chart_draw(const PictureSide *sides, size_t count, Area area) {
    static const char *const sizes[] = {"operations", "mallocs", "graphs", "blocks"};
    const PictureSide *last = &sides[count - 1];
    Row stages = MAX(sides[0].table->row_count, last->table->row_count);
    size_t least = STAGE_WIDTH_LEAST + count - 1;
    size_t panels = (area.width + PANEL_GAP) / (stages * least + PANEL_GAP);
    panels = MAX(MIN(panels, COUNT_OF(sizes)), 1);
    size_t width = (area.width + PANEL_GAP) / panels - PANEL_GAP;
    Row shown = (Row)MIN(stages, width / least);
    if (!shown)
        return;
    Row cursor = last->cursor == NO_ROW ? sides[0].cursor : last->cursor;
    Row first = MIN(cursor - MIN(cursor, shown / 2), stages - shown);
    Chart chart = {sides, count, first, first + shown, MIN(width / shown, STAGE_WIDTH_MOST)};
    for (size_t i = 0; i < panels; i++) {
        draw_panel(&chart, sizes[i], area_take_left(&area, width));
        area_take_left(&area, PANEL_GAP);
    }
}
