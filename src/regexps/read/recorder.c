#include "regexps/read/recorder.h"

void regexp_recorder_begin(RegexpRecorder *recorder, StringId pattern, Text subject,
                           bool subject_cut) {
    recorder->pattern = pattern;
    recorder->has_subject = subject.data != NULL;
    buffer_set(&recorder->subject, subject);
    recorder->variant = NO_ID;
    recorder->is_mixed = false;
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

static void keep_steps(KeptMatch *match, const RegexpStep *steps, size_t count) {
    heat_cover(&match->heat, match->extent.lowest, match->extent.highest);
    for (size_t i = 0; i < count; i++) {
        heat_add(&match->heat, steps[i].position, 1);
        if (match->steps.count < REPLAY_STEPS_MOST)
            ARRAY_PUSH(match->steps, steps[i]);
    }
}

bool regexp_recorder_flush(RegexpRecorder *recorder) {
    if (!place_codes(recorder))
        return false;
    count_windows(recorder);
    measure_steps(recorder);
    const Variant *variant = &recorder->index->variants.items[recorder->variant];
    bool may_go_on = recorder->steps.count == REPLAY_STEPS_MOST;
    if (may_go_on || recorder->match.extent.steps > variant->worst.extent.steps)
        keep_steps(&recorder->match, recorder->steps.items, recorder->steps.count);
    recorder->codes.count = recorder->steps.count = 0;
    return true;
}

static void keep_records(RegexpRecorder *recorder, Variant *variant) {
    MatchExtent *extent = &recorder->match.extent;
    bool is_long = extent->steps >= LONG_RUN_STEPS;
    bool is_worst = extent->steps > variant->worst.extent.steps;
    const MatchExtent *to_beat = is_long ? &variant->densest_long : &variant->densest;
    if (!is_worst && match_extent_density(extent) <= match_extent_density(to_beat))
        return;
    if (recorder->has_subject)
        extent->subject = interner_add(recorder->strings, buffer_text(&recorder->subject));
    match_extent_keep_denser(&variant->densest, extent);
    if (is_long)
        match_extent_keep_denser(&variant->densest_long, extent);
    if (is_worst) {
        kept_match_free(&variant->worst);
        variant->worst = recorder->match;
        recorder->match = (KeptMatch){0};
    }
}

bool regexp_recorder_end(RegexpRecorder *recorder) {
    if ((recorder->codes.count || recorder->variant == NO_ID) && !regexp_recorder_flush(recorder))
        return false;
    for (size_t i = 0; i < recorder->index->sequence_length; i++)
        ARRAY_PUSH(recorder->uncounted, NO_ID);
    count_windows(recorder);
    recorder->uncounted.count = 0;

    Variant *variant = &recorder->index->variants.items[recorder->variant];
    variant->runs++;
    variant->max_stack = MAX(variant->max_stack, recorder->max_stack);
    if (recorder->match.extent.steps)
        keep_records(recorder, variant);
    kept_match_free(&recorder->match);
    return true;
}

void regexp_recorder_free(RegexpRecorder *recorder) {
    buffer_free(&recorder->subject);
    kept_match_free(&recorder->match);
    ARRAY_FREE(recorder->codes);
    ARRAY_FREE(recorder->steps);
    ARRAY_FREE(recorder->uncounted);
}
