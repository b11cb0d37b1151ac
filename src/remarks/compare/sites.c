#include "remarks/compare/sites.h"

#include "base/parallel.h"
#include "remarks/analysis/facts.h"
#include "remarks/analysis/own_code.h"
#include "remarks/analysis/symbols.h"
#include "remarks/compare/written_in.h"

uint64_t host_hash(Study *study, StringId symbol) {
    return text_hash(symbols_stable(study, symbol));
}

uint64_t host_name_hash(Study *study, StringId symbol) {
    return text_hash(symbols_own_name(study, symbol));
}

typedef struct {
    Sites *sites;
    Side side;
} SideJob;

/* A loop may have gone to any file that is new, or come from one that is gone. */
static bool may_hold_loops(const Builds *builds, Side side, const BuildFile *file) {
    if (file_is_foreign(builds->sides[side].study, file->id))
        return false;
    return file->has_verdicts || file->counterpart == NO_ID ||
           builds->sides[!side].files.items[file->counterpart].has_verdicts;
}

static void read_sources(void *context) {
    const SideJob *job = context;
    Build *build = &job->sites->builds.sides[job->side];
    for (uint32_t file = 0; file < build->files.count; file++)
        if (may_hold_loops(&job->sites->builds, job->side, &build->files.items[file]))
            builds_read_source(build, file);
}

/* What makes two copies one site: a loop of the outline, or else a place. */
typedef struct {
    uint64_t host; /* only if it is hosted */
    uint32_t file, loop, line, column;
} SiteKey;

typedef struct {
    Sites *sites;
    Side side;
    Study *study;
    bool *has_text; /* by file */
    KeySet keys;
    FunctionStarts starts;
} Builder;

static Site *add_site(Builder *builder, SiteKey key, Location place) {
    SiteList *list = &builder->sites->lists[builder->side];
    uint32_t index = KEYSET_ADD(&builder->keys, key);
    if (index == list->count)
        ARRAY_PUSH(*list, (Site){.place = place, .file = key.file, .loop = key.loop});
    return &list->items[index];
}

static void add_written_loops(Builder *builder, uint32_t file) {
    const BuildFile *own = &builder->sites->builds.sides[builder->side].files.items[file];
    for (uint32_t loop = 0; loop < own->outline->loops.count; loop++) {
        const CodeToken *keyword =
            &own->outline->tokens.items[own->outline->loops.items[loop].whole.start];
        add_site(builder, (SiteKey){.file = file, .loop = loop},
                 (Location){own->id, keyword->line, keyword->column});
    }
}

static uint32_t written_loop(const Builder *builder, uint32_t file, Location at) {
    if (!builder->has_text[file])
        return NO_ID;
    const CodeOutline *outline =
        builder->sites->builds.sides[builder->side].files.items[file].outline;
    uint32_t token = code_token_at(&outline->tokens, at.line, at.column);
    return token == NO_ID ? NO_ID : code_loop_at(outline, token);
}

static void note_verdict(Study *study, Site *site, const LoopVerdict *loop) {
    SiteState state = loop->verdict == VERDICT_VECTORIZED ? SITE_VECTORIZED : SITE_MISSED;
    site->state = site->state == SITE_SILENT || site->state == state ? state : SITE_MIXED;
    RemarkId cause = state == SITE_MISSED ? loop_cause(study, loop) : NO_ID;
    if (cause != NO_ID && !site->cause)
        site->cause = (uint32_t)text_hash(verdict_reason_name(study, cause));
}

