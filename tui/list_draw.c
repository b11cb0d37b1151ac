/* The list screen's frame: its panes, and what stands above and below them. */
#include "app/page.h"
#include "tui/frame.h"
#include "tui/list_screen.h"

static void draw_nothing(ListScreen *screen, Area area) {
    screen->panes = (Panes){0};
    screen->list.positions.count = 0;
    const Table *table = screen->listing.table;
    Text words = TEXT("");
    if (table && table->row_count)
        words = screen->listing.shown.filter.length ? TEXT("No row matches. Esc clears the filter.")
                                                    : TEXT("No differences. d shows all rows.");
    else if (table)
        words = table->if_empty.length && !screen->listing.facts_filter.length ? table->if_empty
                                                                               : TEXT("No rows.");
    else if (error_is_set(&screen->failure))
        words = text_of(screen->failure.message);
    area_take_top(&area, area.height > 4);
    Page page = {.width = area.width};
    page_add_lines(&page, TONE_STRONG, table ? table->caption : TEXT(""));
    page_add_lines(&page, TONE_PLAIN, words);
    if (table && text_search(table->caveat, words) == TEXT_NOT_FOUND)
        page_add_lines(&page, TONE_WARM, table->caveat);
    page_draw(&page, area, 0);
    page_free(&page);
}

/* On a low screen, two listings need the lines more than their sources and advice do. */
static bool listings_need_room(const ListScreen *screen, size_t height) {
    enum { HEIGHT_FOR_SOURCES = 32 };
    return list_screen_is_split(screen) && height < HEIGHT_FOR_SOURCES &&
           screen->focus == PANE_LIST;
}

static size_t usual_detail_lines(const ListScreen *screen, size_t height) {
    enum { SHORT = 4, TALL_USUAL = 10 };
    if (listings_need_room(screen, height))
        return SHORT;
    if (screen->listing.table->label_is_sentence || screen->screen.view->needs_focus ||
        list_screen_is_split(screen))
        return MAX(height / 3, SHORT);
    if (catalog_tab_of(screen->screen.view)->shows_source)
        return MIN(height * 2 / 5, MAX(height / 4, TALL_USUAL));
    return SHORT + height / 16;
}

/* The details are most of a frame's bytes, and nobody reads them while the rows fly by. */
static void follow_cursor(ListScreen *screen) {
    Row row = listing_row(&screen->listing);
    if (screen->detail_row == NO_ROW)
        screen->detail.tallest = 0;
    if (row != screen->detail_row &&
        (!screen->screen.browser->key_is_held || screen->detail_row == NO_ROW)) {
        screen->detail.scroll = 0;
        screen->detail_row = row;
    }
}

static PaneNeeds measure_list(ListScreen *screen, Area area) {
    const Listing *listing = &screen->listing;
    ListPane *list = &screen->list;
    list->cursor_look = screen->focus == PANE_LIST ? EMPHASIS_SELECTED : EMPHASIS_RESTING;
    list->highlighter = &screen->screen.browser->session->highlighter;
    list->found = browser_found(screen->screen.browser);
    screen->flame.cursor_look = list->cursor_look;
    screen->flame.found = list->found;
    if (screen->screen.view->is_flame_graph)
        return (PaneNeeds){.list_width = area.width,
                           .detail_lines = usual_detail_lines(screen, area.height)};
    layout_measure(&list->layout, listing, area.height);
    /* Typing a filter should not make the panes change places. */
    size_t rows = listing->shown.filter.length ? listing->table->row_count : listing->visible.count;
    size_t width = list->layout.wanted_width + list_pane_lead_width(list, listing);
    return (PaneNeeds){.list_width = list_screen_is_split(screen) ? area.width : width,
                       .list_lines = list_pane_heading_lines(listing->table) + rows,
                       .detail_lines = usual_detail_lines(screen, area.height),
                       .has_sentences = listing->table->label_is_sentence,
                       .has_preview = screen->has_preview,
                       .has_two_sides = screen->has_preview && screen->side_count == SIDE_COUNT};
}

