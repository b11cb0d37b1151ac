#include "pypy/domain.h"
#include "pypy/read/formats.h"
#include "pypy/recipe.h"
#include "pypy/views/views.h"

static const Setting repeats = {
    .option = "--repeats",
    .help = "a run's PyPy processes are repeats: show medians, ranges",
    .is_flag = true,
};

static void start_index(Run *run, const Settings *settings) {
    run_pypy(run)->has_repeats = settings_value(settings, &repeats);
}

static void merge_index(Run *run, const Run *more, const MergeMap *map) {
    counter_index_merge(run_counters(run), run_counters(more), map);
    jit_index_merge(run_jit(run), run_jit(more), map);
}

static void free_index(Run *run) {
    counter_index_free(run_counters(run));
    jit_index_free(run_jit(run));
}

static const NearMiss near_misses[] = {
    {"debug_merge_point(", "it holds PyPy operations without their section markers"},
    {"\x1e\x04", "it is PyPy's binary JITLOG, which optscope does not read; capture with PYPYLOG",
     true},
    {NULL, NULL},
};

static const Tab counters_tab = {
    .name = "Counters",
    .position = 6,
    .views = (const View *const[]){&counters_view, NULL},
};

static const Tab jit_tab = {
    .name = "JIT",
    .position = 5,
    .views = (const View *const[]){&jit_loops_view, &jit_guards_view, &jit_aborts_view,
                                   &jit_ops_view, &jit_time_view, NULL},
    .shows_source = true,
};

const Domain pypy_domain = {
    .id = DOMAIN_PYPY,
    .inputs_pair_by_order = true,
    .formats = (const Format *const[]){&pypy_log_format, NULL},
    .settings = (const Setting *const[]){&repeats, NULL},
    .recipes = (const Recipe *const[]){&pypy_recipe, NULL},
    .hints = {.noun = "PyPy log",
              .near_misses = near_misses,
              .name_parts = (const char *const[]){".log", NULL},
              .why_empty = "PyPy's JIT never started"},
    .index_size = sizeof(PypyIndex),
    .index_start = start_index,
    .index_merge = merge_index,
    .index_free = free_index,
    .cache_size = sizeof(JitCache),
    .tabs = (const Tab *const[]){&counters_tab, &jit_tab, NULL},
    .findings = (const FindingSource *const[]){&jit_findings, &counter_findings, NULL},
};
