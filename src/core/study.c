#include "core/study.h"

Study *study_new(Run *run, Text name, const SourceSearch *search) {
    Study *study = MEMORY_NEW(Study, 1);
    study->run = run;
    study->name = arena_copy(&study->arena, name);
    study->sources.search = search;
    return study;
}

void study_free(Study *study) {
    if (!study)
        return;
    sources_free(&study->sources);
    arena_free(&study->arena);
    run_free(study->run);
    free(study);
}

const SourceFile *study_source(Study *study, Text name, uint32_t input) {
    return sources_find(&study->sources, name, run_input_path(study->run, input));
}
