#include "app/meant_command.h"

#include "base/path.h"
#include "capture/planning.h"

#include <fnmatch.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define THE_FILE "FILE"

#define CMAKE_BUILD                                                                                \
    "cmake -B build -DCMAKE_BUILD_TYPE=RelWithDebInfo && cmake --build build --clean-first"
#define MESON_BUILD "meson setup --buildtype=debugoptimized build && ninja -C build"
#define IN_BUILD_FOLDER "./build/ ./build/bin/ ./build/src/"

typedef struct {
    const char *names; /* shell patterns, between spaces */
    MeantKind kind;
    const char *arguments[6];
    MeantProject project;
} Way;

/* A build file's command works in its own folder. */
static const Way ways[] = {
    {"Makefile GNUmakefile makefile",
     MEANT_BUILD_FILE,
     {"--build", "make -B"},
     {"make -B", "./ ./bin/ ./src/ ./build/ ./out/"}},
    {"CMakeLists.txt", MEANT_BUILD_FILE, {"--build", CMAKE_BUILD}, {CMAKE_BUILD, IN_BUILD_FOLDER}},
    {"meson.build", MEANT_BUILD_FILE, {"--build", MESON_BUILD}, {MESON_BUILD, IN_BUILD_FOLDER}},
    {"build.ninja",
     MEANT_BUILD_FILE,
     {"--build", "ninja -t clean && ninja"},
     {"ninja -t clean && ninja", "./ ./bin/ ./src/"}},
    {"Cargo.toml",
     MEANT_BUILD_FILE,
     {"--run", "cargo", "build", "--release"},
     {"cargo build --release", "./target/release/"}},
    {"go.mod", MEANT_BUILD_FILE, {"--run", "go", "build", "./..."}, {"go build -o . ./...", "./"}},
    {"*.c", MEANT_SOURCE, {"--run", "cc", "-O2", "-c", THE_FILE}},
    {"*.cc *.cpp *.cxx *.C", MEANT_SOURCE, {"--run", "c++", "-O2", "-c", THE_FILE}},
    {"*.f *.f90 *.F90", MEANT_SOURCE, {"--run", "gfortran", "-O2", "-c", THE_FILE}},
    {"*.rs", MEANT_SOURCE, {"--run", "rustc", "-O", THE_FILE}},
    {"*.go", MEANT_SOURCE, {"--run", "go", "build", THE_FILE}},
    {"*.js *.mjs *.cjs", MEANT_JAVASCRIPT, {"--run", "node", THE_FILE}},
    {"*.py", MEANT_PYTHON, {"--run", "pypy3", THE_FILE}},
};

static bool has_name(const char *path, const char *patterns) {
    bool has = false;
    for (Text rest = text_of(patterns); rest.length && !has;) {
        char *pattern = text_duplicate(text_take_field(&rest, " "));
        has = fnmatch(pattern, path_ending(text_of(path), 1).data, 0) == 0;
        free(pattern);
    }
    return has;
}

/* NULL if there is none. */
static const Way *way_for(const char *path) {
    bool is_here = !strchr(path, '/');
    for (const Way *way = ways; way < ways + COUNT_OF(ways); way++)
        if (has_name(path, way->names) && (is_here || way->kind != MEANT_BUILD_FILE))
            return way;
    return NULL;
}

MeantKind meant_kind(const char *path) {
    const Way *way = way_for(path);
    return way ? way->kind : MEANT_OTHER;
}

const MeantProject *meant_project(const char *path) {
    const Way *way = way_for(path);
    return way && way->kind == MEANT_BUILD_FILE ? &way->project : NULL;
}

bool meant_is_program(const char *path) {
    char start[4] = {0};
    FILE *file = access(path, X_OK) == 0 ? fopen(path, "r") : NULL;
    if (!file)
        return false;
    size_t length = fread(start, 1, sizeof start, file);
    fclose(file);
    return text_is((Text){start, length}, "\177ELF") && !has_name(path, "*.so *.so.*");
}

WordList meant_arguments(Arena *arena, const char *path) {
    WordList words = {0};
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return words;
    bool is_here = !strchr(path, '/');
    const char *from_here = is_here ? arena_printf(arena, "./%s", path).data : path;
    const Way *way = way_for(path);
    if (way) {
        const char *file = *path == '-' ? from_here : path;
        for (const char *const *word = way->arguments; *word; word++)
            ARRAY_PUSH(words, strcmp(*word, THE_FILE) == 0 ? file : *word);
    } else if (meant_is_program(path)) {
        ARRAY_PUSH(words, "--run");
        ARRAY_PUSH(words, from_here);
    }
    arena_adopt(arena, words.items);
    return words;
}

void meant_add_command(Buffer *out, const WordList *arguments) {
    buffer_add_string(out, "optscope");
    ARRAY_EACH(word, *arguments) {
        buffer_add_char(out, ' ');
        shell_add_quoted(out, text_of(*word));
    }
}

/* A star or a question mark alone is more likely a shell pattern that matched no file. */
static bool looks_like_regexp(const char *path) {
    bool has_regexp_sign = strpbrk(path, "\\^$|([") || strstr(path, ".*") || strstr(path, ".+") ||
                           text_ends(text_of(path), "+");
    return has_regexp_sign && access(path, F_OK) != 0;
}

void meant_add_suggestion(Buffer *out, const char *path) {
    Arena arena = {0};
    WordList arguments = meant_arguments(&arena, path);
    if (arguments.count) {
        buffer_printf(out, "to capture from %s, run: ", path);
        meant_add_command(out, &arguments);
    } else if (looks_like_regexp(path)) {
        buffer_add_string(out, "if that is a regexp, run: ");
        meant_add_command(out, &(WordList){(const char *[]){"--pattern", path}, 2});
    }
    arena_free(&arena);
}
