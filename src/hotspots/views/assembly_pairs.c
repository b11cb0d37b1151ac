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
        if (!row || own->rows[row].routine != own->rows[row - 1].routine) {
            buffer_clear(&name);
            function_add_key(&name, own->study, routines[own->rows[row].routine].function);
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
        bool is_instruction = side->rows[*row].kind == CODE_ROW_INSTRUCTION;
        ARRAY_PUSH(list, (Likeness){{whole, whole,
                                     is_instruction ? text_hash(text_take_field(&rest, " "))
                                                    : side->rows[*row].kind}});
    }
    buffer_free(&shape);
    return list;
}

static void pair_function(const CodeSide *sides, const IdArray *in_a, const IdArray *in_b,
                          Row *partners) {
    Likenesses a = describe_rows(&sides[SIDE_A], in_a), b = describe_rows(&sides[SIDE_B], in_b);
    Alignment pairs = alignment_find(&a, &b);
    ARRAY_EACH(pair, pairs) {
        Row i = pair->rows[SIDE_A], j = pair->rows[SIDE_B];
        if (i < a.count && j < b.count &&
            a.items[i].hashes[LIKE_IN_FIRST_WORD] == b.items[j].hashes[LIKE_IN_FIRST_WORD])
            partners[in_a->items[i]] = in_b->items[j];
    }
    ARRAY_FREE(pairs);
    ARRAY_FREE(a);
    ARRAY_FREE(b);
}

void code_rows_pair(const CodeSide sides[static SIDE_COUNT], Row *partners, const Cancel *cancel) {
    Functions functions = {0};
    for (Side side = SIDE_A; side < SIDE_COUNT; side++)
        list_functions(&functions, &sides[side], side);
    size_t count = MIN(functions.rows[SIDE_A].count, functions.rows[SIDE_B].count);
    for (size_t id = 0; id < count && !cancel_requested(cancel); id++)
        if (functions.rows[SIDE_B].items[id].count)
            pair_function(sides, &functions.rows[SIDE_A].items[id],
                          &functions.rows[SIDE_B].items[id], partners);
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        ARRAY_EACH(rows, functions.rows[side])
            ARRAY_FREE(*rows);
        ARRAY_FREE(functions.rows[side]);
    }
    interner_free(&functions.names);
}
