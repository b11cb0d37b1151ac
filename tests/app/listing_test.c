/* What the browser does with a view, without a terminal: arranging, seeking and layout. */
#include "app/layout.h"
#include "app/seek.h"
#include "table/order.h"
#include "tests/support/samples.h"

static Listing listing;
static Query query;

static Study *three_passes(unsigned first_line) {
    return load_string(test_printf("%s%s%s%s", sample_remark("Missed", "licm", first_line, "one"),
                                   sample_remark("Missed", "gvn", first_line + 1, "two"),
                                   sample_remark("Passed", "gvn", first_line + 2, "three"),
                                   sample_remark("Missed", "inline", first_line + 3, "four")));
}

static Update update(const Cancel *cancel) {
    Error error;
    return listing_update(&listing, &listing.wanted, &query, cancel, &error);
}

static void open_listing(const char *view, Study *study) {
    listing = (Listing){.wanted.limit = SIZE_MAX};
    query = (Query){.view = catalog_find_view(text_of(view)),
                    .sides = {{.study = study}},
                    .side_count = 1,
                    .browsing = true};
    assert_int_equal(update(NULL), UPDATE_DONE);
}

static const char *selected(const char *column) {
    return value_at(listing.table, listing_row(&listing), column);
}

static void the_cursor_follows_its_row_through_a_sort(void **state) {
    (void)state;
    open_listing("remarks", three_passes(1));
    listing.cursor = 1;
    Error error;
    assert_true(order_parse(listing.table, TEXT("line:desc"), &listing.wanted.order, &error));
    listing.wanted.has_order = true;
    assert_int_equal(update(NULL), UPDATE_DONE);
    assert_string_equal(selected("message"), "two");
    assert_int_equal(listing.cursor, 2);
    listing_free(&listing);
}

static void the_cursor_finds_its_row_after_the_lines_moved(void **state) {
    (void)state;
    open_listing("remarks", three_passes(1));
    listing.cursor = 2;
    listing_forget(&listing);
    query.sides[0].study = three_passes(50);
    assert_int_equal(update(NULL), UPDATE_DONE);
    assert_string_equal(selected("line"), "52");
    listing_free(&listing);
}

static void a_wrong_filter_leaves_the_rows(void **state) {
    (void)state;
    open_listing("remarks", three_passes(1));
    buffer_set(&listing.wanted.filter, TEXT("pass=gvn"));
    assert_int_equal(update(NULL), UPDATE_DONE);
    buffer_set(&listing.wanted.filter, TEXT("nope=1"));
    assert_int_equal(update(NULL), UPDATE_FAILED);
    assert_int_equal(listing.visible.count, 2);
    listing_revert(&listing);
    assert_string_equal(buffer_string(&listing.wanted.filter), "pass=gvn");
    listing_free(&listing);
}

static void a_search_unfolds_what_hides_the_match(void **state) {
    (void)state;
    open_listing("passes", three_passes(1));
    assert_int_equal(listing.visible.count, 3);
    Error error;
    assert_true(seek_match(&listing, TEXT("three"), SEEK_FIRST, NULL, &error));
    assert_int_equal(table_depth(listing.table, listing_row(&listing)), 2);
    assert_int_equal(listing.visible.count, 6);
    assert_false(seek_match(&listing, TEXT("five"), SEEK_FIRST, NULL, &error));
    assert_false(error_is_set(&error));
    listing_toggle_all(&listing);
    listing_toggle_all(&listing);
    assert_int_equal(listing.visible.count, 3);
    assert_string_equal(selected("pass"), "gvn");
    listing_free(&listing);
}

static void columns_fit_any_width_and_the_label_stays(void **state) {
    (void)state;
    open_listing("remarks", load_path(source_path("data/demo/before")));
    for (size_t width = 40; width <= 200; width += 20) {
        Layout layout = {0};
        layout_measure(&layout, &listing, 20);
        layout_fit(&layout, &listing, width);
        size_t used = 0;
        for (size_t column = 0; column < layout.columns.count; column++)
            if (layout.columns.items[column].width)
                used += layout.columns.items[column].width + layout_gap(listing.table, column);
        assert_in_range(used, width / 2, width + COLUMN_GAP);
        assert_true(layout.columns.items[listing.table->label_column].width > 0);
        layout_free(&layout);
    }
    listing_free(&listing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_cursor_follows_its_row_through_a_sort),
        TEST(the_cursor_finds_its_row_after_the_lines_moved),
        TEST(a_wrong_filter_leaves_the_rows),
        TEST(a_search_unfolds_what_hides_the_match),
        TEST(columns_fit_any_width_and_the_label_stays),
    };
    return RUN_TESTS(tests);
}
