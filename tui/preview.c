#include "tui/preview.h"

#include "app/diff.h"
#include "tui/list_screen.h"

/* The rows of each side that are aligned, before and after its cursor. */
enum { ALIGNED_ROWS = 250, NEXT_LEAST_LINES = 7 };

typedef struct {
    ListScreen *screen; /* NULL if there is none */
    Query query;
    Error error;
} Part;

struct Preview {
    Browser *browser;
    const View *origin; /* of the list that it belongs to */
    uint64_t generation;
    Row row;
    size_t height; /* of its pane, when it was planned */

    Part whole;             /* as Enter opens it */
    Part sides[SIDE_COUNT]; /* the same of each run alone, if both have it */
    bool is_side_by_side;

    SourcePlace place; /* the row's; it is shown if there is no link */
    bool shows_source;
};

static bool is_previewed(const Link *link) {
    return link->kind == LINK_VIEW && !link->secondary;
}

/* NULL if there is none. */
static const Link *find_previewed(const Links *links) {
    ARRAY_EACH(link, links->list)
        if (is_previewed(link))
            return link;
    return NULL;
}

static bool row_has_preview(Table *table, Row row) {
    Links links = list_links_of(table, row);
    bool has = find_previewed(&links) != NULL;
    links_free(&links);
    if (has || table->pairs)
        return has;
    Detail detail = table_describe(table, row);
    has = detail.place.file && detail.place.file->path && !detail.place_is_shown;
    detail_free(&detail);
    return has;
}

bool preview_is_worthwhile(ListScreen *screen) {
    enum { SAMPLE_ROWS = 12 };
    if (screen->screen.view->is_flame_graph)
        return false;
    const Listing *listing = &screen->listing;
    size_t count = listing->visible.count, tried = MIN(count, SAMPLE_ROWS), found = 0;
    for (size_t i = 0; i < tried && 3 * found < tried; i++)
        found +=
            row_has_preview(listing->table, listing->visible.items[(listing->cursor + i) % count]);
    return 3 * found >= tried;
}

static Part part_of(ListScreen *screen) {
    return (Part){.screen = screen, .query = list_screen_query(screen)};
}

/* The link to the other run's own form of the same thing, or NULL. */
static const Link *find_counterpart(const Links *links, const Link *link) {
    ARRAY_EACH(other, links->list)
        if (is_previewed(other) && other->one_sided && other->side != link->side &&
            strcmp(other->view, link->view) == 0)
            return other;
    return NULL;
}

bool preview_has_two_sides(const Links *links) {
    const Link *link = find_previewed(links);
    return link && link->one_sided && find_counterpart(links, link);
}

static void plan(Preview *preview, ListScreen *from, const Links *links, const Link *link) {
    ListScreen *opened = list_links_new_screen(from, link);
    const RowPair *pairs = from->listing.table->pairs;
    const Link *counterpart = link->one_sided ? find_counterpart(links, link) : NULL;
    if (counterpart) {
        preview->sides[link->side] = part_of(opened);
        preview->sides[counterpart->side] = part_of(list_links_new_screen(from, counterpart));
    } else if (opened->side_count == 1) {
        preview->whole = part_of(opened);
    } else if (pairs && pairs[preview->row].rows[1 - link->side] == NO_ROW &&
               !link->has_selection_a) {
        preview->whole = part_of(list_screen_of_side(opened, link->side));
        screen_free(&opened->screen);
    } else {
        preview->whole = part_of(opened);
        for (Side side = SIDE_A; side < SIDE_COUNT && !opened->screen.view->is_listing; side++)
            preview->sides[side] = part_of(list_screen_of_side(opened, side));
    }
}

static bool is_same_query(const Query *a, const Query *b) {
    bool is_same =
        a->view == b->view && a->side_count == b->side_count && a->hide_noise == b->hide_noise;
    for (size_t i = 0; i < a->side_count && is_same; i++)
        is_same = a->sides[i].study == b->sides[i].study &&
                  text_equal(a->sides[i].selection.where, b->sides[i].selection.where) &&
                  text_equal(a->sides[i].selection.focus, b->sides[i].selection.focus);
    return is_same;
}

