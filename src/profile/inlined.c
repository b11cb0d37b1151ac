#include "profile/inlined.h"

#include "base/demangle.h"
#include "base/path.h"
#include "profile/cache.h"
#include "profile/frames.h"

typedef struct {
    Extent extent;
    uint32_t line, column;
} Position;

typedef struct {
    uint32_t position;
    StringId callee, file;
} ShareKey;

static Position position_of(CodePlace place, Extent extent) {
    return (Position){extent, place.line, extent == EXTENT_CALL ? place.column : 0};
}

static void add_share(InlinedTimes *times, ShareKey key, const Stretch *stretch) {
    uint32_t id = KEYSET_ADD(&times->keys, key);
    if (id == times->shares.count) {
        ARRAY_PUSH(times->shares, (InlinedShare){.next = times->firsts.items[key.position]});
        times->firsts.items[key.position] = id;
    }
    if (times->shares.items[id].latest != stretch)
        time_add(&times->shares.items[id].time, stretch->time);
    times->shares.items[id].latest = stretch;
}

/* The frame's place lies in every function that it was inlined through. */
static void add_frame(InlinedTimes *times, const Routine *routine, const Stretch *stretch,
                      Frame frame, Extent extent, StringId own_symbol) {
    Position position = position_of(frame.place, extent);
    uint32_t id = KEYSET_ADD(&times->positions, position);
    if (id == times->firsts.count)
        ARRAY_PUSH(times->firsts, NO_ID);
    for (uint32_t call = frame.call; call != NO_ID; call = routine->calls[call].caller)
        if (routine->calls[call].callee != own_symbol)
            add_share(times, (ShareKey){id, routine->calls[call].callee, frame.place.file},
                      stretch);
}

static void fill(InlinedTimes *times, const ProfileIndex *index) {
    ARRAY_EACH(routine, index->routines) {
        StringId symbol = index->timing.functions.items[routine->function].symbol;
        for (size_t i = 0; i < routine->stretch_count; i++) {
            const Stretch *stretch = &routine->stretches[i];
            Frame frame = stretch_frame(stretch);
            for (Extent extent = EXTENT_LINE; stretch->time.samples && frame.call != NO_ID;
                 extent = EXTENT_CALL) {
                add_frame(times, routine, stretch, frame, extent, symbol);
                frame_step_out(routine, &frame);
            }
        }
    }
    times->is_filled = true;
}

/* With -gline-tables-only, an inlined function has only its plain name. */
static bool is_name_of(Study *study, StringId callee, StringId symbol) {
    Text name = run_text(study->run, callee);
    if (callee == symbol || symbol_is_mangled(name) ||
        !symbol_is_mangled(run_text(study->run, symbol)))
        return callee == symbol;
    Text readable = study_readable(study, symbol);
    return text_search(readable, text_take_field(&name, "<")) < readable.length;
}

Time inlined_time(Study *study, CodeSpot spot, Extent extent) {
    const Run *run = study->run;
    InlinedTimes *times = &profile_cache(study)->inlined;
    if (!times->is_filled)
        fill(times, run_profile(run));
    Position position = position_of(spot.place, extent);
    uint32_t id = KEYSET_FIND(&times->positions, position);
    Time most = {0};
    for (id = id == NO_ID ? NO_ID : times->firsts.items[id]; id != NO_ID;
         id = times->shares.items[id].next) {
        const ShareKey *key = KEYSET_AT(&times->keys, ShareKey, id);
        if (times->shares.items[id].time.weight > most.weight &&
            is_name_of(study, key->callee, spot.symbol) &&
            path_fit(run_text(run, key->file), run_text(run, spot.place.file)))
            most = times->shares.items[id].time;
    }
    return most;
}

void inlined_times_free(InlinedTimes *times) {
    keyset_free(&times->positions);
    ARRAY_FREE(times->firsts);
    keyset_free(&times->keys);
    ARRAY_FREE(times->shares);
}
