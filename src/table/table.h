/* The one table. A view fills one in: rows are numbers, and cells are computed when asked for.
 * The rows' own order breaks ties in every sort. A table owns its arena, in which the view keeps
 * its data, and a comparison owns its two sides. It must not outlive the runs that it shows. */
#ifndef OPTSCOPE_TABLE_TABLE_H
#define OPTSCOPE_TABLE_TABLE_H

#include "base/cancel.h"
#include "base/pen.h"
#include "table/column_names.h"
#include "table/detail.h"
#include "table/link.h"

typedef struct Table Table;

enum { TABLE_EXTRA_TEXTS = 8 };

typedef struct {
    Table *table;
    Row cursor; /* may be NO_ROW */
} PictureSide;

/* Only `cell` is required. */
typedef struct {
    Cell (*cell)(Table *table, Row row, size_t column);
    void (*style)(Table *table, Row row, size_t column, CellStyle *style);
    /* What the screen shows in the label column instead of the cell. */
    void (*label)(Table *table, Row row, Buffer *out);
    /* Adds a label in fewer words, for a column too narrow for it. */
    void (*shorten)(Text label, size_t width, Buffer *out);
    /* The label without the parts that differ between runs for no reason, such as addresses. */
    void (*shape)(Table *table, Row row, Buffer *out);
    /* Text outside the cells that a search should find too; returns how many. */
    size_t (*texts)(Table *table, Row row, Text texts[static TABLE_EXTRA_TEXTS]);
    void (*describe)(Table *table, Row row, Detail *detail);
    /* Where in the sources the row is; its file is NULL if nowhere. */
    SourcePlace (*place)(Table *table, Row row);
    /* Adds the id of the row's kind, such as "inline/TooCostly". It is the same in every run. */
    void (*rule)(Table *table, Row row, Buffer *out);
    void (*links)(Table *table, Row row, Links *links);
    /* Draws `margin_width` cells before a row, while the rows are in their own order. */
    void (*margin)(Table *table, Row row, Row cursor, Buffer *out);
    /* In a tree: whether the row leads back to its root, so that the path is drawn as a cycle. */
    bool (*closes_cycle)(Table *table, Row row);
    /* Whether it is bookkeeping, which the browser lists last until an order is chosen. */
    bool (*is_routine)(Table *table, Row row);
    /* Draws `picture_lines` above the list, for one run or for two on one scale. */
    void (*picture)(const PictureSide *sides, size_t count, Area area);

    /* Before two tables are compared: adds the rows that only the other run brings to light. */
    void (*complete)(Table *a, Table *b, const Cancel *cancel);
    /* Pairing with another run. First `match` may set partners for rows of `a`. The other rows
     * pair in order by equal keys, in rounds 0, 1... that grow looser; `key` returns false when
     * a row has no more. Without `key` there is one round, on the key columns. */
    void (*match)(Table *a, Table *b, Row *partners, const Cancel *cancel);
    bool (*key)(Table *table, Row row, unsigned round, Buffer *out);
    /* A hash of what makes paired rows `changed` besides their measures. */
    uint64_t (*content)(Table *table, Row row);
    /* From 0 to 1: orders the rows whose main measure changed by the same amount. */
    double (*interest)(Table *table, Row row);

    /* Frees what the table owns outside its arena. */
    void (*release)(Table *table);
} TableOps;

typedef struct {
    size_t column; /* NO_COLUMN for the rows' own order */
    bool descending;
} SortOrder;

typedef struct {
    Row rows[SIDE_COUNT]; /* NO_ROW for the missing side */
} RowPair;

struct Table {
    const TableOps *ops;
    void *data;
    Arena arena;

    Column *columns; /* a copy, which the view may adjust */
    size_t column_count;
    size_t label_column; /* names the row on screen, and carries a tree's indent */
    size_t main_column;  /* the measure that matters most, or NO_COLUMN */
    SortOrder order;     /* to open with; a comparison keeps NO_COLUMN too */