static void free_part(Part *part) {
    if (part->screen)
        screen_free(&part->screen->screen);
    part->screen = NULL;
}

/* Rows often lead to different rows of one list, which is then built once. */
static void take_over_list(Preview *preview, Preview *old) {
    ListScreen *wanted = preview->whole.screen, *built = old ? old->whole.screen : NULL;
    if (!wanted || !built || !built->listing.table || !wanted->listing.opening_cursor.length ||
        !is_same_query(&preview->whole.query, &old->whole.query))
        return;
    buffer_set(&built->listing.opening_cursor, buffer_text(&wanted->listing.opening_cursor));
    buffer_set(&built->screen.subject, buffer_text(&wanted->screen.subject));
    free_part(&preview->whole);
    free_part(&preview->sides[SIDE_A]);
    free_part(&preview->sides[SIDE_B]);
    preview->whole = old->whole;
    old->whole.screen = NULL;
}

Preview *preview_new(ListScreen *screen, size_t height) {
    Preview *preview = MEMORY_NEW(Preview, 1);
    Table *table = screen->listing.table;
    preview->browser = screen->screen.browser;
    preview->origin = screen->screen.view;
    preview->height = height;
    preview->generation = screen->listing.generation;
    preview->row = listing_row(&screen->listing);
    preview->place = table_place(table, preview->row);
    Links links = list_links_of(table, preview->row);
    if (find_previewed(&links))
        plan(preview, screen, &links, find_previewed(&links));
    links_free(&links);
    take_over_list(preview, screen->preview);
    return preview;
}

/* The cursor's row is unfolded if there is room, since what lies under it is why the link leads
 * there. */
static bool build_part(const Preview *preview, Part *part, const Cancel *cancel) {
    Listing *listing = &part->screen->listing;
    if (listing->table)
        listing_go_to_opening_cursor(listing);
    else if (listing_update(listing, &listing->wanted, &part->query, cancel, &part->error) ==
             UPDATE_INTERRUPTED)
        return false;
    Row row = listing_row(listing);
    if (listing->table && listing_has_children(listing, row) &&
        listing->table->order.column == NO_COLUMN &&
        outline_children(&listing->outline, row).count <= preview->height / 2)
        listing_set_unfolded(listing, row, true);
    return true;
}

/* A source or a listing has an order of its own, which a sorted list of things lacks. */
static bool is_text(const Part *part) {
    const Listing *listing = &part->screen->listing;
    return listing->table && listing->visible.count && listing->table->order.column == NO_COLUMN;
}

static bool is_source(const Part *part, const SourcePlace *place) {
    if (!is_text(part))
        return false;
    const Listing *listing = &part->screen->listing;
    Detail detail = table_describe(listing->table, listing_row(listing));
    bool is = detail.place_is_shown && detail.place.file == place->file;
    detail_free(&detail);
    return is;
}

static size_t first_aligned(const Listing *listing) {
    return listing->cursor - MIN(listing->cursor, ALIGNED_ROWS);
}

/* Leaves each side's visible rows opposite their partners, with NO_ROW where one has none. */
static void align_sides(Preview *preview) {
    Arena arena = {0};
    Texts lines[SIDE_COUNT] = {0};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const Listing *listing = &preview->sides[side].screen->listing;
        size_t end = MIN(listing->visible.count, listing->cursor + ALIGNED_ROWS);
        for (size_t i = first_aligned(listing); i < end; i++) {
            Buffer label = {0};
            table_add_shape(listing->table, listing->visible.items[i], &label);
            ARRAY_PUSH(lines[side], arena_keep(&arena, &label));
        }
    }
    Alignment pairs = diff_align(lines);
    size_t cursor = 0;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        Listing *listing = &preview->sides[side].screen->listing;
        size_t first = first_aligned(listing);
        IdArray rows = {0};
        ARRAY_EACH(pair, pairs) {
            Row at = pair->rows[side];
            if (at != NO_ROW && first + at == listing->cursor)
                cursor = rows.count;
            ARRAY_PUSH(rows, at == NO_ROW ? NO_ROW : listing->visible.items[first + at]);
        }
        ARRAY_FREE(listing->visible);
        listing->visible = rows;
        ARRAY_FREE(lines[side]);
    }
    preview->sides[SIDE_B].screen->listing.cursor = cursor;
    ARRAY_FREE(pairs);
    arena_free(&arena);
}

