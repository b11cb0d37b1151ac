/* Once the whole run is read, the held lines of its build logs become remarks. */
#include "remarks/read/gcc_loops.h"
#include "remarks/read/log_folders.h"
#include "remarks/read/log_loops.h"
#include "remarks/read/log_repeats.h"

enum { BATCH = 32, LINES_TO_STACK_SIZE = 256 };

const Producer go_producer = {"Go"};

/* Of the remarks that stand at a function's own line, only the one on its stack names it. It comes
 * after that on spills, and before that on instructions. */
typedef struct {
    StringId unknown, spills, stack, instructions;
    KeySet places;
    IdArray symbols; /* by place, the latest */
} Functions;

static StringId next_stack_symbol(const Functions *functions, LogMeanings *meanings,
                                  const HeldLog *log, size_t from) {
    for (size_t at = from; at < MIN(log->entries.count, from + LINES_TO_STACK_SIZE); at++) {
        const LogEntry *entry = &log->entries.items[at];
        const Remark *remark = &log_meaning(meanings, entry->tail)->remark;
        if (remark->name == functions->stack &&
            location_equal(entry->location, log->entries.items[from].location))
            return remark->symbol;
    }
    return functions->unknown;
}

static void name_function(Functions *functions, LogMeanings *meanings, const HeldLog *log,
                          size_t at, Remark *remark) {
    if (remark->location.file == NO_ID)
        return;
    if (remark->name == functions->stack) {
        uint32_t place = KEYSET_ADD(&functions->places, remark->location);
        ARRAY_COVER(functions->symbols, place);
        functions->symbols.items[place] = remark->symbol;
    } else if (remark->name == functions->spills) {
        remark->symbol = next_stack_symbol(functions, meanings, log, at);
    } else if (remark->name == functions->instructions) {
        uint32_t place = KEYSET_FIND(&functions->places, remark->location);
        remark->symbol =
            place < functions->symbols.count ? functions->symbols.items[place] : functions->unknown;
    }
}

static void make_remark(Functions *functions, LogMeanings *meanings, const HeldLog *log, size_t at,
                        Remark *remark) {
    const LogEntry *entry = &log->entries.items[at];
    *remark = log_meaning(meanings, entry->tail)->remark;
    remark->location = entry->location;
    if (remark->pass == NO_ID)
        remark->pass = functions->unknown;
    name_function(functions, meanings, log, at, remark);
}

static bool gives_size(const Functions *functions, const Remark *remark) {
    return remark->name == functions->stack || remark->name == functions->spills ||
           remark->name == functions->instructions;
}

/* A batch waits for memory once, where single remarks would each wait. */
static void add_batch(Functions *functions, LogMeanings *meanings, HeldLog *log, size_t first) {
    RemarkIndex *index = run_remarks(meanings->run);
    Remark batch[BATCH];
    size_t count = MIN(log->entries.count - first, BATCH);
    for (size_t i = 0; i < count; i++)
        make_remark(functions, meanings, log, first + i, &batch[i]);
    RemarkId ids[BATCH];
    remark_index_add_batch(index, batch, count, ids);
    for (size_t i = 0; i < count; i++) {
        LogEntry *entry = &log->entries.items[first + i];
        const LogMeaning *meaning = log_meaning(meanings, entry->tail);
        entry->tail = ids[i];
        remark_index_tally(index, ids[i],
                           (RemarkTally){meaning->hotness, 1, log->input, meaning->is_routine});
        if (gives_size(functions, &batch[i]))
            ARRAY_PUSH(index->sizes, (RemarkRecord){entry->tail, log->input, EVENT_NONE});
    }
}

/* Leaves each entry's remark in place of its tail. */
static void add_remarks(LogMeanings *meanings, HeldLog *log) {
    Run *run = meanings->run;
    Functions functions = {interner_add(&run->strings, TEXT("")),
                           run_find(run, "SpillReloadCopies"), run_find(run, "StackSize"),
                           run_find(run, "InstructionCount")};
    /* Templates repeat about half of a C++ log's remarks. */
    remark_index_reserve(run_remarks(run), log->entries.count / 2);
    for (size_t first = 0; first < log->entries.count; first += BATCH)
        add_batch(&functions, meanings, log, first);
    keyset_free(&functions.places);
    ARRAY_FREE(functions.symbols);
}

static void describe_input(LogMeanings *meanings, const HeldLog *log) {
    static const Producer *const producers[LOG_COMPILER_COUNT] = {&llvm_producer, &gcc_producer,
                                                                  &go_producer};
    Input *input = &meanings->run->inputs.items[log->input];
    StringId judged = NO_ID;
    ARRAY_EACH(entry, log->entries) {
        const LogMeaning *meaning = log_meaning(meanings, entry->tail);
        if (!input->producer)
            input->producer = producers[meaning->compiler];
        if (meaning->is_rustc)
            input->language = LANGUAGE_RUST;
        if (input->language != LANGUAGE_UNKNOWN)
            return;
        if (entry->location.file != judged)
            input->language = language_of_file(run_text(meanings->run, entry->location.file));
        judged = entry->location.file;
    }
}

static void add_log(LogMeanings *meanings, HeldLog *log) {
    Sink sink = {.run = meanings->run, .input = log->input};
    LoopSteps steps = {0};
    GccLoops gcc = {0};
    describe_input(meanings, log);
    log_loops_order(meanings, log, &steps);
    add_remarks(meanings, log);
    ARRAY_EACH(step, steps) {
        RemarkId id = log->entries.items[step->entry].tail;
        if (step->event == EVENT_NONE)
            gcc_loops_take(&gcc, &sink, id, false);
        else
            ARRAY_PUSH(run_remarks(sink.run)->vectorizer,
                       (RemarkRecord){id, log->input, step->event});
    }
    ARRAY_FREE(steps);
}

void held_logs_finish(Run *run, const SourceSearch *search, const Cancel *cancel) {
    (void)search, (void)cancel; /* what was read is still wanted after a cancel */
    HeldLogs *logs = run_remarks(run)->held_logs;
    if (logs && interner_count(&logs->tails)) {
        RecordedPlaces recorded = {0};
        recorded_places_gather(&recorded, run);
        ARRAY_EACH(log, logs->logs) {
            log_folders_apply(run, log);
            log_repeats_drop(&recorded, &logs->meanings, log);
            add_log(&logs->meanings, log);
            ARRAY_FREE(log->entries);
        }
        recorded_places_free(&recorded);
    }
    held_logs_free(run);
}
