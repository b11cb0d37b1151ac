#include "remarks/domain.h"

#include "remarks/analysis/own_code.h"
#include "remarks/analysis/pairing.h"
#include "remarks/read/formats.h"
#include "remarks/read/link_time.h"
#include "remarks/read/log_entries.h"
#include "remarks/read/namesakes.h"
#include "remarks/read/superseded.h"
#include "remarks/recipes.h"
#include "remarks/views/views.h"

static void merge_index(Run *run, const Run *more, const MergeMap *map) {
    remark_index_merge(run_remarks(run), run_remarks(more), map);
    held_logs_merge(run, more, map);
}

static void finish_index(Run *run, const SourceSearch *search, const Cancel *cancel) {
    held_logs_finish(run, search, cancel);
    link_time_overrule_misses(run);
    namesakes_separate(run, search);
}

static void free_index(Run *run) {
    held_logs_free(run);
    remark_index_free(run_remarks(run));
}

static const char as_text[] = "it quotes remarks, but is not the output of a build";

static const char unasked[] =
    "it is a build's output with no remarks; rebuild with -Rpass, -fopt-info, -Cremark or "
    "-gcflags=-m, and keep standard error; see optscope-formats(7)";

static const char from_msvc[] = "it is a report of MSVC's optimizer, which optscope does not read";
static const char from_intel[] = "it is a report of Intel's compiler, which optscope does not read";

static const NearMiss near_misses[] = {
    {"[-Rpass", as_text},
    {": optimized: ", as_text},
    {": missed: ", as_text},
    {"\177ELF",
     "it is an object file or a program; open the record file that was written beside it", true},
    {": info C500", from_msvc},
    {"--- Analyzing function: ", from_msvc},
    {"Begin optimization report for", from_intel},
    {"Global optimization report for", from_intel},
    {"LOOP BEGIN at ", from_intel},
    {" remark #15", from_intel},
    {": Entering directory ", unasked},
    {"make: Nothing to be done", unasked},
    {"ninja: no work to do", unasked},
    {" -c -o ", unasked},
    {"] Building C", unasked},
    {"   Compiling ", unasked},
    {" [-W", unasked},
    {NULL, NULL},
};

static const View *const views[] = {
    &passes_view,        &names_view,    &functions_view,    &files_view,  &remarks_view,
    &vectorization_view, &inlining_view, &instructions_view, &source_view, NULL};

static const Tab tab = {
    .name = "Remarks", .position = 2, .views = views, .shows_source = true, .has_noise = true};

const Domain remarks_domain = {
    .id = DOMAIN_REMARKS,
    .formats = (const Format *const[]){&llvm_yaml_format, &llvm_bitstream_format, &gcc_json_format,
                                       &build_log_format, NULL},
    .recipes = remark_recipes,
    .hints = {.noun = "remarks",
              .near_misses = near_misses,
              .name_parts = (const char *const[]){".yaml", ".bitstream", NULL},
              .own_names = (const char *const[]){"*[.-]opt.yaml", "*[.-]opt.*.yaml",
                                                 "*[.-]opt.bitstream", "*.opt-record.json", NULL},
              .why_empty = "a compiler had no remarks"},
    .index_size = sizeof(RemarkIndex),
    .index_merge = merge_index,
    .find_superseded = superseded_records_find,
    .index_finish = finish_index,
    .index_free = free_index,
    .cache_size = sizeof(RemarkCache),
    .cache_free = pairing_release,
    .tabs = (const Tab *const[]){&tab, NULL},
    .findings = (const FindingSource *const[]){&remark_findings, NULL},
    .check_source = remark_check_source,
    .list_sources = remark_list_sources,
    .legacy_reports = (const LegacyReport *const[]){&opt_stats_report, NULL},
};
