#include "regexps/analysis/rewrites.h"

#include "base/sort.h"

enum { CANDIDATES_MOST = 200, PAIR_BUCKETS = 512 };

/* Much of a short pattern changes in a rewrite, so it helps to have run on the same text. */
#define LIKENESS_LEAST 0.55
#define SAME_SUBJECT_BONUS 0.3
#define SAME_RUNS_BONUS 0.1

typedef struct {
    const PatternProfile *pattern;
    Text subject;
    uint32_t pairs[PAIR_BUCKETS]; /* how often each pair of adjacent bytes comes, by hash */
    size_t best;                  /* among the other side's candidates */
    double likeness;
} Candidate;

typedef ARRAY(Candidate) Candidates;

static Candidate candidate_of(const Study *study, const PatternProfile *pattern) {
    Candidate candidate = {
        pattern,
        .subject = run_text(study->run, pattern_longest_run(study, pattern)->extent.subject)};
    uint32_t before = 0;
    for (size_t i = 0; i <= pattern->name.length; i++) {
        uint32_t byte = i < pattern->name.length ? (unsigned char)pattern->name.data[i] : 0;
        candidate.pairs[((before << 8 | byte) * 0x9e3779b1U >> 16) % PAIR_BUCKETS]++;
        before = byte;
    }
    return candidate;
}

/* Of the patterns that the other run lacks, the superlinear ones and then the busiest. */
static Candidates find_candidates(Study *study, const RegexpProfile *other) {
    const RegexpProfile *profile = regexp_profile(study);
    KeySet known = {0};
    for (uint32_t i = 0; i < other->pattern_count; i++)
        KEYSET_ADD(&known, other->patterns[i].hash);
    IdArray ids = {0};
    ARRAY(uint64_t) keys = {0};
    for (uint32_t i = 0; i < profile->pattern_count; i++) {
        const PatternProfile *pattern = &profile->patterns[i];
        if (KEYSET_FIND(&known, pattern->hash) == NO_ID && !pattern->is_unnamed) {
            ARRAY_PUSH(ids, i);
            ARRAY_PUSH(keys, growth_is_superlinear(&pattern->growth) ? 0 : ~pattern->steps);
        }
    }
    sort_by_keys(ids.items, keys.items, ids.count);
    Candidates candidates = {0};
    for (size_t i = 0; i < MIN(ids.count, CANDIDATES_MOST); i++)
        ARRAY_PUSH(candidates, candidate_of(study, &profile->patterns[ids.items[i]]));
    keyset_free(&known);
    ARRAY_FREE(ids);
    ARRAY_FREE(keys);
    return candidates;
}

static double likeness_of(const Candidate *a, const Candidate *b) {
    size_t shared = 0;
    for (size_t i = 0; i < PAIR_BUCKETS; i++)
        shared += MIN(a->pairs[i], b->pairs[i]);
    return 2 * (double)shared / (double)(a->pattern->name.length + b->pattern->name.length + 2) +
           (a->subject.length && text_equal(a->subject, b->subject) ? SAME_SUBJECT_BONUS : 0) +
           (a->pattern->runs == b->pattern->runs ? SAME_RUNS_BONUS : 0);
}

static void consider(Candidate *candidate, size_t other, double likeness) {
    if (likeness > candidate->likeness) {
        candidate->likeness = likeness;
        candidate->best = other;
    }
}

Rewrites rewrites_find(Study *a, Study *b, Arena *arena) {
    const RegexpProfile *before = regexp_profile(a), *after = regexp_profile(b);
    Rewrites rewrites = {{ARENA_NEW(arena, const PatternProfile *, before->pattern_count),
                          ARENA_NEW(arena, const PatternProfile *, after->pattern_count)}};
    Candidates gone = find_candidates(a, after), come = find_candidates(b, before);
    for (size_t i = 0; i < gone.count; i++) {
        for (size_t j = 0; j < come.count; j++) {
            double likeness = likeness_of(&gone.items[i], &come.items[j]);
            consider(&gone.items[i], j, likeness);
            consider(&come.items[j], i, likeness);
        }
    }
    ARRAY_EACH(fresh, come) {
        const Candidate *old = fresh->likeness >= LIKENESS_LEAST ? &gone.items[fresh->best] : NULL;
        if (old && &come.items[old->best] == fresh) {
            rewrites.partners[SIDE_A][old->pattern - before->patterns] = fresh->pattern;
            rewrites.partners[SIDE_B][fresh->pattern - after->patterns] = old->pattern;
        }
    }
    ARRAY_FREE(gone);
    ARRAY_FREE(come);
    return rewrites;
}
