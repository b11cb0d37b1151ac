/* Turns the pairs of two builds' loops into pairs of rows. */
#include "base/number.h"
#include "base/path.h"
#include "remarks/analysis/user_place.h"
#include "remarks/views/vectorization.h"

#define KEEP_SOURCES "Keep each build's sources beside its records, as --keep does."

static const struct {
    const char *cause, *remedy;
} doubts[DOUBT_KINDS] = {
    [DOUBT_WHICH_LOOP] = {"B has a missed loop that may be the same one",
                          "Compare the two loops in the source. " KEEP_SOURCES},
    [DOUBT_IF_GONE] = {"B has no verdict on it, and it may be gone", KEEP_SOURCES},
    [DOUBT_NO_RECORDS] = {"B has its source, but no records of that file",
                          "If the file is still built, ask for its remarks too."},
    [DOUBT_UNHEARD] = {"B would not tell if it was missed", SILENT_LOOP_ADVICE},
};

const char *doubt_cause(Doubt doubt) {
    return doubts[doubt].cause;
}

const char *doubt_remedy(Doubt doubt) {
    return doubts[doubt].remedy;
}

typedef struct {
    Table *table;
    LoopRows *list;
    Row *rows;     /* by verdict; NO_ROW for one that the table leaves out */
    bool *is_used; /* by verdict: its row stands in a pair */
} SideRows;

static SideRows side_rows(Table *table) {
    LoopRows *list = table->data;
    const Verdicts *verdicts = verdicts_of(list->study);
    SideRows side = {table, list, array_of_no_ids(verdicts->count),
                     MEMORY_NEW(bool, verdicts->count)};
    for (Row row = 0; row < table->row_count; row++)
        side.rows[list->rows.items[row].loop - verdicts->loops] = row;
    return side;
}

static Row add_row(SideRows *side, LoopRow row) {
    ARRAY_PUSH(side->list->rows, row);
    return side->table->row_count++;
}

/* A row has one partner, so a verdict that stands in several pairs has a row for each. */
static Row unused_row(SideRows *side, uint32_t loop) {
    Row row = side->rows[loop];
    if (side->is_used[loop])
        row = add_row(side, side->list->rows.items[row]);
    side->is_used[loop] = true;
    return row;
}

static void add_pair(SideRows *a, SideRows *b, const LoopPair *pair) {
    uint32_t in_a = pair->loops[SIDE_A], in_b = pair->loops[SIDE_B];
    if (a->rows[in_a] == NO_ROW || (in_b != NO_ID && b->rows[in_b] == NO_ROW))
        return;
    LoopRow *own = vectorization_row(a->table, unused_row(a, in_a));
    own->partner = in_b != NO_ID ? unused_row(b, in_b)
                                 : add_row(b, (LoopRow){own->study, own->loop, .is_silent = true,
                                                        .silent = pair->silent});
}

static void add_loop_place(Buffer *words, const LoopRow *row) {
    Location at = loop_user_place(row->study, row->loop);
    if (at.file == NO_ID)
        return;
    buffer_add_string(words, " at ");
    path_add_tidy(words, run_text(row->study->run, at.file));
    path_add_position(words, at.line, 0);
}

static void warn_of_doubts(Table *b, const LoopRow *first, size_t count) {
    Buffer words = {0};
    buffer_add_string(&words, "It is not known whether A's vectorized loop");
    add_loop_place(&words, first);
    buffer_printf(&words, " still is: %s.", doubt_cause(first->doubt));
    if (count > 1)
        buffer_printf(&words, " The Overview lists %s more such loop%s.", COUNTED(count - 1));
    buffer_printf(&words, " %s", b->caveat.length ? b->caveat.data : doubt_remedy(first->doubt));
    b->caveat = arena_keep(&b->arena, &words);
}

static void mark_doubts(SideRows *a, Table *b, const LoopPairs *pairs) {
    const LoopRow *gravest = NULL;
    size_t count = 0;
    ARRAY_EACH(doubt, pairs->doubts) {
        if (a->rows[doubt->loop] == NO_ROW)
            continue;
        LoopRow *row = vectorization_row(a->table, a->rows[doubt->loop]);
        row->is_in_doubt = true;
        row->doubt = doubt->doubt;
        count++;
        if (!gravest || (row->doubt == DOUBT_UNHEARD && gravest->doubt != DOUBT_UNHEARD))
            gravest = row;
    }
    if (gravest)
        warn_of_doubts(b, gravest, count);
    if (gravest && gravest->doubt == DOUBT_UNHEARD)
        b->missing_evidence = "does not tell what became of a loop that A vectorized";
}

void vectorization_complete(Table *a, Table *b, const Cancel *cancel) {
    if (!a->row_count)
        return;
    SideRows sides[] = {side_rows(a), side_rows(b)};
    LoopPairs pairs = loop_pairs_find(sides[SIDE_A].list->study, sides[SIDE_B].list->study, cancel);
    ARRAY_EACH(pair, pairs.pairs)
        add_pair(&sides[SIDE_A], &sides[SIDE_B], pair);
    mark_doubts(&sides[SIDE_A], b, &pairs);
    loop_pairs_free(&pairs);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        free(sides[side].rows);
        free(sides[side].is_used);
    }
}

void vectorization_match(Table *a, Table *b, Row *partners, const Cancel *cancel) {
    (void)b;
    (void)cancel;
    for (Row row = 0; row < a->row_count; row++)
        partners[row] = vectorization_row(a, row)->partner;
}