static bool build_sides(Preview *preview, const Cancel *cancel) {
    Part *a = &preview->sides[SIDE_A], *b = &preview->sides[SIDE_B];
    if (!build_part(preview, b, cancel) || (is_text(b) && !build_part(preview, a, cancel)))
        return false;
    preview->is_side_by_side = is_text(a) && is_text(b);
    if (preview->is_side_by_side) {
        preview->shows_source = is_source(b, &preview->place);
        align_sides(preview);
    } else if (!preview->whole.screen) {
        preview->whole = *b;
        b->screen = NULL;
    }
    return true;
}

static bool leads_back(const Preview *preview, const ListScreen *shown) {
    Links links = list_links_of(shown->listing.table, listing_row(&shown->listing));
    const Link *link = find_previewed(&links);
    bool leads = link && strcmp(link->view, preview->origin->name) == 0;
    links_free(&links);
    return leads;
}

bool preview_build(Preview *preview, const Cancel *cancel) {
    if (preview->sides[SIDE_B].screen && !build_sides(preview, cancel))
        return false;
    if (preview->is_side_by_side)
        return true;
    if (preview->whole.screen && !build_part(preview, &preview->whole, cancel))
        return false;
    ListScreen *shown = preview->whole.screen;
    preview->shows_source = !shown || is_source(&preview->whole, &preview->place);
    if (shown && shown->listing.visible.count && !preview->shows_source)
        shown->has_preview = preview_is_worthwhile(shown) && !leads_back(preview, shown);
    return true;
}

void preview_free(Preview *preview) {
    if (!preview)
        return;
    free_part(&preview->whole);
    free_part(&preview->sides[SIDE_A]);
    free_part(&preview->sides[SIDE_B]);
    free(preview);
}

static bool is_current(const ListScreen *screen) {
    const Preview *preview = screen->preview;
    return preview && preview->generation == screen->listing.generation &&
           preview->row == listing_row(&screen->listing);
}

static size_t list_lines(const ListScreen *screen) {
    return 1 + list_pane_heading_lines(screen->listing.table) + screen->listing.visible.count;
}

/* The list that the preview shows, if it leaves room in that height for another pane. */
static ListScreen *short_list(const Preview *preview, size_t height) {
    ListScreen *shown = preview && !preview->is_side_by_side ? preview->whole.screen : NULL;
    bool has_rows = shown && shown->listing.visible.count;
    return has_rows && list_lines(shown) + NEXT_LEAST_LINES <= height ? shown : NULL;
}

ListScreen *preview_find_outdated(ListScreen *screen) {
    size_t height = screen->panes.areas[PANE_PREVIEW].height;
    if (!height || listing_row(&screen->listing) == NO_ROW)
        return NULL;
    if (!is_current(screen))
        return screen;
    ListScreen *shown = short_list(screen->preview, height);
    return shown && shown->has_preview && !is_current(shown) ? shown : NULL;
}

bool preview_shows_source(const Preview *preview) {
    if (!preview)
        return false;
    const ListScreen *shown = short_list(preview, preview->height);
    const Preview *next = shown ? shown->preview : NULL;
    return preview->shows_source ||
           (next && next->shows_source && next->place.file == preview->place.file);
}

static Text title_of(Arena *arena, const Part *part) {
    enum { SUBJECT_WIDTH = 48 };
    const Screen *screen = &part->screen->screen;
    Buffer title = {0};
    display_add_cut(&title, buffer_text(&screen->subject), SUBJECT_WIDTH, CUT_END);
    buffer_separate(&title, ": ");
    buffer_add_string(&title, screen->title);
    return arena_keep(arena, &title);
}

static void prepare_pane(const Preview *preview, const Part *part, bool focused, size_t height) {
    const Listing *listing = &part->screen->listing;
    ListPane *pane = &part->screen->list;
    if (!pane->rows.height && is_text(part))
        pane->top = listing->cursor - MIN(listing->cursor, height / 4);
    pane->cursor_look = focused ? EMPHASIS_SELECTED : EMPHASIS_RESTING;
    pane->highlighter = &preview->browser->session->highlighter;
    pane->found = browser_found(preview->browser);
}

