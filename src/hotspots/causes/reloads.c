/* Values that pass through memory where a register would do. */
#include "hotspots/causes/plain_loops.h"
#include "hotspots/places.h"

static const double wait_least = 0.35;

/* How far a store's bytes lie past the load's. One that comes after the load on the path is that of
 * the iteration before. */
static bool distance_to_store(const Step *load, const Step *store, int64_t *distance) {
    if (!store->operation->access.stores || !steps_distance(load, store, distance))
        return false;
    if (store < load || load->address.kind == MOTION_FIXED)
        return true;
    *distance = (int64_t)((uint64_t)*distance - (uint64_t)load->address.step);
    return load->address.kind == MOTION_STEPS && load->address.step_register == STEP_IS_CONSTANT;
}

/* A load gets its bytes straight from the last store to them, if that store has them all. Otherwise
 * it waits until the store has reached the cache. */
static const Step *find_partial_store(const Scene *scene, const Step *load) {
    size_t count = scene->steps.count, own = (size_t)(load - scene->steps.items);
    for (size_t back = 1;
         load->operation->access.loads && back <= (scene->loop == NO_ID ? own : count); back++) {
        const Step *store = &scene->steps.items[(own + count - back) % count];
        int64_t start = 0, wanted = load->operation->access.size,
                size = store->operation->access.size;
        if (distance_to_store(load, store, &start) && start < wanted && start > -size)
            return start <= 0 && start + size >= wanted ? NULL : store;
    }
    return NULL;
}

static bool follows_partial_store(const Scene *scene, const Step *step) {
    return scene_wait(scene, step) > 0 && find_partial_store(scene, step);
}

/* Inlined library code or one of Rust's macros made it: the person's line shows no such access. */
static bool is_librarys_access(const Scene *scene, const Step *step) {
    bool may_be =
        scene_frame(scene, step).library != NO_ID || scene->build.language == LANGUAGE_RUST;
    return may_be && !scene_access(scene, step).length;
}

bool find_store_forwarding(const Scene *scene, Claim *claim) {
    if (!claim_wait(claim, "store-forwarding", scene_suspects(scene, follows_partial_store),
                    wait_least))
        return false;
    const Step *store = find_partial_store(scene, claim->step);
    if (is_librarys_access(scene, claim->step) && is_librarys_access(scene, store))
        return false;
    claim_add(claim, value_access(scene, "store", store));
    claim_add(claim, value_count("load_size", claim->step->operation->access.size));
    bool is_packed = claim->step->operation->results[0] >= REG_VECTOR;
    const char *flag =
        scene->build.compiler == COMPILER_GCC ? "-fno-tree-slp-vectorize" : "-fno-slp-vectorize";
    bool has_flag =
        scene->build.compiler == COMPILER_GCC || scene->build.compiler == COMPILER_CLANG;
    bool is_own_packing = store->operation->access.size == claim->step->operation->access.size;
    if (!is_packed || !has_flag || !is_own_packing ||
        !claim_flags(scene, claim, "remedy.no-packing", flag))
        claim->remedy = "remedy.same-width";
    return true;
}

static bool is_store(const Scene *scene, const Step *step) {
    (void)scene;
    return step_uses_data(step) && step->operation->access.stores;
}

/* A constant that the compiler keeps in memory has no name. */
static bool is_fixed_variable(const Scene *scene, const Step *step) {
    bool is_global = scene->code->instructions.items[step->instruction].data != 0;
    const Reference *name = routine_reference(scene->code->routine, step->instruction);
    return step_uses_data(step) && step->address.kind == MOTION_FIXED &&
           (!is_global || (name && name->address));
}

static bool reloads(const Scene *scene, const Step *step) {
    return is_fixed_variable(scene, step) && step->operation->access.loads;
}

/* In `data[count++]`, a count that lives in memory looks as if it stayed the same. */
static bool stores_to_array(const Scene *scene, const Step *step) {
    return is_store(scene, step) && (step->address.kind != MOTION_FIXED ||
                                     (step->base.is_reloaded && step->index.is_reloaded));
}

static bool stores_to_fixed(const Scene *scene, const Step *step) {
    return is_fixed_variable(scene, step) && step->operation->access.stores &&
           !stores_to_array(scene, step);
}

static bool loads_from_array(const Scene *scene, const Step *step) {
    (void)scene;
    return step_uses_data(step) && step->operation->access.loads &&
           step->address.kind != MOTION_FIXED;
}

/* Then the person asked for every access. */
static bool is_volatile(const Scene *scene, const Step *step) {
    const Reference *reference = routine_reference(scene->code->routine, step->instruction);
    const SourceFile *file = code_source_place(scene->study, scene->code->routine->function,
                                               scene_frame(scene, step).place)
                                 .file;
    Text name =
        reference ? study_readable(scene->study, reference->name) : scene_access(scene, step);
    name = text_take_end_while(&name, char_is_word);
    for (uint32_t i = 0; file && name.length && i < file->line_count; i++) {
        Text line = file->lines[i];
        if ((text_contains(line, "volatile") || text_contains(line, "tomic")) &&
            text_search(line, name) != TEXT_NOT_FOUND)
            return true;
    }
    return false;
}

