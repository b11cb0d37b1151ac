/* The programs that give remarks, and the recipe for each. */
#include "remarks/recipes.h"

#include "base/path.h"
#include "core/captured.h"
#include "remarks/recipes/recipes.h"

/* In a build, cc has a full path, and is usually a link that tells what it is without asking. */
static bool is_clang(CapturePlan *plan) {
    const char *program = plan->words.items[plan->program];
    Text name = path_ending(text_of(plan_absolute_path(plan, program)), 1);
    if (text_contains(name, "gcc") || text_contains(name, "-g++"))
        return false;
    return text_contains(name, "clang") || text_contains(plan_ask_version(plan), "clang");
}

static bool prepare_cc(CapturePlan *plan, Error *error) {
    return is_clang(plan) ? prepare_clang(plan, error) : prepare_gcc(plan, error);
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
