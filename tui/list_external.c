/* The list screen's keys that hand something to the world outside: the editor, the clipboard, a
 * file. */
#include "app/editor.h"
#include "app/output_file.h"
#include "tui/list_screen.h"

#include <sys/stat.h>

static void edit(ListScreen *screen, Row row) {
    Browser *browser = screen->screen.browser;
    SourcePlace place = table_place(screen->listing.table, row);
    if (!place.file || !place.file->path) {
        browser_say(browser, TONE_WARM, "%s",
                    place.file ? place.file->problem.data : "This row has no source line.");
        return;
    }
    if (!source_editable_path(place.file)) {
        browser_say(
            browser, TONE_WARM,
            "This source is in an archive or a kept folder; to edit your own, use --source-dir.");
        return;
    }
    Arena arena = {0};
    Error error;
    if (!terminal_run(browser->terminal, editor_command(&arena, &place), &error))
        browser_say(browser, TONE_BAD, "%s", error.message);
    watch_look_now(browser->reload.watch);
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

/* Writes what --report would, with the screen's filter and order. */
static bool write_report(void *context, FILE *file, Error *error) {
    const ListScreen *screen = context;
    const Listing *listing = &screen->listing;
    Arena arena = {0};
    Report report = {.query = screen->work.query, .limit = listing->shown.limit};
    report.query.browsing = report.query.leads_with_time = false;
    Buffer filter = {0};
    filter_add_all(&filter, buffer_text(&listing->shown.filter));
    filter_add_all(&filter, text_of(listing->shown.differences_only ? "!change=same" : ""));
    report.filter = arena_keep(&arena, &filter);
    report.format = export_format_of_path(buffer_text(&screen->export_path));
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

static void start_writing(Screen *base) {
    ListScreen *screen = (ListScreen *)base;
    screen->work.query = list_screen_query(screen);
}

static void run_writing(Screen *base, const Cancel *cancel) {
    ListScreen *screen = (ListScreen *)base;
    (void)cancel;
    screen->work.succeeded = output_file_write(buffer_string(&screen->export_path), write_report,
                                               screen, &screen->work.error);
}

static void finish_writing(Screen *base, TaskEnd end) {
    const ListScreen *screen = (ListScreen *)base;
    const char *path = buffer_string(&screen->export_path);
    (void)end;
    if (screen->work.succeeded)
        browser_say(base->browser, TONE_GOOD, "Wrote %s.", path);
    else
        browser_say(base->browser, TONE_BAD, "%s: %s", path, screen->work.error.message);
}

static void write_file(ListScreen *screen) {
    static const Task writing = {.doing = "Writing",
                                 .kind = TASK_WRITING,
                                 .start = start_writing,
                                 .run = run_writing,
                                 .finish = finish_writing};
    screen->screen.request = &writing;
}

static void on_overwrite(void *context, PromptEvent event, Text text) {
    ListScreen *screen = context;
    (void)text;
    if (event == PROMPT_ACCEPTED)
        write_file(screen);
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
    if (session_has_input(screen->screen.browser->session, buffer_string(&screen->export_path)))
        browser_say(screen->screen.browser, TONE_BAD,
                    "That is one of the inputs, which are never written to.");
    else if (lstat(buffer_string(&screen->export_path), &(struct stat){0}) == 0)
        prompt_open(&screen->screen.browser->prompt,
                    (PromptPurpose){.label = "It exists. Overwrite it? (y/n) ",
                                    .is_question = true,
                                    .listener = on_overwrite,
                                    .context = screen},
                    TEXT(""));
    else
        write_file(screen);
}

bool list_external_act(ListScreen *screen, Command command) {
    Row row = listing_row(&screen->listing);
    if (command == COMMAND_WRITE) {
        const char *hint =
            arena_printf(&screen->arena, "%s.csv (or .json, .txt, .md, .html, .sarif, .err)",
                         screen->screen.view->name)
                .data;
        prompt_open(
            &screen->screen.browser->prompt,
            (PromptPurpose){
                .label = "Write to: ", .hint = hint, .listener = on_path, .context = screen},
            TEXT(""));
    } else if (command == COMMAND_EDIT && row != NO_ROW) {
        edit(screen, row);
    } else if (command == COMMAND_COPY && row != NO_ROW) {
        copy(screen, row);
    } else {
        return false;
    }
    return true;
}
