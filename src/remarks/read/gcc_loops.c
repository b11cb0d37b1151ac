#include "remarks/read/gcc_loops.h"

/* By how a failure's name starts; the first match counts. */
static const struct {
    const char *start;
    GccTelling telling;
} tellings[] = {
    {"not vectorized: no vectype", TELLS_OF_NARROW_VECTORS},
    {"not vectorized: unsupported data-type", TELLS_OF_NARROW_VECTORS},
    {"bad data dependence", TELLS_THE_STAGE},
    {"bad operation", TELLS_THE_STAGE},
    {"versioning for alias required", TELLS_THE_STAGE},
    {"not vectorized", TELLS_THE_CAUSE},
    {"some scalar iterations would need to be peeled", TELLS_THE_CAUSE},
    {"one iteration of the vector loop would be more expensive", TELLS_THE_CAUSE},
};

static GccTelling telling_of(Text name, GccTelling otherwise) {
    for (size_t i = 0; i < COUNT_OF(tellings); i++)
        if (text_starts(name, tellings[i].start))
            return tellings[i].telling;
    return otherwise;
}

static void offer(GccReason *best, RemarkId id, GccTelling telling) {
    if (telling >= best->telling)
        *best = (GccReason){id, telling};
}

static void say(Sink *sink, RemarkId id, VectorizerEvent event) {
    RemarkIndex *index = run_remarks(sink->run);
    index->tallies.items[id].routine = false;
    ARRAY_PUSH(index->vectorizer, (RemarkRecord){id, sink->input, event});
}

void gcc_loops_take(GccLoops *loops, Sink *sink, RemarkId id, bool is_inside_scope) {
    const Remark *remark = remark_at(run_remarks(sink->run), id);
    Text name = run_text(sink->run, remark->name);
    bool is_failure = name.length && text_is(run_text(sink->run, remark->kind), "Missed");
    if (text_starts(name, "loop vectorized")) {
        say(sink, id, EVENT_VECTORIZED);
        *loops = (GccLoops){0};
    } else if (text_starts(name, "couldn't vectorize loop")) {
        if (loops->best.telling != TELLS_NOTHING)
            say(sink, loops->best.remark, EVENT_REASON);
        say(sink, id, EVENT_MISSED);
        *loops = (GccLoops){0};
    } else if (is_inside_scope) {
        loops->first_try_is_over |=
            text_starts(name, "Analysis failed") || text_starts(name, "Re-trying analysis");
        if (is_failure && !loops->first_try_is_over)
            offer(&loops->inside, id, telling_of(name, TELLS_NOTHING));
    } else if (is_failure) {
        offer(&loops->best, id, MIN(telling_of(name, TELLS_OF_LAST_TRY), TELLS_OF_LAST_TRY));
    } else {
        *loops =
            (GccLoops){.best = text_is(name, "analyze_loop_nest") ? loops->inside : loops->best};
    }
}
