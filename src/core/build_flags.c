#include "core/build_flags.h"

#include "base/memory.h"

#define REORDERING "-fassociative-math -fno-signed-zeros -fno-trapping-math"
#define FAST_MATH REORDERING " -fno-math-errno -ffinite-math-only"
#define NEWER_CPUS "-march=native -march=x86-64-v2 -march=x86-64-v3"

/* Each flag turns on those in `implied`, and turns off those in `undone`. */
static const struct {
    const char *flag, *implied, *undone;
} effects[] = {
    {"-Ofast", "-O2 -O3 -fvectorize -fvect-cost-model=dynamic -ffast-math " FAST_MATH, ""},
    {"-O3", "-O2 -fvectorize -fvect-cost-model=dynamic", ""},
    {"-O2", "-fvectorize", ""},
    {"-ffast-math", FAST_MATH, ""},
    {"-ffp-model=fast", REORDERING " -fno-math-errno", ""},
    {"-ffp-model=aggressive", "-ffast-math " FAST_MATH, ""},
    {"-funsafe-math-optimizations", REORDERING, ""},
    {"-fno-fast-math", "", FAST_MATH},
    {"-fno-unsafe-math-optimizations", "", REORDERING},
    {"-fno-tree-vectorize", "", "-fvectorize"},
    {"-fvect-cost-model=unlimited", "-fvect-cost-model=dynamic", ""},
    {"-march=native", NEWER_CPUS, ""},
    {"-mavx2", NEWER_CPUS, ""},
    {"-march=x86-64-v4", NEWER_CPUS, ""},
    {"-march=x86-64-v3", "-march=x86-64-v2", ""},
    {"-Ctarget-cpu=native", "-Ctarget-cpu=x86-64-v2 -Ctarget-cpu=x86-64-v3", ""},
    {"-Ctarget-cpu=x86-64-v4", "-Ctarget-cpu=x86-64-v2 -Ctarget-cpu=x86-64-v3", ""},
    {"-Ctarget-cpu=x86-64-v3", "-Ctarget-cpu=x86-64-v2", ""},
};

static bool take_level_option(Text *flag) {
    return text_take(flag, "-O") || text_take(flag, "-Copt-level=");
}

/* Only the last one counts. Empty if there is none. */
static Text level_flag(Text flags) {
    Text last = TEXT("");
    while (flags.length) {
        Text flag = text_take_field(&flags, " "), level = flag;
        if (take_level_option(&level))
            last = flag;
    }
    return last;
}

OptimizationLevel build_level(const Build *build) {
    if (build->compiler == COMPILER_GO)
        return build_has_flag(build, TEXT("-N")) ? LEVEL_NONE : LEVEL_USUAL;
    if (!build->flags.length)
        return LEVEL_UNKNOWN;
    Text level = level_flag(build->flags);
    if (!take_level_option(&level) || text_is(level, "0"))
        return LEVEL_NONE;
    if (text_is(level, "2"))
        return LEVEL_USUAL;
    return !level.length || word_is_among(level, "1 g s z") ? LEVEL_LOW : LEVEL_FULL;
}

/* As -fmath-errno and -fno-math-errno do, or -fveclib=none and -fveclib=libmvec. */
static bool set_same_option(Text a, Text b) {
    Text *const both[] = {&a, &b};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        *both[i] = text_head(*both[i], text_find(*both[i], "="));
        if (!text_take(both[i], "-fno-") && !text_take(both[i], "-f"))
            return false;
    }
    return text_equal(a, b);
}

static bool is_on_after(Text given, Text wanted, bool was_on) {
    if (text_equal(given, wanted) || (text_starts(given, "-flto=") && text_is(wanted, "-flto")))
        return true;
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        if (!text_is(given, effects[i].flag))
            continue;
        if (word_is_among(wanted, effects[i].implied))
            return true;
        if (word_is_among(wanted, effects[i].undone))
            return false;
    }
    return was_on && !set_same_option(given, wanted);
}

/* The level gives the defaults, wherever it stands, and the other flags change them in turn. GCC's
 * link-time compiler, "GNU GIMPLE", does not record -flto. */
bool build_has_flag(const Build *build, Text flag) {
    if (text_is(flag, "-flto") && text_contains(build->name, "GIMPLE"))
        return true;
    bool is_on = is_on_after(level_flag(build->flags), flag, false);
    for (Text rest = build->flags; rest.length;) {
        Text given = text_take_field(&rest, " "), level = given;
        if (!take_level_option(&level))
            is_on = is_on_after(given, flag, is_on);
    }
    return is_on;
}

/* People write rustc's flags as "-C target-cpu=native", and we keep them without the space. */
void build_add_missing_flags(Buffer *out, const Build *build, const char *flags) {
    Buffer joined = {0};
    for (Text rest = text_of(flags); rest.length;) {
        bool is_rustcs = text_take(&rest, "-C ");
        Text flag = text_take_field(&rest, " ");
        buffer_set(&joined, text_of(is_rustcs ? "-C" : ""));
        buffer_add(&joined, flag);
        if (build_has_flag(build, buffer_text(&joined)))
            continue;
        buffer_separate(out, " ");
        buffer_printf(out, "%s%.*s", is_rustcs ? "-C " : "", TEXT_ARGS(flag));
    }
    buffer_free(&joined);
}

static bool can_change_code(Text flag) {
    static const char harmless[] =
        "-fsave-optimization -foptimization-record -fdiagnostics -fdebug -ffile-prefix -fcolor "
        "-fopt-info -frandom-seed -fltrans -fresolution -fmessage-length -fno-diagnostics -mllvm";
    if (word_is_among(flag, "-f -m -D -C"))
        return false;
    return word_is_among(flag, "-N -l") ||
           (text_starts_any(flag, "-O -f -m -D -C") && !text_starts_any(flag, harmless));
}

Text build_take_flag(Text *flags) {
    while (flags->length) {
        Text flag = text_take_field(flags, " ");
        if (can_change_code(flag))
            return flag;
    }
    return TEXT("");
}

Text build_flags_of_producer(Text producer) {
    return text_trim(text_from(producer, text_find(producer, " -")));
}

static bool is_in_plain_flag(char c) {
    return char_is_word(c) || (c && strchr("-+.,=", c));
}

void build_add_flag_to_keep(Buffer *out, Text word) {
    static const char with_choices[] =
        "-march -mcpu -mtune -mfpmath -mprefer-vector-width -flto -fveclib -fvect-cost-model "
        "-ffp-contract -ffp-model -fvisibility -fsanitize -ftrivial-auto-var-init -Copt-level "
        "-Ctarget-cpu -Ctarget-feature -Clto -Cpanic -Coverflow-checks -Cdebug-assertions";
    Text name = text_head(word, text_find(word, "="));
    bool is_choice = word_is_among(name, with_choices);
    if (!is_choice && !(text_starts_any(word, "-O -f -m") && can_change_code(word)))
        return;
    Text flag = is_choice ? word : name, rest = flag;
    text_take_while(&rest, is_in_plain_flag);
    if (rest.length)
        return;
    buffer_separate(out, " ");
    buffer_add(out, flag);
}
