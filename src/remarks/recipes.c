/* The programs that give remarks, and the recipe for each. */
#include "remarks/recipes/recipes.h"

#include "remarks/recipes.h"

static bool prepare_cc(CapturePlan *plan, Error *error) {
    bool is_clang = text_contains(plan_ask_version(plan), "clang");
    return is_clang ? prepare_clang(plan, error) : prepare_gcc(plan, error);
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
    RECIPE(NULL, "make", "gmake", "bmake", "ninja", "samu", "cmake", "meson"),
    NULL,
};
