/* The programs that give remarks, and the recipe for each. */
#include "remarks/recipes/recipes.h"

#include "base/path.h"
#include "remarks/recipes.h"

static bool prepare_cc(CapturePlan *plan, Error *error) {
    bool is_clang = text_contains(plan_ask_version(plan), "clang");
    return is_clang ? prepare_clang(plan, error) : prepare_gcc(plan, error);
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
