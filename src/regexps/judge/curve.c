#include "regexps/judge/curve.h"

#include <math.h>

/* V8's compiled code does the work of this many of our steps in a second. They were set with
 * tests/bench/patterns.cjs, which prints how well they hold. */
#define POLYNOMIAL_STEPS_A_SECOND 3e9
#define EXPONENTIAL_STEPS_A_SECOND 1e9

/* Three doublings of the rounds make a curve. */
enum { ROUNDS_LEAST = 4, ROUNDS_TO_TELL = 8 };

enum { READINGS_MOST = 16 };

/* The measured power of a square is 2 within a few hundredths. */
#define SQUARE_POWER_LEAST 1.7
/* Counted in doublings of the steps, an exponential gains twice as much from each doubling of the
 * rounds as from the one before, and a polynomial the same. */
#define EXPONENTIAL_GAIN_RATIO_LEAST 1.45
#define EXPONENTIAL_POWER_LEAST 4.5
/* Under this share of the steps, a bend is only the noise of a subject's two ends. */
#define STEEP_SHARE_LEAST 0.02

typedef struct {
    uint32_t rounds;
    uint64_t steps;
} Reading;

typedef struct {
    Matcher *matcher;
    Pump pump;
    CurveLimits limits;
    Budget *budget;
    Reading readings[READINGS_MOST]; /* the first ones, as most are asked for again */
    size_t reading_count;
} Gauge;

static uint64_t run_or_recall(Gauge *gauge, uint32_t rounds) {
    for (size_t i = 0; i < gauge->reading_count; i++)
        if (gauge->readings[i].rounds == rounds)
            return gauge->readings[i].steps;
    matcher_run_pump(gauge->matcher, gauge->pump, rounds, gauge->limits.steps);
    if (gauge->reading_count < READINGS_MOST)
        gauge->readings[gauge->reading_count++] = (Reading){rounds, gauge->matcher->steps};
    return gauge->matcher->steps;
}

/* 0 if it took too long. */
static uint64_t steps_at(Gauge *gauge, uint32_t rounds) {
    uint64_t steps = run_or_recall(gauge, rounds);
    budget_spend(gauge->budget, steps + pump_length(gauge->pump, rounds));
    return steps <= gauge->limits.steps ? steps : 0;
}

/* Doubles the rounds. If the steps then leap past the limit, it looks for a subject in between. */
static Curve longest_run(Gauge *gauge) {
    enum { FAR_BELOW_LIMIT = 32 };
    Curve curve = {0};
    uint32_t too_many = 0;
    for (uint32_t rounds = ROUNDS_LEAST; rounds <= gauge->limits.rounds && rounds > curve.rounds;) {
        uint64_t steps = steps_at(gauge, rounds);
        if (steps)
            curve = (Curve){.rounds = rounds, .steps = steps};
        else
            too_many = rounds;
        if (too_many && curve.steps * FAR_BELOW_LIMIT >= gauge->limits.steps)
            break;
        rounds =
            too_many ? (curve.rounds + too_many) / 2 / ROUNDS_LEAST * ROUNDS_LEAST : 2 * rounds;
    }
    curve.was_stopped = too_many > 0;
    return curve;
}

/* For a subject that takes too long after two or three rounds, as deeply nested repeats make it. */
static Curve measure_explosion(Gauge *gauge) {
    enum { EXPLOSIVE_FACTOR_LEAST = 8 };
    Curve curve = {.was_stopped = true};
    uint64_t before = steps_at(gauge, 0), steps;
    for (uint32_t rounds = 1; rounds < ROUNDS_LEAST && before && (steps = steps_at(gauge, rounds));
         rounds++) {
        if (rounds > 1 && steps >= EXPLOSIVE_FACTOR_LEAST * before)
            curve = (Curve){GROWTH_EXPONENTIAL, 1,   (double)steps / (double)before, rounds, steps,
                            (double)steps,      true};
        before = steps;
    }
    return curve;
}

Curve curve_measure(Matcher *matcher, Pump pump, CurveLimits limits, Budget *budget) {
    Gauge gauge = {matcher, pump, limits, budget};
    Curve curve = longest_run(&gauge);
    if (!curve.rounds)
        return measure_explosion(&gauge);
    double whole = (double)curve.steps, half = (double)steps_at(&gauge, curve.rounds / 2),
           quarter = (double)steps_at(&gauge, curve.rounds / 4);
    curve.class = GROWTH_LINEAR;
    curve.power = 1;
    /* A bend is what is left of the steps when all that is constant or linear is taken away. */
    double late_bend = whole - 3 * half + 2 * quarter;
    if (half == 0 || quarter == 0 || late_bend < STEEP_SHARE_LEAST * whole)
        return curve;
    bool has_eighth = curve.rounds % ROUNDS_TO_TELL == 0;
    double eighth = has_eighth ? (double)steps_at(&gauge, curve.rounds / 8) : 0;
    double early_bend = half - 3 * quarter + 2 * eighth;
    double late_gain = log2(whole / half), early_gain = log2(half / quarter);
    double power = has_eighth && early_bend > 0 ? log2(late_bend / early_bend) : late_gain;
    if (power >= EXPONENTIAL_POWER_LEAST &&
        late_gain >= EXPONENTIAL_GAIN_RATIO_LEAST * early_gain) {
        curve.class = GROWTH_EXPONENTIAL;
        curve.factor = pow(whole / half, 2.0 / curve.rounds);
        curve.steep_steps = whole;
    } else if (power >= SQUARE_POWER_LEAST) {
        curve.power = (uint32_t)lround(power);
        curve.class = growth_class_of(curve.power);
        curve.steep_steps =
            late_bend / (1 - 3 * pow(0.5, curve.power) + 2 * pow(0.25, curve.power));
    }
    return curve;
}

Curve curve_as_polynomial(Curve curve) {
    if (curve.class != GROWTH_EXPONENTIAL)
        return curve;
    curve.class = GROWTH_CUBIC;
    curve.power = (uint32_t)MAX(3, lround(log(curve.factor) * curve.rounds));
    return curve;
}

bool curve_is_steeper(const Curve *curve, const Curve *than) {
    if (curve->class != than->class)
        return curve->class > than->class;
    return curve->class == GROWTH_CUBIC && curve->power > than->power;
}

uint64_t curve_second_length(const Curve *curve, Pump pump) {
    double rounds = curve->rounds;
    if (curve->class == GROWTH_EXPONENTIAL)
        rounds += log(EXPONENTIAL_STEPS_A_SECOND / curve->steep_steps) / log(curve->factor);
    else
        rounds *= pow(POLYNOMIAL_STEPS_A_SECOND / curve->steep_steps, 1.0 / curve->power);
    uint64_t length = pump_length(pump, (size_t)lround(rounds)), unit = 1;
    while (length / unit >= 100)
        unit *= 10;
    return (length + unit / 2) / unit * unit;
}
