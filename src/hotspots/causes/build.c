#include "hotspots/causes/build.h"

#include "profile/frames.h"
#include "remarks/analysis/flags.h"

static Compiler compiler_of(Text producer, const Routine *routine) {
    if (routine->is_go)
        return COMPILER_GO;
    if (text_contains(producer, "rustc version"))
        return COMPILER_RUSTC;
    if (text_contains(producer, "clang version"))
        return COMPILER_CLANG;
    return text_starts(producer, "GNU ") ? COMPILER_GCC : COMPILER_UNKNOWN;
}

/* Rust's older symbols are mangled as C++'s are, and end in a hash. */
static Language language_of(const Run *run, const Routine *routine, Text producer) {
    Text symbol = run_text(run, routine->symbols[0]);
    if (routine->is_go)
        return LANGUAGE_GO;
    if (text_contains(producer, "rustc version") || text_starts(symbol, "_R") ||
        (text_starts(symbol, "_ZN") && text_contains(symbol, "17h")))
        return LANGUAGE_RUST;
    if (text_starts(producer, "GNU C++") || text_starts(symbol, "_Z"))
        return LANGUAGE_CXX;
    StringId file =
        routine->stretch_count ? stretch_outermost_place(routine, routine->stretches).file : NO_ID;
    Language language = language_of_file(run_text(run, file));
    return language == LANGUAGE_UNKNOWN ? LANGUAGE_C : language;
}

/* GCC writes "GNU C17 12.2.0 -O2", clang its version and perhaps its whole command, and Go
 * "Go cmd/compile go1.22; -N -l". */
Build build_of(Study *study, const Routine *routine) {
    const Run *run = study->run;
    if (!routine)
        return (Build){.language = LANGUAGE_C};
    Text producer = routine->producer == NO_ID ? TEXT("") : run_text(run, routine->producer);
    size_t flags = text_find(producer, " -");
    size_t name = MIN(MIN(flags, text_find(producer, " /")), text_find(producer, ";"));
    Build build = {compiler_of(producer, routine), language_of(run, routine, producer),
                   text_head(producer, name), build_flags_of_producer(producer)};
    for (size_t i = 0; i < routine->symbol_count && !build.flags.length; i++)
        build.flags = flags_of_function(study, routine->symbols[i]);
    build.level = build_level(&build);
    return build;
}
