#include "regexps/domain.h"

#include "regexps/node/given.h"
#include "regexps/node/recipes.h"
#include "regexps/read/formats.h"
#include "regexps/views/views.h"

static const Setting sequence_length = {
    .option = "--length",
    .help = "the longest bytecode sequence: 1 to 16, usually 7",
    .least = 1,
    .most = SEQUENCE_LENGTH_MOST,
    .usual = SEQUENCE_LENGTH_DEFAULT,
};

static void start_index(Run *run, const Settings *settings) {
    run_regexps(run)->sequence_length = settings_value(settings, &sequence_length);
}

static void merge_index(Run *run, const Run *more, const MergeMap *map) {
    regexp_index_merge(run_regexps(run), &run->strings, run_regexps(more), map);
    regexp_callers_merge(&run_regexps(run)->callers, &run_regexps(more)->callers, map);
}

static bool is_within_limits(const Run *run, Error *error) {
    return regexp_index_within_limits(run_regexps(run), error);
}

static void free_index(Run *run) {
    regexp_callers_free(&run_regexps(run)->callers);
    regexp_index_free(run_regexps(run));
}

static const NearMiss near_misses[] = {
    {"bad option: --", "node refused a flag; tracing needs Node.js 26 or later"},
    {NULL, NULL},
};

static const Tab sequences_tab = {
    .name = "Sequences",
    .short_name = "Seqs",
    .position = 3,
    .views = (const View *const[]){&tree_view, &sequences_view, &cycles_view, &places_view, NULL},
    .has_hot_path = true,
};

static const Tab loops_tab = {
    .name = "Loops",
    .position = 4,
    .views = (const View *const[]){&patterns_view, &loops_view, &bytecode_view, NULL},
};

const Domain regexps_domain = {
    .id = DOMAIN_REGEXPS,
    .formats = (const Format *const[]){&v8_trace_format, &node_callers_format, NULL},
    .settings = (const Setting *const[]){&sequence_length, NULL},
    .recipes = (const Recipe *const[]){&node_recipe, &node_runner_recipe, NULL},
    .capture_patterns = given_patterns_capture,
    .hints =
        {.noun = "regexp trace",
         .near_misses = near_misses,
         .name_parts = (const char *const[]){".trace", NULL},
         .too_old_clause = "Node.js is older than 26 and cannot trace",
         .too_old_sentence =
             "A trace needs Node.js 26 or later, as older ones take the flag and print nothing"},
    .index_size = sizeof(RegexpIndex),
    .index_start = start_index,
    .index_merge = merge_index,
    .index_within_limits = is_within_limits,
    .index_free = free_index,
    .cache_size = sizeof(RegexpCache),
    .tabs = (const Tab *const[]){&sequences_tab, &loops_tab, NULL},
    .findings = (const FindingSource *const[]){&regexp_findings, NULL},
    .legacy_reports = (const LegacyReport *const[]){&regexp_sequences_report, NULL},
};
