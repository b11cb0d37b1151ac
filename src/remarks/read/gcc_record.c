#include "remarks/read/gcc_record.h"

#include "remarks/read/gcc_loops.h"

enum { WAITING_MOST = 1 << 20 };

typedef struct {
    Interner keys;
    IdArray values; /* strings of the run */
} Names;

/* A record that only the rest of the file can complete. */
typedef struct {
    Remark remark;
    RemarkTally tally;
    bool lacks_symbol; /* `symbol` is the function's declaration, which is not mangled */
    bool never_ran;    /* if there is a profile: GCC also counts 0 for paths that throw or abort */
} Waiting;

struct GccRecorder {
    Sink *sink;
    Names passes;  /* by id, which is an address */
    Names symbols; /* by declaration */
    ARRAY(Waiting) waiting;
    bool has_profile;
    StringId latest_symbol;
    GccMessage message;
    GccLoops loops;
};

static uint32_t add_key(Names *names, Text key) {
    uint32_t id = interner_add(&names->keys, key);
    if (id == names->values.count)
        ARRAY_PUSH(names->values, NO_ID);
    return id;
}

static StringId name_or(const Names *names, Text key, StringId otherwise) {
    uint32_t id = interner_find(&names->keys, key);
    return id == NO_ID || names->values.items[id] == NO_ID ? otherwise : names->values.items[id];
}

static void names_free(Names *names) {
    interner_free(&names->keys);
    ARRAY_FREE(names->values);
}

GccRecorder *gcc_recorder_open(Sink *sink) {
    GccRecorder *recorder = MEMORY_NEW(GccRecorder, 1);
    recorder->sink = sink;
    recorder->latest_symbol = NO_ID;
    return recorder;
}

void gcc_recorder_name_pass(GccRecorder *recorder, Text id, Text name) {
    uint32_t pass = add_key(&recorder->passes, id);
    recorder->passes.values.items[pass] = sink_intern(recorder->sink, name);
}

void gcc_recorder_read_chain(GccRecorder *recorder, GccParts frames, GccChain *chain) {
    Sink *sink = recorder->sink;
    Text declaration = frames.count ? frames.items[frames.count - 1].text : TEXT("");
    chain->declaration = declaration.length ? add_key(&recorder->symbols, declaration) : NO_ID;
    chain->arguments.count = 0;
    /* A chain of one frame only repeats the function. */
    for (size_t i = 0; frames.count > 1 && i < frames.count; i++) {
        Argument frame = {sink_intern(sink, i ? TEXT("Inlined into") : TEXT("Written in")),
                          sink_intern(sink, frames.items[i].text), frames.items[i].location,
                          ARGUMENT_ASIDE};
        ARRAY_PUSH(chain->arguments, remark_index_argument(run_remarks(sink->run), frame));
    }
}

/* GCC 9 writes every number as a real, such as 1.07374e+09. */
bool gcc_read_number(Text text, uint64_t most, uint64_t *value) {
    if (text_to_decimal(text, value) && *value <= most)
        return true;
    double real;
    if (!text_to_real(text, &real) || real < 0 || real >= (double)most)
        return false;
    *value = (uint64_t)real;
    return true;
}

static void add_waiting(GccRecorder *recorder) {
    Run *run = recorder->sink->run;
    ARRAY_EACH(waiting, recorder->waiting) {
        StringId symbol = waiting->remark.symbol;
        if (waiting->lacks_symbol)
            waiting->remark.symbol = name_or(&recorder->symbols, run_text(run, symbol), symbol);
        if (waiting->never_ran && recorder->has_profile)
            waiting->tally.hotness = 0;
        remark_index_add(run_remarks(run), &waiting->remark, waiting->tally);
    }
    recorder->waiting.count = 0;
}

static Text kind_of(const GccRecord *record) {
    if (text_is(record->kind, "success"))
        return TEXT("Passed");
    return text_is(record->kind, "failure") ? TEXT("Missed") : TEXT("Analysis");
}

