#include "hotspots/own_frames.h"

#include "hotspots/cache.h"
#include "hotspots/places.h"
#include "machine/clones.h"

/* Go's standard library lies wherever Go was installed, so it is known by its packages. */
static bool is_go_library(Text name) {
    static const char packages[] = "archive bufio bytes cmp compress container context crypto "
                                   "database debug embed encoding errors expvar "
                                   "flag fmt go hash html image index internal io iter log maps "
                                   "math mime net os path plugin reflect regexp "
                                   "runtime slices sort strconv strings sync syscall testing text "
                                   "time unicode unique vendor weak";
    Text rest = name, package = text_take_while(&rest, char_is_word);
    return !text_contains(name, ".") || text_starts(name, "type:") || text_starts(rest, ".abi") ||
           word_is_among(package, packages);
}

bool symbol_is_librarys(Study *study, StringId symbol) {
    static const char *const mangled[] = {"_ZSt", "_ZNSt", "_ZNKSt", "_ZN9__gnu_cxx", "_Znw",
                                          "_Zna", "_Zdl",  "_Zda",   "_int_",         "_IO_"};
    Text name = run_text(study->run, symbol), readable = study_readable(study, symbol);
    for (size_t i = 0; i < COUNT_OF(mangled); i++)
        if (text_starts(name, mangled[i]))
            return true;
    text_take(&readable, "<");
    Text crate = text_take_while(&readable, char_is_word);
    if (text_starts(readable, "::"))
        return word_is_among(crate, "std core alloc hashbrown __rustc");
    return word_is_among(name, "malloc calloc realloc free cfree memcpy memmove memset memcmp "
                               "strlen strcmp qsort read write");
}

bool symbol_copies_object(Text symbol) {
    return text_contains(symbol, "C1ERKS") || text_contains(symbol, "C2ERKS") ||
           text_contains(symbol, "C4ERKS") || text_contains(symbol, "aSERKS");
}

static bool file_is_own(Study *study, StringId file) {
    HotSpotCache *cache = hot_spot_cache(study);
    ARRAY_COVER(cache->owners, file);
    if (cache->owners.items[file] == OWNER_NOT_JUDGED)
        cache->owners.items[file] = source_owner(run_text(study->run, file));
    return cache->owners.items[file] != OWNER_OTHER;
}

static StringId function_of(const Study *study, const Routine *routine, Frame frame) {
    if (frame.call != NO_ID)
        return routine->calls[frame.call].callee;
    return run_profile(study->run)->timing.functions.items[routine->function].symbol;
}

/* A copy constructor or a destructor that the compiler wrote has the line of its class. */
static bool is_implicit(Study *study, const Routine *routine, Frame frame) {
    Text name = run_text(study->run, function_of(study, routine, frame));
    if (!symbol_copies_object(name) && !text_ends(name, "D1Ev") && !text_ends(name, "D2Ev") &&
        !text_ends(name, "D4Ev"))
        return false;
    Text line =
        text_trim(source_place_text(code_source_place(study, routine->function, frame.place)));
    return word_is_among(text_take_while(&line, char_is_word), "struct class");
}

static bool frame_is_own(Study *study, const Routine *routine, Frame frame) {
    StringId function = function_of(study, routine, frame);
    Text name = run_text(study->run, function);
    if (run_profile(study->run)->timing.functions.items[routine->function].is_system)
        return false;
    if (routine->is_go ? is_go_library(name) : frame.call == NO_ID && symbol_is_compilers(name))
        return false;
    if (frame.place.file == NO_ID)
        return !symbol_is_librarys(study, function);
    return file_is_own(study, frame.place.file) && !is_implicit(study, routine, frame);
}

static OwnFrame own_frame_from(Study *study, const Routine *routine, Frame frame) {
    OwnFrame innermost = {false, frame.place, function_of(study, routine, frame), NO_ID};
    StringId library = NO_ID;
    while (!frame_is_own(study, routine, frame)) {
        library = function_of(study, routine, frame);
        if (!frame_step_out(routine, &frame))
            return innermost;
    }
    return (OwnFrame){true, frame.place, function_of(study, routine, frame), library};
}

OwnFrame own_frame_at(Study *study, const Routine *routine, uint32_t instruction) {
    const Stretch *stretch = routine_stretch(routine, instruction);
    if (stretch)
        return own_frame_from(study, routine, stretch_frame(stretch));
    OwnFrame whole = own_frame_from(study, routine, (Frame){NO_CODE_PLACE, NO_ID});
    whole.is_own &= routine_is_own(study, routine);
    return whole;
}

OwnFrame own_frame_within(Study *study, const Routine *routine, uint32_t instruction,
                          StringId function) {
    const Stretch *stretch = routine_stretch(routine, instruction);
    if (!stretch)
        return NO_OWN_FRAME;
    Frame frame = stretch_frame(stretch);
    bool is_through_library = false;
    for (bool is_in_own = false; function_of(study, routine, frame) != function;) {
        bool is_own = frame_is_own(study, routine, frame);
        is_through_library |= is_in_own && !is_own;
        is_in_own |= is_own;
        if (!frame_step_out(routine, &frame))
            return NO_OWN_FRAME;
    }
    return is_through_library ? NO_OWN_FRAME : own_frame_from(study, routine, frame);
}

OwnFrame own_frame_of_site(Study *study, const Site *site) {
    const Routine *routine = site_routine(run_profile(study->run), site);
    return routine ? own_frame_at(study, routine, site->instruction) : NO_OWN_FRAME;
}

bool routine_is_own(Study *study, const Routine *routine) {
    CodePlace start = routine->stretch_count ? stretch_outermost_place(routine, routine->stretches)
                                             : NO_CODE_PLACE;
    return frame_is_own(study, routine, (Frame){start, NO_ID});
}

/* The innermost inlined call that holds the loop's branches and all of it that has samples. */
static uint32_t call_around(const Routine *routine, uint32_t loop) {
    uint32_t call = NO_ID;
    bool is_first = true;
    for (size_t i = 0; i < routine->stretch_count; i++) {
        const Stretch *stretch = &routine->stretches[i];
        bool counts =
            stretch->place.line && (stretch->time.samples || stretch->part == LOOP_PART_BRANCH);
        if (stretch->loop != loop || !counts)
            continue;
        if (is_first)
            call = stretch->call;
        is_first = false;
        for (Frame frame; !frame_in(routine, stretch, call, &frame);)
            call = routine->calls[call].caller;
    }
    return call;
}

/* A loop's test is as a rule on its first line. Where no branch has a line, any line will do. */
OwnFrame own_frame_of_loop(Study *study, const Routine *routine, uint32_t loop) {
    uint32_t call = call_around(routine, loop);
    Frame best = {NO_CODE_PLACE, NO_ID};
    bool is_best_branch = false;
    for (size_t i = 0; i < routine->stretch_count; i++) {
        const Stretch *stretch = &routine->stretches[i];
        Frame frame;
        if (stretch->loop != loop || !frame_in(routine, stretch, call, &frame) || !frame.place.line)
            continue;
        bool is_branch = stretch->part == LOOP_PART_BRANCH;
        bool is_better =
            is_branch == is_best_branch ? frame.place.line < best.place.line : is_branch;
        if (is_better || !best.place.line) {
            best = frame;
            is_best_branch = is_branch;
        }
    }
    return best.place.line ? own_frame_from(study, routine, best)
                           : own_frame_at(study, routine, routine->loop_heads[loop]);
}
