#include "hotspots/causes/build.h"

#include "profile/frames.h"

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

/* The last -O counts. */
static OptimizationLevel level_of(const Build *build) {
    if (build->compiler == COMPILER_GO)
        return build_has_flag(build, TEXT("-N")) ? LEVEL_NONE : LEVEL_USUAL;
    OptimizationLevel level = build->flags.length ? LEVEL_NONE : LEVEL_UNKNOWN;
    for (Text rest = build->flags; rest.length;) {
        Text flag = text_take_field(&rest, " ");
        if (!text_take(&flag, "-O"))
            continue;
        if (text_is(flag, "0"))
            level = LEVEL_NONE;
        else if (text_is(flag, "2"))
            level = LEVEL_USUAL;
        else
            level = !flag.length || word_is_among(flag, "1 g s z") ? LEVEL_LOW : LEVEL_FULL;
    }
    return level;
}

/* GCC writes "GNU C17 12.2.0 -O2", clang its version and perhaps its whole command, and Go
 * "Go cmd/compile go1.22; -N -l". */
Build build_of(const Run *run, const Routine *routine) {
    if (!routine)
        return (Build){.language = LANGUAGE_C};
    Text producer = routine->producer == NO_ID ? TEXT("") : run_text(run, routine->producer);
    size_t flags = text_find(producer, " -");
    size_t name = MIN(MIN(flags, text_find(producer, " /")), text_find(producer, ";"));
    Build build = {compiler_of(producer, routine), language_of(run, routine, producer),
                   text_head(producer, name), text_trim(text_from(producer, flags))};
    build.level = level_of(&build);
    return build;
}

static bool has_word(Text words, Text wanted) {
    while (words.length)
        if (text_equal(text_take_field(&words, " "), wanted))
            return true;
    return false;
}

bool build_has_flag(const Build *build, Text flag) {
    static const struct {
        const char *flag, *implied;
    } implications[] = {
        {"-Ofast", "-O3 -ffast-math -fassociative-math -fno-signed-zeros -fno-trapping-math "
                   "-fno-math-errno -fvect-cost-model=dynamic"},
        {"-ffast-math", "-fassociative-math -fno-signed-zeros -fno-trapping-math -fno-math-errno"},
        {"-funsafe-math-optimizations", "-fassociative-math -fno-signed-zeros -fno-trapping-math"},
        {"-O3", "-O2 -fvect-cost-model=dynamic"},
        {"-march=native", "-march=x86-64-v2 -march=x86-64-v3"},
        {"-mavx2", "-march=native -march=x86-64-v2 -march=x86-64-v3"},
        {"-march=x86-64-v4", "-march=native -march=x86-64-v2 -march=x86-64-v3"},
        {"-march=x86-64-v3", "-march=x86-64-v2"},
    };
    for (size_t i = 0; i < COUNT_OF(implications); i++)
        if (has_word(build->flags, text_of(implications[i].flag)) &&
            word_is_among(flag, implications[i].implied))
            return true;
    return has_word(build->flags, flag) ||
           (text_is(flag, "-flto") &&
            (text_contains(build->flags, "-flto=") || text_contains(build->name, "GIMPLE")));
}

void build_add_missing_flags(Buffer *out, const Build *build, const char *flags) {
    for (Text rest = text_of(flags); rest.length;) {
        Text flag = text_take_field(&rest, " ");
        if (build_has_flag(build, flag))
            continue;
        buffer_separate(out, " ");
        buffer_add(out, flag);
    }
}

Text build_take_flag(Text *flags) {
    static const char *const harmless[] = {"-fsave-optimization",
                                           "-foptimization-record",
                                           "-fdiagnostics",
                                           "-fdebug",
                                           "-ffile-prefix",
                                           "-fcolor",
                                           "-fopt-info",
                                           "-frandom-seed",
                                           "-fltrans",
                                           "-fresolution"};
    while (flags->length) {
        Text flag = text_take_field(flags, " ");
        bool matters = text_starts(flag, "-O") || text_starts(flag, "-f") ||
                       text_starts(flag, "-m") || text_starts(flag, "-D") ||
                       word_is_among(flag, "-N -l");
        for (size_t i = 0; i < COUNT_OF(harmless); i++)
            matters &= !text_starts(flag, harmless[i]);
        if (matters && flag.length > 1 && !text_is(flag, "-D"))
            return flag;
    }
    return TEXT("");
}
