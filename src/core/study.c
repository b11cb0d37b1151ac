#include "core/study.h"

#include "base/demangle.h"
#include "core/domain.h"
#include "input/code_outline.h"

Study *study_new(Run *run, Text name, const SourceSearch *search) {
    run_finish(run, search, NULL);
    Study *study = MEMORY_NEW(Study, 1);
    study->run = run;
    study->name = arena_copy(&study->arena, name);
    study->sources.search = search;
    for (DomainId id = 0; id < DOMAIN_COUNT; id++)
        if (run->domains[id]->cache_size)
            study->caches[id] = arena_zeroed(&study->arena, 1, run->domains[id]->cache_size);
    return study;
}

void study_free(Study *study) {
    if (!study)
        return;
    for (DomainId id = 0; id < DOMAIN_COUNT; id++)
        if (study->run->domains[id]->cache_free)
            study->run->domains[id]->cache_free(study);
    ARRAY_EACH(outline, study->outlines)
        code_outline_free(*outline);
    ARRAY_FREE(study->outlines);
    keyset_free(&study->outlined);
    sources_free(&study->sources);
    arena_free(&study->arena);
    run_free(study->run);
    free(study);
}

const SourceFile *study_source(Study *study, Text name, uint32_t input) {
    const Run *run = study->run;
    const SourceFile *file = sources_find(&study->sources, name, run_input_path(run, input));
    for (DomainId id = 0; id < DOMAIN_COUNT; id++) {
        const Domain *domain = run->domains[id];
        if (domain->check_source && input_holds(&run->inputs.items[input], id))
            file = domain->check_source(study, name, file);
    }
    return file;
}

const CodeOutline *study_outline(Study *study, const SourceFile *file) {
    uintptr_t address = (uintptr_t)file;
    uint32_t id = KEYSET_ADD(&study->outlined, address);
    if (id == study->outlines.count) {
        ARRAY_PUSH(study->outlines, ARENA_NEW(&study->arena, CodeOutline, 1));
        code_outline_make(ARRAY_LAST(study->outlines), file);
    }
    return study->outlines.items[id];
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
