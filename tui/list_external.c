/* The list screen's keys that hand something to the world outside: the editor, the clipboard, a
 * file. */
#include "base/path.h"
#include "tui/list_screen.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef ARRAY(char *) Words;

static void add_word(Words *words, Arena *arena, Text word) {
    ARRAY_PUSH(*words, arena_adopt(arena, text_duplicate(word)));
}

/* The editor's own words are split at spaces; no shell sees them or the file's name. */
static void add_editor_command(Words *words, Arena *arena, const SourcePlace *place) {
    Text editor = text_trim(text_of(getenv("EDITOR")));
    if (!editor.length)
        editor = text_trim(text_of(getenv("VISUAL")));
    for (Text rest = editor.length ? editor : TEXT("vi"); rest.length; rest = text_trim(rest))
        add_word(words, arena, text_take_field(&rest, " "));
    Text name = path_ending(text_of(words->items[0]), 1);
    const char *path = arena_printf(arena, "%s%s", strchr("/.", place->file->path[0]) ? "" : "./",
                                    place->file->path)
                           .data;
    uint32_t line = MAX(place->line, 1);
    if (text_is(name, "code"))
        add_word(words, arena, TEXT("--goto"));
    if (text_is(name, "code") || text_is(name, "subl") || text_is(name, "zed")) {
        add_word(words, arena, arena_printf(arena, "%s:%u", path, line));
    } else {
        add_word(words, arena, arena_printf(arena, "+%u", line));
        add_word(words, arena, text_of(path));
    }
    ARRAY_PUSH(*words, NULL);
}

static void edit(ListScreen *screen, Row row) {
    Browser *browser = screen->screen.browser;
    SourcePlace place = detail_pane_place(screen->listing.table, row);
    if (!place.file || !place.file->path) {
        browser_say(browser, TONE_WARM, "%s",
                    place.file ? place.file->problem.data : "This row has no source line.");
        return;
    }
    Arena arena = {0};
    Words words = {0};
    add_editor_command(&words, &arena, &place);
    Error error;
    if (!terminal_run(browser->terminal, words.items, &error))
        browser_say(browser, TONE_BAD, "%s", error.message);
    ARRAY_FREE(words);
    arena_free(&arena);
}

static void copy(ListScreen *screen, Row row) {
    Browser *browser = screen->screen.browser;
    Table *table = screen->listing.table;
    Buffer text = {0};
    /* The cells of a row that unfolds from a group would be mostly its group's. */
    if (table->children_are_detail && table_parent(table, row) != NO_ROW) {
        Buffer label = {0};
        table_add_readable(table, row, table->label_column, &label);
        display_add(&text, buffer_text(&label));
        buffer_free(&label);
    } else {
        export_add_row(&text, table, row);
    }
    terminal_copy(browser->terminal, buffer_text(&text));
    buffer_free(&text);
    browser_say(browser, TONE_PLAIN, "Copied the row, if the terminal allows OSC 52.");
}

static bool is_an_input(const Browser *browser, const char *path) {
    struct stat target, input;
    if (stat(path, &target) != 0)
        return false;
    for (const Session *session = browser->session; session; session = session->below) {
        for (size_t i = 0; i < session->runs.count; i++) {
            const Run *run = session->runs.studies[i]->run;
            ARRAY_EACH(loaded, run->inputs) {
                const char *name = run_text(run, loaded->path).data;
                if (!name || !loaded->format_count)
                    continue;
                bool found = (strcmp(name, "-") == 0 ? fstat(STDIN_FILENO, &input)
                                                     : stat(name, &input)) == 0;
                if (found && input.st_dev == target.st_dev && input.st_ino == target.st_ino)
                    return true;
            }
        }
    }
    return false;
}

