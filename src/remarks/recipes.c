/* How each compiler is asked for its records. */
#include "base/path.h"
#include "remarks/domain.h"

#include <unistd.h>

static void prepare_c_compiler(CapturePlan *plan) {
    size_t level = plan_find(plan, "-O*");
    if (level ? text_is(text_of(plan->words.items[level]), "-O0") : !plan_find(plan, "@*"))
        plan->note = "nothing is optimized without -O2 or the like";
    plan->if_nothing = "it optimized no code; it needs a source file, and -O2 or the like";
    /* A profile of the result needs the lines. */
    if (!plan_find(plan, "-g*"))
        PLAN_ADD_FLAGS(plan, "-g");
    /* A cached result would come without records. */
    if (plan->program || text_contains(plan_variable(plan, "PATH"), "ccache"))
        plan_set(plan, "CCACHE_DISABLE", "1");
}

static bool prepare_clang(CapturePlan *plan, Error *error) {
    prepare_c_compiler(plan);
    size_t own = plan_find(plan, "-foptimization-record-file=*");
    if (own) {
        plan->own_file = strchr(plan->words.items[own], '=') + 1;
        return true;
    }
    /* Only YAML can be joined. */
    size_t format = plan_find(plan, "-fsave-optimization-record=*");
    if (format)
        PLAN_INSERT(plan, format + 1, "-fsave-optimization-record=yaml");
    const char *path = plan_joined_file(plan, "clang.opt.yaml", error);
    if (path)
        PLAN_ADD_FLAGS(plan, "-fsave-optimization-record",
                       arena_printf(&plan->arena, "-foptimization-record-file=%s", path).data);
    return path != NULL;
}

static bool has_sources_of_one_name(const CapturePlan *plan) {
    const char *const *words = plan->words.items;
    for (size_t i = plan->program + 1; i < plan->words.count; i++) {
        Text name = path_ending(text_of(words[i]), 1);
        if (words[i][0] == '-' || !text_contains(name, ".c"))
            continue;
        for (size_t j = plan->program + 1; j < i; j++)
            if (words[j][0] != '-' && text_equal(name, path_ending(text_of(words[j]), 1)))
                return true;
    }
    return false;
}

/* GCC's records can only be moved with -dumpdir, which moves the files of these flags as well. */
static const char *flag_with_side_files(const CapturePlan *plan) {
    static const char *const flags[] = {
        "--coverage",     "-coverage",      "-ftest-coverage",        "-fprofile-arcs",
        "-fprofile-gen*", "-fprofile-use*", "-fbranch-probabilities", "-gsplit-dwarf",
        "*-save-temps*",  "-fstack-usage",  "-fcallgraph-info*",      "-fdump-*",
        "-dumpdir",       "-dumpbase"};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (plan_find(plan, flags[i]))
            return plan->words.items[plan_find(plan, flags[i])];
    bool names_dependencies = plan_find(plan, "-o*") || plan_find(plan, "-MF*");
    return (plan_find(plan, "-MD") || plan_find(plan, "-MMD")) && !names_dependencies
               ? "-MD but no -o"
               : NULL;
}

static bool prepare_gcc(CapturePlan *plan, Error *error) {
    (void)error;
    prepare_c_compiler(plan);
    const char *obstacle =
        has_sources_of_one_name(plan) ? "two sources of one name" : flag_with_side_files(plan);
    if (!obstacle) {
        PLAN_ADD_FLAGS(plan, "-fsave-optimization-record", "-dumpdir", plan_capture_path(plan, ""));

        return true;
    }
    plan->note = arena_printf(&plan->arena,
                              "with %s, GCC's records cannot be put aside; reading its messages, "
                              "which tell less",
                              obstacle)
                     .data;
    PLAN_ADD_FLAGS(plan, arena_printf(&plan->arena, "-fopt-info-vec-inline-optimized-missed=%s",
                                      plan_capture_path(plan, "gcc.log"))
                             .data);
    return true;
}

static bool prepare_cc(CapturePlan *plan, Error *error) {
    return (text_contains(plan_ask_version(plan), "clang") ? prepare_clang : prepare_gcc)(plan,
                                                                                          error);
}

static bool prepare_rustc(CapturePlan *plan, Error *error) {
    (void)error;
    bool names_toolchain = plan_find(plan, "+*") == plan->program + 1;
    size_t at = plan->program + 1 + names_toolchain;
    if (!plan_find(plan, "-O") && !plan_find(plan, "*opt-level=[!0]"))
        plan->note = "nothing is optimized without -O";
    plan->if_nothing = "it generated no code";
    if (!plan_find(plan, "-g") && !plan_find(plan, "*debuginfo=*"))
        PLAN_INSERT(plan, at, "-Cdebuginfo=1");
    /* With several units, rustc vectorizes in a step that writes no remarks. */
    PLAN_INSERT(plan, at, "-Ccodegen-units=1", "-Cremark=all",
                arena_printf(&plan->arena, "-Zremark-dir=%s", plan->folder).data);
    plan_set(plan, "RUSTC_BOOTSTRAP", "1");
    return true;
}

