#include "remarks/read/gcc_loops.h"

/* A later reason is nearer to the failure. */
static void offer(GccReason *best, RemarkId id, Telling telling) {
    if (telling >= best->telling)
        *best = (GccReason){id, telling};
}

static void say(Sink *sink, RemarkId id, VectorizerEvent event) {
    RemarkIndex *index = run_remarks(sink->run);
    index->tallies.items[id].routine = false;
    ARRAY_PUSH(index->vectorizer, (RemarkRecord){id, sink->input, event});
}

/* From "loop vectorized using 16 byte vectors"; 0 if their length varies. */
static uint64_t vector_bytes(const Run *run, const Remark *remark) {
    Text words = run_text(run, remark_list_at(run_remarks(run), remark->arguments, 0)->value);
    uint64_t bytes = 0;
    text_take_field(&words, " using ");
    text_take_decimal(&words, &bytes);
    return bytes;
}

/* Older releases report an epilogue in the same words as its loop, with narrower vectors. */
static void take_success(GccLoops *loops, Sink *sink, RemarkId id) {
    const Remark *remark = remark_at(run_remarks(sink->run), id);
    uint64_t bytes = vector_bytes(sink->run, remark);
    if (bytes >= loops->vector_bytes || !location_equal(remark->location, loops->vectorized))
        say(sink, id, EVENT_VECTORIZED);
    *loops = (GccLoops){.vectorized = remark->location, .vector_bytes = bytes};
}

static void take_miss(GccLoops *loops, Sink *sink, RemarkId id) {
    if (!loops->is_excused && loops->best.telling != TELLS_NOTHING)
        say(sink, loops->best.remark, EVENT_REASON);
    if (!loops->is_excused)
        say(sink, id, EVENT_MISSED);
    *loops = (GccLoops){0};
}

/* What is stated outside the scope is about the last try, so it yields to a cause of the first. */
static Telling telling_of_last_try(VectorizerMessage message) {
    return message.name ? MIN(message.telling, TELLS_A_SYMPTOM) : TELLS_A_SYMPTOM;
}

void gcc_loops_take(GccLoops *loops, Sink *sink, RemarkId id, bool is_inside_scope) {
    const Remark *remark = remark_at(run_remarks(sink->run), id);
    Text name = run_text(sink->run, remark->name);
    bool is_note = text_is(run_text(sink->run, remark->kind), "Analysis");
    if (is_note && is_inside_scope) {
        loops->first_try_is_over |= gcc_ends_a_try(name);
        return;
    }
    if (text_is(name, "analyze_loop_nest")) {
        *loops = (GccLoops){.best = loops->inside};
        return;
    }
    VectorizerMessage message = gcc_vectorizer_message(name);
    bool is_failure = name.length && text_is(run_text(sink->run, remark->kind), "Missed");
    if (message.event == EVENT_VECTORIZED) {
        take_success(loops, sink, id);
    } else if (message.event == EVENT_MISSED) {
        take_miss(loops, sink, id);
    } else if (message.event == EVENT_EXCUSED) {
        loops->is_excused = true;
    } else if (is_inside_scope) {
        if (is_failure && !loops->first_try_is_over)
            offer(&loops->inside, id, message.telling);
    } else if (is_failure) {
        offer(&loops->best, id, telling_of_last_try(message));
    } else {
        loops->inside = (GccReason){0};
        loops->first_try_is_over = false;
    }
}