static Sheet compose(ListScreen *screen, size_t height, bool omits_source) {
    Query query = list_screen_query(screen);
    return sheet_compose(&(SheetPlan){.list = &screen->list,
                                      .table = screen->listing.table,
                                      .row = screen->detail_row,
                                      .names = {query.sides[SIDE_A].name, query.sides[SIDE_B].name},
                                      .width = screen->panes.areas[PANE_DETAILS].width,
                                      .usual_height = screen->detail.usual_lines -
                                                      MIN(screen->detail.usual_lines, 1),
                                      .height = height - MIN(height, 1),
                                      .omits_source = omits_source || screen->detail.is_brief,
                                      .repeats_sentence = screen->detail.repeats_sentence,
                                      .is_under_listings = list_screen_is_split(screen)});
}

/* With their rule. They only grow, so that the panes hold still as the cursor moves. */
static size_t measure_details(ListScreen *screen, bool omits_source, bool holds_summary) {
    Sheet sheet = compose(screen, 0, omits_source);
    if (!screen->detail.tallest)
        screen->detail.needed = 0;
    screen->detail.tallest = MAX(screen->detail.tallest, sheet_line_count(&sheet));
    screen->detail.needed =
        screen->detail.is_brief ? 0 : MAX(screen->detail.needed, sheet.lines_through_advice);
    sheet_free(&sheet);
    return screen->detail.tallest + (screen->detail.tallest || holds_summary);
}

static void share_area(ListScreen *screen, Area area, bool enlarged, bool holds_summary) {
    Panes *panes = &screen->panes;
    PaneNeeds needs = measure_list(screen, area);
    needs.enlarged = enlarged ? screen->focus : PANE_COUNT;
    screen->detail.usual_lines = needs.detail_lines;
    screen->detail.is_brief = listings_need_room(screen, area.height);
    screen->detail.repeats_sentence = needs.has_sentences && needs.list_lines >= area.height;
    *panes = panes_share_width(&needs, area);
    size_t width = panes->areas[PANE_LIST].width;
    if (panes->areas[PANE_DETAILS].width != screen->detail.area.width)
        screen->detail.tallest = 0;
    screen->list.is_whole_width = width == area.width;
    if (screen->screen.view->is_flame_graph)
        needs.list_lines = flame_pane_fit(&screen->flame, &screen->listing, width);
    else
        needs.list_lines = list_pane_fit(&screen->list, &screen->listing, width, area.height);
    Panes columns = *panes;
    bool omits_source =
        screen->has_preview && (!screen->preview || preview_shows_source(screen->preview));
    needs.detail_lines_most = measure_details(screen, omits_source, holds_summary);
    needs.detail_lines_needed = screen->detail.needed + (screen->detail.needed > 0);
    panes_share_height(panes, &needs);
    if (omits_source && !panes->areas[PANE_PREVIEW].height) {
        *panes = columns;
        needs.detail_lines_most = measure_details(screen, false, holds_summary);
        needs.detail_lines_needed = screen->detail.needed + (screen->detail.needed > 0);
        panes_share_height(panes, &needs);
    }
}

/* Returns whether the summary found a place. */
static bool draw_details(ListScreen *screen, Text summary) {
    const Area *areas = screen->panes.areas;
    if (!areas[PANE_DETAILS].height) {
        screen->detail.area = areas[PANE_DETAILS];
        return false;
    }
    Sheet sheet = compose(screen, areas[PANE_DETAILS].height,
                          areas[PANE_PREVIEW].height && preview_shows_source(screen->preview));
    bool has_summary = detail_pane_draw(&screen->detail, &sheet, screen->focus == PANE_DETAILS,
                                        summary, areas[PANE_DETAILS]);
    sheet_free(&sheet);
    return has_summary;
}

static void draw_caption(Pen line, Text caption) {
    Ink *inks = MEMORY_NEW(Ink, caption.length + 1);
    inks_tone_marks(inks, caption);
    pen_write_inked(&line, TONE_STRONG, caption, inks);
    free(inks);
}

