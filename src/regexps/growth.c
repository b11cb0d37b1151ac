#include "regexps/growth.h"

#include "base/sort.h"

#include <math.h>

enum {
    RECENT_MOST = 1 << 14,
    POSITIONS_MOST = 1 << 19,
    LINEAR_LENGTH_LEAST = 32,
    READS_LEAST = 150,  /* no rise fits in fewer */
    PEAK_LEAST = 100,   /* of a cubic or exponential rise */
    PASSES_OF_FOOT = 4, /* as many as harmless text has */
    PEAK_OF_STEEP = 200,
    PEAK_OF_CERTAIN = 1000, /* however short the rise */
    POWER_MOST = 5,         /* a rise that is steeper still is taken for an exponential */
    RISES_OF_EXPONENTIAL = 6,
    RISES_OF_WHOLE_SUBJECT = 24, /* for a square, when little else was visited */
    RISES_OF_CUBIC = 16,
    RISES_OF_DOUBT = 12,
    RISES_OF_UNFINISHED = 4,
    UNFINISHED_LENGTH_LEAST = 256,
    LIMITS_OF_BOUNDED = 8,
};

/* The characters from here to the next level each lie in that many passes. */
typedef struct {
    int32_t position;
    int64_t passes;
} Level;

typedef ARRAY(Level) Levels;

/* The way up to a peak, from its foot. Counting by rises and not by positions leaves out harmless
 * text before the stretch and within it. */
typedef struct {
    Levels rises;
    Pass stretch;
    int64_t plateau; /* characters past the last rise that are about as high */
} Ramp;

static void fold_recent(Passes *passes) {
    ARRAY_EACH(pass, passes->recent) {
        uint32_t first = KEYSET_ADD(&passes->positions, pass->first),
                 end = KEYSET_ADD(&passes->positions, pass->end);
        ARRAY_COVER(passes->changes, MAX(first, end));
        passes->changes.items[first]++;
        passes->changes.items[end]--;
    }
    passes->recent.count = 0;
}

/* The last level has no passes. Mirrored, the subject reads from its end, as a lookbehind does. */
static Levels levels_of(const Passes *passes, bool mirrored) {
    size_t count = passes->changes.count;
    uint32_t *order = MEMORY_NEW(uint32_t, count);
    uint64_t *keys = MEMORY_NEW(uint64_t, count);
    const int32_t *positions = KEYSET_AT(&passes->positions, int32_t, 0), sign = mirrored ? -1 : 1;
    for (uint32_t id = 0; id < count; id++) {
        order[id] = id;
        keys[id] = sort_key_of_integer((int64_t)positions[id] * sign);
    }
    sort_by_keys(order, keys, count);
    Levels levels = {0};
    int64_t height = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t change = passes->changes.items[order[i]] * sign;
        height += change;
        if (change)
            ARRAY_PUSH(levels, (Level){positions[order[i]] * sign, height});
    }
    free(order);
    free(keys);
    return levels;
}

/* Walks down from the peak and takes each new low, which passes over spikes. */
static Ramp ramp_to(const Levels *levels, size_t peak) {
    const Level *all = levels->items;
    Ramp ramp = {0};
    ARRAY_PUSH(ramp.rises, all[peak]);
    for (size_t i = peak; i-- > 0 && all[i].passes > 0;) {
        Level low = ARRAY_LAST(ramp.rises);
        int64_t gap = (int64_t)low.position - all[i].position,
                length = (int64_t)all[peak].position - low.position;
        bool is_near_foot = low.passes * 8 <= all[peak].passes;
        int64_t gap_most =
            low.passes <= PASSES_OF_FOOT ? 3 * length / (int64_t)ramp.rises.count : length / 2;
        if (is_near_foot && gap > gap_most + 2)
            break;
        if (all[i].passes < low.passes)
            ARRAY_PUSH(ramp.rises, all[i]);
        else if (all[i].passes == low.passes && !is_near_foot)
            ARRAY_LAST(ramp.rises) = all[i];
    }
    for (Level *low = ramp.rises.items, *high = &ARRAY_LAST(ramp.rises); low < high;) {
        Level swapped = *low;
        *low++ = *high;
        *high-- = swapped;
    }
    size_t end = peak + 1;
    while (all[end].passes * 3 > all[peak].passes)
        end++;
    ramp.stretch = (Pass){ramp.rises.items[0].position, all[end].position};
    ramp.plateau = (int64_t)all[end].position - ARRAY_LAST(ramp.rises).position;
    return ramp;
}

