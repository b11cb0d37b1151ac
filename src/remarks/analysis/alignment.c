#include "remarks/analysis/alignment.h"

#include "base/hash.h"
#include "base/sort.h"

enum {
    ALIGNED_CELLS_MOST = 16 * 1024,       /* a larger bucket is first thinned by exact positions */
    PLACES_CELLS_MOST = 64 * 1024 * 1024, /* loops have no other way to pair */
    BAND_SLACK = 64,        /* how many marks may have come, with as many gone further down */
    ANCHOR_BUCKET_MOST = 4, /* a larger one may hide a removal behind an addition */
};

/* The unpaired marks of both sides that have one key, in source order. */
typedef struct {
    uint32_t *ids[2];
    size_t counts[2];
} Bucket;

typedef enum { BY_SHAPE, BY_WORDS, BY_WORDS_AND_DETAIL, BY_WORDS_AND_RELATED } Likeness;
typedef enum { ANYWHERE, MOVED_AS_ABOVE, MOVED_AS_BELOW } Position;

typedef struct {
    MarkSet *sides;
    const LineMap *lines;
    LineMap *learned;
    bool by_place;
    PlaceRule rule;
} Aligner;

typedef struct {
    Likeness likeness;
    Position position;
    void (*pair)(Aligner *aligner, Bucket bucket);
} Stage;

static const Mark *mark_in(const Aligner *aligner, Bucket bucket, size_t side, size_t index) {
    return &aligner->sides[side].marks[bucket.ids[side][index]];
}

static void pair(Aligner *aligner, uint32_t a, uint32_t b) {
    aligner->sides[0].partners[a] = b;
    aligner->sides[1].partners[b] = a;
}

static void pair_in_order(Aligner *aligner, Bucket bucket) {
    for (size_t i = 0; i < MIN(bucket.counts[0], bucket.counts[1]); i++)
        pair(aligner, bucket.ids[0][i], bucket.ids[1][i]);
}

static void pair_if_unchanged(Aligner *aligner, Bucket bucket) {
    size_t count = bucket.counts[0];
    if (count != bucket.counts[1])
        return;
    uint64_t few[2 * ANCHOR_BUCKET_MOST];
    uint64_t *words = count <= ANCHOR_BUCKET_MOST ? few : MEMORY_NEW(uint64_t, 2 * count);
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < count; i++)
            words[side * count + i] = mark_in(aligner, bucket, side, i)->words +
                                      mark_in(aligner, bucket, side, i)->detail;
        sort_by_keys(bucket.ids[side], words + side * count, count);
    }
    if (memcmp(words, words + count, count * sizeof *words) == 0) {
        pair_in_order(aligner, bucket);
        for (size_t i = 0; i < count && count <= ANCHOR_BUCKET_MOST; i++) {
            const Mark *a = mark_in(aligner, bucket, 0, i), *b = mark_in(aligner, bucket, 1, i);
            if (a->line && b->line)
                line_map_add(aligner->learned, a->file, a->line, b->line);
        }
    }
    if (words != few)
        free(words);
}

typedef enum { STEP_SKIP_A, STEP_SKIP_B, STEP_PAIR } Step;

/* Added to a step: if the marks of this cell pair, then so do the two before them. */
enum { EXTENDS_RUN = 4 };

/* The best way to pair the first i marks of one side with the first j of the other. */
typedef struct {
    int64_t score;
    int32_t shift; /* how far its last pair moved */
} Way;

/* A row of places that all moved alike must be able to start from behind, so the best way that
 * ends in a pair is kept too. */
typedef struct {
    Way any, paired;
} Best;

#define NO_SHIFT INT32_MIN

/* What speaks for pairing two marks. A pair's score is the sum, and the best alignment is the one
 * with the highest total. Only the proportions matter: the same words outweigh all that a position
 * can say, unless the other mark is far from where the lines around it went. */
