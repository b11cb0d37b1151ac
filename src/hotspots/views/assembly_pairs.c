#include "hotspots/views/assembly_pairs.h"

#include "table/alignment.h"

/* The rows of each function, by a name that both runs have for it. */
typedef struct {
    Interner names;
    ARRAY(IdArray) rows[SIDE_COUNT];
} Functions;

static void list_functions(Functions *functions, const CodeSide *own, Side side) {
    const Routine *routines = run_profile(own->study->run)->routines.items;
    Buffer name = {0};
    uint32_t id = 0;
    for (Row row = 0; row < own->table->row_count; row++) {
        if (!row || own->code->rows[row].routine != own->code->rows[row - 1].routine) {
            buffer_clear(&name);
            function_add_key(&name, own->study, routines[own->code->rows[row].routine].function);
            id = interner_add(&functions->names, buffer_text(&name));
        }
        ARRAY_COVER(functions->rows[side], id);
        ARRAY_PUSH(functions->rows[side].items[id], row);
    }
    buffer_free(&name);
}

static Likenesses describe_rows(const CodeSide *side, const IdArray *rows) {
    Likenesses list = {0};
    Buffer shape = {0};
    ARRAY_EACH(row, *rows) {
        buffer_clear(&shape);
        table_add_shape(side->table, *row, &shape);
        Text rest = buffer_text(&shape);
        uint64_t whole = text_hash(rest);
        bool is_instruction = side->code->rows[*row].kind == CODE_ROW_INSTRUCTION;
        ARRAY_PUSH(list, (Likeness){{whole, whole,
                                     is_instruction ? text_hash(text_take_field(&rest, " "))
                                                    : side->code->rows[*row].kind}});
    }
    buffer_free(&shape);
    return list;
}

typedef struct {
    const CodeSide *sides;
    bool is_side_by_side;
    Row *partners;
} Pairer;

static void pair_stretch(const Pairer *pairer, IdArray in_a, IdArray in_b) {
    const CodeSide *sides = pairer->sides;
    Likenesses a = describe_rows(&sides[SIDE_A], &in_a), b = describe_rows(&sides[SIDE_B], &in_b);
    Alignment pairs = alignment_find(&a, &b);
    ARRAY_EACH(pair, pairs) {
        Row i = pair->rows[SIDE_A], j = pair->rows[SIDE_B];
        if (i >= a.count || j >= b.count)
            continue;
        bool is_alike =
            a.items[i].hashes[LIKE_IN_FIRST_WORD] == b.items[j].hashes[LIKE_IN_FIRST_WORD];
        bool is_same_kind = sides[SIDE_A].code->rows[in_a.items[i]].kind ==
                            sides[SIDE_B].code->rows[in_b.items[j]].kind;
        if (is_alike || (pairer->is_side_by_side && is_same_kind))
            pairer->partners[in_a.items[i]] = in_b.items[j];
    }
    ARRAY_FREE(pairs);
    ARRAY_FREE(a);
    ARRAY_FREE(b);
}

/* A function's rows, cut around one loop. The parts borrow them. */
typedef struct {
    IdArray before, loop, after;
} Parts;

/* `loop` is empty unless the listing's hottest instruction is in a loop of this function. */
static Parts cut_at_hottest_loop(const CodeRows *code, const IdArray *rows) {
    uint32_t id = code->hottest == NO_ROW ? NO_ID : code->margin.row_loops[code->hottest];
    if (id == NO_ID || !rows->count)
        return (Parts){0};
    size_t start = 0, end = 0;
    ARRAY_EACH(row, *rows) {
        start += *row < code->margin.loops[id].first;
        end += *row <= code->margin.loops[id].last;
    }
    return (Parts){{rows->items, start},
                   {rows->items + start, end - start},
                   {rows->items + end, rows->count - end}};
}

/* Whether two loops have a line of source in common, and so are forms of one loop. */
static bool share_source(const CodeSide *sides, const IdArray *in_a, const IdArray *in_b) {
    Likenesses a = describe_rows(&sides[SIDE_A], in_a), b = describe_rows(&sides[SIDE_B], in_b);
    bool shares = false;
    for (size_t i = 0; i < MIN(a.count, in_a->count) && !shares; i++)
        for (size_t j = 0;
             j < b.count && sides[SIDE_A].code->rows[in_a->items[i]].kind == CODE_ROW_SOURCE; j++)
            shares |= a.items[i].hashes[LIKE_EXACTLY] == b.items[j].hashes[LIKE_EXACTLY];
    ARRAY_FREE(a);
    ARRAY_FREE(b);
    return shares;
}

/* By likeness alone, a scalar loop would stand opposite the cold remainder of its
 * vectorized form. */
static void pair_function(const Pairer *pairer, const IdArray *in_a, const IdArray *in_b) {
    Parts a = cut_at_hottest_loop(pairer->sides[SIDE_A].code, in_a);
    Parts b = cut_at_hottest_loop(pairer->sides[SIDE_B].code, in_b);
    if (!pairer->is_side_by_side || !share_source(pairer->sides, &a.loop, &b.loop)) {
        pair_stretch(pairer, *in_a, *in_b);
        return;
    }
    pair_stretch(pairer, a.before, b.before);
    pair_stretch(pairer, a.loop, b.loop);
    pair_stretch(pairer, a.after, b.after);
}

void code_rows_pair(const CodeSide sides[static SIDE_COUNT], bool is_side_by_side, Row *partners,
                    const Cancel *cancel) {
    Functions functions = {0};
    for (Side side = SIDE_A; side < SIDE_COUNT; side++)
        list_functions(&functions, &sides[side], side);
    size_t count = MIN(functions.rows[SIDE_A].count, functions.rows[SIDE_B].count);
    for (size_t id = 0; id < count && !cancel_requested(cancel); id++)
        if (functions.rows[SIDE_B].items[id].count)
            pair_function(&(Pairer){sides, is_side_by_side, partners},
                          &functions.rows[SIDE_A].items[id], &functions.rows[SIDE_B].items[id]);
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        ARRAY_EACH(rows, functions.rows[side])
            ARRAY_FREE(*rows);
        ARRAY_FREE(functions.rows[side]);
    }
    interner_free(&functions.names);
}
