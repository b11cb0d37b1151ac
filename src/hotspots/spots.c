#include "hotspots/spots.h"

#include "hotspots/cache.h"
#include "profile/repeats.h"
#include "remarks/analysis/times.h"

/* A larger function that a library calls is a hot spot of its own, as a thread's is. */
enum { CALLBACK_INSTRUCTIONS_MOST = 80 };

typedef struct {
    Study *study;
    const ProfileIndex *index;
    HotSpots *spots;
    OwnFrame *frames; /* by site */
    uint32_t *owners;
    KeySet loop_keys; /* a routine, and one of its loops */
    ARRAY(OwnFrame) loop_frames;
    KeySet spot_keys;
} Divider;

uint32_t site_loop(const ProfileIndex *index, const Site *site) {
    const Routine *routine = site_routine(index, site);
    return routine && site->instruction < routine->instructions ? routine->loops[site->instruction]
                                                                : NO_ID;
}

bool site_is_kernel(const Run *run, const Site *site) {
    return text_is(run_text(run, run_profile(run)->timing.functions.items[site->function].binary),
                   KERNEL_BINARY);
}

uint32_t node_in_program(const Run *run, uint32_t node) {
    const ProfileIndex *index = run_profile(run);
    uint32_t caller = profile_node(index, node)->caller;
    if (caller == NO_ID || !site_is_kernel(run, profile_node_site(index, node)))
        return node;
    return profile_node_site(index, caller)->function == index->timing.unknown_caller ? node
                                                                                      : caller;
}

StringId site_callee(const ProfileIndex *index, const Site *site) {
    const Routine *routine = site_routine(index, site);
    const Reference *reference = routine ? routine_reference(routine, site->instruction) : NULL;
    /* A call through a pointer in a variable names that variable. */
    return reference && reference->is_code && site->flow != FLOW_NEXT ? reference->name : NO_ID;
}

Time spot_time_in(const Run *run, const HotSpot *spot, size_t repeat) {
    Time time = {0};
    ARRAY_EACH(id, spot->stacks)
        if (stack_is_in(&run_profile(run)->stacks.items[*id], repeat))
            time_add(&time, run_profile(run)->stacks.items[*id].time);
    return time;
}

static OwnFrame loop_frame(Divider *divider, const Site *site) {
    const uint32_t key[] = {site->routine, site_loop(divider->index, site)};
    uint32_t id = KEYSET_ADD(&divider->loop_keys, key);
    if (id == divider->loop_frames.count)
        ARRAY_PUSH(divider->loop_frames,
                   own_frame_of_loop(divider->study, site_routine(divider->index, site), key[1]));
    return divider->loop_frames.items[id];
}

static bool is_in_own_loop(Divider *divider, const Site *site) {
    return site_loop(divider->index, site) != NO_ID && loop_frame(divider, site).is_own;
}

/* For a site that is the person's, under a caller that is. std::sort has its comparator inlined. */
static bool is_called_back(Divider *divider, const Site *site, uint32_t caller) {
    const Routine *routine = site_routine(divider->index, site);
    if (!routine_is_own(divider->study, routine))
        return !is_in_own_loop(divider, site);
    bool is_small = routine->instructions && routine->instructions <= CALLBACK_INSTRUCTIONS_MOST &&
                    !routine->loop_count;
    return is_small && divider->owners[caller] != caller;
}

static void find_owners(Divider *divider) {
    const ProfileIndex *index = divider->index;
    for (uint32_t id = 0; id < index->nodes.count; id++) {
        const ChainNode *node = profile_node(index, id);
        const Site *site = &index->sites.items[node->site];
        uint32_t owner = node->caller == NO_ID ? NO_ID : divider->owners[node->caller];
        if (site->function == index->timing.unknown_caller)
            owner = NO_ID;
        else if (divider->frames[node->site].is_own &&
                 (owner == NO_ID || !is_called_back(divider, site, node->caller)))
            owner = id;
        divider->owners[id] = owner;
    }
}

static StringId find_callee(const Divider *divider, uint32_t owner, uint32_t node) {
    const ProfileIndex *index = divider->index;
    const OwnFrame *frame = &divider->frames[profile_node(index, owner)->site];
    if (frame->library != NO_ID)
        return frame->library;
    StringId named = site_callee(index, profile_node_site(index, owner));
    if (named != NO_ID)
        return named;
    while (profile_node(index, node)->caller != owner)
        node = profile_node(index, node)->caller;
    return index->timing.functions.items[profile_node_site(index, node)->function].symbol;
}

/* Without the machine code, the compiler's remarks still tell which lines make a loop. */
static HotSpot spot_by_remarks(const Divider *divider, const Site *site, HotSpot body) {
    const LoopSet *judged = &remark_times_of(divider->study)->judged;
    uint32_t loop = judged->line_loops[site->lines[0]];
    if (loop != NO_ID) {
        body.kind = SPOT_LOOP;
        body.frame.place.line = judged->loops[loop].spot.place.line;
        body.frame.place.column = judged->loops[loop].spot.place.column;
    }
    return body;
}

