#include "app/heat_strip.h"

#include <math.h>

enum {
    WIDTH = 2,
    ROWS_LEAST = 40,   /* fewer are seen at a glance */
    ROWS_MOST = 50000, /* adding up more would hold up the frame */
};

size_t heat_strip_width(const Listing *listing) {
    const Table *table = listing->table;
    bool is_long = listing->visible.count >= ROWS_LEAST && listing->visible.count <= ROWS_MOST;
    bool is_in_own_order = listing_order(listing).column == NO_COLUMN;
    bool has_heat = table->has_heat_strip && table->main_column != NO_COLUMN;
    return has_heat && is_long && is_in_own_order ? WIDTH : 0;
}

static size_t line_of(const HeatStrip *strip, size_t position) {
    return position * strip->heats.count / MAX(strip->row_count, strip->heats.count);
}

static void add_up(HeatStrip *strip, const Listing *listing, size_t height) {
    Table *table = listing->table;
    heat_strip_free(strip);
    ARRAY_COVER(strip->heats, height - 1);
    strip->generation = listing->generation;
    strip->row_count = listing->visible.count;
    for (size_t position = 0; position < strip->row_count; position++) {
        Row row = listing->visible.items[position];
        if (row != NO_ROW && table_parent(table, row) == NO_ROW)
            strip->heats.items[line_of(strip, position)] +=
                cell_number(table_cell(table, row, table->main_column));
    }
}

void heat_strip_draw(HeatStrip *strip, const Listing *listing, size_t top, Area area) {
    if (!area.width || !area.height)
        return;
    if (strip->generation != listing->generation || strip->row_count != listing->visible.count ||
        strip->heats.count != area.height)
        add_up(strip, listing, area.height);
    double most = 0, total = 0;
    ARRAY_EACH(heat, strip->heats) {
        most = fmax(most, *heat);
        total += *heat;
    }
    area_take_left(&area, area.width - 1);
    size_t first = line_of(strip, top), last = line_of(strip, top + area.height - 1);
    for (size_t line = 0; line < area.height; line++) {
        bool is_in_sight = line >= first && line <= last;
        Pen pen = pen_on_band(area, line, is_in_sight ? EMPHASIS_NEUTRAL : EMPHASIS_NONE);
        double heat = strip->heats.items[line];
        if (heat > 0)
            pen_bar(&pen, tone_of_heat(heat * 100 / total), heat * 100 / most);
        else if (!is_in_sight)
            pen_write(&pen, TONE_DIM, TEXT("│"));
    }
}

void heat_strip_free(HeatStrip *strip) {
    ARRAY_FREE(strip->heats);
    *strip = (HeatStrip){0};
}
