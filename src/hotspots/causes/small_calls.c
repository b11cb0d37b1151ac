/* Calls that cost as much as the work of what they call. The calling loop and the callee are two
 * hot spots, and both blame the call. */
#include "hotspots/causes/callees.h"
#include "hotspots/causes/plain_loops.h"
#include "hotspots/causes/values.h"
#include "hotspots/compiler_words.h"
#include "hotspots/places.h"
#include "remarks/analysis/calls.h"

/* A call, its arguments and its return are about half a dozen instructions. */
enum { CALLEE_INSTRUCTIONS_MOST = 24, LOOP_STEPS_MOST = 30 };

/* With this many samples, a call through a pointer or a function counts as busy. */
enum { SAMPLES_LEAST = 20 };

static bool is_short(const Scene *scene, const Routine *routine) {
    if (!routine || !routine->instructions || routine->instructions > CALLEE_INSTRUCTIONS_MOST ||
        routine->loop_count)
        return false;
    const RoutineCode *code =
        routine_code(scene->study, (uint32_t)(routine - scene->index->routines.items));
    ARRAY_EACH(instruction, code->instructions) {
        bool is_tail_call = instruction->flow == FLOW_INDIRECT ||
                            (instruction->flow == FLOW_JUMP &&
                             instructions_target(&code->instructions, instruction) == NO_ID);
        if (is_tail_call || (instruction->flow == FLOW_CALL && !routine->is_go))
            return false;
    }
    return true;
}

static bool is_small(const Scene *scene, const Routine *routine) {
    return is_short(scene, routine) && routine_is_own(scene->study, routine);
}

static bool calls_directly(const Scene *scene, const Routine *caller, const Reference *call,
                           const Routine *callee) {
    const TimedFunction *functions = scene->index->timing.functions.items;
    if (!call || !call->is_code)
        return false;
    if (!call->address)
        return call->name == callee->symbols[0];
    return call->address == callee->start &&
           functions[caller->function].binary == functions[callee->function].binary;
}

static bool is_called_by_name(const Scene *scene, const Routine *callee) {
    ARRAY_EACH(caller, scene->index->routines)
        for (size_t i = 0; i < caller->reference_count; i++)
            if (caller->references[i].is_code && caller != callee &&
                calls_directly(scene, caller, &caller->references[i], callee))
                return true;
    return false;
}

static bool calls_through_pointer(const Scene *scene, uint32_t routine, uint32_t instruction) {
    const Reference *call = routine_reference(&scene->index->routines.items[routine], instruction);
    return routine_code(scene->study, routine)->instructions.items[instruction].flow == FLOW_CALL &&
           (!call || !call->is_code);
}

/* Where no chain tells whom a pointer leads to: the only call through a pointer after which a loop
 * has many samples, or NULL. */
static const Site *find_only_pointer_call(const Scene *scene) {
    const Site *found = NULL;
    ARRAY_EACH(site, scene->index->sites) {
        if (site_loop(scene->index, site) == NO_ID || !site->instruction ||
            scene->index->timing.functions.items[site->function].is_system ||
            routine_code(scene->study, site->routine)->samples[site->instruction].time.samples <
                SAMPLES_LEAST ||
            !calls_through_pointer(scene, site->routine, site->instruction - 1))
            continue;
        if (found && (found->routine != site->routine || found->instruction != site->instruction))
            return NULL;
        found = site;
    }
    if (!found)
        return NULL;
    Site *call = ARENA_NEW(&scene->study->arena, Site, 1);
    *call = (Site){found->function, found->routine, found->instruction - 1};
    return call;
}

/* Its callee is then the hottest function that nothing calls by name, if that is small. Some
 * processors give nearly all of a small callee's samples to the instruction after the call, so a
 * few will do if no other candidate is busy. */
static const Routine *guess_pointers_callee(const Scene *scene, const Step *step) {
    const Site *call = find_only_pointer_call(scene);
    if (!call || call->routine != scene->routine || call->instruction != step->instruction)
        return NULL;
    const Routine *found = NULL;
    bool is_any_busy = false;
    ARRAY_EACH(routine, scene->index->routines) {
        bool is_busy = routine->time.samples >= SAMPLES_LEAST;
        if (routine == scene->code->routine || !routine->time.samples ||
            !(is_busy || is_small(scene, routine)) || is_called_by_name(scene, routine))
            continue;
        is_any_busy |= is_busy;
        if (!routine->loop_count && (!found || routine->time.weight > found->time.weight))
            found = routine;
    }
    if (!found || (is_any_busy && found->time.samples < SAMPLES_LEAST))
        return NULL;
    return is_small(scene, found) ? found : NULL;
}