/* What tells the stack's spot from the others. */
static HotSpot classify(Divider *divider, uint32_t leaf) {
    const ProfileIndex *index = divider->index;
    uint32_t owner = divider->owners[leaf];
    uint32_t id = profile_node(index, owner == NO_ID ? leaf : owner)->site;
    const Site *site = &index->sites.items[id];
    HotSpot spot = {SPOT_BODY, site->function, divider->frames[id], NO_ID, .site = id};
    if (owner == NO_ID) {
        spot.kind = SPOT_FOREIGN;
    } else if (owner != leaf) {
        spot.kind = SPOT_CALL;
        spot.callee = find_callee(divider, owner, leaf);
    } else if (site_loop(index, site) != NO_ID) {
        spot.kind = SPOT_LOOP;
        spot.frame = is_in_own_loop(divider, site) ? loop_frame(divider, site) : spot.frame;
    } else if (!site_routine(index, site)->instructions) {
        return spot_by_remarks(divider, site, spot);
    }
    return spot;
}

/* A source loop is often several machine loops. Without lines, each machine loop is a spot. */
static void add_stack(Divider *divider, uint32_t id) {
    const ProfileIndex *index = divider->index;
    const Stack *stack = &index->stacks.items[id];
    HotSpot found = classify(divider, node_in_program(divider->study->run, stack->node));
    const Site *site = &index->sites.items[found.site];
    bool has_place = found.kind == SPOT_LOOP || found.kind == SPOT_CALL;
    CodePlace place = has_place ? found.frame.place : NO_CODE_PLACE;
    uint32_t loop = found.kind == SPOT_LOOP && !place.line ? site_loop(index, site) : NO_ID;
    const uint32_t key[] = {found.kind, found.function, place.file, place.line, found.callee, loop};
    uint32_t number = KEYSET_ADD(&divider->spot_keys, key);
    if (number == divider->spots->list.count)
        ARRAY_PUSH(divider->spots->list, found);
    HotSpot *spot = &divider->spots->list.items[number];
    ARRAY_PUSH(spot->stacks, id);
    time_add(&spot->time, stack->time);
    if (site_is_kernel(divider->study->run, profile_node_site(index, stack->node)))
        time_add(&spot->in_kernel, stack->time);
}

/* Adds up times by a key of two numbers, and keeps track of the largest sum. */
typedef struct {
    KeySet keys;
    ARRAY(Time) sums;
    uint32_t best[2];
    Time most;
} Vote;

static void vote_for(Vote *vote, uint32_t first, uint32_t second, Time time) {
    const uint32_t key[] = {first, second};
    uint32_t id = KEYSET_ADD(&vote->keys, key);
    ARRAY_COVER(vote->sums, id);
    time_add(&vote->sums.items[id], time);
    if (vote->sums.items[id].weight > vote->most.weight) {
        vote->most = vote->sums.items[id];
        memcpy(vote->best, key, sizeof key);
    }
}

static void vote_free(Vote *vote) {
    keyset_free(&vote->keys);
    ARRAY_FREE(vote->sums);
}

static void find_hottest_parts(Divider *divider, HotSpot *spot) {
    const ProfileIndex *index = divider->index;
    Vote sites = {.best = {spot->site}}, loops = {.best = {NO_ID, NO_ID}};
    ARRAY_EACH(id, spot->stacks) {
        const Stack *stack = &index->stacks.items[*id];
        uint32_t leaf = node_in_program(divider->study->run, stack->node);
        uint32_t site =
            profile_node(index, spot->kind == SPOT_CALL ? divider->owners[leaf] : leaf)->site;
        bool has_lost_its_line =
            index->sites.items[site].stretch && !divider->frames[site].place.line;
        if (!has_lost_its_line)
            vote_for(&sites, site, 0, stack->time);
        const Site *sampled = profile_node_site(index, stack->node);
        if (sampled->routine != NO_ID)
            vote_for(&loops, sampled->routine, site_loop(index, sampled), stack->time);
    }
    spot->site = sites.best[0];
    if (spot->kind != SPOT_LOOP)
        spot->frame = divider->frames[spot->site];
    spot->routine = loops.best[0];
    spot->loop = loops.best[1];
    spot->in_loop = loops.most;
    vote_free(&sites);
    vote_free(&loops);
}

static int hottest_first(const void *first, const void *second) {
    const HotSpot *a = first, *b = second;
    if (a->time.weight != b->time.weight)
        return ORDER(b->time.weight, a->time.weight);
    return ORDER(a->stacks.items[0], b->stacks.items[0]);
}

const HotSpots *hot_spots(Study *study) {
    if (hot_spot_cache(study)->spots)
        return hot_spot_cache(study)->spots;
    const ProfileIndex *index = run_profile(study->run);
    HotSpots *spots = ARENA_NEW(&study->arena, HotSpots, 1);
    Divider divider = {study, index, spots, MEMORY_NEW(OwnFrame, index->sites.count),
                       ARENA_NEW(&study->arena, uint32_t, index->nodes.count)};
    for (size_t id = 0; id < index->sites.count; id++)
        divider.frames[id] = own_frame_of_site(study, &index->sites.items[id]);
    find_owners(&divider);
    for (uint32_t id = 0; id < index->stacks.count; id++)
        add_stack(&divider, id);
    ARRAY_EACH(spot, spots->list) {
        find_hottest_parts(&divider, spot);
        arena_adopt(&study->arena, spot->stacks.items);
    }
    ARRAY_SORT(spots->list, hottest_first);
    arena_adopt(&study->arena, spots->list.items);
    spots->owners = divider.owners;
    free(divider.frames);
    keyset_free(&divider.loop_keys);
    ARRAY_FREE(divider.loop_frames);
    keyset_free(&divider.spot_keys);
    hot_spot_cache(study)->spots = spots;
    return spots;
}
