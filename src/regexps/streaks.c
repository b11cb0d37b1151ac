#include "regexps/streaks.h"

enum {
    STREAKS_MOST = 16,
    OPEN_STREAKS = 4, /* a regexp can be used on other subjects in between */
    END_SLACK = 4,
    RUNS_OF_DOUBT = 8,
};

static void drop_weakest(Streaks *streaks) {
    Streak *weakest = streaks->items + 1; /* the first may continue an earlier slice */
    for (Streak *streak = weakest; streak < streaks->items + streaks->count - OPEN_STREAKS;
         streak++)
        weakest = streak->runs < weakest->runs ? streak : weakest;
    memmove(weakest, weakest + 1, (size_t)(&ARRAY_LAST(*streaks) - weakest) * sizeof *weakest);
    streaks->count--;
}

static void extend(Streak *streak, const Streak *next) {
    streak->last_start = next->last_start;
    streak->power = MAX(streak->power, next->power);
    streak->runs += next->runs;
    streak->reads += next->reads;
    streak->steps += next->steps;
    streak->subject = MIN(streak->subject, next->subject);
    streak->loop = streak->loop == NO_ID ? next->loop : streak->loop;
}

Streak *streaks_add(Streaks *streaks, const Streak *next) {
    for (size_t i = streaks->count; i-- > 0 && i + OPEN_STREAKS >= streaks->count;) {
        Streak *open = &streaks->items[i];
        if (open->subject_hash != next->subject_hash)
            continue;
        if (next->first_start <= open->last_start || next->end - END_SLACK > open->end)
            break;
        if (next->end + END_SLACK >= open->end) {
            extend(open, next);
            return open;
        }
        if (next->runs == 1)
            return NULL; /* a token that lies within what the others read */
    }
    if (streaks->count == STREAKS_MOST)
        drop_weakest(streaks);
    ARRAY_PUSH(*streaks, *next);
    return &ARRAY_LAST(*streaks);
}

static bool is_routine(const Streaks *streaks, const Streak *longest) {
    size_t places = 1;
    ARRAY_EACH(streak, *streaks)
        places += streak->subject_hash == longest->subject_hash && streak->end != longest->end &&
                  streak->runs * 2 >= longest->runs;
    return longest->runs < GROWTH_ROUTINE_PASSES && places >= GROWTH_ROUTINE_PLACES;
}

const Streak *streaks_judge(const Streaks *streaks, Growth *growth) {
    const Streak *worst = NULL;
    *growth = (Growth){0};
    ARRAY_EACH(streak, *streaks) {
        uint32_t power = MAX(streak->power, 1) + 1;
        Growth shown = {growth_class_of(power), power,
                        .first = MIN(streak->first_start, streak->end),
                        .end = streak->end > streak->first_start ? streak->end : streak->last_start,
                        .reads = streak->reads};
        /* The last runs of a streak are too short to be counted. */
        bool has_tail = streak->end - streak->last_start < 2 * STREAK_LENGTH_LEAST;
        if (streak->runs + (has_tail ? STREAK_LENGTH_LEAST : 0) < GROWTH_PASSES_LEAST)
            shown.class = GROWTH_UNSURE;
        bool is_cost_per_item = is_routine(streaks, streak);
        if (is_cost_per_item && shown.class == GROWTH_UNSURE)
            continue;
        if (is_cost_per_item)
            shown.class = GROWTH_UNSURE;
        if (streak->runs >= RUNS_OF_DOUBT && growth_is_worse(&shown, growth)) {
            *growth = shown;
            worst = streak;
        }
    }
    return worst;
}
