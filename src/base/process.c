#include "base/process.h"

#include "base/arena.h"
#include "base/path.h"

#include <errno.h>
#include <spawn.h>
#include <sys/stat.h>
#include <unistd.h>

extern char **environ;

static const char *last_setting(const WordList *variables, Text name) {
    for (size_t i = variables->count; i-- > 0;) {
        Text rest = text_of(variables->items[i]);
        if (text_equal(text_take_field(&rest, "="), name))
            return variables->items[i];
    }
    return NULL;
}

const char *process_variable(const WordList *variables, Text name) {
    const char *setting = last_setting(variables, name);
    if (setting)
        return setting + name.length + 1;
    char *key = text_duplicate(name);
    const char *value = getenv(key);
    free(key);
    return value;
}

static bool is_program(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

bool process_find(const char *word, const WordList *variables, Buffer *path, Error *error) {
    if (strchr(word, '/')) {
        buffer_set(path, text_of(word));
        return is_program(word) ||
               FAIL(error, "cannot run %s: %s", word,
                    access(word, F_OK) == 0 ? "it is not executable" : strerror(errno));
    }
    const char *folders = process_variable(variables, TEXT("PATH"));
    for (Text rest = text_of(folders ? folders : "/usr/bin:/bin"); rest.length;) {
        Text folder = text_take_field(&rest, ":");
        buffer_set(path, folder.length ? folder : TEXT("."));
        path_join(path, text_of(word));
        if (is_program(buffer_string(path)))
            return true;
    }
    if (is_program(word))
        return FAIL(error, "cannot run %s: it is not on the PATH; for the one here, write ./%s",
                    word, word);
    if (strchr(word, ' '))
        return FAIL(error, "cannot run '%s': no shell splits it, so leave out the quotes", word);
    return FAIL(error, "cannot run %s: it is not on the PATH", word);
}

typedef ARRAY(char *) Strings;

static void add_copy(Strings *strings, Arena *arena, const char *string) {
    ARRAY_PUSH(*strings, arena_adopt(arena, text_duplicate(text_of(string))));
}

static char **finish_strings(Strings *strings, Arena *arena) {
    ARRAY_PUSH(*strings, NULL);
    return arena_adopt(arena, strings->items);
}

static const char *setting_of_same_name(const WordList *variables, const char *setting) {
    return last_setting(variables, (Text){setting, strcspn(setting, "=")});
}

static char **make_environment(const WordList *variables, Arena *arena) {
    Strings all = {0};
    for (char **own = environ; *own; own++)
        if (!setting_of_same_name(variables, *own))
            ARRAY_PUSH(all, *own);
    ARRAY_EACH(setting, *variables)
        if (setting_of_same_name(variables, *setting) == *setting)
            add_copy(&all, arena, *setting);
    return finish_strings(&all, arena);
}

pid_t process_start(const WordList *words, const WordList *variables,
                    const int streams[static PROCESS_STREAMS], Error *error) {
    Buffer found = {0};
    if (!process_find(words->items[0], variables, &found, error)) {
        buffer_free(&found);
        return -1;
    }
    Arena arena = {0};
    Strings arguments = {0};
    ARRAY_EACH(word, *words)
        add_copy(&arguments, &arena, *word);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < PROCESS_STREAMS; stream++)
        if (streams[stream] != stream)
            posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    pid_t child = -1;
    int failure =
        posix_spawn(&child, arena_keep(&arena, &found).data, &actions, NULL,
                    finish_strings(&arguments, &arena), make_environment(variables, &arena));
    posix_spawn_file_actions_destroy(&actions);
    arena_free(&arena);
    if (failure)
        error_set(error, "cannot run %s: %s", words->items[0], strerror(failure));
    return failure ? -1 : child;
}
