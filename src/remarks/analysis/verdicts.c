#include "remarks/analysis/verdicts.h"

#include "remarks/analysis/facts.h"

typedef struct {
    StringId symbol;
    Location location;
    uint32_t verdict, width;
} LoopKey;

typedef struct {
    Study *study;
    KeySet keys;
    ARRAY(LoopVerdict) loops;
    ARRAY(IdArray) reasons; /* by loop */
    KeySet disabled;        /* the remarks that say so */
    IdArray pending;
    uint32_t latest;    /* the function's latest loop, or NO_ID */
    size_t final_count; /* the pending reasons up to the latest final one */
} Builder;

const char *verdict_name(Verdict verdict) {
    static const char *const names[] = {"missed", "interleaved", "vectorized"};
    return names[verdict];
}

Text verdict_reason_name(const Study *study, RemarkId reason) {
    Text name = run_text(study->run, study_remark(study, reason)->name);
    if (!text_take(&name, "not vectorized: "))
        text_take(&name, "not vectorized, ");
    return name;
}

/* A scalable width reads "vscale x 4". */
static int64_t width_of(const Study *study, RemarkId id) {
    const Argument *factor = remark_argument(study, id, "VectorizationFactor");
    Text text = factor ? run_text(study->run, factor->value) : TEXT("");
    uint64_t width;
    return text_to_decimal(text_take_end_while(&text, char_is_digit), &width) ? (int64_t)width : -1;
}

static void add_reason(IdArray *reasons, RemarkId reason) {
    enum { MOST_REASONS = 256 };
    ARRAY_EACH(known, *reasons)
        if (*known == reason)
            return;
    if (reasons->count < MOST_REASONS)
        ARRAY_PUSH(*reasons, reason);
}

/* Gives the first `reason_count` pending reasons to the loop at this remark. */
static void add_loop(Builder *builder, RemarkId id, Verdict verdict, size_t reason_count) {
    Study *study = builder->study;
    const Remark *remark = study_remark(study, id);
    int64_t width = width_of(study, id);
    LoopKey key = {remark->symbol, remark->location, verdict, (uint32_t)width};
    uint32_t index = KEYSET_ADD(&builder->keys, key);
    if (index == builder->loops.count)
        ARRAY_PUSH(builder->loops, (LoopVerdict){id, verdict, width, HOTNESS_UNKNOWN, NULL, 0});
    ARRAY_COVER(builder->reasons, index);
    LoopVerdict *loop = &builder->loops.items[index];
    loop->hotness = MAX(loop->hotness, study_tally(study, id)->hotness);
    IdArray *pending = &builder->pending;
    for (size_t i = 0; i < pending->count; i++) {
        if (i < reason_count)
            add_reason(&builder->reasons.items[index], pending->items[i]);
        else
            pending->items[i - reason_count] = pending->items[i];
    }
    pending->count -= reason_count;
    builder->latest = index;
    builder->final_count = 0;
}

static void close_as_missed(Builder *builder, size_t reason_count) {
    if (reason_count)
        add_loop(builder, builder->pending.items[reason_count - 1], VERDICT_MISSED, reason_count);
}

static bool same_place(const Study *study, RemarkId a, RemarkId b) {
    return location_equal(study_remark(study, a)->location, study_remark(study, b)->location);
}

static void take_record(Builder *builder, const RemarkRecord *record) {
    static const Verdict verdicts[] = {[EVENT_MISSED] = VERDICT_MISSED,
                                       [EVENT_INTERLEAVED] = VERDICT_INTERLEAVED,
                                       [EVENT_VECTORIZED] = VERDICT_VECTORIZED};
    RemarkId id = record->remark;
    if (record->event == EVENT_COMMENT) {
        if (builder->latest != NO_ID)
            add_reason(&builder->reasons.items[builder->latest], id);
        return;
    }
    if (record->event != EVENT_REASON && builder->final_count &&
        !same_place(builder->study, builder->pending.items[builder->final_count - 1], id))
        close_as_missed(builder, builder->final_count);
    if (event_is_verdict(record->event)) {
        add_loop(builder, id, verdicts[record->event], builder->pending.count);
        return;
    }
    ARRAY_PUSH(builder->pending, id);
    if (record->event != EVENT_REASON)
        builder->final_count = builder->pending.count;
    if (record->event == EVENT_DISABLED)
        KEYSET_ADD(&builder->disabled, id);
}

static void end_function(Builder *builder) {
    close_as_missed(builder, builder->final_count);
    close_as_missed(builder, builder->pending.count);
    builder->latest = NO_ID;
}

/* When the vectorizer runs twice, as with LTO, it calls the loops that it made "disabled". */
static bool is_second_look(const Builder *builder, const LoopVerdict *loop,
                           const KeySet *succeeded) {
    const Remark *remark = study_remark(builder->study, loop->remark);
    LoopKey place = {remark->symbol, remark->location, 0, 0};
    return KEYSET_FIND(&builder->disabled, loop->remark) != NO_ID &&
           KEYSET_FIND(succeeded, place) != NO_ID;
}

static void keep_loops(Builder *builder, Verdicts *verdicts) {
    Arena *arena = &builder->study->arena;
    KeySet succeeded = {0};
    ARRAY_EACH(loop, builder->loops) {
        const Remark *remark = study_remark(builder->study, loop->remark);
        LoopKey place = {remark->symbol, remark->location, 0, 0};
        if (loop->verdict != VERDICT_MISSED)
            KEYSET_ADD(&succeeded, place);
    }
    for (size_t i = 0; i < builder->loops.count; i++) {
        LoopVerdict loop = builder->loops.items[i];
        loop.reasons = arena_adopt(arena, builder->reasons.items[i].items);
        loop.reason_count = builder->reasons.items[i].count;
        if (!is_second_look(builder, &loop, &succeeded))
            builder->loops.items[verdicts->count++] = loop;
    }
    verdicts->loops = arena_adopt(arena, builder->loops.items);
    keyset_free(&succeeded);
}

const Verdicts *verdicts_of(Study *study) {
    if (remark_cache(study)->verdicts)
        return remark_cache(study)->verdicts;
    Builder builder = {.study = study, .latest = NO_ID};
    const RemarkRecord *previous = NULL;
    ARRAY_EACH(record, run_remarks(study->run)->vectorizer) {
        if (previous &&
            (previous->input != record->input || study_remark(study, previous->remark)->symbol !=
                                                     study_remark(study, record->remark)->symbol))
            end_function(&builder);
        take_record(&builder, record);
        previous = record;
    }
    end_function(&builder);
    remark_cache(study)->verdicts = ARENA_NEW(&study->arena, Verdicts, 1);
    keep_loops(&builder, remark_cache(study)->verdicts);
    keyset_free(&builder.keys);
    keyset_free(&builder.disabled);
    ARRAY_FREE(builder.reasons);
    ARRAY_FREE(builder.pending);
    return remark_cache(study)->verdicts;
}
