#include "app/start_commands.h"

#include "app/meant_command.h"

#include <dirent.h>
#include <sys/stat.h>

/* Of each kind of command, so that none pushes another off a small screen. */
enum { LISTED_BESIDE_A_BUILD = 2, LISTED_WITHOUT_A_BUILD = 3 };

typedef struct {
    const char *path;
    time_t built;
} Program;

typedef ARRAY(Program) Programs;

static int is_worth_a_look(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "node_modules") != 0;
}

WordList start_list_folder(Arena *arena, const char *folder) {
    WordList paths = {0};
    struct dirent **entries = NULL;
    int count = scandir(*folder ? folder : ".", &entries, is_worth_a_look, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const char *before = !*folder && *name == '-' ? "./" : folder;
        ARRAY_PUSH(paths, arena_printf(arena, "%s%s", before, name).data);
        free(entries[i]);
    }
    free(entries);
    arena_adopt(arena, paths.items);
    return paths;
}

static int newest_first(const void *first, const void *second) {
    const Program *a = first, *b = second;
    return a->built != b->built ? ORDER(b->built, a->built) : strcmp(a->path, b->path);
}

/* `folders` has spaces between them. The caller frees the result. */
static Programs find_programs(Arena *arena, const char *folders) {
    Programs programs = {0};
    for (Text rest = text_of(folders); rest.length;) {
        Text folder = text_take_field(&rest, " ");
        WordList paths = start_list_folder(arena, arena_copy(arena, folder).data);
        ARRAY_EACH(path, paths) {
            struct stat status;
            if (stat(*path, &status) == 0 && S_ISREG(status.st_mode) && meant_is_program(*path))
                ARRAY_PUSH(programs, (Program){*path, status.st_mtime});
        }
    }
    ARRAY_SORT(programs, newest_first);
    return programs;
}

static void add_command(StartChoices *choices, WordList arguments, const char *note) {
    ARRAY_PUSH(choices->list, (StartChoice){START_COMMAND, arguments, text_of(note)});
}

/* `build` is the line that builds them, or NULL. Returns whether there are any. */
static bool add_programs(StartChoices *choices, const char *build, const char *folders) {
    Programs programs = find_programs(&choices->arena, folders);
    size_t count = MIN(programs.count, build ? LISTED_BESIDE_A_BUILD : LISTED_WITHOUT_A_BUILD);
    for (size_t i = 0; i < count; i++) {
        WordList words = {0};
        if (build) {
            ARRAY_PUSH(words, "--build");
            ARRAY_PUSH(words, build);
        }
        ARRAY_PUSH(words, "--run");
        ARRAY_PUSH(words, programs.items[i].path);
        arena_adopt(&choices->arena, words.items);
        add_command(choices, words, build ? "time, with the compiler's remarks" : "profiles it");
    }
    ARRAY_FREE(programs);
    return count > 0;
}

static void add_files(StartChoices *choices, const WordList *paths, MeantKind kind, size_t most,
                      const char *note) {
    size_t count = 0;
    ARRAY_EACH(path, *paths) {
        if (meant_kind(*path) != kind)
            continue;
        WordList arguments = meant_arguments(&choices->arena, *path);
        if (arguments.count && count++ < most)
            add_command(choices, arguments, note);
    }
}

/* Time and remarks together tell the most, so they come first. Single source files are offered
 * only where there is no build. */
void start_commands_add(StartChoices *choices) {
    WordList paths = start_list_folder(&choices->arena, "");
    bool has_build = false, has_built_program = false;
    ARRAY_EACH(path, paths) {
        const MeantProject *project = meant_project(*path);
        has_build |= project != NULL;
        if (project && !has_built_program)
            has_built_program = add_programs(choices, project->build, project->program_folders);
    }
    add_files(choices, &paths, MEANT_BUILD_FILE, LISTED_BESIDE_A_BUILD, "the compiler's remarks");
    if (!has_built_program)
        add_programs(choices, NULL, "./");
    size_t most = has_build ? LISTED_BESIDE_A_BUILD : LISTED_WITHOUT_A_BUILD;
    if (!has_build)
        add_files(choices, &paths, MEANT_SOURCE, most, "the compiler's remarks");
    add_files(choices, &paths, MEANT_PYTHON, most, "time, and what the JIT does");
    add_files(choices, &paths, MEANT_JAVASCRIPT, most, "its regexps");
}