enum {
    PAIRING = 8,             /* any pair is better than two marks left alone */
    SAME_WORDS = 16,         /* the same message with the same figures */
    SAME_WORDS_ASTRAY = 8,   /* the same, but outside the lines where it was expected */
    SAME_WORDS_BY_PLACE = 2, /* when pairing places, whose message is the thing that may change */
    SAME_COLUMN = 6,         /* an edit elsewhere moves a line, but not its indentation */
    AS_GUESSED = 4,          /* it moved as far as the nearest known line above or below */
    AS_LAST_PAIR = 4,        /* it moved as far as the pair before it */
    AS_ABOVE = 2,            /* of the two guesses, the one from above is more often right */
    SAME_DETAIL = 2,         /* written as often, or missed for the same reason */
    MOVED_WITH_MARKS = 1,    /* a mark that came or went most likely took its line along */
};

static bool is_as_guessed(const Mark *b, const LineGuess *guess) {
    return b->line == guess->from_above || b->line == guess->from_below;
}

/* Whether B's mark lies outside the lines guessed from above and from below. False if no known line
 * is below it. */
static bool is_astray(const Mark *b, const LineGuess *guess) {
    if (guess->highest == UINT32_MAX)
        return false;
    return b->line < MIN(guess->from_above, guess->from_below) ||
           b->line > MAX(guess->from_above, guess->from_below);
}

/* How well two marks go together. `gained` is how many more marks the second side has above. */
static int32_t score_remarks(const Mark *a, const Mark *b, const LineGuess *guess,
                             int32_t last_shift, int64_t gained) {
    int32_t score = PAIRING;
    if (a->words == b->words)
        score += is_astray(b, guess) ? SAME_WORDS_ASTRAY : SAME_WORDS;
    if (a->column == b->column)
        score += SAME_COLUMN;
    if (a->detail == b->detail)
        score += SAME_DETAIL;
    if (is_as_guessed(b, guess))
        score += AS_GUESSED;
    if (b->line == guess->from_above)
        score += AS_ABOVE;
    if ((int32_t)(b->line - a->line) == last_shift)
        score += AS_LAST_PAIR;
    if ((b->line - guess->from_above) * gained > 0)
        score += MOVED_WITH_MARKS;
    return score;
}

/* The same for places, or 0 if they may not pair. In a long row of loops the nearest known line is
 * far, so moving with the last pair counts as much as moving with that. */
static int32_t score_places(PlaceRule rule, const Mark *a, const Mark *b, const LineGuess *guess,
                            int32_t last_shift) {
    int32_t alike = (a->words == b->words) * SAME_WORDS_BY_PLACE;
    /* Of loops nested on one line, a compiler may mention only the innermost, which is last. */
    if (rule == PLACES_SAME_LINE)
        return a->line == b->line
                   ? PAIRING + alike + (int32_t)MIN((uint64_t)a->column + b->column, UINT16_MAX)
                   : 0;
    if (!is_as_guessed(b, guess) && (b->line < guess->lowest || b->line > guess->highest))
        return 0;
    int32_t moved =
        is_as_guessed(b, guess) * AS_GUESSED + (b->line == guess->from_above) * AS_ABOVE;
    if ((int32_t)(b->line - a->line) == last_shift)
        moved = AS_GUESSED + AS_ABOVE;
    return PAIRING + alike + moved + (a->column == b->column) * SAME_COLUMN +
           (a->detail == b->detail) * SAME_DETAIL;
}

/* The cells of the alignment that are tried: in row i, `width` columns from i - lag. */
typedef struct {
    size_t lag, width, columns;
} Band;

static Band band_of(Bucket bucket, size_t slack) {
    size_t a = bucket.counts[0], b = bucket.counts[1];
    size_t lag = a - MIN(a, b) + slack, lead = b - MIN(a, b) + slack;
    return (Band){lag, MIN(lag + lead, b) + 1, b + 1};
}

static size_t band_start(Band band, size_t i) {
    return MIN(i - MIN(i, band.lag), band.columns - band.width);
}

