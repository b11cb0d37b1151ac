#include "table/alignment.h"

/* The work grows with the product of the lengths, so long sequences are aligned a window
 * at a time. */
enum { WINDOW = 1024 };

/* An exact match must outweigh a near one, and either of them several pairs that only
 * start alike. */
enum { SCORE_EXACT = 5, SCORE_NEAR = 4, SCORE_FIRST_WORD = 1 };

static uint32_t score_of(const Likeness *a, const Likeness *b) {
    static const uint32_t scores[LIKENESS_COUNT] = {SCORE_EXACT, SCORE_NEAR, SCORE_FIRST_WORD};
    for (size_t i = 0; i < LIKENESS_COUNT; i++)
        if (a->hashes[i] == b->hashes[i])
            return scores[i];
    return 0;
}

typedef struct {
    const Likenesses *all;
    Row next; /* the first that is not yet aligned */
} Sequence;

static Row window_of(const Sequence *sequence) {
    return (Row)MIN(sequence->all->count - sequence->next, WINDOW);
}

static const Likeness *item_at(const Sequence *sequence, size_t offset) {
    return &sequence->all->items[sequence->next + offset];
}

/* For each pair of positions, the best score of all that follows. The caller frees the result. */
static uint32_t *find_scores(const Sequence *a, const Sequence *b) {
    size_t stride = window_of(b) + 1;
    uint32_t *best = MEMORY_NEW(uint32_t, (window_of(a) + 1) * stride);
    for (size_t i = window_of(a); i--;) {
        for (size_t j = window_of(b); j--;) {
            uint32_t *own = &best[i * stride + j];
            uint32_t paired = own[stride + 1] + score_of(item_at(a, i), item_at(b, j));
            *own = MAX(paired, MAX(own[1], own[stride]));
        }
    }
    return best;
}

/* The end of a window may pair with what lies beyond it, so only its first half is settled. */
static void align_window(Sequence *a, Sequence *b, Alignment *pairs) {
    Row count_a = window_of(a), count_b = window_of(b), i = 0, j = 0;
    Row settled = MAX(count_a, count_b) == WINDOW ? WINDOW / 2 : WINDOW;
    size_t stride = count_b + 1;
    uint32_t *best = find_scores(a, b);
    while ((i < count_a || j < count_b) && MAX(i, j) < settled) {
        const uint32_t *own = &best[i * stride + j];
        bool has_both = i < count_a && j < count_b;
        if (has_both && *own == own[stride + 1] + score_of(item_at(a, i), item_at(b, j)))
            ARRAY_PUSH(*pairs, (RowPair){{a->next + i++, b->next + j++}});
        else if (j == count_b || (has_both && *own == own[stride]))
            ARRAY_PUSH(*pairs, (RowPair){{a->next + i++, NO_ROW}});
        else
            ARRAY_PUSH(*pairs, (RowPair){{NO_ROW, b->next + j++}});
    }
    a->next += i;
    b->next += j;
    free(best);
}

Alignment alignment_find(const Likenesses *a, const Likenesses *b) {
    Sequence first = {a}, second = {b};
    Alignment pairs = {0};
    while (first.next < a->count || second.next < b->count)
        align_window(&first, &second, &pairs);
    return pairs;
}
