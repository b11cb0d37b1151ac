/* Loads and stores that wait for the caches. */
#include "hotspots/causes/expression.h"
#include "hotspots/causes/plain_loops.h"
#include "hotspots/causes/values.h"
#include "hotspots/places.h"

enum { CACHE_LINE = 64, FIRST_CACHE_BYTES = 32 << 10 };

/* The share of a loop's samples that must follow the accesses. In the programs of
 * tests/fixtures/causes the slow ones have over a half, and a loop that is busy with arithmetic has
 * under a quarter. */
static const double wait_least = 0.35;

/* Without the registers nothing shows how far the data is spread, so the wait must be plainer. */
static const double blind_wait_least = 0.6;

static bool has_event(const Scene *scene, const char *quantity) {
    const Routine *routine = scene->code->routine;
    for (size_t i = 0; i < routine->address_count; i++)
        if (text_is(
                run_text(scene->study->run,
                         profile_address(scene->index, routine->addresses[i].address)->quantity),
                quantity))
            return true;
    return false;
}

static double cycles_of(const Scene *scene) {
    enum { CYCLES_PER_NANOSECOND = 3 };
    bool is_clock =
        text_is(run_text(scene->study->run, scene->index->timing.quantity), QUANTITY_CLOCK);
    return scene->time.weight * (is_clock ? CYCLES_PER_NANOSECOND : 1);
}

static InstructionSamples sum_of_loop(const Scene *scene) {
    InstructionSamples sum = {0};
    for (size_t i = 0; i < scene->code->instructions.count; i++) {
        if (scene->code->routine->loops[i] == scene->loop) {
            sum.cache_misses += scene->code->samples[i].cache_misses;
            sum.branch_misses += scene->code->samples[i].branch_misses;
        }
    }
    return sum;
}

/* Where cache misses were recorded, whether they can account for the wait. */
static bool misses_bear_out(const Scene *scene) {
    enum { MISS_CYCLES = 100 };
    return has_event(scene, QUANTITY_CACHE_MISSES) &&
           sum_of_loop(scene).cache_misses * MISS_CYCLES >= wait_least * cycles_of(scene);
}

static bool branches_on_data(const Scene *scene, const Step *step) {
    const Operation *operation = step->operation;
    bool is_conditional = scene->code->instructions.items[step->instruction].flow == FLOW_BRANCH;
    return is_conditional && operation->input_count &&
           step->inputs[operation->input_count - 1].kind >= MOTION_COMPUTED;
}

/* The clock alone cannot tell a mispredicted branch from a slow test, so this needs the event. */
bool find_branch_misses(const Scene *scene, Claim *claim) {
    enum { MISS_CYCLES = 15 };
    double share = fmin(1, sum_of_loop(scene).branch_misses * MISS_CYCLES / cycles_of(scene));
    Suspects branches = scene_suspects(scene, branches_on_data);
    *claim = (Claim){"branch-miss", "seen.branch-misses", "remedy.branchless",
                     .step = branches.worst, .share = share};
    return branches.worst && share >= wait_least;
}

static bool is_chased(const Scene *scene, const Step *step) {
    (void)scene;
    return step_uses_data(step) && step->address.kind == MOTION_CHASED;
}

static bool is_chase(const Scene *scene, const Step *step) {
    (void)scene;
    return step->is_chase;
}

/* A link that is scaled is an index and not a pointer, so the elements are in one array already. */
static bool scales_link(const Scene *scene, const Step *step) {
    (void)scene;
    const Operation *operation = step->operation;
    if (step->is_chase && step->index.kind == MOTION_CHASED)
        return true;
    bool scales = operation->kind == OPERATION_MULTIPLY ||
                  (operation->kind == OPERATION_LINEAR &&
                   (operation->factors[0] > 1 || operation->factors[1] > 1));
    return scales && step->result.kind == MOTION_CHASED;
}

