#include "remarks/compare/silence.h"

#include "remarks/analysis/facts.h"
#include "remarks/compare/written.h"

static const Fate gone = {FATE_GONE};

static Fate unknown(Doubt doubt) {
    return (Fate){FATE_UNKNOWN, .doubt = doubt};
}

/* What B shows of the code around one of A's copies. */
typedef struct {
    const Sites *sites;
    const Coverage *coverage;
    Study *study;
    const Copy *copy;
    uint32_t unit; /* B's input for the copy's unit, or NO_ID */
    bool is_log, is_gcc;
    bool is_mute; /* that input would not tell of a missed loop */
} Inquiry;

static Inquiry inquire(Silence *silence, const Copy *copy, const BuildFile *file) {
    const Sites *sites = silence->sites;
    Study *study = sites_study(sites, SIDE_B);
    if (!silence->coverage.units)
        silence->coverage = coverage_of(study);
    Inquiry inquiry = {sites, &silence->coverage, study, copy,
                       sites->builds.sides[SIDE_A].partner_inputs[copy->of.input]};
    if (inquiry.unit == NO_ID && file) {
        bool is_log = input_is_build_log(&study->run->inputs.items[file->input]);
        inquiry.unit = file->id != NO_ID || is_log ? file->input : NO_ID;
    }
    if (inquiry.unit == NO_ID)
        return inquiry;
    const Input *input = &study->run->inputs.items[inquiry.unit];
    inquiry.is_log = input_is_build_log(input);
    inquiry.is_gcc = input->producer == &gcc_producer;
    inquiry.is_mute = silence->coverage.units[inquiry.unit] == UNIT_MUTE;
    return inquiry;
}

static uint32_t line_of(Written written, uint32_t token) {
    return written.file->outline->tokens.items[token].line;
}

static Fate lost_at(Written written) {
    const CodeToken *keyword = &written.file->outline->tokens.items[written.loop->whole.start];
    return (Fate){FATE_LOST,
                  {written.file->name, keyword->line, keyword->column, written.file->input}};
}

/* The token at a place in B, if that lies in the loop's file; otherwise NO_ID. */
static uint32_t token_in(const BuildFile *file, Location at) {
    return at.file == file->id ? code_token_at(&file->outline->tokens, at.line, at.column) : NO_ID;
}

static bool range_has(TokenRange range, uint32_t token) {
    return token >= range.start && token < range.end;
}

/* A remark on another function's copy does not count, if the copy's own function is still there. */
static bool is_dissolved(const Inquiry *inquiry, Written written) {
    const BuildFile *file = written.file;
    bool host_stays =
        inquiry->sites->has_functions &&
        coverage_of_function(inquiry->coverage, inquiry->copy->host) != FUNCTION_ABSENT;
    ARRAY_EACH(id, inquiry->coverage->dissolved) {
        const Remark *remark = study_remark(inquiry->study, *id);
        uint32_t token = token_in(file, remark->location);
        if (!range_has(written.loop->whole, token))
            continue;
        const CodeLoop *named = &file->outline->loops.items[code_loop_at(file->outline, token)];
        if ((named == written.loop || named->is_macro) &&
            (!host_stays ||
             host_name_hash(inquiry->study, remark->symbol) == inquiry->copy->host_name))
            return true;
    }
    uint64_t name = text_hash(written.function->name);
    return KEYSET_FIND(&inquiry->coverage->folded, name) != NO_ID ||
           KEYSET_FIND(&inquiry->coverage->folded, inquiry->copy->host_name) != NO_ID;
}

static bool is_single_in_b(const Sites *sites, const Site *site) {
    return !partners_has(&sites->partners, SIDE_B, (uint32_t)(site - sites->lists[SIDE_B].items));
}

