#include "remarks/analysis/verdicts.h"

#include "remarks/analysis/facts.h"

typedef struct {
    StringId symbol;
    Location location;
    uint32_t verdict, width, is_scalable;
} LoopKey;

typedef struct {
    Study *study;
    KeySet keys;
    ARRAY(LoopVerdict) loops;
    ARRAY(IdArray) reasons; /* by loop */
    KeySet disabled;        /* the remarks that say so */
    IdArray pending;
    ARRAY(LoopCopies) copies;
    IdArray first_copies, last_copies; /* by loop, into those */
    uint32_t input;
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

/* LLVM has "4" or "vscale x 4" in an argument. GCC has "using 16 byte vectors" or "using variable
 * length vectors", and since version 16 adds "and unroll factor 4". */
static void read_width(Study *study, LoopVerdict *loop) {
    const Argument *factor = remark_argument(study, loop->remark, "VectorizationFactor");
    Text text = factor ? run_text(study->run, factor->value) : remark_message(study, loop->remark);
    loop->is_scalable = text_take(&text, "vscale x ") || text_contains(text, "variable length");
    if (!factor)
        text_take_field(&text, "unroll factor ");
    uint64_t width;
    loop->width = text_take_decimal(&text, &width) ? (int64_t)width : -1;
}

static void add_reason(IdArray *reasons, RemarkId reason) {
    enum { MOST_REASONS = 256 };
    ARRAY_EACH(known, *reasons)
        if (*known == reason)
            return;
    if (reasons->count < MOST_REASONS)
        ARRAY_PUSH(*reasons, reason);
}

/* A loop's own count is of its first input, since another input holds the same copies again. */
static void count_copy(Builder *builder, uint32_t loop) {
    uint32_t next = (uint32_t)builder->copies.count;
    if (loop == builder->first_copies.count) {
        ARRAY_PUSH(builder->first_copies, next);
        ARRAY_PUSH(builder->last_copies, next);
    }
    uint32_t *last = &builder->last_copies.items[loop];
    if (*last == next || builder->copies.items[*last].input != builder->input) {
        *last = next;
        ARRAY_PUSH(builder->copies, (LoopCopies){loop, builder->input});
    }
    builder->copies.items[*last].count++;
    builder->loops.items[loop].copies += *last == builder->first_copies.items[loop];
}

/* Gives the first `reason_count` pending reasons to the loop at this remark. */
static void add_loop(Builder *builder, RemarkId id, Verdict verdict, size_t reason_count) {
    Study *study = builder->study;
    const Remark *remark = study_remark(study, id);
    LoopVerdict fresh = {.remark = id, .verdict = verdict, .width = -1, .hotness = HOTNESS_UNKNOWN};
    if (verdict == VERDICT_VECTORIZED)
        read_width(study, &fresh);
    LoopKey key = {remark->symbol, remark->location, verdict, (uint32_t)fresh.width,
                   fresh.is_scalable};
    uint32_t index = KEYSET_ADD(&builder->keys, key);
    if (index == builder->loops.count)
        ARRAY_PUSH(builder->loops, fresh);
    count_copy(builder, index);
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

static LoopKey place_of(const Study *study, const LoopVerdict *loop) {
    assert(loop);
    const Remark *remark = study_remark(study, loop->remark);
    return (LoopKey){.symbol = remark->symbol, .location = remark->location};
}

/* When the vectorizer runs twice, as with LTO, it calls the loops that it made "disabled". */
static bool is_second_look(const Builder *builder, const LoopVerdict *loop,
                           const KeySet *succeeded) {
    LoopKey place = place_of(builder->study, loop);
    return KEYSET_FIND(&builder->disabled, loop->remark) != NO_ID &&
           KEYSET_FIND(succeeded, place) != NO_ID;
}

/* Loops without a line are not known to be copies. */
static void count_copies(const Study *study, LoopVerdict *loops, size_t count) {
    KeySet places = {0};
    IdArray all = {0}, vectorized = {0};
    for (size_t i = 0; i < count; i++) {
        LoopKey key = place_of(study, &loops[i]);
        uint32_t place = KEYSET_ADD(&places, key);
        ARRAY_COVER(all, place);
        ARRAY_COVER(vectorized, place);
        all.items[place] += loops[i].copies;
        vectorized.items[place] += loops[i].verdict == VERDICT_VECTORIZED ? loops[i].copies : 0;
    }
    for (size_t i = 0; i < count; i++) {
        LoopKey key = place_of(study, &loops[i]);
        uint32_t place = KEYSET_FIND(&places, key);
        loops[i].all_copies = key.location.line ? all.items[place] : 1;
        loops[i].vectorized_copies =
            key.location.line ? vectorized.items[place] : loops[i].verdict == VERDICT_VECTORIZED;
    }
    keyset_free(&places);
    ARRAY_FREE(all);
    ARRAY_FREE(vectorized);
}

static void keep_loops(Builder *builder, Verdicts *verdicts) {
    Arena *arena = &builder->study->arena;
    KeySet succeeded = {0};
    ARRAY_EACH(loop, builder->loops) {
        LoopKey place = place_of(builder->study, loop);
        if (loop->verdict != VERDICT_MISSED)
            KEYSET_ADD(&succeeded, place);
    }
    uint32_t *kept_as = array_of_no_ids(builder->loops.count);
    for (size_t i = 0; i < builder->loops.count; i++) {
        LoopVerdict loop = builder->loops.items[i];
        loop.reasons = arena_adopt(arena, builder->reasons.items[i].items);
        loop.reason_count = builder->reasons.items[i].count;
        if (is_second_look(builder, &loop, &succeeded))
            continue;
        kept_as[i] = (uint32_t)verdicts->count;
        builder->loops.items[verdicts->count++] = loop;
    }
    ARRAY_EACH(copies, builder->copies)
        if (kept_as[copies->loop] != NO_ID)
            builder->copies.items[verdicts->copies_count++] =
                (LoopCopies){kept_as[copies->loop], copies->input, copies->count};
    verdicts->copies = arena_adopt(arena, builder->copies.items);
    free(kept_as);
    count_copies(builder->study, builder->loops.items, verdicts->count);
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
        builder.input = record->input;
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
    ARRAY_FREE(builder.first_copies);
    ARRAY_FREE(builder.last_copies);
    return remark_cache(study)->verdicts;
}

const LoopVerdict *loop_of_remark(Study *study, RemarkId id) {
    verdicts_of(study);
    Verdicts *verdicts = remark_cache(study)->verdicts;
    if (!verdicts->loop_indexes) {
        verdicts->loop_indexes =
            arena_adopt(&study->arena, array_of_no_ids(remark_count(run_remarks(study->run))));
        for (uint32_t i = 0; i < verdicts->count; i++) {
            verdicts->loop_indexes[verdicts->loops[i].remark] = i;
            for (size_t reason = 0; reason < verdicts->loops[i].reason_count; reason++)
                verdicts->loop_indexes[verdicts->loops[i].reasons[reason]] = i;
        }
    }
    uint32_t index = verdicts->loop_indexes[id];
    return index == NO_ID ? NULL : &verdicts->loops[index];
}

RemarkId loop_cause(const Study *study, const LoopVerdict *loop) {
    RemarkId cause = NO_ID;
    Telling best = TELLS_NOTHING;
    for (size_t i = 0; i < loop->reason_count; i++) {
        Text name = run_text(study->run, study_remark(study, loop->reasons[i])->name);
        bool is_gcc = remark_producer(study, loop->reasons[i]) == &gcc_producer;
        Telling telling = (is_gcc ? gcc_vectorizer_message : llvm_vectorizer_message)(name).telling;
        if (cause == NO_ID || telling > best) {
            cause = loop->reasons[i];
            best = telling;
        }
    }
    return cause;
}
