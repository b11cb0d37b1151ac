/* A library for LD_PRELOAD, through which a build starts optscope in place of each compiler. A
 * build can name its compilers by full paths and ignore CFLAGS, but it has to start them.
 * These functions may run between vfork and exec, so they allocate nothing and take no lock. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */

#include "capture/intercept.h"

#include <alloca.h>
#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef int Exec(const char *, char *const[], char *const[]);
typedef int Spawn(pid_t *, const char *, const posix_spawn_file_actions_t *,
                  const posix_spawnattr_t *, char *const[], char *const[]);

static struct {
    Exec *execve, *execvpe;
    Spawn *spawn, *spawnp;
} real;

__attribute__((constructor)) static void find_real_functions(void) {
    if (real.spawnp)
        return;
    *(void **)&real.execve = dlsym(RTLD_NEXT, "execve");
    *(void **)&real.execvpe = dlsym(RTLD_NEXT, "execvpe");
    *(void **)&real.spawn = dlsym(RTLD_NEXT, "posix_spawn");
    *(void **)&real.spawnp = dlsym(RTLD_NEXT, "posix_spawnp");
}

/* `start` is a name and its equals sign. NULL if it is not set. */
static const char *variable(char *const environment[], const char *start) {
    for (; environment && *environment; environment++)
        if (strncmp(*environment, start, strlen(start)) == 0)
            return *environment + strlen(start);
    return NULL;
}

/* The folder and the version do not count: /usr/bin/gcc-12 is gcc. */
static bool is_listed(const char *program, const char *names) {
    const char *slash = strrchr(program, '/'), *name = slash ? slash + 1 : program;
    size_t length = strlen(name);
    while (length && strchr("0123456789.-", name[length - 1]))
        length--;
    while (*names) {
        bool is_ending = *names == '*';
        names += is_ending;
        size_t wanted = strcspn(names, " ");
        bool fits = is_ending ? length >= wanted : length == wanted;
        if (fits && memcmp(name + length - wanted, names, wanted) == 0)
            return true;
        names += wanted + (names[wanted] == ' ');
    }
    return false;
}

/* A script of such a name runs as it is, and the compiler that it starts is caught. */
static bool is_machine_code(const char *path) {
    char start[SELFMAG];
    int file = access(path, X_OK) == 0 ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    bool is_elf = read(file, start, SELFMAG) == SELFMAG && memcmp(start, ELFMAG, SELFMAG) == 0;
    close(file);
    return is_elf;
}

static bool join(char path[static PATH_MAX], const char *folder, size_t length, const char *name) {
    if (length + strlen(name) + 2 > PATH_MAX)
        return false;
    memcpy(path, folder, length);
    if (length)
        path[length++] = '/';
    memcpy(path + length, name, strlen(name) + 1);
    return true;
}

static bool search_path(char path[static PATH_MAX], const char *name) {
    const char *folders = getenv("PATH");
    for (folders = folders ? folders : "/bin:/usr/bin";; folders++) {
        size_t length = strcspn(folders, ":");
        if (join(path, folders, length, name) && access(path, X_OK) == 0)
            return true;
        folders += length;
        if (!*folders)
            return false;
    }
}

typedef enum { AS_NAMED, BY_PATH } Lookup;

/* If the program is to be captured, sets its path and returns that of optscope. */
static const char *stand_in(char path[static PATH_MAX], const char *program, Lookup lookup,
                            char *const environment[]) {
    find_real_functions();
    const char *names = variable(environment, INTERCEPT_NAMES "=");
    if (!names || !is_listed(program, names))
        return NULL;
    bool is_searched = lookup == BY_PATH && !strchr(program, '/');
    bool is_found = is_searched ? search_path(path, program) : join(path, "", 0, program);
    return is_found && is_machine_code(path) ? variable(environment, INTERCEPT_WITH "=") : NULL;
}

/* Room for two more words and the NULL. */
static size_t step_size(char *const words[]) {
    size_t count = 0;
    while (words[count])
        count++;
    return (count + 3) * sizeof(char *);
}

static char **fill_step(char **step, char *path, char *const words[]) {
    static char name[] = BUILD_STEP_NAME;
    step[0] = name;
    step[1] = path;
    memcpy(step + 2, words, step_size(words) - 2 * sizeof(char *));
    return step;
}

static int exec(const char *program, Lookup lookup, char *const words[],
                char *const environment[]) {
    char path[PATH_MAX];
    const char *optscope = stand_in(path, program, lookup, environment);
    if (!optscope)
        return (lookup == BY_PATH ? real.execvpe : real.execve)(program, words, environment);
    char **step = alloca(step_size(words));
    return real.execve(optscope, fill_step(step, path, words), environment);
}

static int spawn(pid_t *child, const char *program, Lookup lookup,
                 const posix_spawn_file_actions_t *actions, const posix_spawnattr_t *attributes,
                 char *const words[], char *const environment[]) {
    char path[PATH_MAX];
    const char *optscope = stand_in(path, program, lookup, environment);
    if (!optscope)
        return (lookup == BY_PATH ? real.spawnp : real.spawn)(child, program, actions, attributes,
                                                              words, environment);
    char **step = alloca(step_size(words));
    return real.spawn(child, optscope, actions, attributes, fill_step(step, path, words),
                      environment);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved
int execve(const char *program, char *const words[], char *const environment[]) {
    return exec(program, AS_NAMED, words, environment);
}

int execv(const char *program, char *const words[]) {
    return exec(program, AS_NAMED, words, environ);
}

int execvpe(const char *program, char *const words[], char *const environment[]) {
    return exec(program, BY_PATH, words, environment);
}

int execvp(const char *program, char *const words[]) {
    return exec(program, BY_PATH, words, environ);
}

int posix_spawn(pid_t *child, const char *program, const posix_spawn_file_actions_t *actions,
                const posix_spawnattr_t *attributes, char *const words[],
                char *const environment[]) {
    return spawn(child, program, AS_NAMED, actions, attributes, words, environment);
}

int posix_spawnp(pid_t *child, const char *program, const posix_spawn_file_actions_t *actions,
                 const posix_spawnattr_t *attributes, char *const words[],
                 char *const environment[]) {
    return spawn(child, program, BY_PATH, actions, attributes, words, environment);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
