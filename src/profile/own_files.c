#include "profile/own_files.h"

#include "input/owners.h"
#include "profile/index.h"

static void add_program(Study *study, OwnPrograms *programs, Text name, const ElfFile *file) {
    ARRAY_PUSH(*programs, (OwnProgram){name, arena_copy(&study->arena, file->path).data});
}

void profile_list_programs(Study *study, OwnPrograms *programs) {
    ARRAY_EACH(binary, run_profile(study->run)->binaries) {
        Text name = run_text(study->run, binary->path);
        if (binary_is_system(name))
            continue;
        BinaryFiles files = binary_files_find(study->run, binary, study->sources.search);
        if (files.code)
            add_program(study, programs, name, files.code);
        if (files.debug && files.debug != files.code)
            add_program(study, programs,
                        arena_printf(&study->arena, "%s" KEPT_DEBUG_ENDING, name.data),
                        files.debug);
        binary_files_close(&files);
    }
}

void profile_list_sources(Study *study, SourceFiles *sources) {
    const ProfileIndex *index = run_profile(study->run);
    KeySet listed = {0};
    ARRAY_EACH(routine, index->routines) {
        const TimedFunction *function = &index->timing.functions.items[routine->function];
        for (size_t i = 0; !function->is_system && i < routine->file_count; i++) {
            Text name = run_text(study->run, routine->files[i]);
            if (!KEYSET_ADD_IF_NEW(&listed, routine->files[i]) || source_owner(name) == OWNER_OTHER)
                continue;
            const SourceFile *source = study_source(study, name, function->input);
            if (source->path)
                ARRAY_PUSH(*sources, source);
        }
    }
    keyset_free(&listed);
}
