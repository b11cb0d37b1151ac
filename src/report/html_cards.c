#include "report/html_cards.h"

#include "base/intern.h"
#include "catalog/overview.h"
#include "report/html_evidence.h"
#include "report/html_text.h"
#include "report/readable.h"
#include "report/statement.h"

/* The first few have their evidence unfolded, so that the next findings stay in sight. */
enum { UNFOLDED_MOST = 2, PROBLEMS_MOST = 20 };
/* Words get the room that evidence may not take. */
enum { EVIDENCE_BYTES = 600000, CARDS_BYTES = 900000 };

typedef struct {
    const Export *export;
    Buffer html;
    Evidence evidence;
    size_t with_evidence;
} Cards;

static void add_evidence(Cards *cards, Row row) {
    Buffer html = {0};
    evidence_add(&html, &cards->evidence, cards->export->table, row);
    if (html.length && cards->html.length + html.length > EVIDENCE_BYTES)
        html_add_left_out(&cards->html, "The evidence is left out, to keep the page small.");
    else if (html.length)
        buffer_printf(&cards->html,
                      "<details class=\"evidence\"%s><summary>Evidence</summary>\n%s</details>",
                      cards->with_evidence++ < UNFOLDED_MOST ? " open" : "", buffer_string(&html));
    buffer_free(&html);
}

/* The words on hot code quote it in backticks. Elsewhere a backtick may be part of a pattern. */
static void add_prose(Buffer *out, Text words, bool quotes_code) {
    while (quotes_code && words.length <= HTML_PROSE_WIDTH) {
        Text rest = words, before = text_take_field(&rest, "`");
        if (!text_contains(rest, "`"))
            break;
        html_add_text(out, before);
        html_add_element(out, "code", "", text_take_field(&rest, "`"));
        words = rest;
    }
    html_add_excerpt(out, words, HTML_PROSE_WIDTH);
}

static void finish_card(Cards *cards, Row row, Text words, Text advice, bool quotes_code) {
    buffer_add_string(&cards->html, "<p>");
    add_prose(&cards->html, words, quotes_code);
    if (advice.length) {
        buffer_add_string(&cards->html, "</p><p class=\"advice\"><b>Try:</b> ");
        add_prose(&cards->html, advice, quotes_code);
    }
    buffer_add_string(&cards->html, "</p>");
    add_evidence(cards, row);
    buffer_add_string(&cards->html, "</article>\n");
}

static void open_card(Buffer *out, Grade grade) {
    static const struct {
        const char *name, *mark;
    } grades[GRADE_COUNT] = {[GRADE_PROBLEM] = {"problem", "✗"},
                             [GRADE_GOOD] = {"gain", "✓"},
                             [GRADE_NOTE] = {"note", "·"}};
    buffer_printf(out, "<article class=\"%s\"><h3><span class=\"grade\" title=\"%s\">%s</span>",
                  grades[grade].name, grades[grade].name, grades[grade].mark);
}

/* In a pattern, the part to blame is pointed out. */
static void add_where(Buffer *out, const Finding *finding, Text readable) {
    size_t start = finding->marked_start, end = start + finding->marked_length;
    if (start == end || end > MIN(finding->where.length, HTML_PROSE_WIDTH)) {
        html_add_element(out, "code", "", readable);
        return;
    }
    buffer_add_string(out, "<code>");
    html_add_text(out, text_head(finding->where, start));
    html_add_element(out, "mark", "", text_from(text_head(finding->where, end), start));
    html_add_excerpt(out, text_from(finding->where, end), HTML_PROSE_WIDTH);
    buffer_add_string(out, "</code>");
}

static Text words_in(Buffer *storage, const Export *export, Row row, const char *column) {
    readable_set_cell(storage, export, row, table_column(export->table, column));
    return table_named_cell(export->table, row, column).type == CELL_NULL ? TEXT("")
                                                                          : buffer_text(storage);
}

