#include "profile/chains.h"

#include "profile/totals.h"

#include <assert.h>

typedef struct {
    Run *run;
    ProfileIndex *index;
    KeySet starts;           /* a binary's path, and the address of a routine in it */
    IdArray started;         /* by those: the routine */
    ARRAY(bool) is_complete; /* by node: its chain reaches the start of the thread */
} Linker;

bool chain_starts_at(Text symbol) {
    return word_is_among(symbol,
                         "main start_thread runtime.main runtime.goexit runtime.goexit.abi0");
}

/* A chain by frame pointers does not show where it ends, and has junk beyond that. */
static bool is_start_of_thread(const Linker *linker, const Site *site) {
    Text symbol =
        run_text(linker->run, linker->index->timing.functions.items[site->function].symbol);
    return chain_starts_at(symbol) ||
           word_is_among(symbol,
                         "_start __libc_start_call_main __libc_start_main runtime.mstart.abi0");
}

static uint32_t add_node(Linker *linker, uint32_t caller, uint32_t site) {
    ChainNode node = {caller, site};
    uint32_t id = KEYSET_ADD(&linker->index->nodes, node);
    if (id == linker->is_complete.count) {
        assert(caller == NO_ID || caller < id);
        bool is_gap =
            linker->index->sites.items[site].function == linker->index->timing.unknown_caller;
        bool is_complete = caller == NO_ID ? !is_gap : linker->is_complete.items[caller];
        ARRAY_PUSH(linker->is_complete, is_complete);
    }
    return id;
}

static uint32_t add_gap(Linker *linker, uint32_t caller) {
    if (!linker->index->timing.has_chains)
        return NO_ID;
    return add_node(linker, caller, totals_add_unknown_caller(linker->run));
}

static const TimedFunction *function_of(const Linker *linker, const Site *site) {
    return &linker->index->timing.functions.items[site->function];
}

/* The routine that a reference of `from` leads to; NULL if it is in another binary. */
static const Routine *routine_at(const Linker *linker, const Site *from,
                                 const Reference *reference) {
    const uint64_t key[] = {function_of(linker, from)->binary, reference->address};
    uint32_t id = reference->address ? KEYSET_FIND(&linker->starts, key) : NO_ID;
    return id < linker->started.count ? &linker->index->routines.items[linker->started.items[id]]
                                      : NULL;
}

/* A library picks one of several functions for a name, such as __strlen_avx2 for strlen. */
static bool names_site(const Linker *linker, const Site *from, const Reference *reference,
                       const Site *site) {
    const Routine *routine = site_routine(linker->index, site);
    if (reference->address) {
        const Routine *target = routine_at(linker, from, reference);
        return target && target->function == site->function;
    }
    Text name = run_text(linker->run, reference->name);
    for (size_t i = 0; routine && i < routine->symbol_count; i++) {
        Text symbol = run_text(linker->run, routine->symbols[i]);
        if (text_equal(symbol, name))
            return true;
        if (text_take(&symbol, "__") && text_equal(text_head(symbol, name.length), name) &&
            text_starts(text_from(symbol, name.length), "_"))
            return true;
    }
    return false;
}

static bool has_frame_pointer(const Linker *linker, const Site *site) {
    const Routine *routine = site_routine(linker->index, site);
    if (!routine)
        return text_is(run_text(linker->run, function_of(linker, site)->binary),
                       "[generated code]");
    /* Without its instructions, nothing speaks against what the kernel found. */
    if (!routine->instructions)
        return true;
    return site->instruction > routine->frame_setup && site->instruction != NO_ID &&
           site->flow != FLOW_RETURN;
}

/* The ways by which a routine that left no frame may have passed control on. */
typedef struct {
    size_t count;
    uint32_t instruction;
} Exits;

static Exits find_exits(const Linker *linker, const Site *from, const Routine *lost,
                        const Site *callee, bool by_jump) {
    Exits named = {0}, jumps = {0};
    for (size_t i = 0; i < lost->reference_count; i++) {
        const Reference *reference = &lost->references[i];
        if (!reference->is_code)
            continue;
        bool is_jump = reference->flow != FLOW_CALL;
        if (is_jump)
            jumps = (Exits){jumps.count + 1, reference->instruction};
        if ((is_jump || !by_jump) && names_site(linker, from, reference, callee))
            named = (Exits){named.count + 1, reference->instruction};
    }
    /* Code in a stripped library has no name to go by. */
    bool may_be_any_jump = by_jump && !named.count && callee->routine == NO_ID;
    return may_be_any_jump ? jumps : named;
}