    bool rows_are_unlike;   /* so a comparison draws each change against the row's own size */
    bool judges_pairs_only; /* a row that came or went is neither better nor worse */

    Row row_count;
    const Row *parents;       /* NULL unless a tree; a parent comes before its children */
    bool children_are_detail; /* a filter on a column judges them by their root */
    unsigned unfolded_depth;  /* levels open at first */

    Row first_cursor;       /* NO_ROW for the top */
    Row hottest;            /* NO_ROW to go by the main column */
    IdArray stops;          /* the rows that ] and [ walk */
    bool stops_follow_rows; /* from the cursor's place; otherwise they are a ranking */
    size_t margin_width;
    size_t picture_lines;   /* 0 if there is nothing to draw */
    bool has_heat_strip;    /* a long text, whose main measure is drawn along its edge */
    bool label_is_sentence; /* so it needs the width more than the other columns do */
    bool wraps_label;       /* a long one takes several lines */
    Text subject;           /* what it is a listing of, if two runs may differ in that */
    Text caption;           /* if set, the screen shows it in place of the headings */

    Text summary;            /* such as "445 distinct of 677" */
    Text if_empty;           /* why there are no rows, and how to get some */
    bool empty_is_an_answer; /* no rows says that nothing happened, not that nothing is known */
    /* A literal such as "lacks counts", if no gate may pass on this. */
    const char *missing_evidence;
    Text caveat;  /* what the producer is known to have left out, and why; reports warn of it */
    Text refusal; /* set if a limit kept the view from being built */
    uint64_t noise_hidden;

    Table *sides[SIDE_COUNT]; /* of a comparison; otherwise NULL */
    const RowPair *pairs;

    struct SearchIndex *search_index; /* search_index.h */
};

Table *table_new(const Column *columns, size_t column_count);
void table_free(Table *table);

static inline Cell table_cell(Table *table, Row row, size_t column) {
    return table->ops->cell(table, row, column);
}

static inline Row table_parent(const Table *table, Row row) {
    return table->parents ? table->parents[row] : NO_ROW;
}

/* For a name that a person typed. */
NamedColumns table_resolve(const Table *table, Text name);
/* For a column that the code knows to be there. */
size_t table_column(const Table *table, const char *name);
Cell table_named_cell(Table *table, Row row, const char *column);
CellStyle table_style(Table *table, Row row, size_t column);
/* A cell as the screen words it, the label included. */
void table_add_readable(Table *table, Row row, size_t column, Buffer *out);
/* The row's shape, or else its label. */
void table_add_shape(Table *table, Row row, Buffer *out);
/* These answer for any table; in a comparison, for B's row or else A's. */
SourcePlace table_place(Table *table, Row row);
/* Adds nothing if the view's rows are all of one kind. */
void table_add_rule(Table *table, Row row, Buffer *out);
bool table_closes_cycle(Table *table, Row row);
bool table_is_routine(Table *table, Row row);
/* The caller frees the result. */
Detail table_describe(Table *table, Row row);
/* The table itself, or side B of a comparison, which has the view's own operations. */
static inline const Table *table_of_view(const Table *table) {
    return table->pairs ? table->sides[SIDE_B] : table;
}

/* Adds one field of a pairing key. */
void table_key_add(Buffer *key, Cell cell);
bool table_key(Table *table, Row row, unsigned round, Buffer *out);
/* The `key` of a view whose matcher has the last word. */
bool table_no_key(Table *table, Row row, unsigned round, Buffer *out);
typedef enum { IDENTITY_EXACT, IDENTITY_WITHOUT_NUMBERS } Identity;

/* A hash that finds the row in a rebuilt table; without numbers, also after its line moved. */
uint64_t table_identity(Table *table, Row row, Identity kind);
size_t table_depth(const Table *table, Row row);

#endif
