#include "regexps/growth.h"

#include "base/sort.h"

#include <math.h>

/* The rules of thumb. A "rise" is a place where the number of passes over a character goes up, and
 * the "peak" is the most passes over any character. The values are not measured one by one.
 * Together they give the right class for the real traces in tests/regexps/growth_test.c, whose
 * classes were found by timing each case at several lengths. */

/* Memory for one run. */
enum {
    RECENT_PASSES_MOST = 1 << 14, /* then they are folded into counts by position */
    POSITIONS_MOST = 1 << 19,     /* then those are judged and forgotten */
};

/* Which runs are judged. */
enum {
    EXTRA_READS_LEAST = 150, /* beyond one for each character; no rise fits in fewer... */
    DENSE_READS_LEAST = 60,  /* ...unless it is steep, and the run so short that it has */
    DENSE_READS_PER_CHARACTER = 5,
    LINEAR_LENGTH_LEAST = 32, /* a shorter run does not even show that it is linear */
};

/* Where a ramp begins and ends. */
enum {
    HARMLESS_PASSES_MOST = 4,  /* as many as harmless text has */
    FOOT_DIVISOR = 8,          /* at most an eighth of the peak is near the foot */
    HARMLESS_GAP_SPACINGS = 3, /* there, a gap of three average spacings of rises ends the ramp */
    GAP_SLACK = 2,             /* characters that any gap may have besides */
    PLATEAU_DIVISOR = 3,       /* past the peak, the stretch ends at a third of its height */
    SPIKES_DIVISOR = 12, /* the last twelfth of the rises can be spikes, and is not measured */
};

/* How high the peak must be. */
enum {
    HIGH_PEAK = 100,     /* for a cubic or exponential rise */
    STEEP_PEAK = 200,    /* for an exponential that shows in only a few rises */
    CERTAIN_PEAK = 1000, /* for a high power to count with only RISES_OF_EXPONENTIAL */
};

/* How many rises each verdict needs. A square otherwise needs GROWTH_PASSES_LEAST. */
enum {
    RISES_LEAST = 4, /* with fewer, the run is linear */
    RISES_OF_EXPONENTIAL = 6,
    RISES_OF_DOUBT = 12,
    RISES_OF_CUBIC = 16,
    RISES_OF_WHOLE_SUBJECT = 24, /* for a square, when little else was visited */
};

enum {
    POWER_MOST = 5,             /* a short rise that is steeper still is taken for an exponential */
    WHOLE_SUBJECT_PERCENT = 75, /* of the visited characters: the stretch is nearly all */
    UNFINISHED_LENGTH_LEAST = 256, /* a run that was ended rising over this many is a square */
    /* A repetition such as {1,20} bounds the rise if it stopped at its maximum this often, and the
     * passes then stay level for this many characters. */
    LIMITS_OF_BOUNDED = 8,
    PLATEAU_OF_BOUNDED = 8,
    /* A stretch is near the peak from half its height, until it falls under an eighth. */
    NEAR_PEAK_DIVISOR = 2,
    FALLEN_DIVISOR = 8,
};

/* On a logarithmic scale, an exponential gains as much in the last third of the ramp as in the
 * middle third. The powers that patterns have gain at most 0.7 as much. The line lies between. */
#define EXPONENTIAL_GAIN_RATIO_LEAST 0.78
#define EXPONENTIAL_DOUBLINGS_LEAST 1.5 /* in that last third */

/* Passes of 1, 2, 4, 8 and 16 are too few for a verdict, but enough if the pattern bears
 * them out. */
enum { RISES_OF_DOUBLING = 5 };
#define DOUBLING_FACTOR_LEAST 1.9

/* Three rises in a row are steady if each at least doubles the passes, and the third factor is
 * neither much under the first, as with a power, nor much over the second, as with a spike. */
enum { STEADY_RISES = 3 };
#define STEADY_FACTOR_LEAST 2.0
#define STEADY_THIRD_TO_FIRST_LEAST 0.9
#define STEADY_THIRD_TO_SECOND_MOST 1.25

/* The characters from here to the next level each lie in that many passes. */
typedef struct {
    int32_t position;
    int64_t passes;
} Level;

typedef ARRAY(Level) Levels;

/* The way up to a peak, from its foot. We measure it in rises and not in characters, so harmless
 * text before the slow stretch or within it does not flatten its shape. */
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

/* The number of passes along the subject. The last level always has none. A lookbehind reads
 * backwards and so rises towards the start; `mirrored` turns the subject round to show that. */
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

/* The widest gap that the ramp can cross below `low`, its lowest rise so far. */
static int64_t gap_most(const Ramp *ramp, Level peak, Level low) {
    int64_t length = (int64_t)peak.position - low.position;
    if (low.passes <= HARMLESS_PASSES_MOST)
        return HARMLESS_GAP_SPACINGS * length / (int64_t)ramp->rises.count + GAP_SLACK;
    return length / 2 + GAP_SLACK;
}

