#include "capture/planning.h"

#include "base/path.h"
#include "capture/files.h"
#include "catalog/catalog.h"
#include "core/captured.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

static bool is_setting(const char *word) {
    Text rest = text_of(word);
    return text_take_while(&rest, char_is_word).length && text_starts(rest, "=");
}

static Text name_of(const char *word) {
    return path_ending(text_of(word), 1);
}

/* The settings that lead a command, with or without env, are no part of its words. */
static size_t first_word(const WordList *command) {
    size_t at = command->count > 1 && text_is(name_of(command->items[0]), "env") &&
                command->items[1][0] != '-';
    while (at + 1 < command->count && is_setting(command->items[at]))
        at++;
    return at;
}

/* Programs that only start another one, and how many operands they take before its name. */
static const struct {
    const char *name;
    size_t operands;
} launchers[] = {{"ccache", 0}, {"sccache", 0}, {"distcc", 0},  {"nice", 0},
                 {"nohup", 0},  {"time", 0},    {"timeout", 1}, {"taskset", 1}};

static bool is_flag_or_number(const char *word) {
    return word[0] == '-' || char_is_digit(word[0]);
}

static size_t program_word(const WordList *command, size_t at) {
    for (size_t i = 0; i < COUNT_OF(launchers); i++) {
        if (!text_is(name_of(command->items[at]), launchers[i].name))
            continue;
        size_t next = at + 1 + launchers[i].operands;
        while (next < command->count && is_flag_or_number(command->items[next]))
            next++;
        return next < command->count ? program_word(command, next) : at;
    }
    return at;
}

Text command_program_name(const WordList *command) {
    return name_of(command->items[program_word(command, first_word(command))]);
}

static bool is_in_version(char c) {
    return char_is_digit(c) || c == '.' || c == '-';
}

static bool recipe_fits(const Recipe *recipe, const char *name) {
    if (!recipe->programs || !name)
        return !recipe->programs && !name;
    for (const char *const *pattern = recipe->programs; *pattern; pattern++)
        if (fnmatch(*pattern, name, 0) == 0)
            return true;
    return false;
}

/* With no name, the recipe for any other program. */
static const Recipe *find_recipe(const char *name) {
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        for (const Recipe *const *recipe = (*domain)->recipes; recipe && *recipe; recipe++)
            if (recipe_fits(*recipe, name))
                return *recipe;
    return NULL;
}

static const Recipe *recipe_by_name(CapturePlan *plan, const char *path) {
    Text name = name_of(path);
    text_take_end_while(&name, is_in_version);
    return find_recipe(arena_copy(&plan->arena, name).data);
}

/* A virtual environment's python, for one, is a link to pypy3. */
static const Recipe *recipe_of_program(CapturePlan *plan, const char *path) {
    const Recipe *recipe = recipe_by_name(plan, path);
    char *target = recipe ? NULL : realpath(path, NULL);
    if (target)
        recipe = recipe_by_name(plan, target);
    free(target);
    return recipe;
}

/* The words of a script's #! line, less env. */
static WordList read_interpreter(CapturePlan *plan, const char *path) {
    enum { LINE_MOST = 256 };
    char line[LINE_MOST] = "";
    FILE *file = fopen(path, "r");
    Text rest =
        file && fgets(line, sizeof line, file) ? (Text){line, strcspn(line, "\r\n")} : TEXT("");
    if (file)
        fclose(file);
    WordList words = {0};
    if (!text_take(&rest, "#!"))
        return words;
    while ((rest = text_trim(rest)).length) {
        const char *word = arena_copy(&plan->arena, text_take_field(&rest, " ")).data;
        if (words.count || !(text_is(name_of(word), "env") || strcmp(word, "-S") == 0))
            ARRAY_PUSH(words, word);
    }
    return words;
}

/* If the interpreter has a recipe, it becomes the plan's program. */
static const Recipe *recipe_of_script(CapturePlan *plan, const char *script) {
    WordList interpreter = read_interpreter(plan, script);
    const Recipe *recipe = NULL;
    Buffer path = {0};
    Error ignored;
    if (interpreter.count && process_find(interpreter.items[0], &plan->variables, &path, &ignored))
        recipe = recipe_of_program(plan, buffer_string(&path));
    if (recipe) {
        plan->words.items[plan->program] = script;
        ARRAY_PUSH(interpreter, NULL);
        plan_insert(plan, plan->program, interpreter.items);
    }
    buffer_free(&path);
    ARRAY_FREE(interpreter);
    return recipe;
}