/* A state machine also loads where its last load says, but from a table that stays in the cache. */
bool find_pointer_chase(const Scene *scene, Claim *claim) {
    const Step *chase = scene_suspects(scene, is_chase).worst;
    if (!chase || !claim_wait(claim, "pointer-chase", scene_suspects(scene, is_chased), wait_least))
        return false;
    Seen addresses = seen_addresses(scene, claim->step);
    bool picks_child = chase->index.kind >= MOTION_COMPUTED && chase->index.span <= UINT8_MAX;
    bool is_pointer = chase->operation->access.size == sizeof(uint64_t) &&
                      (chase->operation->access.index == REG_NONE || picks_child);
    bool is_spread = seen_is_telling(&addresses) && seen_spread(&addresses) >= SPREAD_LEAST;
    bool may_be_spread = !seen_is_telling(&addresses) && claim->share >= blind_wait_least;
    claim_add(claim,
              value_if(is_spread, value_bytes(scene->study, "spread", seen_spread(&addresses))));
    claim_add(claim, value_access(scene, "pointer", chase));
    /* The short chains of a hash table are already what the remedy would lead to. */
    if (loop_runs_long(scene))
        claim->remedy =
            scene_suspects(scene, scales_link).count ? "remedy.locality" : "remedy.array";
    return is_pointer || is_spread || may_be_spread;
}

/* In bytes; 0 if the registers were not recorded, or differ from sample to sample. */
static uint64_t step_size(const Scene *scene, const Step *step) {
    const Motion *address = &step->address;
    uint64_t factor = 1;
    if (address->step_register == STEP_IS_UNKNOWN)
        return 0;
    if (address->step_register != STEP_IS_CONSTANT) {
        Seen values = seen_input(scene, step, address->step_register);
        factor = seen_is_telling(&values) ? seen_median(&values) : 0;
    }
    uint64_t size = factor * (uint64_t)address->step;
    return MIN(size, 0 - size);
}

/* What the step and the accesses at fixed distances from it use in an iteration. */
static uint64_t stream_bytes(const Scene *scene, const Step *step) {
    KeySet places = {0};
    uint64_t bytes = step->operation->access.size;
    const int64_t own = 0;
    KEYSET_ADD(&places, own);
    ARRAY_EACH(other, scene->steps) {
        int64_t distance = 0;
        if (step_uses_data(other) && steps_distance(step, other, &distance) &&
            KEYSET_ADD_IF_NEW(&places, distance))
            bytes += other->operation->access.size;
    }
    keyset_free(&places);
    return bytes;
}

/* A stencil's accesses lie whole steps apart, give or take an element. Copies that unrolling made
 * lie in between. */
static bool may_be_copy(const Scene *scene, const Step *step, const Step *other, int64_t size) {
    if (other == step || !step_uses_data(other) ||
        other->operation->access.stores != step->operation->access.stores ||
        !scene_shares_source(scene, step->instruction, other->instruction))
        return false;
    int64_t distance = 0;
    if (!steps_distance(step, other, &distance))
        return true;
    int64_t within = llabs(distance % size);
    return 2 * MIN(within, size - within) >= CACHE_LINE;
}

/* The step of the loop as it was written, or 0 if that is not clear. Accesses with one place in the
 * source are copies if they divide the step evenly, or if a counter goes by their number. */
static uint64_t written_step_size(const Scene *scene, const Step *step) {
    int64_t size = (int64_t)step_size(scene, step), copies = 1;
    if (size <= 0)
        return (uint64_t)size;
    ARRAY_EACH(other, scene->steps)
        copies += may_be_copy(scene, step, other, size);
    if (copies == 1)
        return (uint64_t)size;
    ARRAY_EACH(other, scene->steps) {
        const Motion *counter = &other->result;
        int64_t distance = 0;
        bool counts = counter->kind == MOTION_STEPS && counter->step_register == STEP_IS_CONSTANT &&
                      (counter->step == copies || counter->step == -copies);
        bool is_next = may_be_copy(scene, step, other, size) &&
                       steps_distance(step, other, &distance) &&
                       (distance == size / copies || distance == -size / copies);
        if (counts || is_next)
            return (uint64_t)(size / copies);
    }
    return 0;
}

static bool is_strided(const Scene *scene, const Step *step) {
    enum { WHOLE_LINE_PARTS = 2, USED_ONE_IN = 4 };
    if (!step_uses_data(step) || step->address.kind != MOTION_STEPS ||
        step->operation->access.size * WHOLE_LINE_PARTS >= CACHE_LINE)
        return false;
    uint64_t size = step_size(scene, step);
    if (size && (size < CACHE_LINE || stream_bytes(scene, step) * USED_ONE_IN > size))
        return false;
    Seen addresses = seen_addresses(scene, step);
    return !seen_is_telling(&addresses) || seen_spread(&addresses) >= FIRST_CACHE_BYTES;
}