/* The compiler may now vectorize another loop of the nest, or name this one by another place. */
static bool is_vectorized_otherwise(const Inquiry *inquiry, Written written) {
    const CodeOutline *outline = written.file->outline;
    const CodeLoop *nest = written.loop;
    while (nest->around != NO_ID)
        nest = &outline->loops.items[nest->around];
    ARRAY_EACH(site, inquiry->sites->lists[SIDE_B]) {
        if (site->state < SITE_MIXED)
            continue;
        uint32_t partner =
            inquiry->sites->partners.partners[SIDE_B][site - inquiry->sites->lists[SIDE_B].items];
        bool is_new =
            partner == NO_ID || site_at(inquiry->sites, SIDE_A, partner)->state < SITE_MIXED;
        if (is_new && range_has(nest->whole, token_in(written.file, site->place)))
            return true;
    }
    return false;
}

/* rustc may name a `for` by its own line in one build, and by a line of the library in the next. */
static bool host_gained_a_library_loop(const Inquiry *inquiry) {
    ARRAY_EACH(site, inquiry->sites->lists[SIDE_B])
        if (site->is_hosted && site->state >= SITE_MIXED &&
            site->copies.items->host == inquiry->copy->host && is_single_in_b(inquiry->sites, site))
            return true;
    return false;
}

/* By the source alone: whether it is compiled in any case, or is used by a function that is. */
static bool is_reachable(const CodeOutline *outline, const CodeFunction *function, size_t depth) {
    enum { CALLS_FOLLOWED_MOST = 3 };
    if (function->is_always_compiled || depth == CALLS_FOLLOWED_MOST)
        return true;
    ARRAY_EACH(caller, outline->functions)
        if (caller != function && code_function_uses(outline, caller, function->name) &&
            is_reachable(outline, caller, depth + 1))
            return true;
    return false;
}

/* For a loop that stands in B's source. A static function that nothing calls is not compiled. */
static Fate fate_of_written(const Inquiry *inquiry, Written written) {
    const BuildFile *file = written.file;
    const CodeFunction *function = written.function;
    if (inquiry->unit == NO_ID)
        return unknown(DOUBT_NO_RECORDS);
    if (inquiry->is_mute && !inquiry->is_log)
        return lost_at(written);
    if (is_dissolved(inquiry, written) || is_vectorized_otherwise(inquiry, written))
        return gone;
    if (written.loop->is_conditional || host_gained_a_library_loop(inquiry))
        return unknown(DOUBT_IF_GONE);
    if (coverage_has_lines(inquiry->coverage, file->id, line_of(written, function->whole.start),
                           line_of(written, function->whole.end - 1)))
        return lost_at(written);
    /* LLVM's records name every function that is compiled. GCC's and a log need not. */
    if (!inquiry->is_log)
        return inquiry->is_gcc && function->is_always_compiled ? lost_at(written) : gone;
    if (language_file_is_header(file->name))
        return unknown(inquiry->is_mute ? DOUBT_UNHEARD : DOUBT_IF_GONE);
    return is_reachable(file->outline, function, 0) ? lost_at(written) : gone;
}

static bool has_verdict(const Sites *sites, Written written) {
    ARRAY_EACH(site, sites->lists[SIDE_B])
        if (site->state != SITE_SILENT && site->place.file == written.file->id &&
            site->place.line >= line_of(written, written.loop->whole.start) &&
            range_has(written.loop->whole, token_in(written.file, site->place)))
            return true;
    return false;
}

static bool stands_at(Written written, Location place) {
    const CodeTokens *tokens = &written.file->outline->tokens;
    return range_has(written.loop->whole, code_token_at(tokens, place.line, place.column));
}

/* Without A's source, it may be any loop of its function that has no verdict. Where the function is
 * not known, it may be any of the file, and is taken to be one only at its old place. */
static Fate search_source(const Inquiry *inquiry, const Site *site, const BuildFile *file,
                          bool is_unheard) {
    Fate fate = gone;
    for (uint32_t loop = 0; loop < file->outline->loops.count; loop++) {
        Written written = written_in_file(file, loop);
        bool is_in_place = stands_at(written, site->place);
        bool is_in_function = text_hash(written.function->name) == site->function;
        if (written.loop->has_inner_loop || (written.loop->is_macro && !is_in_place) ||
            (inquiry->sites->has_functions && !is_in_function) ||
            has_verdict(inquiry->sites, written))
            continue;
        Fate own = fate_of_written(inquiry, written);
        if (own.kind == FATE_LOST && !(is_unheard && (is_in_function || is_in_place)))
            own = unknown(is_unheard ? DOUBT_UNHEARD : DOUBT_IF_GONE);
        if (own.kind == FATE_LOST && is_in_place)
            return own;
        if (fate.kind != FATE_LOST && own.kind != FATE_GONE)
            fate = own;
    }
    return fate;
}