/* What the step calls, if that is small each time; otherwise NULL. */
static const Routine *find_small_callee(const Scene *scene, const Step *step) {
    const ProfileIndex *index = scene->index;
    const Reference *call = routine_reference(scene->code->routine, step->instruction);
    ARRAY_EACH(routine, index->routines)
        if (calls_directly(scene, scene->code->routine, call, routine))
            return is_small(scene, routine) ? routine : NULL;
    const Routine *found = NULL;
    for (uint32_t id = 0; id < index->nodes.count; id++) {
        uint32_t caller = profile_node(index, id)->caller;
        const Site *from = caller == NO_ID ? NULL : profile_node_site(index, caller),
                   *to = profile_node_site(index, id);
        if (!from || from->routine != scene->routine || from->instruction != step->instruction ||
            site_is_kernel(scene->study->run, to))
            continue;
        found = site_routine(index, to);
        if (!is_small(scene, found))
            return NULL;
    }
    return found ? found : guess_pointers_callee(scene, step);
}

/* The call in a loop through which the spot has most of its time, or NULL. */
static const Site *find_hot_call(const Scene *scene) {
    const ProfileIndex *index = scene->index;
    double *weights = MEMORY_NEW(double, index->sites.count);
    const Site *found = NULL;
    ARRAY_EACH(id, scene->spot->stacks) {
        uint32_t caller =
            profile_node(index, node_in_program(scene->study->run, index->stacks.items[*id].node))
                ->caller;
        if (caller == NO_ID)
            continue;
        uint32_t site = profile_node(index, caller)->site;
        weights[site] += index->stacks.items[*id].time.weight;
        if (2 * weights[site] > scene->spot->time.weight)
            found = &index->sites.items[site];
    }
    free(weights);
    return found && site_loop(index, found) != NO_ID &&
                   own_frame_of_site(scene->study, found).is_own
               ? found
               : NULL;
}

/* Without call chains: a call of it that has samples next to it, if just one function has such
 * calls. */
static const Site *find_only_call(const Scene *scene) {
    const Site *found = NULL;
    ARRAY_EACH(site, scene->index->sites) {
        const Routine *caller = site_routine(scene->index, site);
        if (site_loop(scene->index, site) == NO_ID || !site->instruction)
            continue;
        if (!calls_directly(scene, caller, routine_reference(caller, site->instruction - 1),
                            scene->code->routine))
            continue;
        if (found && found->function != site->function)
            return NULL;
        found = site;
    }
    if (!found)
        return NULL;
    Site *call = ARENA_NEW(&scene->study->arena, Site, 1);
    *call = (Site){found->function, found->routine, found->instruction - 1};
    return call;
}

static bool forbids_inlining(const Scene *scene, const Routine *callee) {
    enum { LINES_ABOVE = 4 };
    SourcePlace start =
        code_source_place(scene->study, callee->function,
                          scene->index->timing.functions.items[callee->function].start);
    for (uint32_t above = 0; above <= LINES_ABOVE && above < start.line; above++) {
        Text line = source_place_text((SourcePlace){start.file, start.line - above});
        if (above && text_ends(text_trim(line), "}"))
            break;
        if (text_contains(line, "noinline") || text_contains(line, "noipa") ||
            text_contains(line, "inline(never)"))
            return true;
    }
    return false;
}

/* The compiler's own words for why it left the call, or no data. */
static Text find_refusal(const Scene *scene, const Site *call) {
    CodePlace at = own_frame_of_site(scene->study, call).place;
    IdArray remarks = remarks_on_code(scene->study, call->function, at.file, at.line, at.line);
    Text found = {0};
    ARRAY_EACH(id, remarks) {
        if (found.data || remark_call_event(scene->study, *id) != CALL_REFUSED)
            continue;
        found = remark_message(scene->study, *id);
        text_take_field(&found, " because ");
        if (!found.length)
            found = run_text(scene->study->run, study_remark(scene->study, *id)->name);
    }
    ARRAY_FREE(remarks);
    return found;
}

