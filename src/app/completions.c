#include "app/completions.h"

#include <strings.h>

enum { VALUES_MOST = 200, VALUE_LENGTH_MOST = 300 };

static bool starts_alike(Text text, Text start) {
    return !start.length ||
           (text.length >= start.length && strncasecmp(text.data, start.data, start.length) == 0);
}

static void offer(Completions *completions, Text word) {
    ARRAY_EACH(other, completions->words)
        if (text_equal(*other, word))
            return;
    ARRAY_PUSH(completions->words, arena_copy(&completions->arena, word));
}

static void offer_names(Completions *completions, const Column *columns, size_t count, Text start,
                        bool by_heading) {
    for (const Column *column = columns; column < columns + count; column++) {
        const char *heading = column->group ? column->group : column->heading;
        if (column->name && column->shown == SHOWN_EVERYWHERE &&
            starts_alike(text_of(by_heading ? heading : column->name), start))
            offer(completions, text_of(column->name));
    }
}

/* Headings count only if no name starts so. */
static void offer_columns(Completions *completions, const Table *table, const View *facts,
                          Text start) {
    for (size_t by_heading = 0; by_heading < 2 && !completions->words.count; by_heading++) {
        offer_names(completions, table->columns, table->column_count, start, by_heading);
        if (facts)
            offer_names(completions, facts->columns, facts->column_count, start, by_heading);
    }
}

typedef struct {
    Text text;
    uint64_t rows;
} Value;

typedef struct {
    Text start;
    Interner seen;
    ARRAY(Value) values; /* in the order of `seen` */
} Tally;

static void count_value(Tally *tally, Text text) {
    if (!text.length || text.length > VALUE_LENGTH_MOST || !starts_alike(text, tally->start))
        return;
    StringId id = interner_add(&tally->seen, text);
    ARRAY_COVER(tally->values, id);
    tally->values.items[id].text = interner_text(&tally->seen, id);
    tally->values.items[id].rows++;
}

static void count_column(Tally *tally, Table *table, size_t column, const Cancel *cancel) {
    const Column *declared = &table->columns[column];
    for (Text rest = text_of(declared->unit == UNIT_FLAG ? "true, false" : declared->choices);
         rest.length;)
        count_value(tally, text_take_field(&rest, ", "));
    for (Row row = 0;
         unit_is_text(declared->unit) && row < table->row_count && !cancel_at_step(cancel, row);
         row++) {
        Cell cell = table_cell(table, row, column);
        if (cell.type == CELL_TEXT)
            count_value(tally, cell.text);
    }
}

static void count_facts(Tally *tally, const Query *query, Text name, const Cancel *cancel) {
    const View *facts = query->view->facts;
    if (!facts || column_names_resolve(facts->columns, facts->column_count, name).main == NO_COLUMN)
        return;
    for (size_t side = 0; side < query->side_count; side++) {
        Query alone = {
            .view = facts, .sides = {{.study = query->sides[side].study}}, .side_count = 1};
        Error ignored;
        Table *table = query_open(&alone, TEXT(""), cancel, &ignored);
        if (table && table_resolve(table, name).main != NO_COLUMN)
            count_column(tally, table, table_resolve(table, name).main, cancel);
        table_free(table);
    }
}

static int by_rows(const void *first, const void *second) {
    const Value *a = first, *b = second;
    return a->rows != b->rows ? ORDER(b->rows, a->rows) : text_compare(a->text, b->text);
}

static bool is_plain(char c) {
    return char_is_word(c) || c == '-' || c == '.' || c == '/' || c == ':';
}

static void offer_value(Completions *completions, Text value) {
    Buffer term = {0};
    Text rest = value;
    text_take_while(&rest, is_plain);
    filter_add_equal(&term, "", cell_text(value));
    offer(completions, rest.length ? text_from(buffer_text(&term), 1) : value);
    buffer_free(&term);
}

static void offer_values(Completions *completions, const Query *query, Table *table, Text name,
                         Text start, const Cancel *cancel) {
    text_take(&start, "\"");
    Tally tally = {.start = start};
    size_t column = table_resolve(table, name).main;
    if (column != NO_COLUMN)
        count_column(&tally, table, column, cancel);
    else
        count_facts(&tally, query, name, cancel);
    ARRAY_SORT(tally.values, by_rows);
    for (size_t i = 0; i < MIN(tally.values.count, VALUES_MOST); i++)
        offer_value(completions, tally.values.items[i].text);
    ARRAY_FREE(tally.values);
    interner_free(&tally.seen);
}

static bool is_sign(char c) {
    return c && strchr("=~!<>", c);
}

static bool is_in_word(char c) {
    return !char_is_blank(c) && !is_sign(c) && c != '(' && c != '&' && c != '|';
}

/* Takes the last word from the end, which may have begun with a quote that is still open. */
static Text take_last_word(Text *typed) {
    size_t open = TEXT_NOT_FOUND;
    for (size_t i = 0; i < typed->length; i++)
        if (typed->data[i] == '"')
            open = open == TEXT_NOT_FOUND ? i : TEXT_NOT_FOUND;
    if (open == TEXT_NOT_FOUND)
        return text_take_end_while(typed, is_in_word);
    Text word = text_from(*typed, open);
    typed->length = open;
    return word;
}

Completions completions_for_filter(const Query *query, Table *table, Text typed,
                                   const Cancel *cancel) {
    Text word = take_last_word(&typed);
    Completions completions = {.start = typed.length};
    typed = text_trim_end(typed);
    Text sign = text_take_end_while(&typed, is_sign);
    typed = text_trim_end(typed);
    if (sign.length && !text_is(sign, "!"))
        offer_values(&completions, query, table, take_last_word(&typed), word, cancel);
    else
        offer_columns(&completions, table, query->view->facts, word);
    return completions;
}

Text completions_shared_start(const Completions *completions) {
    Text shared = completions->words.count ? completions->words.items[0] : TEXT("");
    ARRAY_EACH(word, completions->words) {
        size_t length = 0;
        while (length < MIN(shared.length, word->length) &&
               shared.data[length] == word->data[length])
            length++;
        while (length && length < shared.length && (shared.data[length] & 0xc0) == 0x80)
            length--;
        shared.length = length;
    }
    return shared;
}

void completions_free(Completions *completions) {
    ARRAY_FREE(completions->words);
    arena_free(&completions->arena);
    *completions = (Completions){0};
}