static void add_copies(Builder *builder, const LoopCopies *copies, const LoopVerdict *loop) {
    Study *study = builder->study;
    const Remark *remark = study_remark(study, loop->remark);
    Location at = remark->location;
    Copy copy = {*copies};
    if (builder->sites->has_functions) {
        copy.host = host_hash(study, remark->symbol);
        copy.host_name = host_name_hash(study, remark->symbol);
    }
    bool is_hosted = !at.line || file_is_foreign(study, at.file);
    uint32_t file = builds_file(&builder->sites->builds, builder->side, at.file, copies->input);
    SiteKey key = {is_hosted ? copy.host : 0, file, NO_ID, at.line, at.column};
    uint32_t written = is_hosted || file == NO_ID ? NO_ID : written_loop(builder, file, at);
    Site *site = add_site(builder, written == NO_ID ? key : (SiteKey){0, file, written}, at);
    if (!site->copies.count) {
        site->place = at;
        site->is_hosted = is_hosted;
        site->function = copy.host_name;
        if (builder->sites->has_functions && !is_hosted)
            site->function = text_hash(loop_written_in(&builder->starts, loop));
    }
    note_verdict(study, site, loop);
    ARRAY_PUSH(site->copies, copy);
}

static int by_place(const void *first, const void *second) {
    const Site *a = first, *b = second;
    if (a->file != b->file)
        return ORDER(a->file, b->file);
    if (a->place.line != b->place.line)
        return ORDER(a->place.line, b->place.line);
    if (a->place.column != b->place.column)
        return ORDER(a->place.column, b->place.column);
    return a->copies.count && b->copies.count
               ? ORDER(a->copies.items->of.loop, b->copies.items->of.loop)
               : ORDER(a->loop, b->loop);
}

static void list_sites(void *context) {
    const SideJob *job = context;
    const Build *build = &job->sites->builds.sides[job->side];
    Builder builder = {job->sites, job->side, build->study, MEMORY_NEW(bool, build->files.count),
                       .starts = function_starts_find(build->study)};
    for (uint32_t file = 0; file < build->files.count; file++) {
        builder.has_text[file] = builds_have_text(&job->sites->builds, job->side, file);
        if (builder.has_text[file])
            add_written_loops(&builder, file);
    }
    const Verdicts *verdicts = verdicts_of(build->study);
    for (size_t i = 0; i < verdicts->copies_count; i++)
        add_copies(&builder, &verdicts->copies[i], &verdicts->loops[verdicts->copies[i].loop]);
    ARRAY_SORT(job->sites->lists[job->side], by_place);
    function_starts_free(&builder.starts);
    keyset_free(&builder.keys);
    free(builder.has_text);
}

/* A study belongs to one thread at a time. */
static void for_both_sides(Sites *sites, void (*work)(void *context)) {
    SideJob a = {sites, SIDE_A}, b = {sites, SIDE_B};
    if (sites_study(sites, SIDE_A) != sites_study(sites, SIDE_B)) {
        parallel_both(work, &a, &b);
    } else {
        work(&a);
        work(&b);
    }
}

static bool names_functions(Study *study) {
    const RemarkIndex *index = run_remarks(study->run);
    ARRAY_EACH(record, index->vectorizer)
        if (remark_has_function(study, record->remark))
            return true;
    return !index->vectorizer.count;
}

void sites_open(Sites *sites, Study *a, Study *b) {
    *sites = (Sites){.has_functions = names_functions(a) && names_functions(b),
                     .share_a_compiler = studies_share_a_compiler(a, b)};
    Builds *builds = &sites->builds;
    builds_open(builds, a, b);
    for (uint32_t file = 0; file < builds->sides[SIDE_A].files.count; file++) {
        const BuildFile *own = &builds->sides[SIDE_A].files.items[file];
        if (own->has_verdicts && own->counterpart == NO_ID && !file_is_foreign(a, own->id))
            builds_seek_counterpart(builds, file);
    }
    for_both_sides(sites, read_sources);
    for_both_sides(sites, list_sites);
    sites->partners = partners_new(sites->lists[SIDE_A].count, sites->lists[SIDE_B].count);
}

void sites_close(Sites *sites) {
    for (Side side = 0; side < SIDE_COUNT; side++) {
        ARRAY_EACH(site, sites->lists[side])
            ARRAY_FREE(site->copies);
        ARRAY_FREE(sites->lists[side]);
    }
    partners_free(&sites->partners);
    builds_close(&sites->builds);
}