static void reverse(Levels *levels) {
    for (Level *low = levels->items, *high = &ARRAY_LAST(*levels); low < high;) {
        Level swapped = *low;
        *low++ = *high;
        *high-- = swapped;
    }
}

/* Walks back from the peak and keeps each level that is lower than all so far, which leaves out
 * spikes. Near the foot, a wide gap means that the ramp has ended. */
static Ramp ramp_to(const Levels *levels, size_t peak) {
    const Level *all = levels->items;
    Ramp ramp = {0};
    ARRAY_PUSH(ramp.rises, all[peak]);
    for (size_t i = peak; i-- > 0 && all[i].passes > 0;) {
        Level low = ARRAY_LAST(ramp.rises);
        int64_t gap = (int64_t)low.position - all[i].position;
        bool is_near_foot = low.passes * FOOT_DIVISOR <= all[peak].passes;
        if (is_near_foot && gap > gap_most(&ramp, all[peak], low))
            break;
        if (all[i].passes < low.passes)
            ARRAY_PUSH(ramp.rises, all[i]);
        else if (all[i].passes == low.passes && !is_near_foot)
            ARRAY_LAST(ramp.rises) = all[i];
    }
    reverse(&ramp.rises);
    size_t end = peak + 1;
    while (all[end].passes * PLATEAU_DIVISOR > all[peak].passes)
        end++;
    ramp.stretch = (Pass){ramp.rises.items[0].position, all[end].position};
    ramp.plateau = (int64_t)all[end].position - ARRAY_LAST(ramp.rises).position;
    return ramp;
}

static int64_t peak_of(const Ramp *ramp) {
    return ARRAY_LAST(ramp->rises).passes;
}

/* log2 of how far the ramp has climbed above its foot, after that fraction of its rises. */
static double log_height(const Ramp *ramp, double fraction) {
    const Level *rises = ramp->rises.items;
    size_t top = ramp->rises.count - 1 - ramp->rises.count / SPIKES_DIVISOR;
    double rank = fmax(fraction * (double)top - 1, 0), share = fmod(rank, 1);
    const Level *below = &rises[(size_t)rank];
    return log2((double)(below[0].passes - rises->passes + 1)) * (1 - share) +
           log2((double)(below[1].passes - rises->passes + 1)) * share;
}

/* If the passes double over the second half of the ramp, the work is a square. If they grow four
 * times, it is a cube. */
static uint32_t power_of(const Ramp *ramp) {
    return 1 + (uint32_t)lround(log_height(ramp, 1) - log_height(ramp, 0.5));
}

static bool gains_like_an_exponential(const Ramp *ramp) {
    double middle = log_height(ramp, 2. / 3) - log_height(ramp, 1. / 3),
           last = log_height(ramp, 1) - log_height(ramp, 2. / 3);
    return last >= EXPONENTIAL_GAIN_RATIO_LEAST * middle && last >= EXPONENTIAL_DOUBLINGS_LEAST;
}

static double factor_between(const Level *low, const Level *high) {
    return pow((double)high->passes / (double)low->passes,
               1 / ((double)high->position - low->position));
}

/* Measured without the first third of the rises, and without the last one. */
static double factor_per_character(const Ramp *ramp) {
    return factor_between(&ramp->rises.items[ramp->rises.count / 3], &ARRAY_LAST(ramp->rises) - 1);
}

static bool rises_steadily(const Level levels[static STEADY_RISES + 1]) {
    double factors[STEADY_RISES];
    for (size_t i = 0; i < STEADY_RISES; i++) {
        factors[i] = (double)levels[i + 1].passes / (double)levels[i].passes;
        if (factors[i] < STEADY_FACTOR_LEAST)
            return false;
    }
    return factors[2] >= STEADY_THIRD_TO_FIRST_LEAST * factors[0] &&
           factors[2] <= STEADY_THIRD_TO_SECOND_MOST * factors[1];
}

/* A steep exponential shows in a few characters, such as by 3, 9, 27 and 81 passes. Returns the
 * factor for each character, or 0 if the ramp is no such thing. */
static double steep_factor(const Ramp *ramp) {
    if (peak_of(ramp) < STEEP_PEAK || ramp->rises.count >= RISES_OF_CUBIC)
        return 0;
    const Level *rises = ramp->rises.items;
    for (size_t last = ramp->rises.count - 1;
         last >= STEADY_RISES && rises[last].passes >= HIGH_PEAK / 2; last--)
        if (rises_steadily(&rises[last - STEADY_RISES]))
            return factor_between(&rises[last - STEADY_RISES], &rises[last]);
    return 0;
}

static bool reaches(const Ramp *ramp, int64_t peak, size_t rises) {
    return peak_of(ramp) >= peak && ramp->rises.count >= rises;
}