static bool is_measured(const GccRecord *record) {
    Text quality = record->count_quality;
    return record->count >= 0 && (text_is(quality, "precise") || text_is(quality, "adjusted") ||
                                  text_is(quality, "afdo"));
}

/* A failure inside a scope is a step of some analysis, which -fopt-info leaves out too. */
static bool is_routine(const GccRecord *record, Text name) {
    if (text_is(record->kind, "failure"))
        return record->is_inside_scope || !name.length || message_is_routine(name);
    return !text_is(record->kind, "success");
}

/* Passes over the whole program give no function, but its declaration ends their chain.
 * When linking there may be no chain either, and only the message names the caller. */
static StringId symbol_of(GccRecorder *recorder, const GccRecord *record) {
    uint32_t declaration = record->chain ? record->chain->declaration : NO_ID;
    Text function = record->function;
    if (!function.length && declaration != NO_ID)
        return sink_intern(recorder->sink, interner_text(&recorder->symbols.keys, declaration));
    if (!function.length && recorder->message.caller != NO_ID)
        return recorder->message.caller;
    text_take(&function, "*"); /* marks a name given with asm */
    if (!function.length ||
        !text_equal(function, run_text(recorder->sink->run, recorder->latest_symbol)))
        recorder->latest_symbol = sink_intern(recorder->sink, function);
    if (declaration != NO_ID) {
        /* The clones of a function share its declaration, and add a suffix to its symbol. */
        StringId *known = &recorder->symbols.values.items[declaration];
        if (*known == NO_ID)
            *known = sink_intern(recorder->sink, text_take_field(&function, "."));
    }
    return recorder->latest_symbol;
}

static Remark remark_of(GccRecorder *recorder, const GccRecord *record) {
    Sink *sink = recorder->sink;
    GccMessage *message = &recorder->message;
    Text kind = kind_of(record);
    gcc_message_read(message, sink, record->message,
                     record->chain ? &record->chain->arguments : NULL, !text_is(kind, "Analysis"));
    StringId pass = name_or(&recorder->passes, record->pass_id, NO_ID);
    return (Remark){
        .kind = sink_intern(sink, kind),
        .pass = pass == NO_ID ? sink_intern(sink, TEXT("")) : pass,
        .name = message->name,
        .symbol = symbol_of(recorder, record),
        .location = record->location,
        .arguments = remark_index_list(run_remarks(sink->run), message->arguments.items,
                                       message->arguments.count),
    };
}

void gcc_recorder_add(GccRecorder *recorder, const GccRecord *record) {
    Sink *sink = recorder->sink;
    Remark remark = remark_of(recorder, record);
    bool measured = is_measured(record);
    recorder->has_profile |= measured && record->count > 0;
    RemarkTally tally = {measured && recorder->has_profile ? record->count : HOTNESS_UNKNOWN, 1,
                         sink->input, is_routine(record, run_text(sink->run, remark.name))};
    Waiting waiting = {remark, tally, !record->function.length, measured && !recorder->has_profile};
    if (!waiting.lacks_symbol) {
        RemarkId id = remark_index_add(run_remarks(sink->run), &remark, tally);
        waiting.tally.records = 0;
        if (text_is(run_text(sink->run, remark.pass), "vect"))
            gcc_loops_take(&recorder->loops, sink, id, record->is_inside_scope);
    }
    if (waiting.lacks_symbol || waiting.never_ran)
        ARRAY_PUSH(recorder->waiting, waiting);
    if (recorder->waiting.count == WAITING_MOST)
        add_waiting(recorder);
    sink_record(sink);
}

void gcc_recorder_finish(GccRecorder *recorder) {
    add_waiting(recorder);
    names_free(&recorder->passes);
    names_free(&recorder->symbols);
    ARRAY_FREE(recorder->waiting);
    gcc_message_free(&recorder->message);
    free(recorder);
}