static Way extend(const Aligner *aligner, Way from, const Mark *a, const Mark *b,
                  const LineGuess *guess, int64_t gained) {
    int32_t score = aligner->by_place ? score_places(aligner->rule, a, b, guess, from.shift)
                                      : score_remarks(a, b, guess, from.shift, gained);
    return (Way){score ? from.score + score : 0, (int32_t)(b->line - a->line)};
}

/* `best` holds row i - 1, and is left holding row i. */
static void fill_row(const Aligner *aligner, Bucket bucket, Band band, size_t i, Best *best,
                     uint8_t *steps) {
    const Mark *a = mark_in(aligner, bucket, 0, i - 1);
    LineGuess guess = line_map_guess(aligner->lines, a->file, a->line);
    size_t start = band_start(band, i);
    Best diagonal = best[start - MIN(start, 1)];
    for (size_t j = MAX(start, 1); j < start + band.width; j++) {
        const Mark *b = mark_in(aligner, bucket, 1, j - 1);
        Best above = best[j];
        Step step = STEP_SKIP_A;
        if (j > start && best[j - 1].any.score > above.any.score) {
            best[j].any = best[j - 1].any;
            step = STEP_SKIP_B;
        }
        int64_t gained = (int64_t)j - (int64_t)i;
        Way paired = extend(aligner, diagonal.any, a, b, &guess, gained), run = {0};
        if (aligner->by_place && diagonal.paired.score)
            run = extend(aligner, diagonal.paired, a, b, &guess, gained);
        bool extends_run = run.score > paired.score;
        best[j].paired = extends_run ? run : paired;
        if (best[j].paired.score > best[j].any.score) {
            best[j].any = best[j].paired;
            step = STEP_PAIR;
        }
        steps[j - start] = (uint8_t)(step + (extends_run ? EXTENDS_RUN : 0));
        diagonal = above;
    }
}

/* Finds the best pairs that keep source order. */
static void align_if_small(Aligner *aligner, Bucket bucket) {
    size_t rows = bucket.counts[0] + 1;
    Band band = band_of(bucket, aligner->by_place ? BAND_SLACK : rows + bucket.counts[1]);
    if (rows * band.width > (aligner->by_place ? PLACES_CELLS_MOST : ALIGNED_CELLS_MOST))
        return;
    Best *best = MEMORY_NEW(Best, band.columns);
    uint8_t *steps = MEMORY_NEW(uint8_t, rows * band.width);
    for (size_t j = 0; j < band.columns; j++)
        best[j].any.shift = NO_SHIFT;
    for (size_t i = 1; i < rows; i++)
        fill_row(aligner, bucket, band, i, best, steps + i * band.width);
    bool is_in_run = false;
    for (size_t i = rows - 1, j = band.columns - 1; i && j;) {
        size_t offset = j - band_start(band, i);
        uint8_t trace = offset < band.width ? steps[i * band.width + offset] : STEP_SKIP_B;
        Step step = is_in_run ? STEP_PAIR : (Step)(trace % EXTENDS_RUN);
        is_in_run = step == STEP_PAIR && trace >= EXTENDS_RUN;
        i -= step != STEP_SKIP_B;
        j -= step != STEP_SKIP_A;
        if (step == STEP_PAIR)
            pair(aligner, bucket.ids[0][i], bucket.ids[1][j]);
    }
    free(steps);
    free(best);
}

static uint64_t line_in_second(const Aligner *aligner, const Stage *stage, size_t side,
                               uint32_t file, uint32_t line) {
    if (side == 1)
        return line;
    LineGuess guess = line_map_guess(aligner->lines, file, line);
    return (uint64_t)(stage->position == MOVED_AS_BELOW ? guess.from_below : guess.from_above);
}