static bool is_exponential(const Ramp *ramp, uint32_t power) {
    if (reaches(ramp, HIGH_PEAK, RISES_OF_EXPONENTIAL) && gains_like_an_exponential(ramp))
        return true;
    bool is_short = ramp->rises.count < RISES_OF_CUBIC;
    return is_short && power > POWER_MOST && reaches(ramp, CERTAIN_PEAK, RISES_OF_EXPONENTIAL);
}

static bool is_cubic_or_worse(const Ramp *ramp, uint32_t power) {
    return power > 2 && (reaches(ramp, HIGH_PEAK, RISES_OF_CUBIC) ||
                         reaches(ramp, CERTAIN_PEAK, RISES_OF_EXPONENTIAL));
}

static bool is_at_least_square(const Ramp *ramp, int64_t visited, bool finished) {
    int64_t length = pass_length(ramp->stretch);
    /* A run that was ended early has made only its first few passes, so it has few rises. */
    if (!finished && length >= UNFINISHED_LENGTH_LEAST)
        return true;
    bool is_whole_subject = length * 100 >= visited * WHOLE_SUBJECT_PERCENT;
    return ramp->rises.count >= (is_whole_subject ? RISES_OF_WHOLE_SUBJECT : GROWTH_PASSES_LEAST);
}

static bool doubles_with_each_rise(const Ramp *ramp) {
    double gain = (double)peak_of(ramp) / (double)ramp->rises.items->passes;
    return ramp->rises.count >= RISES_OF_DOUBLING &&
           gain >= pow(DOUBLING_FACTOR_LEAST, (double)ramp->rises.count - 1);
}

static bool is_doubtful(const Ramp *ramp, uint32_t power) {
    bool has_some_evidence =
        peak_of(ramp) >= HIGH_PEAK || ramp->rises.count >= RISES_OF_EXPONENTIAL;
    return ramp->rises.count >= RISES_OF_DOUBT || (power > 2 && has_some_evidence);
}

static Growth classify(const Ramp *ramp, int64_t visited, bool finished) {
    Growth growth = {
        .class = GROWTH_LINEAR, .first = ramp->stretch.first, .end = ramp->stretch.end};
    growth.is_steep = doubles_with_each_rise(ramp);
    if (ramp->rises.count < RISES_LEAST)
        return growth;
    uint32_t power = power_of(ramp);
    if (is_exponential(ramp, power)) {
        growth.class = GROWTH_EXPONENTIAL;
        growth.factor = factor_per_character(ramp);
    } else if (steep_factor(ramp) > 0) {
        growth.class = GROWTH_EXPONENTIAL;
        growth.factor = steep_factor(ramp);
    } else if (is_cubic_or_worse(ramp, power) || is_at_least_square(ramp, visited, finished)) {
        growth.power = MAX(power, 2);
        growth.class = growth_class_of(growth.power);
    } else if (growth.is_steep || is_doubtful(ramp, power)) {
        growth.class = GROWTH_UNSURE;
    }
    return growth;
}

/* Whether several separate stretches come near the peak, as when each word or line costs alike. */
static bool is_routine(const Levels *levels, int64_t peak) {
    size_t places = 0;
    bool is_up = false;
    ARRAY_EACH(level, *levels) {
        bool was_up = is_up;
        is_up = level->passes * (was_up ? FALLEN_DIVISOR : NEAR_PEAK_DIVISOR) >= peak;
        places += is_up && !was_up;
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
    bool is_bounded = reached_limits && ramp.plateau >= PLATEAU_OF_BOUNDED;
    bool is_modest = ramp.rises.count < GROWTH_ROUTINE_PASSES && growth.class != GROWTH_EXPONENTIAL;
    bool is_cost_per_item = is_modest && finished && is_routine(levels, peak_of(&ramp));
    /* Longer words or lines would be slow, so a square that returns is not called linear. */
    if (is_cost_per_item)
        growth.class = growth_is_superlinear(&growth) ? GROWTH_UNSURE : GROWTH_LINEAR;
    if (is_bounded)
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
            growth = (Growth){growth.class,  growth.power, growth.factor,  -growth.end,
                              -growth.first, growth.reads, growth.is_steep};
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
    if (passes->recent.count < RECENT_PASSES_MOST)
        return;
    fold_recent(passes);
    if (passes->positions.count >= POSITIONS_MOST)
        judge_held(passes, true);
}

Growth passes_judge(Passes *passes, Pass visited, bool finished) {
    uint64_t length = (uint64_t)pass_length(visited);
    bool is_dense = passes->reads >= MAX(DENSE_READS_LEAST, DENSE_READS_PER_CHARACTER * length);
    if (is_dense || passes->reads >= length + EXTRA_READS_LEAST)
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
    if (growth->class != than->class)
        return growth->class > than->class;
    if (growth->class == GROWTH_UNSURE && growth->is_steep != than->is_steep)
        return growth->is_steep;
    return growth->reads > than->reads;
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
