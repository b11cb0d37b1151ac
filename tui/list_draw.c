/* The list screen's frame: its panes, and what it says in the lines around them. */
#include "app/page.h"
#include "base/number.h"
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

static size_t usual_detail_lines(const ListScreen *screen, size_t height) {
    enum { SHORT = 4, TALL_USUAL = 10 };
    if (screen->listing.table->wraps_label || screen->screen.view->needs_focus)
        return MAX(height / 3, SHORT);
    if (catalog_tab_of(screen->screen.view)->shows_source)
        return MIN(height * 2 / 5, MAX(height / 4, TALL_USUAL));
    return SHORT + height / 16;
}

static void describe_state(const ListScreen *screen, StatusInfo *info) {
    const Listing *listing = &screen->listing;
    const Browser *browser = screen->screen.browser;

    const FlameBoxes *boxes = &screen->flame.boxes;
    if (listing->visible.count && boxes->count)
        buffer_printf(&info->position, "level %zu/%u",
                      table_depth(listing->table, listing_row(listing)) + 1,
                      ARRAY_LAST(*boxes).depth + 1);
    else if (listing->visible.count)
        buffer_printf(&info->position, "%s/%s", GROUPED(listing->cursor + 1),
                      GROUPED(listing->visible.count));
    if (listing->shown.filter.length) {
        buffer_add_char(&info->state, '&');
        display_add_cut(&info->state, buffer_text(&listing->shown.filter), 30, CUT_END);
    }
    if (listing->shown.differences_only) {
        buffer_separate(&info->state, ", ");
        buffer_add_string(&info->state, "differences only");
    }
    if (browser->hide_noise &&
        (listing->table->noise_hidden || catalog_tab_of(screen->screen.view)->has_noise)) {
        buffer_separate(&info->state, ", ");
        buffer_printf(&info->state, "%s hidden as noise", GROUPED(listing->table->noise_hidden));
    }
    for (size_t side = 0; side < screen->side_count; side++) {
        const Run *run = browser->session->runs.studies[screen->sides[side].run]->run;
        if (run->cancelled || run_has_problem(run, PROBLEM_LOSS)) {
            buffer_separate(&info->state, ", ");
            buffer_add_string(&info->state, "incomplete input (see Inputs)");
            break;
        }
    }
}

static void add_hints(ListScreen *screen, StatusInfo *info) {
    const Table *table = screen->listing.table;

    if (screen->focus != PANE_LIST)
        status_add_hint(info, COMMAND_OTHER_PANE, "next pane");
    if (screen->focus != PANE_LIST || screen->enlarged)
        status_add_hint(info, COMMAND_ENLARGE, screen->enlarged ? "shrink" : "enlarge");
    if (screen->screen.view->is_flame_graph) {
        list_flame_add_hints(screen, info);
        return;
    }
    if (screen->side_count == SIDE_COUNT)
        status_add_hint(info, COMMAND_DIFFERENCES, "differences");
    Row row = listing_row(&screen->listing);
    if (listing_has_children(&screen->listing, row) && !screen->listing.unfolded[row])
        status_add_hint(info, COMMAND_RIGHT, "unfold");

    list_links_add_hints(screen, info);
    if (screen->side_count == SIDE_COUNT)
        status_add_hint(info, COMMAND_NEXT_STOP, "next change");
    else if (catalog_tab_of(screen->screen.view)->has_hot_path ||
             (table->hottest != NO_ROW && screen->screen.view != &overview_view))
        status_add_hint(info, COMMAND_HOTTEST, "hottest");
    if (screen->side_count == 1 && table->stops.count)
        status_add_hint(info, COMMAND_NEXT_STOP, "next");
    if (screen->screen.view == &overview_view)
        status_add_hint(info, COMMAND_TAB, "tabs");
    status_add_hint(info, COMMAND_FILTER, "filter");
    if (!listing_has_children(&screen->listing, row) &&
        layout_hides_measures(&screen->list.layout, table))
        status_add_hint(info, COMMAND_RIGHT, "more columns");
    if (catalog_tab_of(screen->screen.view)->has_noise)
        status_add_hint(info, COMMAND_HIDE_NOISE, "noise");
    if (list_screen_can_go_back(screen))
        status_add_hint(info, COMMAND_BACK, "back");
    status_add_hint(info, COMMAND_SORT, "sort");
    status_add_hint(info, COMMAND_SEARCH, "search");
    if (screen->side_count == SIDE_COUNT)
        status_add_hint(info, COMMAND_SWAP, "swap");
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
    return (PaneNeeds){.list_width =
                           list->layout.wanted_width + list_pane_lead_width(list, listing),
                       .list_lines = list_pane_heading_lines(listing->table) + rows,
                       .detail_lines = usual_detail_lines(screen, area.height),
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
                                      .omits_source = omits_source});
}

