#include "remarks/compare/copies.h"

#include "base/hash.h"
#include "remarks/analysis/calls.h"

/* The copies of a loop in one function of one unit. */
typedef struct {
    ARRAY(const Copy *) copies;
    uint64_t host, host_name;
    uint32_t unit;
    uint32_t vectorized, others;
    bool is_followed; /* it stands in a pair already, though it has no partner of its own */
} Home;

typedef ARRAY(Home) Homes;

/* What two homes must have in common in a round. */
typedef struct {
    enum { ANY_HOST, SAME_HOST, SAME_HOST_NAME } host;
    bool same_unit, same_state;
} Rule;

typedef struct {
    CopyPairing *pairing;
    const Sites *sites;
    const Site *loops[SIDE_COUNT];
    Homes homes[SIDE_COUNT];
    Partners partners;
    Rule rule;
} Job;

static Homes find_homes(const Sites *sites, Side side, const Site *site) {
    Homes homes = {0};
    KeySet keys = {0};
    ARRAY_EACH(copy, site->copies) {
        const uint64_t key[] = {copy->host, sites->has_functions ? copy->of.input : 0};
        uint32_t index = KEYSET_ADD(&keys, key);
        if (index >= homes.count)
            ARRAY_PUSH(homes, (Home){.host = copy->host,
                                     .host_name = copy->host_name,
                                     .unit = builds_unit(&sites->builds, side, copy->of.input)});
        Home *home = &homes.items[index];
        ARRAY_PUSH(home->copies, copy);
        bool is_vectorized = copy_verdict(sites, side, copy)->verdict == VERDICT_VECTORIZED;
        *(is_vectorized ? &home->vectorized : &home->others) += copy->of.count;
    }
    keyset_free(&keys);
    return homes;
}

static void add_pair(const Job *job, const Copy *a, const Copy *b) {
    ARRAY_PUSH(job->pairing->pairs->pairs, (LoopPair){{a->of.loop, b->of.loop}});
}

typedef enum { SAME_WIDTH, SAME_VERDICT, NOT_VECTORIZED } Agreement;

typedef struct {
    const Sites *sites;
    const Home *homes[SIDE_COUNT];
    Agreement agreement;
} HomePair;

static uint64_t verdict_key(const void *context, Side side, uint32_t index) {
    const HomePair *both = context;
    const LoopVerdict *loop =
        copy_verdict(both->sites, side, both->homes[side]->copies.items[index]);
    if (both->agreement == NOT_VECTORIZED)
        return loop->verdict == VERDICT_VECTORIZED ? NO_KEY : 1;
    return hash_combine(loop->verdict, both->agreement == SAME_WIDTH ? (uint64_t)loop->width : 0);
}

/* A copy that is vectorized, or one that is not; if possible, one that is still single. */
static const Copy *pick(const HomePair *both, const Partners *partners, Side side,
                        bool vectorized) {
    const Copy *found = NULL;
    for (uint32_t index = 0; index < both->homes[side]->copies.count; index++) {
        const Copy *copy = both->homes[side]->copies.items[index];
        if ((copy_verdict(both->sites, side, copy)->verdict == VERDICT_VECTORIZED) != vectorized)
            continue;
        if (!partners_has(partners, side, index))
            return copy;
        found = copy;
    }
    assert(found);
    return found;
}

/* A call that is added or deleted changes only one of the counts. A verdict that turns moves a copy
 * from one count to the other. */
static bool turns_worse(const Home *from, const Home *to) {
    return to->vectorized < from->vectorized && to->others > from->others;
}

static void pair_verdicts(const Job *job, const Home *a, const Home *b) {
    HomePair both = {job->sites, {a, b}};
    Partners partners = partners_new(a->copies.count, b->copies.count);
    for (; both.agreement <= NOT_VECTORIZED; both.agreement++)
        partners_pair_by_key(&partners, verdict_key, &both);
    for (uint32_t index = 0; index < a->copies.count; index++)
        if (partners_has(&partners, SIDE_A, index))
            add_pair(job, a->copies.items[index],
                     b->copies.items[partners.partners[SIDE_A][index]]);
    bool is_loss = turns_worse(a, b);
    if (is_loss || turns_worse(b, a))
        add_pair(job, pick(&both, &partners, SIDE_A, is_loss),
                 pick(&both, &partners, SIDE_B, !is_loss));
    partners_free(&partners);
}

static uint64_t home_key(const void *context, Side side, uint32_t index) {
    const Job *job = context;
    const Home *home = &job->homes[side].items[index];
    if (home->is_followed)
        return NO_KEY;
    const uint64_t hosts[] = {
        [ANY_HOST] = 0, [SAME_HOST] = home->host, [SAME_HOST_NAME] = home->host_name};
    uint64_t key = hash_combine(hosts[job->rule.host], job->rule.same_unit ? home->unit : 0);
    return job->rule.same_state ? hash_combine(key, !home->vectorized + 2U * !home->others) : key;
}

static void pair_homes(Job *job, Rule rule) {
    job->rule = rule;
    partners_pair_by_key(&job->partners, home_key, job);
}

static bool is_single(const Job *job, Side side, uint32_t index) {
    return !partners_has(&job->partners, side, index) && !job->homes[side].items[index].is_followed;
}