/* A sum of such loads may finish after them, and take their samples. */
static bool waits_for_strided(const Scene *scene, const Step *step) {
    for (size_t i = 0; i < OPERATION_INPUTS_MOST && step->operation->is_float; i++)
        if (step->makers[i] != NO_ID && is_strided(scene, scene_step(scene, step->makers[i])))
            return true;
    return is_strided(scene, step);
}

static bool is_in_order(const Scene *scene, const Step *step) {
    return step_uses_data(step) && step->address.kind == MOTION_STEPS && !is_strided(scene, step);
}

/* A transposition reads by rows and writes by columns, so it has a stride in either order. */
static bool is_transposition(const Scene *scene, const Step *strided) {
    ARRAY_EACH(step, scene->steps)
        if (is_in_order(scene, step) &&
            step->operation->access.stores != strided->operation->access.stores)
            return true;
    return false;
}

/* A loop just above the access goes in steps. The compiler may have unrolled those inside it. */
static bool follows_stepping_loop(const Scene *scene, const Step *step) {
    enum { LINES_ABOVE = 4 };
    SourcePlace at = code_source_place(scene->study, scene->code->routine->function,
                                       scene_frame(scene, step).place);
    for (uint32_t above = 1; above <= LINES_ABOVE && above < at.line; above++) {
        Text line = text_trim(source_place_text((SourcePlace){at.file, at.line - above}));
        Text header = text_head(line, text_find(line, "{"));
        if (text_starts(header, "for") &&
            (text_contains(header, "+=") || text_contains(header, "step_by")))
            return true;
    }
    return false;
}

/* Two dimensions take four loops once they are tiled. */
static bool may_be_tiled(const Scene *scene, const Step *step) {
    enum { TILED_DEPTH = 4 };
    size_t depth = 0;
    for (uint32_t loop = scene->loop; loop != NO_ID;
         loop = scene->code->routine->loop_parents[loop])
        depth++;
    return depth >= TILED_DEPTH || follows_stepping_loop(scene, step);
}

static Text strided_access(const Scene *scene, const Step *step) {
    const HotSpot *spot = scene->spot;
    Text loop_line =
        source_place_text(code_source_place(scene->study, spot->function, spot->frame.place));
    return strided_access_at(scene_line(scene, step), scene_frame(scene, step).place.column,
                             loop_line);
}

static const char *stride_remedy(const Scene *scene, const Step *step) {
    enum { STRUCTURE_BYTES_MOST = 1024 };
    const Motion *address = &step->address;
    bool is_in_register =
        address->step_register != STEP_IS_CONSTANT && address->step_register != STEP_IS_UNKNOWN;
    Seen values = is_in_register ? seen_input(scene, step, address->step_register) : (Seen){0};
    /* A sieve's step differs from pass to pass, and is no row of an array. */
    if (seen_is_telling(&values) &&
        values.items[values.count / 4] != values.items[values.count * 3 / 4])
        return NULL;
    Text access = scene_access(scene, step);
    bool has_member =
        text_contains(access, "->") || (text_contains(access, ".") && !text_ends(access, "]"));
    bool has_rows = strided_access(scene, step).length || text_contains(access, "][") ||
                    text_contains(access, "*") || scene->build.language == LANGUAGE_FORTRAN;
    bool is_short = address->step_register == STEP_IS_CONSTANT &&
                    step_size(scene, step) <= STRUCTURE_BYTES_MOST;
    if (is_short && (has_member || !has_rows))
        return "remedy.fields";
    if (!is_transposition(scene, step))
        return "remedy.exchange";
    return may_be_tiled(scene, step) ? NULL : "remedy.tiles";
}

static Text quote_strided(const Scene *scene, Claim *claim) {
    Text call = claim_helpers_call(scene, claim);
    return call.length ? call : strided_access(scene, claim->step);
}

static bool is_scattered(const Scene *scene, const Step *step) {
    return step_uses_data(step) && step->address.kind >= MOTION_COMPUTED &&
           step->address.span >= SPREAD_LEAST && !seen_in_cache(scene, step);
}

static bool steps_in_order(const Scene *scene, const Step *step) {
    return is_in_order(scene, step) && step->operation->access.loads;
}

/* In an array of rows, such as a vector of vectors, each row's address is loaded. Only the source
 * tells a walk down a column from any other scattered access. */
