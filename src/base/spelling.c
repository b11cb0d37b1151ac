#include "base/spelling.h"

#include "base/memory.h"

enum { LONGEST_WORD = 80, LETTERS_PER_SLIP = 4, MOST_SLIPS = 3 };

static int folded(char c) {
    if (c == ' ')
        return '_';
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool spelling_is_same(Text a, Text b) {
    size_t at = 0;
    while (at < a.length && at < b.length && folded(a.data[at]) == folded(b.data[at]))
        at++;
    return at == a.length && at == b.length;
}

/* The fewest insertions, deletions, replacements and swaps of neighbours that turn a into b. */
static size_t count_slips(Text a, Text b) {
    size_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t j = 0; j <= b.length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a.length; i++) {
        size_t *row = rows[i % 3];
        const size_t *last = rows[(i + 2) % 3], *before_last = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            int here = folded(a.data[i - 1]), there = folded(b.data[j - 1]);
            size_t fewest = MIN(last[j], row[j - 1]) + 1;
            fewest = MIN(fewest, last[j - 1] + (here != there));
            if (i > 1 && j > 1 && here == folded(b.data[j - 2]) && there == folded(a.data[i - 2]))
                fewest = MIN(fewest, before_last[j - 2] + 1);
            row[j] = fewest;
        }
    }
    return rows[a.length % 3][b.length];
}

void spelling_offer(Spelling *spelling, Text known) {
    Text typed = spelling->typed;
    size_t allowed = MIN(MOST_SLIPS, (known.length + 1) / LETTERS_PER_SLIP);
    if (!known.length || known.length > LONGEST_WORD || typed.length > known.length + allowed ||
        known.length > typed.length + allowed)
        return;
    size_t slips = count_slips(typed, known);
    if (slips <= allowed && (!spelling->nearest.data || slips < spelling->slips)) {
        spelling->nearest = known;
        spelling->slips = slips;
    }
}

bool spelling_is_near(Text typed, Text known) {
    Spelling spelling = {.typed = typed};
    spelling_offer(&spelling, known);
    return spelling.nearest.data != NULL;
}