static bool is_unoptimized(const Inquiry *inquiry, uint64_t function) {
    return inquiry->sites->has_functions &&
           coverage_of_function(inquiry->coverage, function) == FUNCTION_UNOPTIMIZED;
}

static Fate fate_without_text(const Inquiry *inquiry, const Site *site, const BuildFile *file) {
    bool is_unheard = inquiry->is_mute || is_unoptimized(inquiry, inquiry->copy->host) ||
                      is_unoptimized(inquiry, site->function);
    if (file && file->fits && !site->is_hosted) {
        bool unit_is_silent =
            inquiry->unit != NO_ID && inquiry->coverage->units[inquiry->unit] != UNIT_HAS_VERDICTS;
        bool log_omits_file = inquiry->is_log && file->id == NO_ID;
        Fate fate =
            search_source(inquiry, site, file, is_unheard || unit_is_silent || log_omits_file);
        /* The source shows no loop that a goto or a macro makes. */
        bool may_be_hidden =
            is_unheard && !inquiry->is_log &&
            code_token_at(&file->outline->tokens, site->place.line, site->place.column) != NO_ID;
        return fate.kind == FATE_GONE && may_be_hidden ? unknown(DOUBT_IF_GONE) : fate;
    }
    if (is_unheard)
        return unknown(DOUBT_UNHEARD);
    /* LLVM's records name every function that is compiled. */
    bool host_may_stay =
        !inquiry->sites->has_functions || inquiry->is_gcc ||
        coverage_of_function(inquiry->coverage, inquiry->copy->host) != FUNCTION_ABSENT;
    return host_may_stay && inquiry->unit != NO_ID ? unknown(DOUBT_IF_GONE) : gone;
}

Fate silence_fate_of_loop(Silence *silence, const Site *site, const Copy *copy,
                          const Site *partner) {
    const Sites *sites = silence->sites;
    if (partner) {
        Inquiry inquiry = inquire(silence, copy, site_file(sites, SIDE_B, partner));
        return fate_of_written(&inquiry, written_of(sites, SIDE_B, partner));
    }
    const BuildFile *own = site_file(sites, SIDE_A, site), *file = NULL;
    if (own && own->counterpart != NO_ID)
        file = &sites->builds.sides[SIDE_B].files.items[own->counterpart];
    /* Both texts were compared, and B's has no such loop. */
    if (site->loop != NO_ID && file)
        return gone;
    Inquiry inquiry = inquire(silence, copy, file);
    return fate_without_text(&inquiry, site, file);
}

Fate silence_fate_of_copy(Silence *silence, const Copy *copy, const Site *partner) {
    Inquiry inquiry = inquire(silence, copy, NULL);
    if (inquiry.unit == NO_ID || !inquiry.sites->has_functions)
        return gone;
    ARRAY_EACH(other, partner->copies)
        if (other->of.input == inquiry.unit && other->host_name == partner->function)
            return gone;
    bool has_verdicts = inquiry.coverage->units[inquiry.unit] == UNIT_HAS_VERDICTS;
    bool is_compiled_silently =
        coverage_has_code(inquiry.coverage, partner->function, inquiry.unit) &&
        (!has_verdicts || is_unoptimized(&inquiry, partner->function));
    if (!inquiry.is_mute && !is_compiled_silently)
        return gone;
    Location at = partner->place;
    return (Fate){FATE_LOST,
                  {run_text(inquiry.study->run, at.file), at.line, at.column, inquiry.unit}};
}

void silence_free(Silence *silence) {
    coverage_free(&silence->coverage);
}
