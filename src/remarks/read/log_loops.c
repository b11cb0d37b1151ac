#include "remarks/read/log_loops.h"

/* How many lines other compilers may write between a loop's reason and its verdict. */
enum { REACH = 32 };

typedef struct {
    LogMeanings *meanings;
    LogEntry *entries;
    size_t count;
    LoopSteps *steps;
    StringId vect, missed, gcc_miss;

    LoopSteps events; /* LLVM's, as they came */
    IdArray waiting;  /* reasons among those */
    bool has_misses;  /* as -Rpass-analysis alone has not */
} Loops;

/* No two compilers read the same such file, as they do a header. */
static bool is_main_source(const Loops *loops, StringId file) {
    Text path = run_text(loops->meanings->run, file);
    Language language = language_of_file(path);
    return (language == LANGUAGE_C || language == LANGUAGE_CXX || language == LANGUAGE_FORTRAN) &&
           !text_contains(text_from(path, text_find_last(path, ".")), "h") &&
           !text_ends(path, ".tcc");
}

static bool may_be_one_compile(const Loops *loops, size_t first, size_t second) {
    StringId a = loops->entries[first].location.file, b = loops->entries[second].location.file;
    return a == b || !is_main_source(loops, a) || !is_main_source(loops, b);
}

static const Remark *remark_of(const Loops *loops, size_t entry) {
    return &log_meaning(loops->meanings, loops->entries[entry].tail)->remark;
}

/* GCC's reason is its next line after "couldn't vectorize loop". */
static void add_gcc_reason(Loops *loops, size_t miss) {
    StringId file = loops->entries[miss].location.file;
    for (size_t at = miss + 1; at < MIN(loops->count, miss + REACH); at++) {
        LogEntry *entry = &loops->entries[at];
        const LogMeaning *meaning = log_meaning(loops->meanings, entry->tail);
        if (meaning->compiler != LOG_GCC || !may_be_one_compile(loops, miss, at))
            continue;
        if (meaning->remark.kind == loops->missed && meaning->remark.pass == NO_ID) {
            entry->tail = log_meaning_in_pass(loops->meanings, entry->tail, loops->vect);
            ARRAY_PUSH(*loops->steps, (LoopStep){(uint32_t)at});
            return;
        }
        if (entry->location.file == file)
            return;
    }
}

static void take_gcc_entry(Loops *loops, uint32_t at) {
    const Remark *remark = remark_of(loops, at);
    bool is_miss = remark->name == loops->gcc_miss;
    if (remark->pass != loops->vect || (remark->kind == loops->missed && !is_miss))
        return;
    if (is_miss)
        add_gcc_reason(loops, at);
    ARRAY_PUSH(*loops->steps, (LoopStep){at});
}

static Location place_of(const Loops *loops, size_t event) {
    return loops->entries[loops->events.items[event].entry].location;
}

static bool says(const Loops *loops, size_t event, const char *start) {
    uint32_t tail = loops->entries[loops->events.items[event].entry].tail;
    Text text = interner_text(loops->meanings->tails, tail);
    text_take_field(&text, ": ");
    return text_starts(text, start);
}

static bool is_refusal(const Loops *loops, size_t reason) {
    return says(loops, reason, "loop not vectorized");
}

static bool is_reason(const Loops *loops, size_t event) {
    return loops->events.items[event].event == EVENT_REASON;
}

/* Whether a reason from another file than this verdict's is for a verdict still to come. It may
 * also be from code that was inlined into this loop. */
static bool is_awaited(const Loops *loops, size_t reason, size_t verdict, bool has_own_reason) {
    StringId file = place_of(loops, reason).file;
    for (size_t next = verdict + 1; next < MIN(loops->events.count, verdict + REACH); next++) {
        if (place_of(loops, next).file != file)
            continue;
        if (is_reason(loops, next))
            return has_own_reason && is_main_source(loops, file);
        return is_main_source(loops, file) ||
               (loops->events.items[next].event == EVENT_MISSED && !is_reason(loops, next - 1));
    }
    return false;
}

static bool can_explain(const Loops *loops, size_t reason, size_t verdict) {
    VectorizerEvent event = loops->events.items[verdict].event;
    Location why = place_of(loops, reason), at = place_of(loops, verdict);
    if (says(loops, reason, "the cost-model"))
        return why.file == at.file && why.line == at.line;
    if (event == EVENT_VECTORIZED || event == EVENT_INTERLEAVED)
        return why.file == at.file && !is_refusal(loops, reason);
    return loops->has_misses;
}

/* A refusal that no verdict follows still tells of a loop. */
static void add_alone(Loops *loops, size_t reason) {
    if (is_refusal(loops, reason))
        ARRAY_PUSH(*loops->steps,
                   (LoopStep){loops->events.items[reason].entry, EVENT_FINAL_REASON});
}

static void take_verdict(Loops *loops, size_t verdict, IdArray *taken) {
    StringId file = place_of(loops, verdict).file;
    bool has_own_reason = false;
    ARRAY_EACH(reason, loops->waiting)
        has_own_reason |= place_of(loops, *reason).file == file;
    size_t still_waiting = taken->count = 0;
    ARRAY_EACH(reason, loops->waiting) {
        if (loops->has_misses && place_of(loops, *reason).file != file &&
            is_awaited(loops, *reason, verdict, has_own_reason))
            loops->waiting.items[still_waiting++] = *reason;
        else if (can_explain(loops, *reason, verdict))
            ARRAY_PUSH(*taken, *reason);
        else
            add_alone(loops, *reason);
    }
    loops->waiting.count = still_waiting;
    ARRAY_EACH(reason, *taken)
        ARRAY_PUSH(*loops->steps, loops->events.items[*reason]);
    ARRAY_PUSH(*loops->steps, loops->events.items[verdict]);
}

static void take_comment(Loops *loops, size_t comment) {
    LoopStep step = loops->events.items[comment];
    if (loops->steps->count &&
        may_be_one_compile(loops, ARRAY_LAST(*loops->steps).entry, step.entry))
        ARRAY_PUSH(*loops->steps, step);
}

static void order_llvm_events(Loops *loops) {
    IdArray taken = {0};
    for (uint32_t event = 0; event < loops->events.count; event++) {
        if (is_reason(loops, event))
            ARRAY_PUSH(loops->waiting, event);
        else if (loops->events.items[event].event == EVENT_COMMENT)
            take_comment(loops, event);
        else
            take_verdict(loops, event, &taken);
    }
    ARRAY_EACH(reason, loops->waiting)
        add_alone(loops, *reason);
    ARRAY_FREE(taken);
}

void log_loops_order(LogMeanings *meanings, HeldLog *log, LoopSteps *steps) {
    Interner *strings = &meanings->run->strings;
    Loops loops = {meanings,
                   log->entries.items,
                   log->entries.count,
                   steps,
                   .vect = interner_add(strings, TEXT("vect")),
                   .missed = interner_add(strings, TEXT("Missed")),
                   .gcc_miss = interner_add(strings, TEXT("couldn't vectorize loop"))};
    for (uint32_t at = 0; at < loops.count; at++) {
        const LogMeaning *meaning = log_meaning(meanings, loops.entries[at].tail);
        loops.has_misses |= meaning->event == EVENT_MISSED;
        if (meaning->event != EVENT_NONE)
            ARRAY_PUSH(loops.events, (LoopStep){at, meaning->event});
        else if (meaning->compiler == LOG_GCC)
            take_gcc_entry(&loops, at);
    }
    order_llvm_events(&loops);
    ARRAY_FREE(loops.events);
    ARRAY_FREE(loops.waiting);
}
