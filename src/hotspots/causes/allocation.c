/* The allocator, the collector, and the kernel's work of handing out fresh pages. */
#include "hotspots/causes/callees.h"
#include "hotspots/compiler_words.h"
#include "hotspots/places.h"
#include "remarks/analysis/facts.h"

/* The allocator has at least this share of a call that is there to allocate. In a short string's
 * constructor it has about 0.4, and filling the string has the rest. */
static const double allocator_share_least = 0.25;

static const double faults_share_least = 0.4;

static bool frees(Text symbol) {
    return word_is_among(plain_c_name(symbol), "free cfree munmap") ||
           text_starts_any(symbol, "_Zdl _Zda") || text_ends(symbol, "_dealloc") ||
           text_starts_any(symbol, "runtime.gcBg runtime.gcDrain runtime.bgsweep "
                                   "runtime.bgscavenge runtime.gcStart runtime.gcMark");
}

static bool grows(Text symbol) {
    return text_is(plain_c_name(symbol), "realloc") || text_contains(symbol, "_M_realloc_") ||
           text_contains(symbol, "_M_mutate") || text_contains(symbol, "grow_one") ||
           text_contains(symbol, "finish_grow") || text_starts_any(symbol, "runtime.growslice");
}

static bool is_allocator(Text symbol) {
    static const char names[] = "malloc calloc posix_memalign aligned_alloc memalign strdup mmap "
                                "mmap64 malloc_consolidate unlink_chunk.constprop.0 unlink_chunk";
    return word_is_among(plain_c_name(symbol), names) || frees(symbol) || grows(symbol) ||
           text_contains(symbol, "9_M_createE") || text_ends(symbol, "rust_alloc") ||
           text_ends(symbol, "rdl_alloc") ||
           text_starts_any(symbol, "_Znw _Zna runtime.mallocgc runtime.newobject runtime.makeslice "
                                   "runtime.concatstring");
}

/* Go's compiler says what it could not keep on the stack, and through which step that gets out. */
static void name_escape(const Scene *scene, Claim *claim) {
    Study *study = scene->study;
    CodePlace at = scene->spot->frame.place;
    IdArray remarks = remarks_on_code(study, scene->spot->function, at.file, at.line, at.line);
    ARRAY_EACH(id, remarks) {
        Text name = run_text(study->run, study_remark(study, *id)->name);
        const Argument *value = remark_argument(study, *id, "Value");
        if (value && word_is_among(name, "MovedToHeap Escapes")) {
            claim_add(claim, value_code(study, "escaping", run_text(study->run, value->value)));
            claim->remedy = "remedy.no-escape";
        } else if (value && text_is(name, "EscapeStep")) {
            Text step = run_text(study->run, value->value);
            /* The compiler's own name for a variadic call's arguments is in no source. */
            if (!text_contains(step, "... argument"))
                claim_add(claim, value_code(study, "escape", step));
        }
    }
    ARRAY_FREE(remarks);
}

static void choose_go_remedy(const Scene *scene, Claim *claim) {
    const HotSpot *spot = scene->spot;
    Text callee = run_text(scene->study->run, spot->callee);
    Text line =
        source_place_text(code_source_place(scene->study, spot->function, spot->frame.place));
    if (text_starts(callee, "runtime.concatstring")) {
        claim->cause = "allocation.joining";
        claim->remedy = text_contains(line, "+=") ? "remedy.builder" : claim->remedy;
    } else if (text_starts(callee, "runtime.convT")) {
        claim->cause = "allocation.boxing";
        claim->remedy = "remedy.no-boxing";
    } else {
        name_escape(scene, claim);
    }
}

static bool makes_copy(const Scene *scene) {
    Text symbol = run_text(scene->study->run, scene->spot->callee);
    return symbol_copies_object(symbol) || text_ends(callee_value(scene).cell.text, "clone");
}

bool find_allocation(const Scene *scene, Claim *claim) {
    const HotSpot *spot = scene->spot;
    double share = spot->kind == SPOT_CALL || spot->kind == SPOT_FOREIGN
                       ? share_through(scene, is_allocator)
                       : 0;
    if (share < allocator_share_least ||
        (spot->kind == SPOT_FOREIGN && spot->in_kernel.samples == spot->time.samples))
        return false;
    bool is_freeing = 2 * share_through(scene, frees) > share;
    *claim = (Claim){is_freeing ? "allocation.free" : "allocation",
                     "seen.allocator",
                     "remedy.reuse",
                     .share = share,
                     .group = GROUP_ALLOCATION,
                     .is_aftermath = is_freeing};
    claim_add(claim, callee_value(scene));
    if (spot->kind == SPOT_FOREIGN) {
        claim->cause = "allocation.unowned";
        claim->remedy = NULL;
        claim->is_aftermath = true;
    } else if (is_freeing && !spot_is_in_loop(scene)) {
        claim->remedy = NULL;
    } else if (2 * share_through(scene, grows) > share) {
        claim->cause = "allocation.growth";
        claim->remedy = "remedy.reserve";
        claim->speaks_for_its_kind = true;
    } else if (scene->build.language == LANGUAGE_GO) {
        choose_go_remedy(scene, claim);
    } else if (text_is(callee_value(scene).cell.text, "string::substr")) {
        claim->cause = "allocation.copy";
        claim->remedy = "remedy.view";
    } else if (!is_freeing && makes_copy(scene)) {
        claim->cause = "allocation.copy";
        claim->remedy =
            scene->build.language == LANGUAGE_RUST ? "remedy.no-clone" : "remedy.no-copy";
    }
    return true;
}

static bool is_page_fault(const Run *run, uint32_t node) {
    uint32_t in_program = node_in_program(run, node);
    return in_program != node &&
           !profile_node_site(run_profile(run), in_program)->follows_system_call;
}

/* Whether the allocator gives pages back to the kernel inside a loop. The same memory is then
 * faulted in again and again. Unmapping costs about a tenth of what the faults do. */
static bool returns_pages(const Scene *scene, Time faults) {
    enum { FAULTS_FOR_EACH_RETURN = 100 };
    Time returned = {0};
    ARRAY_EACH(stack, scene->index->stacks) {
        const Site *site =
            profile_node_site(scene->index, node_in_program(scene->study->run, stack->node));
        if (site->follows_system_call && chain_passes_through(scene->study, stack->node, frees) &&
            chain_is_in_loop(scene->index, stack->node))
            time_add(&returned, stack->time);
    }
    return returned.samples > 1 && returned.weight * FAULTS_FOR_EACH_RETURN >= faults.weight;
}

/* The kernel is entered from the middle of the program by interrupts too, but those are short. */
bool find_page_faults(const Scene *scene, Claim *claim) {
    enum { SAMPLES_LEAST = 3 };
    Time faults = {0};
    ARRAY_EACH(id, scene->spot->stacks)
        if (is_page_fault(scene->study->run, scene->index->stacks.items[*id].node))
            time_add(&faults, scene->index->stacks.items[*id].time);
    if (faults.samples < SAMPLES_LEAST ||
        faults.weight < faults_share_least * scene->spot->time.weight)
        return false;
    *claim = (Claim){"allocation.first-touch", "seen.faults",
                     .share = faults.weight / scene->spot->time.weight};
    if (returns_pages(scene, faults))
        *claim = (Claim){"allocation.faults", "seen.faults", "remedy.keep-buffer",
                         .share = claim->share, .group = GROUP_ALLOCATION};
    claim->site = &scene->index->sites.items[scene->spot->site];
    return true;
}
