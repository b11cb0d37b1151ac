#include "table/shape_pairs.h"

#include "table/alignment.h"

static Likenesses describe_rows(Table *table) {
    Likenesses list = {0};
    Buffer shape = {0};
    for (Row row = 0; row < table->row_count; row++) {
        buffer_clear(&shape);
        table_add_shape(table, row, &shape);
        Text rest = buffer_text(&shape);
        uint64_t whole = text_hash(rest);
        ARRAY_PUSH(list, (Likeness){{whole, whole, text_hash(text_take_field(&rest, " "))}});
    }
    buffer_free(&shape);
    return list;
}

void shape_pairs_find(Table *a, Table *b, Row *partners) {
    Likenesses before = describe_rows(a), after = describe_rows(b);
    Alignment pairs = alignment_find(&before, &after);
    ARRAY_EACH(pair, pairs)
        if (pair->rows[SIDE_A] != NO_ROW)
            partners[pair->rows[SIDE_A]] = pair->rows[SIDE_B];
    ARRAY_FREE(pairs);
    ARRAY_FREE(before);
    ARRAY_FREE(after);
}
