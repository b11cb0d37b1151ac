#include "app/demo.h"

#include "base/path.h"

#include <unistd.h>

static const char *find_folder(Arena *arena, const char *program) {
    char *own = realpath("/proc/self/exe", NULL);
    Text beside = path_folder(text_of(own ? own : program));
    const char *const places[] = {
        arena_printf(arena, "%.*sdata/demo", TEXT_ARGS(beside)).data,
        arena_printf(arena, "%.*s../share/optscope/demo", TEXT_ARGS(beside)).data,
        PKGDATADIR "/demo",
    };
    free(own);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (access(arena_printf(arena, "%s/before", places[i]).data, R_OK) != 0)
            continue;
        Buffer tidy = {0};
        path_add_tidy(&tidy, text_of(places[i]));
        return arena_keep(arena, &tidy).data;
    }
    return NULL;
}

bool demo_add_paths(Options *options, const char *which, const char *program, Error *error) {
    static const char *const names[SIDE_COUNT] = {"before", "after"};
    bool is_pair = strcmp(which, "compare") == 0;
    if (*which && !is_pair && strcmp(which, "pypy") != 0)
        return FAIL(error, "there is --demo, --demo=compare and --demo=pypy, but no --demo=%s",
                    which);
    const char *folder = find_folder(&options->arena, program);
    if (!folder)
        return FAIL(error,
                    "the examples are not in " PKGDATADIR "/demo; for a program that was copied "
                    "alone, copy the sources' folder data/demo to data/demo beside it");
    size_t count = is_pair ? SIDE_COUNT : 1;
    options->run_count = count;
    for (size_t side = 0; side < count; side++)
        ARRAY_PUSH(options->paths[side], arena_printf(&options->arena, "%s/%s", folder,
                                                      *which && !is_pair ? which : names[side])
                                             .data);
    return true;
}
