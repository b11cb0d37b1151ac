/* Any bytes as an input: they are read, every view of them is built and drawn, and the run is
 * compared with itself. A new format or view is covered as soon as it is in its list. */
#include "catalog/catalog.h"
#include "core/player.h"
#include "core/query.h"
#include "input/members.h"
#include "load/archive.h"
#include "report/markdown_text.h"
#include "report/statement.h"
#include "table/compare.h"
#include "table/order.h"

#include <stdio.h>

enum { ROWS_DRAWN = 12, ROWS_FOLLOWED = 2, PIECE_BYTES = 1000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void draw_row(Table *table, Row row) {
    Buffer text = {0};
    for (size_t column = 0; column < table->column_count; column++)
        table_add_readable(table, row, column, &text);
    if (table->ops->margin)
        table->ops->margin(table, row, 0, &text);
    Statement statement = {.table = table};
    statement_make(&statement, row);
    markdown_add_words(&text, buffer_text(&statement.reason), MARKDOWN_IN_TABLE);
    statement_free(&statement);
    buffer_free(&text);
    Detail detail = table_describe(table, row);
    detail_free(&detail);
}

/* NULL if a limit refused the view. */
static Table *draw(const Query *query) {
    Error error;
    Table *table = query_open(query, TEXT(""), NULL, &error);
    if (!table)
        return NULL;
    Row *rows = order_rows(table, table->order, NULL);
    for (Row i = 0; i < MIN(table->row_count, ROWS_DRAWN); i++)
        draw_row(table, rows[i]);
    free(rows);
    return table;
}

static void put_nowhere(const Pen *pen, Tone tone, const char *text) {
    (void)pen;
    (void)tone;
    (void)text;
}

static void play(const Player *player, Study *study, Text focus) {
    static const Canvas nowhere = {.put = put_nowhere};
    void *playback = player->open(study, focus);
    if (!playback)
        return;
    size_t step = 0;
    Buffer state = {0};
    for (PlayerStop stop = 0; stop < PLAYER_STOP_KINDS; stop++) {
        player->seek(playback, &step, stop, true);
        player->draw(playback, step, (Area){&nowhere, .height = 20, .width = 80}, &state);
    }
    buffer_free(&state);
    player->close(playback);
}

/* Some views are reached by links alone. */
static void follow_links(Study *study, Table *table, Row row) {
    Links links = {0};
    table->ops->links(table, row, &links);
    ARRAY_EACH(link, links.list) {
        if (link->kind == LINK_PLAYER)
            play(link->player, study, link->selection.focus);
        else if (link->kind == LINK_VIEW)
            table_free(draw(&(Query){.view = catalog_find_view(text_of(link->view)),
                                     .sides = {{study, link->selection}},
                                     .side_count = 1,
                                     .browsing = true}));
    }
    links_free(&links);
}

static void browse(Study *study, const View *view) {
    Table *table = draw(&(Query){view, {{study}}, .side_count = 1, .browsing = true});
    for (Row row = 0; table && table->ops->links && row < MIN(table->row_count, ROWS_FOLLOWED);
         row++)
        follow_links(study, table, row);
    table_free(table);
}

static void compare_with_itself(Study *study, const View *view) {
    Table *table = draw(&(Query){view, {{study}, {study}}, .side_count = 2});
    for (Row row = 0; table && table->pairs && row < table->row_count; row++) {
        if (compare_change(table, row) != CHANGE_SAME) {
            fprintf(stderr, "the run differs from itself in '%s'\n", view->name);
            abort();
        }
    }
    table_free(table);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const SourceSearch nowhere_else;
    Run *run = run_new(catalog_domains, &(Settings){0});
    Stream *stream = stream_from_memory((Text){(const char *)data, size});
    Sink sink = {.run = run, .input = run_add_input(run, "input", true)};
    ScanOptions options = {&(Settings){0}, PIECE_BYTES};
    if (members_are_in(stream))
        archive_load(&sink, stream, TEXT(""), &options, &(LeftOut){0});
    else
        pieces_scan(run, stream, &options);
    stream_close(stream);
    Study *study = study_new(run, TEXT("input"), &nowhere_else);
    ViewList views = catalog_views();
    ARRAY_EACH(view, views) {
        if ((*view)->needs_focus || !(*view)->has_data(run))
            continue;
        browse(study, *view);
        compare_with_itself(study, *view);
    }
    study_free(study);
    return 0;
}
