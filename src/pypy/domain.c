#include "pypy/domain.h"

#include "pypy/analysis/jit_times.h"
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

/* The logs of one --runs are repeats, unless a run had several processes. */
static void finish_index(Run *run, const SourceSearch *search, const Cancel *cancel) {
    (void)search;
    (void)cancel;
    const JitIndex *index = run_jit(run);
    bool are_repeats = index->logs.count > 1;
    ARRAY_EACH(log, index->logs)
        are_repeats &= log->capture && log->capture == index->logs.items[0].capture;
    run_pypy(run)->has_repeats |= are_repeats;
}

static void free_index(Run *run) {
    jit_samples_free(&run_pypy(run)->samples);
    counter_index_free(run_counters(run));
    jit_index_free(run_jit(run));
}

static void list_sources(Study *study, SourceFiles *sources) {
    const JitPlaces *places = jit_places(study);
    Interner listed = {0};
    for (PlaceId id = 0; id < places->count; id++) {
        const JitLocation *at = &places->items[id].at;
        uint32_t known = interner_count(&listed);
        if (!jit_location_has_source(at) || interner_add(&listed, at->file) < known ||
            !jit_location_is_own(at))
            continue;
        const SourceFile *source =
            study_source(study, at->file, run_jit(study->run)->logs.items[0].input);
        if (source->path)
            ARRAY_PUSH(*sources, source);
    }
    interner_free(&listed);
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
    .index_finish = finish_index,
    .index_free = free_index,
    .cache_size = sizeof(JitCache),
    .tabs = (const Tab *const[]){&counters_tab, &jit_tab, NULL},
    .findings = (const FindingSource *const[]){&jit_findings, &counter_findings, NULL},
    .list_sources = list_sources,
};