/* The logarithm of the ramp's height over its foot, that far up. The last few rises can be spikes.
 */
static double log_height(const Ramp *ramp, double fraction) {
    const Level *rises = ramp->rises.items;
    size_t top = ramp->rises.count - 1 - ramp->rises.count / 12;
    double rank = fmax(fraction * (double)top - 1, 0), share = fmod(rank, 1);
    const Level *below = &rises[(size_t)rank];
    return log2((double)(below[0].passes - rises->passes + 1)) * (1 - share) +
           log2((double)(below[1].passes - rises->passes + 1)) * share;
}

/* A power gains less in the last third of the ramp than in the middle one: at most 0.7 as much for
 * the powers that patterns have. An exponential gains the same. */
static bool is_exponential(const Ramp *ramp) {
    double middle = log_height(ramp, 2. / 3) - log_height(ramp, 1. / 3),
           last = log_height(ramp, 1) - log_height(ramp, 2. / 3);
    return last >= 0.78 * middle && last >= 1.5;
}

static double factor_per_character(const Ramp *ramp) {
    const Level *high = &ARRAY_LAST(ramp->rises) - 1,
                *low = &ramp->rises.items[ramp->rises.count / 3];
    return pow((double)high->passes / (double)low->passes,
               1 / ((double)high->position - low->position));
}

/* A steep exponential shows in a few characters, by three rises of about the same factor; those of
 * a power shrink faster. Returns the factor for each character, or 0. */
static double steady_factor(const Ramp *ramp) {
    for (size_t last = ramp->rises.count - 1;
         last >= 3 && ramp->rises.items[last].passes >= PEAK_LEAST / 2; last--) {
        const Level *low = &ramp->rises.items[last - 3];
        double factors[3];
        for (size_t i = 0; i < 3; i++)
            factors[i] = (double)low[i + 1].passes / (double)low[i].passes;
        if (factors[0] >= 2 && factors[1] >= 2 && factors[2] >= 2 &&
            factors[2] >= 0.9 * factors[0] && factors[2] <= 1.25 * factors[1])
            return pow((double)low[3].passes / (double)low->passes,
                       1 / ((double)low[3].position - low->position));
    }
    return 0;
}

static Growth classify(const Ramp *ramp, int64_t visited, bool finished) {
    size_t rises = ramp->rises.count;
    Growth growth = {
        .class = GROWTH_LINEAR, .first = ramp->stretch.first, .end = ramp->stretch.end};
    if (rises < RISES_OF_UNFINISHED)
        return growth;
    bool is_high = ARRAY_LAST(ramp->rises).passes >= PEAK_LEAST;
    uint32_t power = 1 + (uint32_t)lround(log_height(ramp, 1) - log_height(ramp, 0.5));
    bool is_whole = pass_length(ramp->stretch) * 4 >= visited * 3;
    /* A run that was ended has made only the first of its passes. */
    bool has_begun = !finished && (int64_t)growth.end - growth.first >= UNFINISHED_LENGTH_LEAST;
    bool is_certain =
        ARRAY_LAST(ramp->rises).passes >= PEAK_OF_CERTAIN && rises >= RISES_OF_EXPONENTIAL;
    if ((is_high && rises >= RISES_OF_EXPONENTIAL && is_exponential(ramp)) ||
        (is_certain && rises < RISES_OF_CUBIC && power > POWER_MOST)) {
        growth.class = GROWTH_EXPONENTIAL;
        growth.factor = factor_per_character(ramp);
    } else if (ARRAY_LAST(ramp->rises).passes >= PEAK_OF_STEEP && rises < RISES_OF_CUBIC &&
               steady_factor(ramp) > 0) {
        growth.class = GROWTH_EXPONENTIAL;
        growth.factor = steady_factor(ramp);
    } else if ((power > 2 && (is_certain || (is_high && rises >= RISES_OF_CUBIC))) ||
               rises >= (is_whole ? RISES_OF_WHOLE_SUBJECT : GROWTH_PASSES_LEAST) || has_begun) {
        growth.power = MAX(power, 2);
        growth.class = growth_class_of(growth.power);
    } else if (rises >= RISES_OF_DOUBT ||
               (power > 2 && (is_high || rises >= RISES_OF_EXPONENTIAL))) {
        growth.class = GROWTH_UNSURE;
    }
    return growth;
}