static void add_finding(Cards *cards, Row row) {
    const Export *export = cards->export;
    const Finding *finding = overview_finding(export->table, row);
    Buffer *out = &cards->html, words = {0}, advice = {0};
    open_card(out, finding->grade);
    add_where(out, finding, words_in(&words, export, row, "where"));
    html_add_element(out, "span", "rule", finding_rule(finding));
    if (cell_is_number(finding->time_percent)) {
        double share = cell_number(finding->time_percent);
        buffer_add_string(out, "<span class=\"share\">");
        html_add_text(out, words_in(&words, export, row, "time_percent"));
        buffer_add_string(out, " of the time");
        html_add_bar(out, share, tone_of_heat(share));
        buffer_add_string(out, "</span>");
    }
    buffer_add_string(out, "</h3>");
    finish_card(cards, row, words_in(&words, export, row, "finding"),
                words_in(&advice, export, row, "advice"), finding->weight == WEIGHT_HOT);
    buffer_free(&words);
    buffer_free(&advice);
}

static void cards_free(Cards *cards) {
    buffer_free(&cards->html);
    evidence_free(&cards->evidence);
}

size_t html_add_findings(Buffer *out, const Export *export) {
    Cards cards = {export, .evidence.query = export->query};
    size_t left_out = 0;
    for (size_t i = 0; i < export->rows.count; i++) {
        Row row = export->rows.rows[i];
        if (overview_finding(export->table, row)->weight == WEIGHT_LOADED)
            continue;
        if (cards.html.length < CARDS_BYTES)
            add_finding(&cards, row);
        else
            left_out++;
    }
    if (!cards.html.length && !export->filter.length)
        html_add_element(&cards.html, "p", "dim", TEXT("Nothing stands out."));
    buffer_add(out, buffer_text(&cards.html));
    cards_free(&cards);
    return left_out;
}

/* In a listing every instruction of a line has that line's reason, but only the one to blame has
 * advice. */
static bool needs_card(const Statement *statement) {
    if (statement->advice.length)
        return true;
    return statement->is_problem && statement->reason.length && !statement->table->margin_width;
}

/* Returns false if it would repeat one of the `known`. */
static bool set_problem_heading(Buffer *heading, const Statement *statement, Interner *known) {
    Buffer place = {0};
    statement_add_place(statement, &place);
    buffer_clear(heading);
    open_card(heading, GRADE_PROBLEM);
    html_add_element(heading, "code", "", buffer_text(&place));
    html_add_element(heading, "span", "", buffer_text(&statement->subject));
    html_add_element(heading, "span", "rule", buffer_text(&statement->figures));
    buffer_add_string(heading, "</h3>");
    buffer_free(&place);
    uint32_t count = interner_count(known);
    return interner_add(known, buffer_text(heading)) == count;
}

void html_add_problems(Buffer *out, const Export *export) {
    Cards cards = {export, .evidence.query = export->query};
    Statement statement = {.table = export->table};
    Interner known = {0};
    Buffer heading = {0};
    for (size_t i = 0; i < export->rows.count && interner_count(&known) <= PROBLEMS_MOST; i++) {
        Row row = export->rows.rows[i];
        statement_make(&statement, row);
        if (!needs_card(&statement) || !set_problem_heading(&heading, &statement, &known))
            continue;
        if (interner_count(&known) > PROBLEMS_MOST) {
            html_add_left_out(&cards.html, "Only the first %d problems are explained.",
                              PROBLEMS_MOST);
            continue;
        }
        buffer_add(&cards.html, buffer_text(&heading));
        finish_card(&cards, row, buffer_text(&statement.reason), buffer_text(&statement.advice),
                    false);
    }
    if (cards.html.length)
        buffer_printf(out, "<section><h2>Problems</h2>\n%s</section>\n",
                      buffer_string(&cards.html));
    buffer_free(&heading);
    interner_free(&known);
    statement_free(&statement);
    cards_free(&cards);
}