static void draw_caveat(const Table *table, Area *area) {
    Page page = {.width = area->width};
    if (table->caveat.length)
        page_add(&page, TEXT("! "), TONE_WARM, table->caveat);
    page_draw(&page, area_take_bottom(area, MIN(page.lines.count, area->height / 7)), 0);
    page_free(&page);
}

/* The picture gives way on a screen that is too low for it and a list. */
static void draw_picture(const ListScreen *screen, Area *area) {
    enum { LIST_LEAST_LINES = 12 };
    Table *table = screen->listing.table;
    Row row = listing_row(&screen->listing);
    PictureSide sides[SIDE_COUNT] = {{table, row}};
    for (Side side = SIDE_A; table->pairs && side < SIDE_COUNT; side++)
        sides[side] = (PictureSide){table->sides[side], table->pairs[row].rows[side]};
    const Table *own = table_of_view(table);
    size_t lines = MAX(sides[SIDE_A].table->picture_lines, own->picture_lines);
    bool can_draw = lines && own->ops->picture && sides[SIDE_A].table->ops == own->ops;
    if (can_draw && !screen->enlarged && area->height >= lines + LIST_LEAST_LINES)
        own->ops->picture(sides, table->pairs ? SIDE_COUNT : 1, area_take_top(area, lines));
}

void list_draw_rows(ListScreen *screen, Area area) {
    if (!list_screen_is_split(screen)) {
        list_pane_draw(&screen->list, &screen->listing, area);
        return;
    }
    Query query = list_screen_query(screen);
    split_list_draw(&screen->split, &screen->list, &screen->listing, &query, area);
    screen->list.page = screen->split.panes[SIDE_B].page;
}

/* A summary that does not fit beside the names of the views goes where there is room. */
static void draw_panes(ListScreen *screen, Area area, StatusInfo *info) {
    enum { SUMMARY_LEAST = 16 };
    const Listing *listing = &screen->listing;
    const Area *areas = screen->panes.areas;
    if (listing->table->caption.length && area.height > 2)
        draw_caption(pen_on_band(area_take_top(&area, 1), 0, EMPHASIS_HEADING),
                     listing->table->caption);
    /* A message would else cover the end of the selected finding. */
    if (listing->table->label_is_sentence)
        area_take_bottom(
            &area, MIN(frame_message_lines(screen->screen.browser, area.width), area.height / 4));
    draw_caveat(listing->table, &area);
    draw_picture(screen, &area);
    follow_cursor(screen);
    Text summary = listing->table->summary;
    bool fits = display_width(summary) <= info->summary_room;
    share_area(screen, area, screen->enlarged, !fits);
    /* A pane that has no room beside the others takes theirs while it has the keys. */
    if (!areas[screen->focus].height)
        share_area(screen, area, true, !fits);
    if (screen->screen.view->is_flame_graph)
        flame_pane_draw(&screen->flame, listing, areas[PANE_LIST]);
    else
        list_draw_rows(screen, areas[PANE_LIST]);
    area_draw_divider(screen->panes.divider);
    if (areas[PANE_PREVIEW].height)
        preview_draw(screen->preview, screen->focus == PANE_PREVIEW, areas[PANE_PREVIEW]);
    bool is_placed =
        fits || (!list_screen_is_split(screen) && list_pane_draw_summary(&screen->list, listing));
    is_placed |= draw_details(screen, is_placed ? TEXT("") : summary);
    if (fits || (!is_placed && info->summary_room >= SUMMARY_LEAST))
        buffer_add(&info->summary, summary);
}

void list_draw(Screen *base, Area area, StatusInfo *info) {
    ListScreen *screen = (ListScreen *)base;
    if (screen->listing.table && listing_row(&screen->listing) != NO_ROW)
        draw_panes(screen, area, info);
    else
        draw_nothing(screen, area);
    if (screen->listing.table)
        list_status_describe(screen, info);
}