static void explain(const Scene *scene, Claim *claim, const Site *call, const Routine *callee) {
    const Routine *caller = site_routine(scene->index, call);
    const Reference *reference = routine_reference(caller, call->instruction);
    const TimedFunction *functions = scene->index->timing.functions.items;
    Build build = build_of(scene->study, caller);
    bool is_c = build.language == LANGUAGE_C || build.language == LANGUAGE_CXX;
    const char *why = NULL;
    if (!reference || !reference->is_code) {
        why = "why.pointer";
        claim->remedy = "remedy.direct-call";
    } else if (forbids_inlining(scene, callee)) {
        why = "why.forbidden";
        claim->remedy = "remedy.allow-inlining";
    } else if (functions[caller->function].binary != functions[callee->function].binary) {
        why = "why.library";
        claim->remedy = is_c ? "remedy.header" : NULL;
    } else if (caller->unit != callee->unit && is_c) {
        why = "why.other-file";
        claim->remedy = "remedy.header";
    } else if (!reference->address) {
        why = "why.interposable";
        claim_flags(scene, claim, "remedy.flags", "-fno-semantic-interposition");
    } else if (is_c) {
        claim->remedy = "remedy.force-inline";
    }
    claim_add(claim, value_text("why", why ? phrase(&scene->study->arena, why, NO_VALUES)
                                           : find_refusal(scene, call)));
}

static bool claim_call(const Scene *scene, Claim *claim, const Site *call, const Routine *callee) {
    Buffer name = {0};
    symbol_add_spoken(&name, scene->study,
                      scene->index->timing.functions.items[callee->function].symbol);
    *claim = (Claim){"small-call", "seen.small-callee", .share = 1};
    Site *kept = ARENA_NEW(&scene->study->arena, Site, 1);
    *kept = *call;
    claim->site = kept;
    claim_add(claim, value_text("callee", arena_keep(&scene->study->arena, &name)));
    claim_add(claim, value_count("count", callee->instructions));
    explain(scene, claim, call, callee);
    return call->function != callee->function;
}

static bool loads(const Scene *scene, const Step *step) {
    (void)scene;
    return step_uses_data(step) && step->operation->access.loads &&
           step->operation->kind != OPERATION_CALL;
}

/* A getter that misses the cache is no faster when it is inlined. In a function of two or three
 * instructions a quick load has most samples too, but then the addresses lie close together. */
static bool may_wait_for_memory(const Scene *scene) {
    static const double load_wait_most = 0.7;
    const Step *load = scene_suspects(scene, loads).worst;
    return load && scene_wait(scene, load) > load_wait_most && !seen_in_cache(scene, load);
}

/* std::function calls through a function of the library's, into which the person's is inlined. */
bool find_small_wrapped_call(const Scene *scene, Claim *claim) {
    const HotSpot *spot = scene->spot;
    if (spot->kind != SPOT_CALL ||
        !text_is(callee_value(scene).cell.text, "function::operator()") || !spot_is_in_loop(scene))
        return false;
    double weight = 0;
    ARRAY_EACH(id, spot->stacks) {
        const Stack *stack = &scene->index->stacks.items[*id];
        const Routine *routine =
            site_routine(scene->index, profile_node_site(scene->index, stack->node));
        if (is_short(scene, routine))
            weight += stack->time.weight;
    }
    *claim = (Claim){"small-call.wrapped", "seen.library", "remedy.template",
                     .share = weight / spot->time.weight};
    return 2 * weight > spot->time.weight;
}

bool find_small_call(const Scene *scene, Claim *claim) {
    if (scene->spot->kind == SPOT_CALL || may_wait_for_memory(scene))
        return false;
    if (scene->loop == NO_ID) {
        if (!is_small(scene, scene->code->routine))
            return false;
        const Site *call =
            scene->index->timing.has_chains ? find_hot_call(scene) : find_only_call(scene);
        if (!call && !is_called_by_name(scene, scene->code->routine))
            call = find_only_pointer_call(scene);
        return call && claim_call(scene, claim, call, scene->code->routine);
    }
    const Step *found = NULL;
    const Routine *callee = NULL;
    if (scene->steps.count > LOOP_STEPS_MOST * loop_shape(scene).calls)
        return false;
    for (size_t i = 0; i < scene->steps.count; i++) {
        if (scene->steps.items[i].operation->kind != OPERATION_CALL)
            continue;
        found = &scene->steps.items[i];
        callee = find_small_callee(scene, found);
        if (!callee)
            return false;
    }
    return found &&
           claim_call(scene, claim,
                      &(Site){scene->code->routine->function, scene->routine, found->instruction},
                      callee);
}