static uint64_t key_of(const Aligner *aligner, const Stage *stage, size_t side, const Mark *mark) {
    uint64_t key = stage->likeness == BY_SHAPE ? mark->shape : mark->words;
    if (stage->likeness == BY_WORDS_AND_DETAIL)
        key += mark->detail;
    if (stage->likeness == BY_WORDS_AND_RELATED)
        key += line_in_second(aligner, stage, side, mark->file, mark->related);
    if (stage->position == ANYWHERE)
        return key;
    uint64_t line = line_in_second(aligner, stage, side, mark->file, mark->line);
    return hash_combine(key, line << 20 ^ (aligner->by_place ? 0 : mark->column));
}

static void run_stage(Aligner *aligner, const Stage *stage) {
    uint32_t *ids[2];
    uint64_t *keys[2];
    size_t counts[2] = {0}, at[2] = {0};
    for (size_t side = 0; side < 2; side++) {
        const MarkSet *set = &aligner->sides[side];
        ids[side] = MEMORY_NEW(uint32_t, set->count);
        keys[side] = MEMORY_NEW(uint64_t, set->count);
        for (uint32_t id = 0; id < set->count; id++) {
            if (set->partners[id] != NO_ID)
                continue;
            ids[side][counts[side]] = id;
            keys[side][counts[side]++] = key_of(aligner, stage, side, &set->marks[id]);
        }
        sort_by_keys(ids[side], keys[side], counts[side]);
    }
    while (at[0] < counts[0] && at[1] < counts[1]) {
        uint64_t key = MIN(keys[0][at[0]], keys[1][at[1]]);
        Bucket bucket = {.ids = {ids[0] + at[0], ids[1] + at[1]}};
        for (size_t side = 0; side < 2; side++)
            for (; at[side] < counts[side] && keys[side][at[side]] == key; at[side]++)
                bucket.counts[side]++;
        if (bucket.counts[0] && bucket.counts[1])
            stage->pair(aligner, bucket);
    }
    for (size_t side = 0; side < 2; side++) {
        free(ids[side]);
        free(keys[side]);
    }
}

void alignment_pair_unchanged(MarkSet sides[static 2], LineMap *lines) {
    Aligner aligner = {.sides = sides, .learned = lines};
    run_stage(&aligner, &(Stage){BY_SHAPE, ANYWHERE, pair_if_unchanged});
}

void alignment_pair_rest(MarkSet sides[static 2], const LineMap *lines, const Cancel *cancel) {
    static const Stage stages[] = {
        {BY_SHAPE, ANYWHERE, align_if_small},
        {BY_WORDS_AND_RELATED, MOVED_AS_ABOVE, pair_in_order},
        {BY_WORDS_AND_DETAIL, MOVED_AS_ABOVE, pair_in_order},
        {BY_WORDS, MOVED_AS_ABOVE, pair_in_order},
        {BY_WORDS, MOVED_AS_BELOW, pair_in_order},
        {BY_WORDS, ANYWHERE, align_if_small},
        {BY_WORDS, ANYWHERE, pair_in_order},
        {BY_SHAPE, MOVED_AS_ABOVE, pair_in_order},
        {BY_SHAPE, ANYWHERE, align_if_small},
        {BY_SHAPE, ANYWHERE, pair_in_order},
    };
    Aligner aligner = {.sides = sides, .lines = lines};
    for (size_t i = 0; i < COUNT_OF(stages) && !cancel_requested(cancel); i++)
        run_stage(&aligner, &stages[i]);
}

void alignment_pair_places(MarkSet sides[static 2], const LineMap *lines, PlaceRule rule) {
    static const Stage stages[] = {
        {BY_SHAPE, ANYWHERE, align_if_small},      {BY_WORDS, MOVED_AS_ABOVE, pair_in_order},
        {BY_SHAPE, MOVED_AS_ABOVE, pair_in_order}, {BY_SHAPE, MOVED_AS_BELOW, pair_in_order},
        {BY_SHAPE, ANYWHERE, align_if_small},
    };
    static const LineMap unmoved = {0};
    Aligner aligner = {.sides = sides,
                       .lines = rule == PLACES_SAME_LINE ? &unmoved : lines,
                       .by_place = true,
                       .rule = rule};
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        run_stage(&aligner, &stages[i]);
}
