#include "pypy/views/jit_evidence.h"

#include "base/number.h"
#include "pypy/analysis/jit_loops.h"
#include "pypy/views/jit_rows.h"

Cell jit_caller_cell(Arena *arena, Text *kept, Study *study, JitCaller caller) {
    if (!kept->data && caller.place != JIT_NOWHERE)
        *kept = text_of(jit_place_words(arena, study, caller.place));
    return cell_text(*kept);
}

void jit_caller_add_short(Buffer *out, Study *study, JitCaller caller) {
    if (caller.place == JIT_NOWHERE)
        return;
    Arena arena = {0};
    buffer_printf(out, ", %s %s", caller.relation == JIT_RUNS ? "runs" : "from",
                  jit_place_title(&arena, study, caller.place).data);
    arena_free(&arena);
}

SourcePlace jit_caller_place(Study *study, uint32_t log, PlaceId place, JitCaller caller) {
    return jit_source_place(study, log, caller.place == JIT_NOWHERE ? place : caller.place);
}

static void add_counted(Buffer *out, Study *study, PlaceId place, int64_t runs) {
    jit_add_place(out, study, place);
    if (runs != JIT_UNKNOWN)
        buffer_printf(out, ", %s time%s", COUNTED(runs));
}

static void describe_relation(Detail *detail, Study *study, uint32_t loop, JitRelation relation) {
    enum { LISTED_MOST = 4 };
    const JitCallers *callers = jit_callers(study, NULL);
    Buffer words = {0};
    size_t count = 0;
    for (uint32_t i = callers->first_of[loop]; i < callers->count && callers->items[i].loop == loop;
         i++) {
        if (callers->items[i].relation == relation && count++ < LISTED_MOST) {
            buffer_separate(&words, "; ");
            add_counted(&words, study, callers->items[i].place, callers->items[i].runs);
        }
    }
    if (count > LISTED_MOST)
        buffer_printf(&words, "; and %s more", GROUPED(count - LISTED_MOST));
    if (count)
        detail_add(detail, TONE_PLAIN,
                   relation == JIT_RUNS ? "Runs: " : "Run from: ", buffer_text(&words));
    buffer_free(&words);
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
void jit_chain_add_sequels(Buffer *out, Study *study, const JitChain *chain) {
    enum { LISTED_MOST = 2 };
    Arena arena = {0};
    size_t count = chain->sequels.count;
    for (size_t i = 0; i < MIN(count, LISTED_MOST); i++) {
        const char *separator = count == LISTED_MOST ? " and " : ", ";
        buffer_add_string(out, i ? separator : ", and the bridges run ");
        buffer_add(out, jit_place_title(&arena, study, chain->sequels.items[i].place));
    }
    if (count > LISTED_MOST)
        buffer_printf(out, " and %s more", GROUPED(count - LISTED_MOST));
    arena_free(&arena);
}

void jit_chain_describe(Detail *detail, Study *study, const JitChain *chain) {
    enum { LISTED_MOST = 12 };
    Buffer words = {0};
    for (size_t i = 0; i < MIN(chain->sequels.count, LISTED_MOST); i++) {
        const JitSequel *sequel = &chain->sequels.items[i];
        buffer_separate(&words, "; ");
        add_counted(&words, study, sequel->place, sequel->runs);
        if (sequel->bridges > 1)
            buffer_printf(&words, " by %s bridges", GROUPED(sequel->bridges));
    }
    if (chain->sequels.count > LISTED_MOST)
        buffer_printf(&words, "; and %s more", GROUPED(chain->sequels.count - LISTED_MOST));
    if (words.length)
        detail_add(detail, TONE_PLAIN, "Goes on to: ", buffer_text(&words));
    buffer_free(&words);
}
