/* Typed cells, and the description of a column from which sorting, filtering, comparing, drawing
 * and exporting all work. */
#ifndef OPTSCOPE_TABLE_COLUMN_H
#define OPTSCOPE_TABLE_COLUMN_H

#include "base/buffer.h"
#include "base/tone.h"

typedef enum { CELL_NULL, CELL_TEXT, CELL_INTEGER, CELL_REAL, CELL_BOOLEAN } CellType;

/* A cell's text stays in place as long as its table. */
typedef struct {
    CellType type;
    union {
        Text text;
        int64_t integer;
        double real;
        bool boolean;
    };
} Cell;

typedef enum {
    UNIT_TEXT,
    UNIT_PATH,   /* tidied on screen, and cut at its start */
    UNIT_SYMBOL, /* template arguments fold when it does not fit */
    UNIT_FLAG,
    UNIT_PLAIN, /* a number that names something, such as a line: not grouped */
    UNIT_HEX,
    UNIT_COUNT,
    UNIT_PERCENT,
    UNIT_SECONDS,
    UNIT_RATIO,
    UNIT_BAR,        /* 0 to 100, drawn */
    UNIT_CHANGE_BAR, /* -100 to 100, drawn from the middle */
} Unit;

typedef enum {
    ROLE_KEY,         /* says what the row is */
    ROLE_TALLY,       /* counts things that happened, so a missing row counts as 0 */
    ROLE_MEASURE,     /* any other measure; unknown for a missing row */
    ROLE_SHARE,       /* a tally as a share of the whole: it does not make a row `changed` */
    ROLE_RATE,        /* follows from other measures: nor does this */
    ROLE_DESCRIPTION, /* only describes the row */
} ColumnRole;

/* What a null in a measure says. */
typedef enum {
    NULL_MAY_BE_NONE,  /* perhaps there is nothing to measure, as with spills */
    NULL_IS_UNTOLD,    /* this producer does not say, so it is no change from a known value */
    NULL_IS_UNRECORDED /* in every row, it means that the capture lacks it: no gate can pass */
} NullMeaning;

typedef enum { BETTER_NEITHER, BETTER_LOWER, BETTER_HIGHER } Direction;
typedef enum { SHOWN_EVERYWHERE, SHOWN_ON_SCREEN, SHOWN_NOWHERE } Visibility;

typedef struct {
    const char *name; /* a contract with scripts */
    const char *heading;
    const char *help;
    Unit unit;
    ColumnRole role;
    /* On a narrow screen the highest ranks give way first. 1 always shows; 0 is left to the
     * detail pane. */
    uint8_t rank;
    uint8_t width; /* for text: the fewest cells that are worth showing, or 0 for the usual */
    Direction better;
    Visibility shown;
    NullMeaning null;
    bool show_both_sides; /* when comparing, this key or description also comes as _a and _b */
    /* Another form of the same thing, which a filter on this column tries too. */
    const char *filter_alias;
    const char *choices; /* the usual values of a text column, separated by commas */
    bool has_other_values;
    /* Set if its text is the captured program's data, such as a regexp's subject. Adds what a
     * report for other people says instead, unless --columns names the column. */
    void (*add_stand_in)(Buffer *out, Text text);
    bool has_gauge; /* a percentage that the screen also draws as a small bar */
    bool is_heat;   /* a share of the time, coloured by its size */
    /* Set on a count of samples: what one weighs. Two counts differ only beyond sampling error. */
    double sample_weight;
    /* Set on the columns that a comparison makes from a measure. */
    const char *group;
    bool is_signed;
} Column;

#define NO_COLUMN SIZE_MAX

/* How one cell reads. It starts as its column says, and a view may change it for a row. */
typedef struct {
    Unit unit;
    Direction better;
    Tone tone;
    bool absent_is_zero;
    bool spans_row;  /* the label takes the whole line, and no other cell is drawn */
    bool blank;      /* the column does not apply to this row, so null is not drawn as unknown */
    Text for_others; /* if the text quotes the program's data: the same without that */
} CellStyle;

#define CELL_UNKNOWN ((Cell){.type = CELL_NULL})

/* Null for a Text whose data is NULL. */
static inline Cell cell_text(Text text) {
    return (Cell){.type = text.data ? CELL_TEXT : CELL_NULL, .text = text};
}

static inline Cell cell_string(const char *string) {
    return cell_text(text_of(string));
}

static inline Cell cell_integer(int64_t value) {
    return (Cell){.type = CELL_INTEGER, .integer = value};
}

static inline Cell cell_count(uint64_t value) {
    return cell_integer((int64_t)MIN(value, INT64_MAX));
}

/* Null for a negative value, which is how the model says unknown. */
static inline Cell cell_if_known(int64_t value) {
    return value < 0 ? CELL_UNKNOWN : cell_integer(value);
}

static inline Cell cell_real(double value) {
    return (Cell){.type = CELL_REAL, .real = value};
}

static inline Cell cell_boolean(bool value) {
    return (Cell){.type = CELL_BOOLEAN, .boolean = value};
}

/* Null for a share of nothing. */
static inline Cell cell_percent(uint64_t part, uint64_t whole) {
    return whole ? cell_real((double)part * 100 / (double)whole) : CELL_UNKNOWN;
}

static inline bool cell_is_number(Cell cell) {
    return cell.type == CELL_INTEGER || cell.type == CELL_REAL;
}

/* 0 for what is no number. */
static inline double cell_number(Cell cell) {
    if (cell.type == CELL_INTEGER)
        return (double)cell.integer;
    return cell.type == CELL_REAL ? cell.real : 0;
}

static inline bool unit_is_text(Unit unit) {
    return unit == UNIT_TEXT || unit == UNIT_PATH || unit == UNIT_SYMBOL;
}

static inline bool unit_is_number(Unit unit) {
    return !unit_is_text(unit) && unit != UNIT_FLAG;
}

static inline bool unit_is_bar(Unit unit) {
    return unit == UNIT_BAR || unit == UNIT_CHANGE_BAR;
}

static inline bool column_is_measure(const Column *column) {
    return column->role != ROLE_KEY && column->role != ROLE_DESCRIPTION;
}

static inline bool column_is_private(const Column *column) {
    return column->add_stand_in != NULL;
}

size_t column_find(const Column *columns, size_t count, Text name);
bool cell_equal(Cell a, Cell b);
/* For a share of all the work. */
Tone tone_of_heat(double percent);

/* The exact value, as CSV and JSON have it. Text is added as it is, and null as nothing. */
void cell_add_exact(Buffer *out, Cell cell);
/* The value for a person: grouped, rounded, with its unit. Text is still added as it is. */
void cell_add_readable(Buffer *out, Cell cell, Unit unit, bool is_signed);

#endif
