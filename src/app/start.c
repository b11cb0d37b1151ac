#include "app/start.h"

#include "app/start_commands.h"
#include "base/clock.h"
#include "base/number.h"
#include "catalog/catalog.h"
#include "load/capture_name.h"

#include <sys/stat.h>

enum {
    SEARCH_MS = 300, /* the first screen must come at once, also in a home folder */
    CAPTURES_LISTED = 8,
    FILES_LISTED_SINGLY = 5, /* of the current folder; another with several is one choice */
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

static bool is_out_of_time(Search *search) {
    search->choices.is_search_cut |= clock_ms(CLOCK_MONOTONIC) > search->end_ms;
    return search->choices.is_search_cut;
}

static void search_folder(Search *search, const char *folder) {
    StartChoices *choices = &search->choices;
    size_t first = choices->list.count;
    WordList paths = start_list_folder(&choices->arena, folder);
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
    start_commands_add(choices);
    return search.choices;
}

void start_choices_free(StartChoices *choices) {
    ARRAY_FREE(choices->list);
    arena_free(&choices->arena);
}