/* B may hold two builds of one of A's units. Each is compared, so neither hides the other. */
static void follow_second_builds(Job *job) {
    for (uint32_t index = 0; index < job->homes[SIDE_B].count; index++) {
        Home *b = &job->homes[SIDE_B].items[index];
        if (b->unit == NO_ID || !is_single(job, SIDE_B, index))
            continue;
        ARRAY_EACH(a, job->homes[SIDE_A]) {
            if (a->host == b->host && a->unit == b->unit) {
                pair_verdicts(job, a, b);
                b->is_followed = true;
            }
        }
    }
}

static void follow_into_silence(Job *job) {
    for (uint32_t index = 0; index < job->homes[SIDE_A].count; index++) {
        Home *home = &job->homes[SIDE_A].items[index];
        if (!home->vectorized || !is_single(job, SIDE_A, index))
            continue;
        Fate fate =
            silence_fate_of_copy(job->pairing->silence, home->copies.items[0], job->loops[SIDE_B]);
        home->is_followed = fate.kind == FATE_LOST;
        ARRAY_EACH(copy, home->copies)
            if (home->is_followed &&
                copy_verdict(job->sites, SIDE_A, *copy)->verdict == VERDICT_VECTORIZED)
                ARRAY_PUSH(job->pairing->pairs->pairs,
                           (LoopPair){{(*copy)->of.loop, NO_ID}, fate.loop});
    }
}

static KeySet find_calls(Study *study) {
    KeySet calls = {0};
    for (RemarkId id = 0; id < remark_count(run_remarks(study->run)); id++) {
        if (remark_outcome(study, id) != OUTCOME_MISSED ||
            remark_call_event(study, id) != CALL_REFUSED)
            continue;
        const uint64_t call[] = {
            host_name_hash(study, study_remark(study, id)->symbol),
            host_name_hash(study, remark_argument(study, id, "Callee")->value)};
        KEYSET_ADD(&calls, call);
    }
    return calls;
}

static bool calls(CopyPairing *pairing, Side side, uint64_t caller, uint64_t callee) {
    for (Side each = 0; each < SIDE_COUNT && !pairing->knows_calls; each++)
        pairing->calls[each] = find_calls(sites_study(pairing->silence->sites, each));
    pairing->knows_calls = true;
    const uint64_t call[] = {caller, callee};
    return KEYSET_FIND(&pairing->calls[side], call) != NO_ID;
}

/* A function that has the loop inlined in one build may call it in the other, and then runs the
 * copy that the callee has. */
static void follow_calls(Job *job, Side side) {
    for (uint32_t index = 0; index < job->homes[side].count; index++) {
        Home *caller = &job->homes[side].items[index];
        ARRAY_EACH(callee, job->homes[!side]) {
            if (!is_single(job, side, index))
                break;
            bool differs = !caller->vectorized != !callee->vectorized;
            if (!differs || !calls(job->pairing, !side, caller->host_name, callee->host_name))
                continue;
            pair_verdicts(job, side == SIDE_A ? caller : callee, side == SIDE_A ? callee : caller);
            caller->is_followed = true;
        }
    }
}

static void pair_all_homes(Job *job) {
    pair_homes(job, (Rule){SAME_HOST, .same_unit = true});
    follow_second_builds(job);
    pair_homes(job, (Rule){SAME_HOST_NAME, .same_unit = true, .same_state = true});
    pair_homes(job, (Rule){SAME_HOST_NAME, .same_unit = true});
    follow_into_silence(job);
    pair_homes(job, (Rule){SAME_HOST, .same_state = true});
    pair_homes(job, (Rule){SAME_HOST});
    pair_homes(job, (Rule){SAME_HOST_NAME, .same_state = true});
    pair_homes(job, (Rule){SAME_HOST_NAME});
    follow_calls(job, SIDE_A);
    follow_calls(job, SIDE_B);
    pair_homes(job, (Rule){ANY_HOST, .same_state = true});
    pair_homes(job, (Rule){ANY_HOST});
}

void copies_pair(CopyPairing *pairing, const Site *a, const Site *b) {
    const Sites *sites = pairing->silence->sites;
    Job job = {pairing, sites, {a, b}};
    if (a->copies.count == 1 && b->copies.count == 1) {
        add_pair(&job, a->copies.items, b->copies.items);
        return;
    }
    for (Side side = 0; side < SIDE_COUNT; side++)
        job.homes[side] = find_homes(sites, side, job.loops[side]);
    job.partners = partners_new(job.homes[SIDE_A].count, job.homes[SIDE_B].count);
    pair_all_homes(&job);
    for (uint32_t index = 0; index < job.homes[SIDE_A].count; index++)
        if (partners_has(&job.partners, SIDE_A, index))
            pair_verdicts(&job, &job.homes[SIDE_A].items[index],
                          &job.homes[SIDE_B].items[job.partners.partners[SIDE_A][index]]);
    partners_free(&job.partners);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        ARRAY_EACH(home, job.homes[side])
            ARRAY_FREE(home->copies);
        ARRAY_FREE(job.homes[side]);
    }
}

void copy_pairing_free(CopyPairing *pairing) {
    keyset_free(&pairing->calls[SIDE_A]);
    keyset_free(&pairing->calls[SIDE_B]);
}
