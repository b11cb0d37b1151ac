#include "hotspots/domain.h"

#include "base/number.h"
#include "hotspots/cache.h"
#include "hotspots/views/views.h"
#include "profile/own_files.h"
#include "profile/read/formats.h"
#include "profile/read/thread_files.h"
#include "profile/recipe.h"
#include "profile/resolve.h"
#include "pypy/samples/samples.h"
#include "pypy/views/views.h"

static void merge_index(Run *run, const Run *more, const MergeMap *map) {
    profile_index_merge(run_profile(run), run_profile(more), map);
}

static bool is_within_limits(const Run *run, Error *error) {
    if (run_profile(run)->addresses.count <= PROFILE_ADDRESSES_MOST)
        return true;
    return FAIL(error, "the profiles are over the limit of %s different addresses",
                GROUPED(PROFILE_ADDRESSES_MOST));
}

static void finish_index(Run *run, const SourceSearch *search, const Cancel *cancel) {
    thread_files_explain(run);
    profile_resolve(run, search, cancel);
    jit_samples_join(run, search, cancel);
}

static void free_index(Run *run) {
    profile_index_free(run_profile(run));
}

static void free_cache(Study *study) {
    keyset_free(&profile_cache(study)->asked_files);
    ARRAY_FREE(profile_cache(study)->files);
    ARRAY_FREE(hot_spot_cache(study)->owners);
    inlined_times_free(&profile_cache(study)->inlined);
}

/* For a run of PyPy it opens on the Python lines, as the other views show only PyPy's own code. */
static const Tab tab = {
    .name = "Time",
    .position = 1,
    .views = (const View *const[]){&jit_lines_view, &hotspots_view, &flame_view, &calls_view,
                                   &callers_view, &profile_view, &lines_view, &assembly_view,
                                   &hot_line_view, NULL},
    .shows_source = true,
};

const Domain profile_domain = {
    .id = DOMAIN_PROFILE,
    .formats = (const Format *const[]){&perf_data_format, NULL},
    .recipes = (const Recipe *const[]){&perf_recipe, NULL},
    .hints = {.noun = "perf samples", .name_parts = (const char *const[]){"perf.data", NULL}},
    .index_size = sizeof(ProfileIndex),
    .index_merge = merge_index,
    .index_within_limits = is_within_limits,
    .index_finish = finish_index,
    .index_free = free_index,
    .cache_size = sizeof(HotSpotCache),
    .cache_free = free_cache,
    .tabs = (const Tab *const[]){&tab, NULL},
    .findings = (const FindingSource *const[]){&time_findings, NULL},
    .list_sources = profile_list_sources,
    .list_programs = profile_list_programs,
};
