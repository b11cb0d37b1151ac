#include "table/column.h"

#include "base/number.h"
#include "base/path.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

size_t column_find(const Column *columns, size_t count, Text name) {
    for (size_t i = 0; i < count; i++)
        if (columns[i].name && text_is(name, columns[i].name))
            return i;
    return NO_COLUMN;
}

bool cell_equal(Cell a, Cell b) {
    if (a.type != b.type)
        return cell_is_number(a) && cell_is_number(b) && cell_number(a) == cell_number(b);
    switch (a.type) {
    case CELL_TEXT: return text_equal(a.text, b.text);
    case CELL_INTEGER: return a.integer == b.integer;
    case CELL_REAL: return a.real == b.real;
    case CELL_BOOLEAN: return a.boolean == b.boolean;
    default: return true;
    }
}

Tone tone_of_heat(double percent) {
    if (percent >= 5)
        return TONE_HOT;
    return percent >= 0.5 ? TONE_WARM : TONE_PLAIN;
}

void cell_add_exact(Buffer *out, Cell cell) {
    switch (cell.type) {
    case CELL_TEXT: buffer_add(out, cell.text); break;
    case CELL_INTEGER: buffer_printf(out, "%" PRId64, cell.integer); break;
    case CELL_REAL: buffer_printf(out, "%.15g", cell.real); break;
    case CELL_BOOLEAN: buffer_add_string(out, cell.boolean ? "true" : "false"); break;
    case CELL_NULL: break;
    }
}

static void add_rounded(Buffer *out, double value, int decimals) {
    if (fabs(value) >= 10000 && fabs(value) < 1e18)
        buffer_add_string(out, GROUPED(llround(value)));
    else
        buffer_printf(out, "%.*f", decimals, value);
}

/* A small share must not read as none, nor a large one as all. */
static void add_percent(Buffer *out, double value, bool is_signed) {
    if (!is_signed && value > 0 && value < 0.05)
        buffer_add_string(out, "<0.1");
    else if (!is_signed && value >= 99.95 && value < 100)
        buffer_add_string(out, ">99.9");
    else
        add_rounded(out, value, 1);
    buffer_add_char(out, '%');
}

static void add_number(Buffer *out, Cell cell, Unit unit, bool is_signed) {
    double value = cell_number(cell);
    if (is_signed && unit == UNIT_PERCENT && value != 0 && fabs(value) < 0.05) {
        buffer_add_string(out, "~0%");
        return;
    }
    if (is_signed && value > 0)
        buffer_add_char(out, '+');
    if (unit == UNIT_PERCENT) {
        add_percent(out, value, is_signed);
    } else if (unit == UNIT_SECONDS) {
        add_rounded(out, value, value != 0 && fabs(value) < 0.001 ? 6 : 3);
        buffer_add_string(out, " s");
    } else if (cell.type == CELL_REAL && unit == UNIT_COUNT && fabs(value) < 1e15 &&
               fabs(fmod(value, 1)) == 0.5) {
        /* The median of an even number of counts. */
        buffer_printf(out, "%s%s.5", value < 0 ? "-" : "", GROUPED((int64_t)fabs(value)));
    } else if (cell.type == CELL_REAL) {
        add_rounded(out, value, 2);
    } else if (unit == UNIT_HEX) {
        buffer_printf(out, "0x%" PRIx64, (uint64_t)cell.integer);
    } else if (unit == UNIT_PLAIN) {
        cell_add_exact(out, cell);
    } else {
        buffer_add_string(out, GROUPED(cell.integer));
    }
}

void cell_add_readable(Buffer *out, Cell cell, Unit unit, bool is_signed) {
    if (cell_is_number(cell))
        add_number(out, cell, unit, is_signed);
    else if (cell.type == CELL_BOOLEAN)
        buffer_add_string(out, cell.boolean ? "yes" : "no");
    else if (cell.type == CELL_NULL)
        buffer_add_char(out, '-');
    else if (unit == UNIT_PATH && text_contains(cell.text, "./"))
        path_add_tidy(out, cell.text);
    else
        buffer_add(out, cell.text);
}