/* Writes what --report would, with the screen's filter and order. */
static bool write_report(const ListScreen *screen, FILE *file, Error *error) {
    const Listing *listing = &screen->listing;
    Arena arena = {0};
    Report report = {.query = list_screen_query(screen), .limit = listing->limit};
    report.query.browsing = false;
    report.filter = arena_printf(&arena, "%s%s", buffer_string(&listing->shown.filter),
                                 listing->shown.differences_only ? " !change=same" : "");
    Text path = buffer_text(&screen->export_path);
    export_format_parse(text_take_end_while(&path, char_is_letter), &report.format);
    SortOrder order = listing->table ? listing_order(listing) : (SortOrder){NO_COLUMN, false};
    const char *sorted =
        order.column == NO_COLUMN ? NULL : listing->table->columns[order.column].name;
    if (sorted && (report.query.side_count > 1 ||
                   column_find(report.query.view->columns, report.query.view->column_count,
                               text_of(sorted)) != NO_COLUMN))
        report.sort = arena_printf(&arena, "%s:%s", sorted, order.descending ? "desc" : "asc");
    bool written = report_write(&report, file, error);
    arena_free(&arena);
    return written;
}

static void on_overwrite(void *context, PromptEvent event, Text text);

static void write_file(ListScreen *screen, int how) {
    Browser *browser = screen->screen.browser;
    const char *path = buffer_string(&screen->export_path);
    /* Opening a FIFO that nobody reads would otherwise never return. */
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NONBLOCK | how, 0666);
    if (descriptor < 0 && errno == EEXIST) {
        prompt_open(
            &browser->prompt,
            (PromptPurpose){"It exists. Overwrite it? (y/n) ", NULL, true, on_overwrite, screen},
            TEXT(""));
        return;
    }
    Error error = {0};
    FILE *file =
        descriptor < 0 || fcntl(descriptor, F_SETFL, 0) != 0 ? NULL : fdopen(descriptor, "w");
    if (!file)
        error_from_errno(&error, "cannot open it");
    bool written = file && write_report(screen, file, &error);
    if (file && fclose(file) != 0 && written)
        error_from_errno(&error, "cannot write it");
    if (error_is_set(&error))
        browser_say(browser, TONE_BAD, "%s: %s", path, error.message);
    else
        browser_say(browser, TONE_GOOD, "Wrote %s.", path);
}

static void on_overwrite(void *context, PromptEvent event, Text text) {
    ListScreen *screen = context;
    (void)text;
    if (event == PROMPT_ACCEPTED)
        write_file(screen, O_TRUNC);
    else
        browser_say(screen->screen.browser, TONE_PLAIN, "Nothing was written.");
}

static void on_path(void *context, PromptEvent event, Text path) {
    ListScreen *screen = context;
    if (event != PROMPT_ACCEPTED)
        return;
    buffer_clear(&screen->export_path);
    if (getenv("HOME") && text_take(&path, "~/"))
        buffer_printf(&screen->export_path, "%s/", getenv("HOME"));
    buffer_add(&screen->export_path, path);
    if (!path.length)
        buffer_printf(&screen->export_path, "%s.csv", screen->screen.view->name);
    if (is_an_input(screen->screen.browser, buffer_string(&screen->export_path)))
        browser_say(screen->screen.browser, TONE_BAD,
                    "That is one of the inputs, which are never written to.");
    else
        write_file(screen, O_EXCL);
}

bool list_external_act(ListScreen *screen, Command command) {
    Row row = listing_row(&screen->listing);
    if (command == COMMAND_WRITE) {
        const char *hint = arena_printf(&screen->arena, "%s.csv (or a name in .json or .txt)",
                                        screen->screen.view->name)
                               .data;
        prompt_open(&screen->screen.browser->prompt,
                    (PromptPurpose){"Write to: ", hint, false, on_path, screen}, TEXT(""));
    } else if (command == COMMAND_EDIT && row != NO_ROW) {
        edit(screen, row);
    } else if (command == COMMAND_COPY && row != NO_ROW) {
        copy(screen, row);
    } else {
        return false;
    }
    return true;
}
