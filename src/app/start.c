#include "app/start.h"

#include "app/meant_command.h"
#include "base/clock.h"
#include "base/number.h"
#include "catalog/catalog.h"
#include "load/capture_name.h"

#include <dirent.h>
#include <sys/stat.h>

enum {
    SEARCH_MS = 300, /* the first screen must come at once, also in a home folder */
    CAPTURES_LISTED = 8,
    FILES_LISTED_SINGLY = 5, /* of the current folder; another with several is one choice */
    COMMANDS_LISTED = 5,
};

typedef struct {
    StartChoices choices;
    WordList folders; /* still to be searched, the nearest first; "" is the current one */
    size_t capture_count;
    uint64_t end_ms;
} Search;

static void add_choice(StartChoices *choices, StartKind kind, const char *argument, Text note) {
    const char **words = ARENA_NEW(&choices->arena, const char *, 1);
    words[0] = argument;
    ARRAY_PUSH(choices->list, (StartChoice){kind, {words, 1}, note});
}

static bool starts_in(const Format *format, Text head) {
    if (format->recognise && format->recognise(head))
        return true;
    while (format->find_start && head.length)
        if (format->find_start(text_take_field(&head, "\n")) != TEXT_NOT_FOUND)
            return true;
    return false;
}

/* What the file holds, going by its name and its first bytes; NULL if it is no capture. */
static const char *kind_of_capture(const char *path) {
    CaptureName name = capture_name_of(text_of(path));
    if (name.kind == NAME_OTHER || name.is_archive)
        return NULL;
    Error error;
    Stream *stream = stream_open(path, (ByteRange){0, STREAM_END}, NULL, &error);
    if (!stream)
        return NULL;
    const char *noun = NULL;
    Text head = stream_peek(stream);
    FormatList formats = catalog_formats();
    ARRAY_EACH(format, formats)
        if (!noun && starts_in(*format, head))
            noun = catalog_domains[(*format)->domain]->hints.noun;
    stream_close(stream);
    return noun;
}

static int is_worth_a_look(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "node_modules") != 0;
}

/* The paths of what the folder holds, in the arena. A path never starts like an option. */
static WordList list_folder(Arena *arena, const char *folder) {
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

static bool is_out_of_time(Search *search) {
    search->choices.is_search_cut |= clock_ms(CLOCK_MONOTONIC) > search->end_ms;
    return search->choices.is_search_cut;
}

static void search_folder(Search *search, const char *folder) {
    StartChoices *choices = &search->choices;
    size_t first = choices->list.count;
    WordList paths = list_folder(&choices->arena, folder);
    ARRAY_EACH(path, paths) {
        struct stat status;
        if (lstat(*path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode))
            ARRAY_PUSH(search->folders, arena_printf(&choices->arena, "%s/", *path).data);
        const char *noun = S_ISREG(status.st_mode) ? kind_of_capture(*path) : NULL;
        if (noun)
            add_choice(choices, START_CAPTURE, *path, text_of(noun));
        if (noun && is_out_of_time(search))
            break;
    }
    size_t count = choices->list.count - first;
    search->capture_count += count;
    if (count > (*folder ? 1 : FILES_LISTED_SINGLY)) {
        choices->list.count = first;
        if (*folder)
            add_choice(choices, START_CAPTURE, folder,
                       arena_printf(&choices->arena, "%s captures", GROUPED(count)));
    }
}

/* All of them come first, as a profile and the remarks of its build belong together. */
static void offer_whole_folder(Search *search) {
    StartChoices *choices = &search->choices;
    if (search->capture_count < 2 ||
        (choices->list.count == 1 &&
         text_ends(text_of(choices->list.items[0].arguments.items[0]), "/")))
        return;
    add_choice(choices, START_CAPTURE, ".", TEXT("all that is here, as one run"));
    StartChoice whole = ARRAY_LAST(choices->list);
    memmove(choices->list.items + 1, choices->list.items, (choices->list.count - 1) * sizeof whole);
    choices->list.items[0] = whole;
}

static bool is_for_whole_project(const WordList *arguments, const char *path) {
    return !text_ends(text_of(ARRAY_LAST(*arguments)), path);
}

static bool is_for_program(const WordList *arguments) {
    return arguments->count == 2 && strcmp(arguments->items[0], "--run") == 0;
}

/* Single source files are offered only where there is no build. */
static void add_commands(StartChoices *choices) {
    enum { TURN_BUILDS, TURN_PROGRAMS, TURN_SOURCES, TURN_COUNT };
    static const char *const notes[TURN_COUNT] = {"builds anew", "profiles it", ""};
    WordList paths = list_folder(&choices->arena, "");
    size_t counts[TURN_COUNT] = {0}, end = choices->list.count + COMMANDS_LISTED;
    for (size_t turn = 0; turn < TURN_COUNT && !(turn == TURN_SOURCES && counts[TURN_BUILDS]);
         turn++) {
        for (size_t i = 0; i < paths.count && choices->list.count < end; i++) {
            WordList arguments = meant_arguments(&choices->arena, paths.items[i]);
            if (!arguments.count)
                continue;
            size_t own = is_for_program(&arguments) ? TURN_PROGRAMS : TURN_SOURCES;
            if ((is_for_whole_project(&arguments, paths.items[i]) ? TURN_BUILDS : own) != turn)
                continue;
            ARRAY_PUSH(choices->list,
                       (StartChoice){START_COMMAND, arguments, text_of(notes[turn])});
            counts[turn]++;
        }
    }
}

StartChoices start_choices_find(void) {
    Search search = {.end_ms = clock_ms(CLOCK_MONOTONIC) + SEARCH_MS};
    StartChoices *choices = &search.choices;
    search_folder(&search, "");
    for (size_t i = 0; i < search.folders.count && !is_out_of_time(&search); i++)
        search_folder(&search, search.folders.items[i]);
    ARRAY_FREE(search.folders);
    offer_whole_folder(&search);
    choices->is_search_cut |= choices->list.count > CAPTURES_LISTED;
    choices->list.count = MIN(choices->list.count, CAPTURES_LISTED);
    add_choice(choices, START_DEMO, "--demo", TEXT("examples of all that it reads"));
    add_choice(choices, START_DEMO, "--demo=compare", TEXT("the same, before and after a fix"));
    add_commands(choices);
    return search.choices;
}

void start_choices_free(StartChoices *choices) {
    ARRAY_FREE(choices->list);
    arena_free(&choices->arena);
}
