#include "core/study.h"

#include "base/demangle.h"
#include "core/domain.h"

Study *study_new(Run *run, Text name, const SourceSearch *search) {
    run_finish(run, search, NULL);
    Study *study = MEMORY_NEW(Study, 1);
    study->run = run;
    study->name = arena_copy(&study->arena, name);
    study->sources.search = search;
    for (size_t slot = 0; slot < run->slot_count; slot++)
        if (run->slots[slot].domain->cache_size)
            study->caches[slot] =
                arena_zeroed(&study->arena, 1, run->slots[slot].domain->cache_size);
    return study;
}

void study_free(Study *study) {
    if (!study)
        return;
    for (size_t slot = 0; slot < study->run->slot_count; slot++)
        if (study->run->slots[slot].domain->cache_free)
            study->run->slots[slot].domain->cache_free(study);

    sources_free(&study->sources);
    arena_free(&study->arena);
    run_free(study->run);
    free(study);
}

const SourceFile *study_source(Study *study, Text name, uint32_t input) {
    const Run *run = study->run;
    const SourceFile *file = sources_find(&study->sources, name, run_input_path(run, input));
    for (size_t slot = 0; slot < run->slot_count; slot++) {
        const Domain *domain = run->slots[slot].domain;
        if (domain->check_source && run_input_holds(run, &run->inputs.items[input], domain))
            file = domain->check_source(study, name, file);
    }
    return file;
}

Text study_readable(Study *study, StringId string) {
    if (string == NO_ID)
        return (Text){0};
    if (!study->readable_strings)
        study->readable_strings =
            ARENA_NEW(&study->arena, Text, interner_count(&study->run->strings));
    Text *readable = &study->readable_strings[string];
    if (!readable->data)
        *readable = demangle_text(&study->arena, run_text(study->run, string));
    return *readable;
}