/* With their rule. They only grow, so that the panes hold still as the cursor moves. */
static size_t measure_details(ListScreen *screen, bool omits_source, bool holds_summary) {
    Sheet sheet = compose(screen, 0, omits_source);
    screen->detail.tallest = MAX(screen->detail.tallest, sheet_line_count(&sheet));
    sheet_free(&sheet);
    return screen->detail.tallest + (screen->detail.tallest || holds_summary);
}

static void share_area(ListScreen *screen, Area area, bool enlarged, bool holds_summary) {
    Panes *panes = &screen->panes;
    PaneNeeds needs = measure_list(screen, area);
    needs.enlarged = enlarged ? screen->focus : PANE_COUNT;
    screen->detail.usual_lines = needs.detail_lines;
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
    panes_share_height(panes, &needs);
    if (omits_source && !panes->areas[PANE_PREVIEW].height) {
        *panes = columns;
        needs.detail_lines_most = measure_details(screen, false, holds_summary);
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

/* A caption that is too long loses whole parts, and says how many. */
static void draw_caption(Pen line, Text caption) {
    size_t room = pen_room(&line), dropped = 0;
    if (display_width(caption) > room)
        room -= MIN(room, display_width(TEXT(" · 9 more")));
    Buffer kept = {0};
    while (caption.length) {
        size_t before = kept.length;
        buffer_separate(&kept, " · ");
        buffer_add(&kept, text_take_field(&caption, " · "));
        if (before && display_width(buffer_text(&kept)) > room) {
            buffer_truncate(&kept, before);
            dropped++;
        }
    }
    Ink *inks = MEMORY_NEW(Ink, kept.length + 1);
    inks_tone_marks(inks, buffer_text(&kept));
    pen_write_inked(&line, TONE_STRONG, buffer_text(&kept), inks);
    if (dropped)
        pen_printf(&line, TONE_DIM, " · %zu more", dropped);
    free(inks);
    buffer_free(&kept);
}

static void draw_caveat(const Table *table, Area *area) {
    Page page = {.width = area->width};
    if (table->caveat.length)
        page_add(&page, TEXT("! "), TONE_WARM, table->caveat);
    page_draw(&page, area_take_bottom(area, MIN(page.lines.count, area->height / 7)), 0);
    page_free(&page);
}

/* A summary that does not fit beside the names of the views goes where there is room. */
static void draw_panes(ListScreen *screen, Area area, StatusInfo *info) {
    enum { SUMMARY_LEAST = 16 };
    const Listing *listing = &screen->listing;
    const Area *areas = screen->panes.areas;
    if (listing->table->caption.length && area.height > 2)
        draw_caption(pen_on_band(area_take_top(&area, 1), 0, EMPHASIS_HEADING),
                     listing->table->caption);
    draw_caveat(listing->table, &area);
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
        list_pane_draw(&screen->list, listing, areas[PANE_LIST]);
    area_draw_divider(screen->panes.divider);
    if (areas[PANE_PREVIEW].height)
        preview_draw(screen->preview, screen->focus == PANE_PREVIEW, areas[PANE_PREVIEW]);
    bool is_placed = fits || list_pane_draw_summary(&screen->list, listing);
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
    if (screen->listing.table) {
        describe_state(screen, info);
        add_hints(screen, info);
    }
}