/* Returns the node that the callee goes under. */
static uint32_t put_back(Linker *linker, uint32_t caller, const Routine *lost, Site callee,
                         bool by_jump) {
    ProfileIndex *index = linker->index;
    Exits exits = find_exits(linker, profile_node_site(index, caller), lost, &callee, by_jump);
    Site site = {lost->function, (uint32_t)(lost - index->routines.items),
                 exits.count == 1 ? exits.instruction : NO_ID, FLOW_CALL};
    uint32_t node = add_node(linker, caller, totals_add_site(linker->run, site));
    return exits.count || by_jump ? node : add_gap(linker, node);
}

static bool stands_at_call(const ProfileIndex *index, const Site *site) {
    const Routine *routine = site_routine(index, site);
    return !routine || !routine->instructions || site->flow == FLOW_CALL || site->flow == FLOW_STOP;
}

/* Returns the node that a callee of this one goes under. */
static uint32_t check_call(Linker *linker, uint32_t caller, FoundBy found_by, Site callee) {
    const Site *site = profile_node_site(linker->index, caller);
    if (found_by == FOUND_RUNNING)
        return caller;
    if (!stands_at_call(linker->index, site))
        return add_gap(linker, NO_ID);
    const Routine *routine = site_routine(linker->index, site);
    const Reference *call = routine ? routine_reference(routine, site->instruction) : NULL;
    call = call && call->is_code ? call : NULL;
    const Routine *target = call ? routine_at(linker, site, call) : NULL;
    if (call && names_site(linker, site, call, &callee))
        return caller;
    if (found_by == FOUND_AFTER_SKID)
        return call ? add_gap(linker, caller) : caller;
    bool is_next_frame = found_by == FOUND_BY_TABLE || has_frame_pointer(linker, &callee);
    if (target)
        return put_back(linker, caller, target, callee, is_next_frame);
    return is_next_frame ? caller : add_gap(linker, caller);
}

static uint32_t link_frame(Linker *linker, const RawChains *raw, const uint32_t *nodes,
                           const RawFrame *frame) {
    uint32_t site = linker->index->address_sites.items[frame->address], caller = NO_ID;
    bool has_caller = frame->caller != CHAIN_COMPLETE && frame->caller != CHAIN_BROKEN;
    bool is_complete = has_caller ? linker->is_complete.items[nodes[frame->caller]]
                                  : frame->caller == CHAIN_COMPLETE;
    if (!is_complete && is_start_of_thread(linker, &linker->index->sites.items[site]))
        return add_node(linker, NO_ID, site);
    if (has_caller) {
        FoundBy found_by = (FoundBy)KEYSET_AT(&raw->frames, RawFrame, frame->caller)->found_by;
        caller =
            check_call(linker, nodes[frame->caller], found_by, linker->index->sites.items[site]);
    } else if (!is_complete) {
        caller = add_gap(linker, NO_ID);
    }
    return add_node(linker, caller, site);
}

static void list_starts(Linker *linker) {
    for (uint32_t id = 0; id < linker->index->routines.count; id++) {
        const Routine *routine = &linker->index->routines.items[id];
        const uint64_t key[] = {linker->index->timing.functions.items[routine->function].binary,
                                routine->start};
        if (KEYSET_ADD_IF_NEW(&linker->starts, key))
            ARRAY_PUSH(linker->started, id);
    }
}

void chains_build(Run *run, const RawChains *raw) {
    Linker linker = {run, run_profile(run)};
    list_starts(&linker);
    uint32_t *nodes = MEMORY_NEW(uint32_t, raw->frames.count);
    for (uint32_t id = 0; id < raw->frames.count; id++)
        nodes[id] = link_frame(&linker, raw, nodes, KEYSET_AT(&raw->frames, RawFrame, id));
    ARRAY_EACH(stack, raw->stacks)
        if (stack->time.samples)
            ARRAY_PUSH(linker.index->stacks,
                       (Stack){nodes[stack->node], stack->recording, stack->time});
    free(nodes);
    keyset_free(&linker.starts);
    ARRAY_FREE(linker.started);
    ARRAY_FREE(linker.is_complete);
}
