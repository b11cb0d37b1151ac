#include "pypy/views/jit_evidence.h"

#include "base/number.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/views/jit_rows.h"

Cell jit_caller_cell(Arena *arena, Text *kept, Study *study, JitCaller caller) {
    if (!kept->data && caller.place != JIT_NOWHERE)
        *kept = text_of(jit_place_words(arena, study, caller.place));
    return cell_text(*kept);
}

void jit_caller_add_label(Buffer *out, Study *study, Cell name, JitCaller caller) {
    enum { NAME_MOST = 30 };
    if (caller.place == JIT_NOWHERE) {
        cell_add_readable(out, name, UNIT_TEXT, false);
        return;
    }
    if (name.text.length > NAME_MOST && text_ends(name.text, "]"))
        name.text = text_head(name.text, text_find(name.text, " ["));
    Arena arena = {0};
    buffer_printf(out, "%.*s, %s %s", TEXT_ARGS(name.text),
                  caller.relation == JIT_RUNS ? "runs" : "from",
                  jit_place_title(&arena, study, caller.place).data);
    arena_free(&arena);
}

SourcePlace jit_caller_place(Study *study, uint32_t log, PlaceId place, JitCaller caller) {
    return jit_source_place(study, log, caller.place == JIT_NOWHERE ? place : caller.place);
}

enum { LISTED_MOST = 8 };

/* `number` is its place in the list, from 0. */
static void add_entry(Detail *detail, Study *study, const char *label, size_t number,
                      JitSequel entry) {
    if (number >= LISTED_MOST)
        return;
    Buffer words = {0};
    if (entry.runs != JIT_UNKNOWN)
        buffer_printf(&words, "%s × ", GROUPED(entry.runs));
    jit_add_place(&words, study, entry.place);
    if (entry.bridges > 1)
        buffer_printf(&words, ", by %s bridges", GROUPED(entry.bridges));
    detail_add(detail, TONE_PLAIN, label, buffer_text(&words));
    buffer_free(&words);
}

static void end_list(Detail *detail, const char *label, size_t count) {
    if (count > LISTED_MOST)
        detail_add(detail, TONE_DIM, label,
                   arena_printf(&detail->arena, "%s more", GROUPED(count - LISTED_MOST)));
}

static void describe_relation(Detail *detail, Study *study, uint32_t loop, JitRelation relation) {
    const JitCallers *callers = jit_callers(study, NULL);
    const char *label = relation == JIT_RUNS ? "Runs: " : "Run from: ";
    size_t count = 0;
    for (uint32_t i = callers->first_of[loop]; i < callers->count && callers->items[i].loop == loop;
         i++) {
        const JitCaller *caller = &callers->items[i];
        if (caller->relation == relation)
            add_entry(detail, study, label, count++,
                      (JitSequel){.place = caller->place, .runs = caller->runs});
    }
    end_list(detail, label, count);
}

void jit_callers_describe(Detail *detail, Study *study, uint32_t loop) {
    PlaceId place = jit_loops(study)->items[loop].place;
    if (place == JIT_NOWHERE || jit_places(study)->items[place].is_python)
        return;
    describe_relation(detail, study, loop, JIT_RUNS);
    describe_relation(detail, study, loop, JIT_RUN_FROM);
    if (jit_callers(study, NULL)->first_of[loop] == NO_ID)
        detail_printf(detail, TONE_DIM, "The log does not show which code runs it.");
}

/* Methods of different classes often have one name, so each comes with its line. */
Text jit_chain_sequels(Arena *arena, Study *study, const JitChain *chain) {
    enum { NAMED_MOST = 2 };
    Buffer out = {0};
    size_t count = chain->sequels.count;
    for (size_t i = 0; i < MIN(count, NAMED_MOST); i++) {
        buffer_separate(&out, count == NAMED_MOST ? " and " : ", ");
        buffer_add(&out, jit_place_title(arena, study, chain->sequels.items[i].place));
    }
    if (count > NAMED_MOST)
        buffer_printf(&out, " and %s more", GROUPED(count - NAMED_MOST));
    return arena_keep(arena, &out);
}

void jit_chain_describe(Detail *detail, Study *study, const JitChain *chain) {
    for (size_t i = 0; i < chain->sequels.count; i++)
        add_entry(detail, study, "Then runs: ", i, chain->sequels.items[i]);
    end_list(detail, "Then runs: ", chain->sequels.count);
}
