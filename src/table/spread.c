#include "table/spread.h"

#include "base/array.h"

#include <math.h>

static int by_number(const void *left, const void *right) {
    const Cell *a = left, *b = right;
    return ORDER(cell_number(*a), cell_number(*b));
}

static Cell halfway(Cell low, Cell high) {
    if (cell_equal(low, high))
        return low;
    double mean = cell_number(low) / 2 + cell_number(high) / 2;
    bool is_whole = low.type == CELL_INTEGER && high.type == CELL_INTEGER && mean == floor(mean) &&
                    fabs(mean) < 1e18;
    return is_whole ? cell_integer((int64_t)mean) : cell_real(mean);
}

Spread spread_of(Cell *values, size_t count) {
    size_t known = 0;
    for (size_t i = 0; i < count; i++)
        if (cell_is_number(values[i]))
            values[known++] = values[i];
    if (!known)
        return spread_of_one(CELL_UNKNOWN);
    array_sort(values, known, sizeof *values, by_number);
    return (Spread){values[0], halfway(values[(known - 1) / 2], values[known / 2]),
                    values[known - 1]};
}

double spread_gap(Spread a, Spread b) {
    if (!cell_is_number(a.median) || !cell_is_number(b.median))
        return 0;
    return fmax(cell_number(b.low) - cell_number(a.high), 0) -
           fmax(cell_number(a.low) - cell_number(b.high), 0);
}

bool spread_is_apart(Spread a, Spread b, double percent, double least) {
    double gap = fabs(spread_gap(a, b)), lower = fmin(cell_number(a.high), cell_number(b.high));
    return gap > 0 && gap >= least && gap * 100 >= lower * percent;
}

/* Of all the ways to deal the values to the two sides, two leave their ranges apart. */
double spread_odds(size_t repeats_a, size_t repeats_b) {
    double ways = 1;
    for (size_t i = 1; i <= repeats_a; i++)
        ways = ways * (double)(repeats_b + i) / (double)i;
    return ways / 2;
}

void spread_add_range(Buffer *out, Spread spread, Unit unit) {
    cell_add_readable(out, spread.low, unit, false);
    if (cell_equal(spread.low, spread.high))
        return;
    Text low = buffer_text(out);
    if (text_take_end(&low, unit == UNIT_SECONDS ? " s" : "%"))
        buffer_truncate(out, low.length);
    buffer_add_string(out, "–");
    cell_add_readable(out, spread.high, unit, false);
}

/* From 0 to `steps`. */
static size_t scaled(Cell value, double most, size_t steps) {
    return most > 0 ? (size_t)lround(fmin(fmax(cell_number(value) / most, 0), 1) * (double)steps)
                    : 0;
}

void spread_add_bar(Buffer *out, Spread spread, double most) {
    size_t low = scaled(spread.low, most, SPREAD_DRAWING_WIDTH);
    buffer_repeat(out, "█", low);
    buffer_repeat(out, "─", scaled(spread.high, most, SPREAD_DRAWING_WIDTH) - low);
}

static bool covers(Spread spread, double most, size_t cell) {
    return cell_is_number(spread.median) &&
           scaled(spread.low, most, SPREAD_DRAWING_WIDTH - 1) <= cell &&
           cell <= scaled(spread.high, most, SPREAD_DRAWING_WIDTH - 1);
}

void spread_add_pair(Buffer *out, Spread a, Spread b, double most) {
    static const char *const halves[2][2] = {{"·", "▄"}, {"▀", "█"}};
    for (size_t cell = 0; most > 0 && cell < SPREAD_DRAWING_WIDTH; cell++)
        buffer_add_string(out, halves[covers(a, most, cell)][covers(b, most, cell)]);
}

void spread_add_sparkline(Buffer *out, const Cell *values, size_t count) {
    static const char *const levels[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    double most = 0;
    for (size_t i = 0; i < count; i++)
        most = fmax(most, cell_number(values[i]));
    size_t width = MIN(count, SPREAD_DRAWING_WIDTH);
    for (size_t cell = 0; most > 0 && cell < width; cell++) {
        Cell highest = CELL_UNKNOWN;
        for (size_t i = cell * count / width; i < (cell + 1) * count / width; i++)
            if (!cell_is_number(highest) || cell_number(values[i]) > cell_number(highest))
                highest = values[i];
        buffer_add_string(out, cell_is_number(highest)
                                   ? levels[scaled(highest, most, COUNT_OF(levels) - 1)]
                                   : " ");
    }
}