static bool crosses_rows(const Scene *scene, const Step *step) {
    return scene_wait(scene, step) > 0 && step->address.kind == MOTION_LOADED &&
           is_scattered(scene, step) && text_contains(strided_access(scene, step), "][") &&
           scene_suspects(scene, steps_in_order).count;
}

/* `x` in `heat[z][y][x]`. With three loops, exchanging the inner two is not enough. */
static Value last_index_of(const Scene *scene, Text access) {
    bool has_rows = text_contains(access, "][") && text_take_end(&access, "]");
    Text index = text_take_end_while(&access, char_is_word);
    bool is_counter =
        has_rows && text_ends(access, "[") && index.length && !char_is_digit(index.data[0]);
    return value_code(scene->study, "last_index", is_counter ? index : TEXT(""));
}

bool find_crossed_rows(const Scene *scene, Claim *claim) {
    if (!claim_wait(claim, "stride", scene_suspects(scene, crosses_rows), wait_least))
        return false;
    claim_add(claim, value_code(scene->study, "strided", strided_access(scene, claim->step)));
    claim_add(claim, last_index_of(scene, strided_access(scene, claim->step)));
    claim_add(claim, value_flag("is_unknown", true));
    claim->remedy = "remedy.exchange";
    return true;
}

bool find_stride(const Scene *scene, Claim *claim) {
    Suspects strided = scene_suspects(scene, is_strided);
    if (!strided.worst)
        return false;
    uint64_t size = step_size(scene, strided.worst);
    strided.wait = scene_suspects(scene, waits_for_strided).wait;
    if (!claim_wait(claim, "stride", strided, size ? wait_least : blind_wait_least))
        return false;
    uint64_t written = written_step_size(scene, claim->step);
    claim_add(claim, value_if(written, value_bytes(scene->study, "step", written)));
    Text quoted = quote_strided(scene, claim);
    claim_add(claim, quoted.length ? value_code(scene->study, "strided", quoted)
                                   : value_access(scene, "strided", claim->step));
    claim_add(claim,
              last_index_of(scene, quoted.length ? quoted : scene_access(scene, claim->step)));
    claim_add(claim, value_flag("is_unknown", !written));
    claim_add(claim, value_flag("is_fortran", scene->build.language == LANGUAGE_FORTRAN));
    claim->remedy = stride_remedy(scene, claim->step);
    return true;
}

static bool is_prefetch(const Scene *scene, const Step *step) {
    (void)scene;
    return step->operation->kind == OPERATION_PREFETCH;
}

/* A load that became part of an operator has that one's column, which may not say which side. */
static Value quote_scattered(const Scene *scene, const Step *step) {
    Text access = scene_access(scene, step);
    Text indexed =
        indexed_access_at(scene_line(scene, step), scene_frame(scene, step).place.column);
    bool is_indexed = text_find(access, "[") < text_find(access, "(");
    if (indexed.length && !is_indexed && !text_contains(access, "->"))
        return value_code(scene->study, "scattered", indexed);
    return value_access(scene, "scattered", step);
}

bool find_scattered_access(const Scene *scene, Claim *claim) {
    /* In a long loop, such as a compressor's search, the loads are the work, and have no other
     * order. */
    enum { REMEDIED_STEPS_MOST = 40 };
    static const double named_wait_least = 0.2, remedied_wait_least = 0.5;
    if (!claim_wait(claim, "scattered-access", scene_suspects(scene, is_scattered),
                    named_wait_least))
        return false;
    Seen addresses = seen_addresses(scene, claim->step);
    bool is_shown = seen_is_telling(&addresses) || misses_bear_out(scene);
    claim_add(claim, value_if(seen_is_telling(&addresses),
                              value_bytes(scene->study, "spread", seen_spread(&addresses))));
    claim_add(claim, quote_scattered(scene, claim->step));
    /* In a function of a few instructions, a quick load has most samples too. */
    if (!is_shown && scene->loop == NO_ID)
        return false;
    if (claim->share >= remedied_wait_least && scene->steps.count <= REMEDIED_STEPS_MOST &&
        !scene_suspects(scene, is_prefetch).count)
        claim->remedy = "remedy.locality";
    return is_shown ||
           (claim->share >= blind_wait_least && !has_event(scene, QUANTITY_CACHE_MISSES));
}