/* RUSTFLAGS would hide the flags of Cargo's configuration, and rebuild every dependency. */
static bool prepare_cargo(CapturePlan *plan, Error *error) {
    static const char wrapper[] = {
#include "data/capture/rustc.sh.inc"
        '\0'};
    static const char name[] = "optscope-rustc";
    if (!plan_write_tool(plan, name, wrapper, error))
        return false;
    if (!plan_find(plan, "--release") && !plan_find(plan, "-r") && !plan_find(plan, "--profile*") &&
        !plan_find(plan, "bench"))
        plan->note = "without --release, Cargo usually optimizes nothing";
    plan->if_nothing = "it generated no code for this workspace; try cargo build --release";
    /* A crate that is not built again keeps the records that it had. */
    plan->results = arena_printf(&plan->arena, "%s/remarks", plan->tools).data;
    Text own = plan_variable(plan, "RUSTC_WORKSPACE_WRAPPER");
    if (own.length)
        plan_set(plan, "OPTSCOPE_NEXT_WRAPPER", own.data);
    plan_set(plan, "OPTSCOPE_REMARKS", plan->results);
    /* Cargo names its output after the wrapper, so this has no folder that changes. */
    plan_set(plan, "RUSTC_WORKSPACE_WRAPPER", name);
    plan_search_tools(plan, "PATH");
    return true;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the type is that of every line filter
static bool is_go_remark(Text line, bool *in_record) {
    static const char *const signs[] = {
        ": can inline ",     ": cannot inline ",   ": inlining call to ",
        " escapes to heap",  " does not escape",   ": leaking param",
        ": moved to heap: ", " leaks to ",         ":   flow: ",
        ":     from ",       " capturing by ",     "devirtualizing ",
        "self-assignment",   ": zero-copy string", "skipping "};
    *in_record = false; /* each is one line */
    if (!text_contains(line, ".go:") && !text_starts(line, "<autogenerated>:"))
        return false;
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (text_contains(line, signs[i]))
            return true;
    return false;
}

/* Of the -gcflags that fit a package only the last counts, so ours repeats the person's. */
static bool prepare_go(CapturePlan *plan, Error *error) {
    static const char *const builders[] = {"build", "install", "run", "test"};
    size_t verb = plan->program + (plan_find(plan, "-C") == plan->program + 1 ? 3 : 1);
    bool builds = false;
    for (size_t i = 0; i < COUNT_OF(builders) && verb < plan->words.count; i++)
        builds |= strcmp(plan->words.items[verb], builders[i]) == 0;
    if (!builds)
        return FAIL(error, "--run captures go build, go install, go run and go test");
    size_t at = verb + (plan_find(plan, "-C") == verb + 1 ? 3 : 1);
    size_t joined = plan_find(plan, "*-gcflags=*"), apart = plan_find(plan, "*-gcflags");
    Text own = plan_variable(plan, "GOFLAGS");
    text_take_field(&own, "-gcflags=");
    own = text_take_field(&own, " ");
    if (joined > apart) {
        own = text_of(strchr(plan->words.items[joined], '=') + 1);
        at = joined + 1;
    } else if (apart && apart + 1 < plan->words.count) {
        own = text_of(plan->words.items[apart + 1]);
        at = apart + 2;
    }
    if (text_starts(own, "all="))
        text_take_field(&own, "=");
    PLAN_INSERT(
        plan, MIN(at, plan->words.count),
        arena_printf(&plan->arena, "-gcflags=%.*s%s-m=2", TEXT_ARGS(own), own.length ? " " : "")
            .data);
    plan->diversion = (Diversion){plan_capture_path(plan, "go.log"), STDERR_FILENO, is_go_remark};
    plan->if_nothing = "it compiled no package";
    return true;
}

static bool prepare_build_tool(CapturePlan *plan, Error *error) {
    Text name = path_ending(text_of(plan->words.items[plan->program]), 1);
    bool is_make = text_ends(name, "make") && !text_is(name, "cmake");
    plan->only_runs = true;
    return plan->has_other_inputs ||
           FAIL(error,
                "%.*s chooses its own compilers. Add -g -fsave-optimization-record to their "
                "flags, as in %s, and build everything again. Then name the folder of the "
                "objects: optscope %s, or optscope %s --run %.*s%s for r to build",
                TEXT_ARGS(name),
                is_make ? "make CFLAGS='-O2 -g -fsave-optimization-record' (CXXFLAGS for C++)"
                        : "cmake -B build -DCMAKE_C_FLAGS='-g -fsave-optimization-record' "
                          "(CMAKE_CXX_FLAGS for C++, c_args for Meson)",
                is_make ? "." : "build", is_make ? "." : "build", TEXT_ARGS(name),
                is_make ? "" : " ...");
}

#define RECIPE(prepare, ...)                                                                       \
    (&(const Recipe){(const char *const[]){__VA_ARGS__, NULL}, (prepare), .builds = true})

const Recipe *const remark_recipes[] = {
    RECIPE(prepare_clang, "clang", "clang++", "*-clang", "*-clang++"),
    RECIPE(prepare_gcc, "gcc", "g++", "gfortran", "*-gcc", "*-g++", "*-gfortran"),
    RECIPE(prepare_cc, "cc", "c++", "*-gnu-cc", "*-gnu-c++"),
    RECIPE(prepare_rustc, "rustc"),
    RECIPE(prepare_cargo, "cargo"),
    RECIPE(prepare_go, "go"),
    RECIPE(prepare_build_tool, "make", "gmake", "bmake", "ninja", "cmake", "meson"),
    NULL,
};
