#include "regexps/read/recorder.h"

/* A run that breaks off earlier, and shows no growth, may just as well have lost its output. */
enum { HUNG_STEPS_LEAST = 10000 };

void regexp_recorder_begin(RegexpRecorder *recorder, StringId pattern, Text subject,
                           bool subject_cut) {
    recorder->pattern = pattern;
    recorder->has_subject = subject.data != NULL;
    buffer_set(&recorder->subject, subject);
    recorder->variant = NO_ID;
    recorder->is_mixed = recorder->has_hung = false;
    recorder->max_stack = 0;
    recorder->match.extent = (MatchExtent){0, INT32_MAX, INT32_MIN, NO_ID, subject_cut};
}

/* Turns the waiting codes into instructions, at the end of `uncounted`. */
static bool place_codes(RegexpRecorder *recorder) {
    IdArray *ids = &recorder->uncounted;
    ARRAY_RESERVE(*ids, ids->count + recorder->codes.count + 1);
    ARRAY_RESERVE(recorder->codes, 1);
    size_t done = 0;
    do {
        Placement placement = {.pattern = recorder->pattern,
                               .codes = recorder->codes.items + done,
                               .count = recorder->codes.count - done,
                               .ids = ids->items + ids->count + done};
        done += regexp_index_place(recorder->index, recorder->strings, &placement);
        recorder->is_mixed |= done < recorder->codes.count;
        if (recorder->variant == NO_ID)
            recorder->variant = placement.variant;
        if (!regexp_index_within_limits(recorder->index, &recorder->error))
            return false;
    } while (done < recorder->codes.count);
    for (size_t i = 0; i < done; i++)
        recorder->steps.items[i].instruction = ids->items[ids->count++];
    return true;
}

/* Counts every window that is whole, and keeps the instructions that begin the others. */
static void count_windows(RegexpRecorder *recorder) {
    IdArray *ids = &recorder->uncounted;
    size_t start = ids->count - MIN(ids->count, recorder->index->sequence_length);
    regexp_index_count_windows(recorder->index, ids->items, start);
    ids->count -= start;
    memmove(ids->items, ids->items + start, ids->count * sizeof *ids->items);
}

static void measure_steps(RegexpRecorder *recorder) {
    MatchExtent *extent = &recorder->match.extent;
    extent->steps += recorder->steps.count;
    ARRAY_EACH(step, recorder->steps) {
        extent->lowest = MIN(extent->lowest, step->position);
        extent->highest = MAX(extent->highest, step->position);
        recorder->max_stack = MAX(recorder->max_stack, step->depth);
    }
}

static void end_pass(RegexpRecorder *recorder, int32_t next) {
    if (recorder->pass.end > recorder->pass.first)
        passes_add(&recorder->passes, recorder->pass);
    recorder->pass = (Pass){next, next};
}

static void follow_passes(RegexpRecorder *recorder) {
    enum { LIMIT_SIZE_MOST = 16 }; /* the instruction after a limit is at most this far on */
    const Instruction *code = recorder->index->instructions.items, *before = NULL;
    if (recorder->steps.count && !recorder->match.extent.steps) {
        recorder->start = recorder->steps.items->position;
        end_pass(recorder, recorder->start);
    }
    ARRAY_EACH(step, recorder->steps) {
        if (step->position < recorder->pass.end)
            end_pass(recorder, step->position);
        recorder->pass.end = step->position;
        if (before && before->role == OPCODE_LIMIT)
            recorder->passes.limits_reached +=
                code[step->instruction].pc - before->pc > LIMIT_SIZE_MOST;
        before = &code[step->instruction];
    }
    recorder->last_role = before ? before->role : recorder->last_role;
}

static void keep_steps(KeptMatch *match, const RegexpStep *steps, size_t count) {
    heat_cover(&match->heat, match->extent.lowest, match->extent.highest);
    for (size_t i = 0; i < count; i++) {
        heat_add(&match->heat, steps[i].position, 1);
        if (match->steps.count < REPLAY_STEPS_MOST)
            ARRAY_PUSH(match->steps, steps[i]);
    }
}

static bool count_steps(RegexpRecorder *recorder) {
    if (!place_codes(recorder))
        return false;
    count_windows(recorder);
    follow_passes(recorder);
    measure_steps(recorder);
    const Variant *variant = &recorder->index->variants.items[recorder->variant];
    bool may_go_on = recorder->steps.count == REPLAY_STEPS_MOST;
    if (may_go_on || recorder->match.extent.steps > variant->worst.extent.steps)
        keep_steps(&recorder->match, recorder->steps.items, recorder->steps.count);
    recorder->codes.count = 0;
    return true;
}

/* Lets go of the steps. Few runs need this: most are over before it is called for. */
static void tally_loops(RegexpRecorder *recorder) {
    loop_tally_add(&recorder->loops, recorder->index, recorder->steps.items, recorder->steps.count);
    recorder->steps.count = 0;
}