bool plan_make(CapturePlan *plan, const WordList *command, Error *error) {
    size_t first = first_word(command);
    for (size_t at = 0; at < command->count; at++) {
        if (at >= first)
            ARRAY_PUSH(plan->words, command->items[at]);
        else if (is_setting(command->items[at]))
            ARRAY_PUSH(plan->variables, command->items[at]);
    }
    plan->program = program_word(command, first) - first;
    Buffer found = {0};
    bool exists = process_find(plan->words.items[plan->program], &plan->variables, &found, error);
    const char *path = arena_keep(&plan->arena, &found).data;
    if (!exists)
        return false;
    const Recipe *recipe = recipe_of_program(plan, path);
    if (!recipe)
        recipe = recipe_of_script(plan, path);
    if (!recipe)
        recipe = find_recipe(NULL);
    plan->builds = recipe->builds;
    plan->is_private = !recipe->builds;
    plan->starts_compilers = !recipe->prepare;
    plan->command_subject =
        arena_printf(&plan->arena, "command:%016" PRIx64, plan_hash_command(plan, command)).data;
    return !recipe->prepare || recipe->prepare(plan, error);
}

bool plan_set_folders(CapturePlan *plan, const char *tools, const char *folder, Error *error) {
    plan->tools = tools;
    plan->folder = folder;
    folder_remove(folder);
    if (!folder_make(tools, error) || !folder_make(folder, error))
        return false;
    struct stat status;
    if (stat(folder, &status) != 0)
        return FAIL(error, "cannot open %s: %s", folder, strerror(errno));
    plan->started = plan->compiled = status.st_mtim;
    return true;
}

void planning_add_compiler_names(Buffer *out) {
    for (const Domain *const *domain = catalog_domains; *domain; domain++) {
        for (const Recipe *const *recipe = (*domain)->recipes; recipe && *recipe; recipe++) {
            bool is_compiler = (*recipe)->builds && (*recipe)->prepare;
            for (const char *const *name = (*recipe)->programs; is_compiler && *name; name++)
                buffer_printf(out, "%s ", *name);
        }
    }
}

static bool needs_no_quotes(char c) {
    return char_is_word(c) || strchr("+,-./:=@%", c);
}

void shell_add_quoted(Buffer *out, Text word) {
    Text rest = word;
    if (text_take_while(&rest, needs_no_quotes).length && !rest.length) {
        buffer_add(out, word);
        return;
    }
    buffer_add_char(out, '\'');
    for (size_t i = 0; i < word.length; i++)
        buffer_add(out, word.data[i] == '\'' ? TEXT("'\\''") : (Text){word.data + i, 1});
    buffer_add_char(out, '\'');
}

void plan_describe(const CapturePlan *plan, Buffer *out) {
    ARRAY_EACH(setting, plan->variables) {
        Text value = text_of(*setting), name = text_take_field(&value, "=");
        const char *own = process_variable(&(WordList){0}, name);
        bool extends = own && *own && value.length > strlen(own) && text_ends(value, own);
        buffer_printf(out, "%.*s=", TEXT_ARGS(name));
        shell_add_quoted(out, extends ? text_head(value, value.length - strlen(own)) : value);
        if (extends)
            buffer_printf(out, "\"$%.*s\"", TEXT_ARGS(name));
        buffer_add_char(out, ' ');
    }
    ARRAY_EACH(word, plan->words) {
        buffer_add_string(out, word == plan->words.items ? "" : " ");
        shell_add_quoted(out, text_of(*word));
    }
    if (plan->diversion.path) {
        buffer_add_string(out, plan->diversion.descriptor == 1 ? " > " : " 2> ");
        shell_add_quoted(out, text_of(plan->diversion.path));
    }
}

void plan_free(CapturePlan *plan) {
    ARRAY_FREE(plan->words);
    ARRAY_FREE(plan->variables);
    ARRAY_FREE(plan->subjects);
    ARRAY_FREE(plan->usual_names);
    ARRAY_FREE(plan->files);
    arena_free(&plan->arena);
}
