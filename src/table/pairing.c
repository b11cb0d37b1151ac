#include "table/pairing.h"

#include "base/intern.h"

#include <assert.h>

typedef struct {
    Table *tables[SIDE_COUNT];
    Row *partners[SIDE_COUNT];
    IdArray waiting[SIDE_COUNT]; /* the unpaired rows of one depth */
    Row *next_alike;             /* chains A's waiting rows that have one key */
    Buffer key;
    const Cancel *cancel;
} Pairing;

/* The parent's row in A, or for one without a partner a number that no row of A has. */
static uint64_t parent_in_a(const Pairing *pairing, Side side, Row row) {
    Row parent = table_parent(pairing->tables[side], row);
    if (side == SIDE_A || parent == NO_ROW)
        return parent;
    return pairing->partners[SIDE_B][parent] == NO_ROW ? UINT64_MAX
                                                       : pairing->partners[SIDE_B][parent];
}

static bool make_key(Pairing *pairing, Side side, Row row, unsigned round) {
    uint64_t parent = parent_in_a(pairing, side, row);
    buffer_set(&pairing->key, (Text){(const char *)&parent, sizeof parent});
    return table_key(pairing->tables[side], row, round, &pairing->key);
}

/* Returns whether any row still had a key. */
static bool pair_round(Pairing *pairing, unsigned round) {
    Interner keys = {0};
    IdArray first_alike = {0};
    for (size_t i = pairing->waiting[SIDE_A].count; i-- > 0;) {
        Row row = pairing->waiting[SIDE_A].items[i];
        if (pairing->partners[SIDE_A][row] != NO_ROW || !make_key(pairing, SIDE_A, row, round))
            continue;
        StringId key = interner_add(&keys, buffer_text(&pairing->key));
        if (key >= first_alike.count)
            ARRAY_PUSH(first_alike, NO_ROW);
        pairing->next_alike[row] = first_alike.items[key];
        first_alike.items[key] = row;
    }
    bool had_keys = first_alike.count > 0;
    for (size_t i = 0; had_keys && i < pairing->waiting[SIDE_B].count; i++) {
        Row row = pairing->waiting[SIDE_B].items[i];
        if (pairing->partners[SIDE_B][row] != NO_ROW || !make_key(pairing, SIDE_B, row, round))
            continue;
        StringId key = interner_find(&keys, buffer_text(&pairing->key));
        Row partner = key == NO_ID ? NO_ROW : first_alike.items[key];
        if (partner == NO_ROW)
            continue;
        first_alike.items[key] = pairing->next_alike[partner];
        pairing->partners[SIDE_A][partner] = row;
        pairing->partners[SIDE_B][row] = partner;
    }
    interner_free(&keys);
    ARRAY_FREE(first_alike);
    return had_keys;
}

typedef ARRAY(IdArray) Levels;

static Levels levels_of(const Table *table) {
    Levels levels = {0};
    uint32_t *depths = MEMORY_NEW(uint32_t, table->row_count);
    for (Row row = 0; row < table->row_count; row++) {
        Row parent = table_parent(table, row);
        assert(parent == NO_ROW || parent < row);
        depths[row] = parent == NO_ROW ? 0 : depths[parent] + 1;
        ARRAY_COVER(levels, depths[row]);
        ARRAY_PUSH(levels.items[depths[row]], row);
    }
    free(depths);
    return levels;
}

static void unpair_under_unpaired_parents(Pairing *pairing, const IdArray *level_of_b) {
    ARRAY_EACH(row, *level_of_b) {
        Row partner = pairing->partners[SIDE_B][*row];
        if (partner != NO_ROW &&
            parent_in_a(pairing, SIDE_A, partner) != parent_in_a(pairing, SIDE_B, *row))
            pairing->partners[SIDE_A][partner] = pairing->partners[SIDE_B][*row] = NO_ROW;
    }
}

static void pair_by_keys(Pairing *pairing) {
    Levels levels[] = {levels_of(pairing->tables[SIDE_A]), levels_of(pairing->tables[SIDE_B])};
    for (size_t depth = 0; depth < levels[SIDE_B].count; depth++) {
        unpair_under_unpaired_parents(pairing, &levels[SIDE_B].items[depth]);
        if (depth >= levels[SIDE_A].count)
            continue;
        for (size_t side = 0; side < SIDE_COUNT; side++)
            pairing->waiting[side] = levels[side].items[depth];
        for (unsigned round = 0; pair_round(pairing, round) && !cancel_requested(pairing->cancel);)
            round++;
    }
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        ARRAY_EACH(level, levels[side])
            ARRAY_FREE(*level);
        ARRAY_FREE(levels[side]);
    }
}

static RowPair *list_pairs(const Pairing *pairing, Row *count) {
    const Table *a = pairing->tables[SIDE_A], *b = pairing->tables[SIDE_B];
    const Row *partners_of_a = pairing->partners[SIDE_A];
    RowPair *pairs = MEMORY_NEW(RowPair, (size_t)a->row_count + b->row_count);
    bool is_tree = a->parents || b->parents;
    *count = 0;
    Row next = 0;
    for (; !is_tree && next < a->row_count && partners_of_a[next] == NO_ROW; next++)
        pairs[(*count)++] = (RowPair){{next, NO_ROW}};
    for (Row row = 0; row < b->row_count; row++) {
        Row partner = pairing->partners[SIDE_B][row];
        pairs[(*count)++] = (RowPair){{partner, row}};
        if (is_tree || partner == NO_ROW)
            continue;
        for (next = partner + 1; next < a->row_count && partners_of_a[next] == NO_ROW; next++)
            pairs[(*count)++] = (RowPair){{next, NO_ROW}};
    }
    for (Row row = 0; is_tree && row < a->row_count; row++)
        if (partners_of_a[row] == NO_ROW)
            pairs[(*count)++] = (RowPair){{row, NO_ROW}};
    return pairs;
}

RowPair *pairing_find(Table *a, Table *b, Row *count, const Cancel *cancel) {
    Pairing pairing = {.tables = {a, b},
                       .cancel = cancel,
                       .partners = {array_of_no_ids(a->row_count), array_of_no_ids(b->row_count)},
                       .next_alike = array_of_no_ids(a->row_count)};
    if (a->row_count && b->row_count) {
        if (a->ops->match)
            a->ops->match(a, b, pairing.partners[SIDE_A], cancel);
        for (Row row = 0; row < a->row_count; row++)
            if (pairing.partners[SIDE_A][row] != NO_ROW)
                pairing.partners[SIDE_B][pairing.partners[SIDE_A][row]] = row;
        pair_by_keys(&pairing);
    }
    RowPair *pairs = list_pairs(&pairing, count);
    free(pairing.partners[SIDE_A]);
    free(pairing.partners[SIDE_B]);
    free(pairing.next_alike);
    buffer_free(&pairing.key);
    return pairs;
}