bool regexp_recorder_flush(RegexpRecorder *recorder) {
    if (!count_steps(recorder))
        return false;
    tally_loops(recorder);
    return true;
}

/* The run's extent, to be kept. */
static const MatchExtent *with_subject(RegexpRecorder *recorder) {
    MatchExtent *extent = &recorder->match.extent;
    if (recorder->has_subject && extent->subject == NO_ID)
        extent->subject = interner_add(recorder->strings, buffer_text(&recorder->subject));
    return extent;
}

static LoopWorks busiest_loops(RegexpRecorder *recorder) {
    tally_loops(recorder);
    return loop_tally_busiest(&recorder->loops);
}

static void extend_streak(RegexpRecorder *recorder, Variant *variant, const Growth *growth) {
    const MatchExtent *extent = &recorder->match.extent;
    int64_t ahead = (int64_t)extent->highest - recorder->start;
    int64_t behind = (int64_t)recorder->start - extent->lowest;
    if (MAX(ahead, behind) < STREAK_LENGTH_LEAST)
        return;
    Streak *streak = streaks_add(
        &variant->streaks, &(Streak){.subject_hash = text_hash(buffer_text(&recorder->subject)),
                                     .first_start = recorder->start,
                                     .last_start = recorder->start,
                                     .end = ahead >= behind ? extent->highest : extent->lowest,
                                     .power = growth->power,
                                     .runs = 1,
                                     .reads = growth->reads,
                                     .steps = extent->steps,
                                     .subject = NO_ID,
                                     .loop = NO_ID,
                                     .subject_cut = extent->subject_cut});
    /* Most runs stay alone, but the first may continue a streak of the slice before. */
    if (!streak || streak->loop != NO_ID || (streak->runs == 1 && variant->runs > 1))
        return;
    LoopWorks loops = busiest_loops(recorder);
    streak->loop = loops.count ? loops.items->head : NO_ID;
    streak->subject = with_subject(recorder)->subject;
    ARRAY_FREE(loops);
}

static void keep_growth(RegexpRecorder *recorder, Variant *variant, bool finished) {
    const MatchExtent *extent = &recorder->match.extent;
    end_pass(recorder, 0);
    Growth growth =
        passes_judge(&recorder->passes, (Pass){extent->lowest, extent->highest}, finished);
    bool is_superlinear = growth_is_superlinear(&growth);
    if (growth.class == GROWTH_LINEAR && recorder->last_role == OPCODE_BACKTRACK)
        growth.class = GROWTH_UNKNOWN; /* V8 gave the run up */
    recorder->has_hung = !finished && (is_superlinear || extent->steps >= HUNG_STEPS_LEAST);
    if (recorder->has_hung && extent->steps > variant->hung.steps)
        variant->hung = *with_subject(recorder);
    if (growth.class != GROWTH_UNKNOWN && growth_is_worse(&growth, &variant->steepest.growth)) {
        ARRAY_FREE(variant->steepest.loops);
        variant->steepest = (GrowthEvidence){
            growth, *with_subject(recorder),
            is_superlinear || growth.is_steep ? busiest_loops(recorder) : (LoopWorks){0}};
    }
    extend_streak(recorder, variant, &growth);
}

static void keep_records(RegexpRecorder *recorder, Variant *variant) {
    const MatchExtent *extent = &recorder->match.extent;
    if (match_extent_density(extent) > match_extent_density(&variant->densest))
        variant->densest = *with_subject(recorder);
    if (extent->steps > variant->worst.extent.steps) {
        with_subject(recorder);
        kept_match_free(&variant->worst);
        variant->worst = recorder->match;
        recorder->match = (KeptMatch){0};
    }
}

bool regexp_recorder_end(RegexpRecorder *recorder, bool finished) {
    if ((recorder->codes.count || recorder->variant == NO_ID) && !count_steps(recorder))
        return false;
    for (size_t i = 0; i < recorder->index->sequence_length; i++)
        ARRAY_PUSH(recorder->uncounted, NO_ID);
    count_windows(recorder);
    recorder->uncounted.count = 0;

    Variant *variant = &recorder->index->variants.items[recorder->variant];
    variant->runs++;
    variant->max_stack = MAX(variant->max_stack, recorder->max_stack);
    if (recorder->match.extent.steps) {
        keep_growth(recorder, variant, finished);
        keep_records(recorder, variant);
    }
    recorder->steps.count = 0;
    loop_tally_free(&recorder->loops);
    kept_match_free(&recorder->match);
    return true;
}

void regexp_recorder_free(RegexpRecorder *recorder) {
    buffer_free(&recorder->subject);
    kept_match_free(&recorder->match);
    passes_free(&recorder->passes);
    loop_tally_free(&recorder->loops);
    ARRAY_FREE(recorder->codes);
    ARRAY_FREE(recorder->steps);
    ARRAY_FREE(recorder->uncounted);
}