/* Whether several separate stretches come near the peak. */
static bool is_routine(const Levels *levels, int64_t peak) {
    size_t places = 0;
    bool is_up = false;
    ARRAY_EACH(level, *levels) {
        places += !is_up && level->passes * 2 >= peak;
        is_up = level->passes * (is_up ? 8 : 2) >= peak;
    }
    return places >= GROWTH_ROUTINE_PLACES;
}

static uint64_t reads_within(const Levels *levels, Pass stretch) {
    uint64_t reads = 0;
    for (const Level *level = levels->items; level < &ARRAY_LAST(*levels); level++)
        if (level->position >= stretch.first && level->position < stretch.end)
            reads +=
                (uint64_t)level->passes * (uint64_t)((int64_t)level[1].position - level->position);
    return reads;
}

static Growth judge_levels(const Levels *levels, bool reached_limits, bool finished) {
    if (!levels->count)
        return (Growth){0};
    size_t peak = 0;
    for (size_t i = 1; i < levels->count; i++)
        peak = levels->items[i].passes > levels->items[peak].passes ? i : peak;
    Ramp ramp = ramp_to(levels, peak);
    Growth growth =
        classify(&ramp, (int64_t)ARRAY_LAST(*levels).position - levels->items->position, finished);
    growth.reads = reads_within(levels, ramp.stretch);
    bool is_bounded = reached_limits && ramp.plateau >= LIMITS_OF_BOUNDED;
    bool is_modest = ramp.rises.count < GROWTH_ROUTINE_PASSES && growth.class != GROWTH_EXPONENTIAL;
    if (is_bounded || (is_modest && finished && is_routine(levels, levels->items[peak].passes)))
        growth.class = GROWTH_LINEAR;
    ARRAY_FREE(ramp.rises);
    return growth;
}

static void forget_positions(Passes *passes) {
    keyset_free(&passes->positions);
    passes->changes.count = passes->recent.count = 0;
}

static void judge_held(Passes *passes, bool finished) {
    fold_recent(passes);
    for (size_t mirrored = 0; mirrored < 2 && passes->changes.count; mirrored++) {
        Levels levels = levels_of(passes, mirrored);
        Growth growth =
            judge_levels(&levels, passes->limits_reached >= LIMITS_OF_BOUNDED, finished);
        if (mirrored)
            growth = (Growth){growth.class, growth.power,  growth.factor,
                              -growth.end,  -growth.first, growth.reads};
        if (growth.class > passes->earlier.class)
            passes->earlier = growth;
        ARRAY_FREE(levels);
        if (growth_is_superlinear(&growth))
            break;
    }
    forget_positions(passes);
}

void passes_add(Passes *passes, Pass pass) {
    ARRAY_PUSH(passes->recent, pass);
    passes->reads += (uint64_t)pass_length(pass);
    if (passes->recent.count < RECENT_MOST)
        return;
    fold_recent(passes);
    if (passes->positions.count >= POSITIONS_MOST)
        judge_held(passes, true);
}

Growth passes_judge(Passes *passes, Pass visited, bool finished) {
    uint64_t length = (uint64_t)pass_length(visited);
    if (passes->reads >= length + READS_LEAST)
        judge_held(passes, finished);
    Growth growth = passes->earlier;
    if (growth.class <= GROWTH_LINEAR)
        growth = (Growth){.class = finished && length >= LINEAR_LENGTH_LEAST ? GROWTH_LINEAR
                                                                             : GROWTH_UNKNOWN,
                          .power = 1,
                          .first = visited.first,
                          .end = visited.end,
                          .reads = passes->reads};
    forget_positions(passes);
    passes->earlier = (Growth){0};
    passes->reads = passes->limits_reached = 0;
    return growth;
}

void passes_free(Passes *passes) {
    keyset_free(&passes->positions);
    ARRAY_FREE(passes->recent);
    ARRAY_FREE(passes->changes);
}

bool growth_is_worse(const Growth *growth, const Growth *than) {
    return growth->class != than->class ? growth->class > than->class : growth->reads > than->reads;
}

GrowthClass growth_class_of(uint32_t power) {
    return power > 2 ? GROWTH_CUBIC : GROWTH_QUADRATIC;
}

const char *growth_name(GrowthClass class) {
    static const char *const names[] = {[GROWTH_LINEAR] = "linear",
                                        [GROWTH_QUADRATIC] = "quadratic",
                                        [GROWTH_CUBIC] = "cubic",
                                        [GROWTH_EXPONENTIAL] = "exponential"};
    return names[class];
}
