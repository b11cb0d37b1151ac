#include "table/flame.h"

#include "base/number.h"
#include "base/sampling.h"

enum {
    HOT_PERCENT = 10, /* of all time, so that a graph has few hot boxes */
    MUCH_PERCENT = 30 /* of the longer of a box's two times */
};

static Time time_in(Table *table, Row row) {
    if (row == NO_ROW)
        return (Time){0};
    double count = cell_number(table_cell(table, row, table->main_column));
    double weight = table->columns[table->main_column].sample_weight;
    return (Time){(uint64_t)count, weight > 0 ? count * weight : count};
}

static Time side_time(const Table *comparison, Row row, Side side) {
    return time_in(comparison->sides[side], comparison->pairs[row].rows[side]);
}

static double weight_of(Table *table, Row row) {
    if (table->pairs)
        return side_time(table, row, SIDE_A).weight + side_time(table, row, SIDE_B).weight;
    return time_in(table, row).weight;
}

static double weight_of_all(Table *table, Rows rows) {
    double sum = 0;
    for (size_t i = 0; i < rows.count; i++)
        sum += weight_of(table, rows.rows[i]);
    return sum;
}

static void add_children(FlameBoxes *boxes, Table *table, const Outline *outline, FlameBox parent,
                         double least_width) {
    Rows children = outline_children(outline, parent.row);
    bool are_roots = parent.row == NO_ROW;
    double whole =
        fmax(weight_of_all(table, children), are_roots ? 0 : weight_of(table, parent.row));
    double start = parent.start;
    for (size_t i = 0; i < children.count && whole > 0; i++) {
        Row row = children.rows[i];
        double width = weight_of(table, row) / whole * (parent.end - parent.start);
        if (width < least_width)
            continue;
        ARRAY_PUSH(*boxes, (FlameBox){row, are_roots ? 0 : parent.depth + 1, start, start + width});
        start += width;
    }
}

FlameBoxes flame_lay_out(Table *table, const Outline *outline, Row zoom, double least_width) {
    FlameBoxes boxes = {0};
    size_t next = 0;
    if (zoom == NO_ROW) {
        add_children(&boxes, table, outline, (FlameBox){.row = NO_ROW, .end = 1}, least_width);
    } else {
        next = table_depth(table, zoom);
        ARRAY_COVER(boxes, next);
        Row row = zoom;
        for (size_t depth = next + 1; depth-- > 0; row = table_parent(table, row))
            boxes.items[depth] = (FlameBox){row, (uint32_t)depth, 0, 1};
    }
    for (; next < boxes.count; next++)
        add_children(&boxes, table, outline, boxes.items[next], least_width);
    return boxes;
}

static double share_of(Table *table, Row row) {
    return cell_number(table_named_cell(table, row, "time_percent"));
}

/* Whether a filter has taken rows away, so that what the children leave is not the row's own. */
static bool is_filtered(const Outline *outline) {
    return outline->count < outline->table->row_count;
}

static double own_share(Table *table, const Outline *outline, Row row) {
    Rows children = outline_children(outline, row);
    double share = share_of(table, row);
    for (size_t i = 0; i < children.count; i++)
        share -= share_of(table, children.rows[i]);
    return fmax(share, 0);
}

static FlameShade shade_of_change(Time a, Time b) {
    if (!time_differs(a, b))
        return FLAME_SAME;
    bool is_much = fabs(a.weight - b.weight) * 100 >= MUCH_PERCENT * fmax(a.weight, b.weight);
    if (b.weight < a.weight)
        return is_much ? FLAME_MUCH_FASTER : FLAME_FASTER;
    return is_much ? FLAME_MUCH_SLOWER : FLAME_SLOWER;
}

FlameShade flame_shade(Table *table, const Outline *outline, Row row) {
    if (table->pairs)
        return shade_of_change(side_time(table, row, SIDE_A), side_time(table, row, SIDE_B));
    if (table_style(table, row, table->label_column).tone != TONE_PLAIN)
        return FLAME_SYSTEM;
    bool is_hot = !is_filtered(outline) && own_share(table, outline, row) >= HOT_PERCENT;
    return is_hot ? FLAME_HOT : FLAME_OWN;
}

void flame_add_figure(Buffer *out, Table *table, Row row) {
    if (!table->pairs) {
        double share = share_of(table, row);
        buffer_printf(out, "%.*f%%", share < 1, share);
        return;
    }
    Time a = side_time(table, row, SIDE_A), b = side_time(table, row, SIDE_B);
    if (!time_differs(a, b))
        return;
    if (a.samples && b.samples)
        buffer_printf(out, "%+.0f%%", (b.weight - a.weight) * 100 / a.weight);
    else
        buffer_add_string(out, b.samples ? "new" : "gone");
}

void flame_add_measures(Buffer *out, Table *table, const Outline *outline, Row row) {
    if (!table->pairs) {
        buffer_printf(out, "%.1f%% with its calls", share_of(table, row));
        if (!is_filtered(outline))
            buffer_printf(out, ", %.1f%% in itself", own_share(table, outline, row));
        return;
    }
    Time a = side_time(table, row, SIDE_A), b = side_time(table, row, SIDE_B);
    buffer_printf(out, "%s → %s samples, ", GROUPED(a.samples), GROUPED(b.samples));
    if (time_differs(a, b))
        flame_add_figure(out, table, row);
    else
        buffer_add_string(out, "within chance");
}