/* The access earlier in the iteration that had the same bytes, with a store to other
 * bytes since. */
static const Step *find_clobber(const Scene *scene, const Step *load) {
    const Step *clobber = NULL;
    for (const Step *step = load;
         step_uses_data(load) && load->operation->access.loads && step-- > scene->steps.items;) {
        int64_t distance = 0;
        bool is_comparable = step_uses_data(step) && steps_distance(load, step, &distance);
        if (is_comparable && !distance &&
            step->operation->access.size >= load->operation->access.size)
            return clobber;
        if (step->operation->kind == OPERATION_CALL)
            return NULL;
        if (!is_comparable && is_store(scene, step))
            clobber = step;
    }
    return NULL;
}

static bool is_loaded_again(const Scene *scene, const Step *step) {
    const Step *store = scene_wait(scene, step) > 0 ? find_clobber(scene, step) : NULL;
    /* The person cannot move a load past a store that inlined library code makes. */
    return store && scene_frame(scene, store).library == NO_ID;
}

/* In `image->pixels[i]`, what stays the same is `image->pixels`. */
static Text reloaded_part(const Scene *scene, const Step *reload) {
    const Reference *global = routine_reference(scene->code->routine, reload->instruction);
    Text access = scene_access(scene, reload);
    if (global && !access.length)
        return study_readable(scene->study, global->name);
    ARRAY_EACH(step, scene->steps)
        if (scene_step(scene, step->address_makers[0]) == reload && text_ends(access, "]"))
            return text_head(access, text_find_last(access, "["));
    return access;
}

/* Reloads are quick in themselves. They cost where they keep a simple loop scalar. */
static bool find_reloads_in_plain_loop(const Scene *scene, Claim *claim) {
    const Step *reload = scene_suspects(scene, reloads).worst,
               *store = scene_suspects(scene, stores_to_array).worst;
    const Step *total = scene_suspects(scene, stores_to_fixed).worst,
               *element = scene_suspects(scene, loads_from_array).worst;
    if (!loop_is_plain(scene) || loop_shape(scene).data_exits)
        return false;
    if (total && store && reload && !is_volatile(scene, total)) {
        *claim =
            (Claim){"aliasing.both", "seen.scalar", "remedy.all-locals", .step = store, .share = 1};
    } else if (total && element && !is_volatile(scene, total)) {
        *claim = (Claim){"aliasing.stored", "seen.scalar", "remedy.local-total", .step = total,
                         .share = 1};
        claim_add(claim, value_access(scene, "other", element));
        if (scene_suspects(scene, stores_to_fixed).count > 1)
            claim->remedy = "remedy.all-locals";
    } else if (reload && store && !total && !is_volatile(scene, reload)) {
        *claim = (Claim){"aliasing", "seen.scalar", "remedy.locals", .step = reload, .share = 1};
        Text loaded = reloaded_part(scene, reload);
        bool is_named = loaded.length && !text_equal(loaded, scene_access(scene, store));
        claim_add(claim, value_if(is_named, value_code(scene->study, "loaded", loaded)));
        claim_add(claim, value_flag("is_unnamed", !is_named));
        claim_add(claim, value_access(scene, "store", store));
    }
    claim_add(claim, value_count("count", scene->steps.count));
    return claim->step != NULL;
}

bool find_aliasing(const Scene *scene, Claim *claim) {
    static const double reload_wait_least = 0.2;
    if (scene->build.language == LANGUAGE_GO)
        return false;
    if (find_reloads_in_plain_loop(scene, claim))
        return true;
    if (!claim_wait(claim, "aliasing", scene_suspects(scene, is_loaded_again), reload_wait_least))
        return false;
    claim_add(claim, value_access(scene, "store", find_clobber(scene, claim->step)));
    claim_add(claim, value_access(scene, "loaded", claim->step));
    claim->remedy = "remedy.load-first";
    return true;
}

static bool uses_slot(const Scene *scene, const Step *step) {
    (void)scene;
    return step->operation->access.is_slot;
}

/* Around a call, values are kept on the stack whatever the number of registers. */
bool find_spills(const Scene *scene, Claim *claim) {
    enum { SLOT_ACCESSES_LEAST = 8 };
    static const double spill_wait_least = 0.4;
    Suspects slots = scene_suspects(scene, uses_slot);
    if (scene->loop == NO_ID || slots.count < SLOT_ACCESSES_LEAST || loop_shape(scene).calls ||
        !claim_wait(claim, "spills", slots, spill_wait_least))
        return false;
    claim_add(claim, value_count("count", slots.count));
    claim->remedy = "remedy.split-loop";
    return true;
}
