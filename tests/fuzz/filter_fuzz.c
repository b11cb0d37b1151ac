/* Any bytes as a filter, a search and a sort order, on a table with cells of every type. */
#include "table/filter.h"
#include "table/order.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const Column columns[] = {
    {.name = "name", .unit = UNIT_TEXT},     {.name = "count", .unit = UNIT_COUNT},
    {.name = "share", .unit = UNIT_PERCENT}, {.name = "flag", .unit = UNIT_FLAG},
    {.name = "size_a", .unit = UNIT_COUNT},  {.name = "size_b", .unit = UNIT_COUNT},
};

/* Row 0 is unknown throughout. */
static Cell cell(Table *table, Row row, size_t column) {
    static const char *const names[] = {NULL, "", "vector<int> 'é' \"x\"", "aaaaaaaaaaaa\xff\n"};
    if (!row)
        return CELL_UNKNOWN;
    switch (table->columns[column].unit) {
    case UNIT_TEXT: return cell_string(names[row]);
    case UNIT_PERCENT: return cell_percent(1, row);
    case UNIT_FLAG: return cell_boolean(row % 2 == 1);
    default: return cell_count(row * column);
    }
}

static void apply(Table *table, Text text, bool (*parse)(Filter *, Text, Error *)) {
    Filter filter = {0};
    Error error;
    if (parse(&filter, text, &error) && filter_bind(&filter, table, &error))
        free(filter_rows(&filter, NULL, &error));
    filter_free(&filter);
}

/* Links rely on any value being written as one term that gives the same value back. */
static void check_quoting(Text value) {
    Buffer written = {0};
    filter_add_equal(&written, "name", cell_text(value));
    Filter filter = {0};
    Error error;
    if (!filter_parse(&filter, buffer_text(&written), &error) || filter.terms.count != 1 ||
        !text_equal(filter.terms.items[0].value, value))
        abort();
    filter_free(&filter);
    buffer_free(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const TableOps ops = {.cell = cell};
    Text text = size ? (Text){(const char *)data, size} : TEXT("");
    Table *table = table_new(columns, COUNT_OF(columns));
    table->ops = &ops;
    table->row_count = 4;
    apply(table, text, filter_parse);
    apply(table, text, filter_parse_search);
    SortOrder order;
    Error error;
    if (order_parse(table, text, &order, &error))
        free(order_rows(table, order, NULL));
    table_free(table);
    check_quoting(text);
    return 0;
}
