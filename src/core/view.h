/* What a view is. A view declares its columns and fills a table from one
 * run; sorting, filtering, comparing, drawing and exporting need nothing more from it. */
#ifndef OPTSCOPE_CORE_VIEW_H
#define OPTSCOPE_CORE_VIEW_H

#include "core/study.h"
#include "table/table.h"

/* The part of a run that a view is to show. */
typedef struct {
    Study *study;
    const bool *facts; /* by row of the whole `facts` view; NULL for all */
    Text facts_filter; /* the terms that chose them, for a view that applies them itself */
    Text focus;        /* from the link that led here, or empty */
    bool hide_noise;
    bool browsing;  /* not a report: rows may get children and headings to unfold */
    bool comparing; /* the table will be one side of a comparison */
    size_t repeat;  /* the one of the view's repeats to show, from 1; 0 if there are none */
    /* A view that takes long asks this, and may then stop with any table that can be freed. */
    const Cancel *cancel;
} Scope;

/* What the A and B keys compare. A row is known by its label column. */
typedef enum {
    MARKS_NOTHING,
    MARKS_INPUT, /* the marked paths, loaded as two runs */
    MARKS_ROW,   /* two rows, each as one side's selection */
} Marks;

typedef struct View View;

struct View {
    const char *name; /* a contract with scripts */
    const char *title;
    const char *label; /* among the views of its tab; optional, if its name will not do */
    const char *help;
    const Column *columns;
    size_t column_count;
    /* The view, perhaps this one, whose rows are the facts that this one is made from. */
    const View *facts;
    bool (*has_data)(const Run *run);
    const char *how_to_capture;
    /* The table comes with the columns; the view sets its ops and rows. Only the scope's study
     * outlives the call. */
    void (*build)(Table *table, const Scope *scope);
    /* For the rare view that says what changed in its own way, instead of pairing rows. */
    void (*build_comparison)(Table *table, const Scope scopes[static SIDE_COUNT]);
    /* Optional: how many repeats of one experiment the scope holds. Unless that is 0, each is built
     * alone and the tables are merged (table/repeats.h). */
    size_t (*count_repeats)(const Scope *scope);
    Marks marks;
    bool is_listing;     /* of code: the browser sets two runs side by side */
    bool is_flame_graph; /* the browser draws its tree as one (table/flame.h) */
    bool unlisted;       /* reached by links and by name, but not by the v key */
    bool needs_focus;    /* reached by links alone */
};

enum { TABS_MOST = 9 };

/* Views that one digit key leads to. */
typedef struct {
    const char *name;
    const char *short_name;   /* optional: for a line of tabs that would not fit */
    size_t position;          /* among all tabs, from 0; the positions leave no holes */
    const View *const *views; /* in the order of the v key; ends with NULL */
    bool shows_source;        /* its rows have places, so the detail pane needs more lines */
    bool has_noise;           /* the z key hides some of its rows */
    bool has_hot_path;        /* the H key is worth a hint, even if no row is the hottest */
} Tab;

static inline bool scope_has_fact(const Scope *scope, Row fact) {
    return !scope->facts || scope->facts[fact];
}

/* Makes that measure the main one, and opens sorted by it from the highest. */
void view_rank_by(Table *table, size_t column);

/* For views of facts that must not be added up across inputs. */
typedef struct {
    uint32_t *ordinals; /* by input: its place among those that the view has rows of */
    uint32_t count;
} InputOrder;

/* The ordinal is what goes in a pairing key, since inputs pair by order. */
uint32_t input_order_add(InputOrder *order, Table *table, const Run *run, uint32_t input);

/* Keeps a column off the screen's list unless it is worth its room. */
void view_show_if(Table *table, size_t column, bool worthwhile);

/* The filter `column=value`, in the links' arena. */
Text link_where(Links *links, const char *column, Cell value);

#endif