static void draw_part(const Preview *preview, const Part *part, bool focused, Area area) {
    const Listing *listing = &part->screen->listing;
    ListPane *pane = &part->screen->list;
    Arena arena = {0};
    if (!listing->visible.count || !list_screen_is_split(part->screen))
        detail_pane_draw_rule(pen_at(area_take_top(&area, 1), 0), title_of(&arena, part), focused);
    arena_free(&arena);
    if (!listing->table || !listing->visible.count) {
        Page page = {.width = area.width};
        page_add_lines(&page, TONE_DIM,
                       listing->table ? listing->table->if_empty : text_of(part->error.message));
        page_draw(&page, area, 0);
        page_free(&page);
        return;
    }
    prepare_pane(preview, part, focused, area.height);
    layout_measure(&pane->layout, listing, area.height);
    list_pane_fit(pane, listing, area.width, 0);
    list_draw_rows(part->screen, area);
}

static void draw_side_by_side(const Preview *preview, bool focused, Area area) {
    Arena arena = {0};
    Half halves[SIDE_COUNT];
    preview->sides[SIDE_A].screen->listing.cursor = preview->sides[SIDE_B].screen->listing.cursor;
    for (Side side = SIDE_A; side < SIDE_COUNT; side++) {
        const Part *part = &preview->sides[side];
        prepare_pane(preview, part, focused, area.height);
        halves[side] = (Half){&part->screen->list, &part->screen->listing, title_of(&arena, part)};
    }
    halves_draw(halves, focused, area);
    arena_free(&arena);
}

static void draw_source(const Preview *preview, bool focused, Area area) {
    const SourcePlace *place = preview ? &preview->place : NULL;
    bool has_source = place && place->file && place->file->path;
    Buffer title = {0};
    if (has_source)
        sheet_add_place(&title, place);
    detail_pane_draw_rule(pen_at(area_take_top(&area, 1), 0), buffer_text(&title), focused);
    buffer_free(&title);
    Page page = {.width = area.width};
    if (has_source)
        page_add_source(&page, place, area.height, &preview->browser->session->highlighter);
    page_draw(&page, area, 0);
    page_free(&page);
}

static void draw(const Preview *preview, bool focused, Area area) {
    if (preview && preview->is_side_by_side)
        draw_side_by_side(preview, focused, area);
    else if (preview && preview->whole.screen)
        draw_part(preview, &preview->whole, focused, area);
    else
        draw_source(preview, focused, area);
}

static void draw_details(const Part *part, Area area) {
    ListScreen *shown = part->screen;
    const Query *query = &part->query;
    Sheet sheet =
        sheet_compose(&(SheetPlan){.list = &shown->list,
                                   .table = shown->listing.table,
                                   .row = listing_row(&shown->listing),
                                   .names = {query->sides[SIDE_A].name, query->sides[SIDE_B].name},
                                   .width = area.width,
                                   .omits_source = true});
    if (sheet_line_count(&sheet) && sheet_line_count(&sheet) < area.height)
        detail_pane_draw(&shown->detail, &sheet, false, TEXT(""), area);
    sheet_free(&sheet);
}

/* Under a short list stands its own preview, or else its row's details. */
void preview_draw(const Preview *preview, bool focused, Area area) {
    const ListScreen *shown = short_list(preview, area.height);
    Area below = area_take_bottom(&area, shown ? area.height - list_lines(shown) : 0);
    draw(preview, focused, area);
    if (shown && shown->preview)
        draw(shown->preview, false, below);
    else if (shown && !shown->has_preview && !preview->shows_source)
        draw_details(&preview->whole, below);
}

bool preview_move(Preview *preview, Command command) {
    ListScreen *screen = NULL;
    if (preview)
        screen = preview->is_side_by_side ? preview->sides[SIDE_B].screen : preview->whole.screen;
    if (!screen)
        return keys_move(command, &(size_t){0}, 0, 0);
    return keys_move(command, &screen->listing.cursor, screen->listing.visible.count,
                     screen->list.page);
}
