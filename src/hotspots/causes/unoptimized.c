/* Code that was compiled without optimization. */
#include "hotspots/causes/scene.h"

/* No optimizer stores a value on the stack only to load it with the next instruction. */
static bool loads_back_at_once(const RoutineCode *code) {
    for (size_t i = 1; i < code->routine->instructions; i++) {
        const Access *store = &code->operations[i - 1].access, *load = &code->operations[i].access;
        if (store->is_slot && store->stores && load->is_slot && load->loads &&
            store->base == load->base && store->offset == load->offset &&
            store->base == machine_frame_pointer(code->routine->machine))
            return true;
    }
    return false;
}

/* Unoptimized code keeps every variable on the stack. Optimized code turns to the stack only when
 * the registers are all taken, those that survive calls included. */
static bool looks_unoptimized(const RoutineCode *code) {
    enum { SLOT_USES_LEAST = 4, SLOT_USES_ONE_IN = 4, SAVED_REGISTERS_MOST = 1 };
    const Routine *routine = code->routine;
    size_t slot_uses = 0;
    uint32_t saved = 0;
    for (size_t i = 0; i < routine->instructions; i++) {
        const Operation *operation = &code->operations[i];
        uint8_t reg = operation->result_count ? operation->results[0] : REG_NONE;
        bool is_frame = reg == machine_stack_pointer(routine->machine) ||
                        reg == machine_frame_pointer(routine->machine);
        slot_uses += operation->access.is_slot && !operation->is_vector;
        if (reg < GENERAL_REGISTERS && !is_frame && register_survives_calls(routine->machine, reg))
            saved |= 1U << reg;
    }
    bool has_enough = slot_uses >= SLOT_USES_LEAST || loads_back_at_once(code);
    return has_enough && slot_uses * SLOT_USES_ONE_IN >= routine->instructions &&
           __builtin_popcount(saved) <= SAVED_REGISTERS_MOST;
}

/* Flags that say -O0 may be only those of a link, or be overruled by a pragma, so the code has to
 * agree. Go saves no registers, and has only its flags to go by. */
static bool is_unoptimized(const Scene *scene, uint32_t routine) {
    const Build *build = &scene->build;
    if (build->compiler == COMPILER_GO ||
        (build->level != LEVEL_NONE && build->level != LEVEL_UNKNOWN))
        return build->level == LEVEL_NONE;
    return scene->index->routines.items[routine].instructions &&
           looks_unoptimized(routine_code(scene->study, routine));
}

/* Optimizing does not speed up a system's library. */
static bool runs_in_own_binary(const Scene *scene) {
    const HotSpot *spot = scene->spot;
    if (spot->routine == NO_ID || 2 * spot->in_kernel.weight > spot->time.weight)
        return false;
    return !scene->index->timing.functions
                .items[scene->index->routines.items[spot->routine].function]
                .is_system;
}

bool find_unoptimized(const Scene *scene, Claim *claim) {
    uint32_t routine = scene->index->sites.items[scene->spot->site].routine;
    if (routine == NO_ID || !runs_in_own_binary(scene))
        return false;
    /* A function that only calls a template is too short to tell, but the template's code tells. */
    bool has_templates =
        scene->build.language == LANGUAGE_RUST || scene->build.language == LANGUAGE_CXX;
    bool is_told_by_template = has_templates && scene->build.level == LEVEL_UNKNOWN &&
                               is_unoptimized(scene, scene->spot->routine);
    if (!is_told_by_template && !is_unoptimized(scene, routine))
        return false;
    *claim = (Claim){"unoptimized", "seen.stack-variables", "remedy.optimize", .share = 1,
                     .group = GROUP_UNOPTIMIZED};
    claim->is_aftermath = scene->spot->kind == SPOT_FOREIGN;
    if (scene->build.language == LANGUAGE_RUST)
        claim->remedy = "remedy.optimize-rust";
    else if (scene->build.language == LANGUAGE_GO)
        *claim = (Claim){"unoptimized", "seen.go-flags", "remedy.optimize-go", .share = 1,
                         .group = GROUP_UNOPTIMIZED};
    return scene->spot->kind != SPOT_FOREIGN || scene->build.level == LEVEL_NONE || has_templates;
}
