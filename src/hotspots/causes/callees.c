#include "hotspots/causes/callees.h"

#include "hotspots/causes/expression.h"
#include "hotspots/places.h"

bool chain_passes_through(Study *study, uint32_t node, NameTest test) {
    const ProfileIndex *index = run_profile(study->run);
    uint32_t owner = hot_spots(study)->owners[node];
    for (uint32_t id = node; id != NO_ID; id = profile_node(index, id)->caller) {
        const Site *site = profile_node_site(index, id);
        StringId callee = id == node ? NO_ID : site_callee(index, site),
                 symbol = index->timing.functions.items[site->function].symbol;
        if (callee != NO_ID && test(run_text(study->run, callee)))
            return true;
        if (id == owner)
            return false;
        if (symbol != NO_ID && test(run_text(study->run, symbol)))
            return true;
    }
    return false;
}

double share_through(const Scene *scene, NameTest test) {
    double weight = 0;
    ARRAY_EACH(id, scene->spot->stacks)
        if (chain_passes_through(scene->study, scene->index->stacks.items[*id].node, test))
            weight += scene->index->stacks.items[*id].time.weight;
    return weight > 0 ? weight / scene->spot->time.weight : 0;
}

static bool is_inlined_from(const Scene *scene, const Site *site, NameTest test) {
    const Routine *routine = site_routine(scene->index, site);
    const Stretch *stretch = routine ? routine_stretch(routine, site->instruction) : NULL;
    for (uint32_t call = stretch ? stretch->call : NO_ID; call != NO_ID;
         call = routine->calls[call].caller)
        if (test(run_text(scene->study->run, routine->calls[call].callee)))
            return true;
    return false;
}

Inlined find_inlined_from(const Scene *scene, NameTest test) {
    const Site *hottest = &scene->index->sites.items[scene->spot->site];
    double weight = 0, most = 0;
    ARRAY_EACH(id, scene->spot->stacks) {
        const Stack *stack = &scene->index->stacks.items[*id];
        const Site *site = profile_node_site(scene->index, stack->node);
        if (!is_inlined_from(scene, site, test))
            continue;
        weight += stack->time.weight;
        if (stack->time.weight > most && scene->spot->kind != SPOT_CALL) {
            most = stack->time.weight;
            hottest = site;
        }
    }
    return (Inlined){weight > 0 ? weight / scene->spot->time.weight : 0, hottest};
}

bool chain_is_in_loop(const ProfileIndex *index, uint32_t node) {
    for (; node != NO_ID; node = profile_node(index, node)->caller)
        if (site_loop(index, profile_node_site(index, node)) != NO_ID &&
            !index->timing.functions.items[profile_node_site(index, node)->function].is_system)
            return true;
    return false;
}

bool spot_is_in_loop(const Scene *scene) {
    double weight = 0;
    ARRAY_EACH(id, scene->spot->stacks)
        if (chain_is_in_loop(scene->index,
                             hot_spots(scene->study)->owners[scene->index->stacks.items[*id].node]))
            weight += scene->index->stacks.items[*id].time.weight;
    return 2 * weight > scene->spot->time.weight;
}

Text plain_c_name(Text symbol) {
    static const char *const prefixes[] = {"__GI_", "__libc_", "__isoc99_", "__isoc23_",
                                           "_IO_",  "__",      "_int_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        text_take(&symbol, prefixes[i]);
    text_take_end(&symbol, "_chk");
    return symbol;
}

/* A compiler turns strcat into strlen and memcpy, and printf into puts. */
Value callee_value(const Scene *scene) {
    const HotSpot *spot = scene->spot;
    if (spot->callee == NO_ID)
        return value_text("callee", (Text){0});
    Text line =
        source_place_text(code_source_place(scene->study, spot->function, spot->frame.place));
    Text written =
        scene->build.language == LANGUAGE_C ? call_at(line, spot->frame.place.column) : TEXT("");
    Buffer spoken = {0};
    symbol_add_spoken(&spoken, scene->study, spot->callee);
    Text name = plain_c_name(arena_keep(&scene->study->arena, &spoken));
    bool is_macro = written.length && written.data[0] >= 'A' && written.data[0] <= 'Z';
    return value_text(
        "callee",
        written.length && !is_macro && text_search(line, name) == TEXT_NOT_FOUND ? written : name);
}
