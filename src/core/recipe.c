#include "core/recipe.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

size_t plan_find(const CapturePlan *plan, const char *pattern) {
    for (size_t at = plan->words.count - 1; at > plan->program; at--)
        if (fnmatch(pattern, plan->words.items[at], 0) == 0)
            return at;
    return 0;
}

void plan_insert(CapturePlan *plan, size_t position, const char *const *words) {
    for (; *words; words++, position++) {
        ARRAY_PUSH(plan->words, NULL);
        for (size_t at = plan->words.count - 1; at > position; at--)
            plan->words.items[at] = plan->words.items[at - 1];
        plan->words.items[position] = *words;
    }
}

void plan_remove(CapturePlan *plan, size_t position) {
    const char **word = plan->words.items + position;
    memmove(word, word + 1, (--plan->words.count - position) * sizeof *word);
}

Text plan_variable(const CapturePlan *plan, const char *name) {
    return text_of(process_variable(&plan->variables, text_of(name)));
}

void plan_set(CapturePlan *plan, const char *name, const char *value) {
    ARRAY_PUSH(plan->variables, arena_printf(&plan->arena, "%s=%s", name, value).data);
}

void plan_search_tools(CapturePlan *plan, const char *name) {
    Text own = plan_variable(plan, name);
    plan_set(plan, name,
             own.length ? arena_printf(&plan->arena, "%s:%s", plan->tools, own.data).data
                        : plan->tools);
}

const char *plan_capture_path(CapturePlan *plan, const char *name) {
    return arena_printf(&plan->arena, "%s/%s", plan->folder, name).data;
}

/* It is renamed into place, since another step of a build may be running the same tool. */
const char *plan_write_tool_bytes(CapturePlan *plan, const char *name, Text contents,
                                  Error *error) {
    const char *path = arena_printf(&plan->arena, "%s/%s", plan->tools, name).data;
    const char *draft = arena_printf(&plan->arena, "%s.%ld", path, (long)getpid()).data;
    FILE *file = fopen(draft, "w");
    bool written = file && fwrite(contents.data, 1, contents.length, file) == contents.length &&
                   chmod(draft, S_IRWXU) == 0;
    if (file && fclose(file) == 0 && written && rename(draft, path) == 0)
        return path;
    error_from_errno(error, path);
    return NULL;
}

const char *plan_write_tool(CapturePlan *plan, const char *name, const char *contents,
                            Error *error) {
    return plan_write_tool_bytes(plan, name, text_of(contents), error);
}

const char *plan_joined_file(CapturePlan *plan, const char *name, Error *error) {
    plan->joined_pipe = arena_printf(&plan->arena, "%s/%s.pipe", plan->folder, name).data;
    plan->joined_file = plan_capture_path(plan, name);
    if (mkfifo(plan->joined_pipe, S_IRUSR | S_IWUSR) == 0)
        return plan->joined_pipe;
    error_from_errno(error, plan->joined_pipe);
    return NULL;
}

bool plan_ask(CapturePlan *plan, const char *const *words, Text *answer) {
    WordList list = {0};
    for (; *words; words++)
        ARRAY_PUSH(list, *words);
    FILE *output = tmpfile();
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC), status = -1;
    Buffer said = {0};
    if (output) {
        Error ignored;
        pid_t child =
            process_start(&list, &plan->variables,
                          (const int[]){nothing, fileno(output), fileno(output)}, &ignored);
        if (child > 0)
            waitpid(child, &status, 0);
        rewind(output);
        for (int c; (c = getc(output)) != EOF;)
            buffer_add_char(&said, (char)c);
        fclose(output);
    }
    if (nothing >= 0)
        close(nothing);
    ARRAY_FREE(list);
    *answer = arena_keep(&plan->arena, &said);
    return status == 0;
}

Text plan_ask_version(CapturePlan *plan) {
    Text answer;
    plan_ask(plan, (const char *const[]){plan->words.items[plan->program], "--version", NULL},
             &answer);
    return answer;
}
