/* A call or a long sequence, where newer processors have one instruction. */
#include "hotspots/causes/callees.h"
#include "hotspots/causes/plain_loops.h"
#include "hotspots/places.h"

typedef struct {
    const char *names;
    const char *instruction, *level; /* of x86-64, that has it */
} Replacement;

static const Replacement replacements[] = {
    {"popcountdi2 popcountsi2", "popcnt", "x86-64-v2"},
    {"floor ceil trunc rint nearbyint", "roundsd", "x86-64-v2"},
    {"floorf ceilf truncf rintf nearbyintf", "roundss", "x86-64-v2"},
    {"fma fmaf mul_add", "vfmadd", "x86-64-v3"},
    {"extendhfsf2 truncsfhf2", "vcvtph2ps", "x86-64-v3"},
};

/* glibc has a variant for each processor, such as __floor_sse41. */
static const Replacement *find_replacement(Text symbol) {
    Text name = plain_c_name(symbol);
    size_t scope = text_find_last(name, "::");
    name = scope == TEXT_NOT_FOUND ? name : text_from(name, scope + 2);
    (void)(text_take_end(&name, "_sse41") || text_take_end(&name, "_fma3"));
    for (size_t i = 0; i < COUNT_OF(replacements); i++)
        if (word_is_among(name, replacements[i].names))
            return &replacements[i];
    return NULL;
}

static bool claim_replacement(const Scene *scene, Claim *claim, const Routine *caller, Text name) {
    const Replacement *replacement = find_replacement(name);
    if (!replacement || !caller || caller->machine != MACHINE_X86_64)
        return false;
    const char *option = scene->build.language == LANGUAGE_RUST ? "-C target-cpu=" : "-march=";
    claim->cause = "instruction-set";
    /* Without call chains, nothing else ties the callee's time to the loop that calls it. */
    if (!scene->index->timing.has_chains)
        claim->group = GROUP_INSTRUCTION_SET;
    claim_add(claim, value_text("callee", plain_c_name(name)));
    claim_add(claim, value_string("one", replacement->instruction));
    return claim_flags(scene, claim, "remedy.newer-cpu",
                       arena_printf(&scene->study->arena, "%s%s", option, replacement->level).data);
}

/* For the time in the function that is called. */
bool find_replaceable_call(const Scene *scene, Claim *claim) {
    const HotSpot *spot = scene->spot;
    const Run *run = scene->study->run;
    const Site *site = &scene->index->sites.items[spot->site];
    const Routine *routine = site_routine(scene->index, site);
    claim->evidence = "seen.library";
    if (spot->kind == SPOT_CALL) {
        Text called = run_text(run, site_callee(scene->index, site));
        return claim_replacement(scene, claim, routine,
                                 find_replacement(called) ? called : callee_value(scene).cell.text);
    }
    Text name = run_text(run, scene->index->timing.functions.items[spot->function].symbol);
    if (spot->kind != SPOT_FOREIGN || scene->index->timing.has_chains ||
        !claim_replacement(scene, claim, routine, name))
        return false;
    claim->remedy = NULL;
    claim->is_aftermath = true;
    return true;
}

static Text name_called_by(const Scene *scene, const Step *step) {
    const Reference *reference = routine_reference(scene->code->routine, step->instruction);
    return reference ? run_text(scene->study->run, reference->name) : TEXT("");
}

static bool is_replaceable_call(const Scene *scene, const Step *step) {
    return step->operation->kind == OPERATION_CALL && find_replacement(name_called_by(scene, step));
}

/* For the time of a short loop around such calls, which goes into saving and moving values. */
bool find_loop_of_replaceable_calls(const Scene *scene, Claim *claim) {
    enum { STEPS_FOR_EACH_CALL = 16 };
    Suspects calls = scene_suspects(scene, is_replaceable_call);
    if (scene->spot->kind != SPOT_LOOP || scene->steps.count > STEPS_FOR_EACH_CALL * calls.count ||
        calls.count < loop_shape(scene).calls)
        return false;
    *claim = (Claim){.evidence = "seen.calls", .step = calls.worst, .share = 1};
    claim_add(claim, value_count("count", scene->steps.count));
    claim_add(claim, value_count("calls", calls.count));
    return claim_replacement(scene, claim, scene->code->routine,
                             name_called_by(scene, calls.worst));
}

static bool is_in_bit_count(const Scene *scene, const Step *step) {
    OwnFrame frame = scene_frame(scene, step);
    Text library = study_readable(scene->study, frame.library),
         statement = scene_statement(scene, step);
    return text_contains(library, "count_ones") || text_contains(library, "popcount") ||
           (text_contains(library, "bitset") && text_contains(library, "count")) ||
           text_contains(statement, "__builtin_popcount") || text_contains(statement, "count_ones");
}

static bool counts_bits_at_once(const Scene *scene, const Step *step) {
    (void)scene;
    return step->operation->kind == OPERATION_COUNT_BITS || step->operation->kind == OPERATION_CALL;
}

/* Without POPCNT, clang and rustc count bits with a dozen shifts and masks. */
bool find_long_bit_count(const Scene *scene, Claim *claim) {
    enum { SEQUENCE_LEAST = 8, STEPS_MOST = 400 };
    static const double sequence_wait_least = 0.4;
    if (scene->code->routine->machine != MACHINE_X86_64 || scene->steps.count > STEPS_MOST ||
        scene_suspects(scene, counts_bits_at_once).count)
        return false;
    Suspects sequence = scene_suspects(scene, is_in_bit_count);
    if (sequence.count < SEQUENCE_LEAST ||
        !claim_wait(claim, "instruction-set.sequence", sequence, sequence_wait_least))
        return false;
    claim_add(claim, value_count("count", sequence.count));
    return claim_flags(scene, claim, "remedy.newer-cpu",
                       scene->build.language == LANGUAGE_RUST ? "-C target-cpu=native"
                                                              : "-march=native");
}
