#include "report/html_listing.h"

#include "base/demangle.h"
#include "base/display.h"
#include "base/intern.h"
#include "base/number.h"
#include "base/path.h"
#include "input/tokens.h"
#include "report/excerpt.h"
#include "report/html_text.h"
#include "report/privacy.h"

#include <math.h>

/* On each side of the line or the instruction that matters. A stretch of source grows towards the
 * limit while lines that take time are close by, and one of code while its loop goes on. */
enum { NEAR_LINES = 5, FAR_LINES = 16, NEAR_INSTRUCTIONS = 7, FAR_INSTRUCTIONS = 20 };
enum { REMARKS_MOST = 4, REMARK_WIDTH = 160, FUNCTION_WIDTH = 60 };

/* Both ends belong to it. */
typedef struct {
    uint32_t first, last;
} Stretch;

static double share_of(Table *table, Row row) {
    return cell_number(table_named_cell(table, row, "time_percent"));
}

/* `most` is the share that fills the bar, or 0 if the listing has no time. */
static void add_heat(Buffer *out, double share, double most) {
    if (most <= 0)
        return;
    buffer_printf(out, "<span class=\"heat %s\">", html_tone_class(tone_of_heat(share)));
    if (share > 0) {
        Buffer figure = {0};
        cell_add_readable(&figure, cell_real(share), UNIT_PERCENT, false);
        html_add_bar(out, share * 100 / most, tone_of_heat(share));
        html_add_text(out, buffer_text(&figure));
        buffer_free(&figure);
    }
    buffer_add_string(out, "</span>");
}

static void open_figure(Buffer *out, const char *side, Text caption) {
    buffer_add_string(out, "<figure><figcaption>");
    html_add_element(out, "b", "side", text_of(side));
    html_add_excerpt(out, caption, HTML_LINE_WIDTH);
    buffer_add_string(out, "</figcaption>\n");
}

static Tone tone_of_token(const Syntax *syntax, Token token) {
    switch (token.kind) {
    case TOKEN_WORD: return syntax_is_keyword(syntax, token.text) ? TONE_KEYWORD : TONE_PLAIN;
    case TOKEN_NUMBER:
    case TOKEN_LITERAL: return TONE_LITERAL;
    case TOKEN_COMMENT: return TONE_COMMENT;
    default: return TONE_PLAIN;
    }
}

static void add_coloured(Buffer *out, Lexer lexer) {
    size_t done = 0;
    for (Token token; lexer.syntax && lexer_next(&lexer, &token);) {
        Tone tone = tone_of_token(lexer.syntax, token);
        if (tone == TONE_PLAIN)
            continue;
        html_add_text(out, text_from(text_head(lexer.line, lexer.at - token.text.length), done));
        html_add_element(out, "span", html_tone_class(tone), token.text);
        done = lexer.at;
    }
    html_add_text(out, text_from(lexer.line, done));
}

typedef struct {
    const SourceSpot *spot;
    const SourceFile *other;
    Stretch lines;
    double most;   /* the largest share of the time among them */
    size_t indent; /* that all of them have */
    Lexer lexer;   /* with what the line before left open */
} SourceListing;

static bool has_text(SourcePlace place) {
    return place.line && place.line <= place.file->line_count;
}

/* The view has a row for each line of the file, in order. */
static Row row_of_line(const SourceSpot *spot, uint32_t line) {
    return spot->row + line - spot->place.line;
}

static double share_of_line(const SourceSpot *spot, uint32_t line) {
    return spot->table ? share_of(spot->table, row_of_line(spot, line)) : 0;
}

static Stretch stretch_around(uint32_t middle, uint32_t reach, Stretch within) {
    return (Stretch){middle - MIN(reach, middle - within.first),
                     middle + MIN(reach, within.last - middle)};
}

static bool is_warm_line(const SourceSpot *spot, uint32_t line) {
    return tone_of_heat(share_of_line(spot, line)) != TONE_PLAIN;
}

static bool is_empty_line(const SourceSpot *spot, uint32_t line) {
    return !text_trim(spot->place.file->lines[line - 1]).length;
}

/* Moves one end of a stretch towards `limit`, but not past an empty line, after which another
 * function may start. */
static uint32_t grow(const SourceSpot *spot, uint32_t end, uint32_t limit) {
    enum { GAP_MOST = 6 };
    uint32_t line = end;
    for (size_t gap = 0; line != limit && gap < GAP_MOST && !is_empty_line(spot, line); gap++) {
        line = line < limit ? line + 1 : line - 1;
        if (is_warm_line(spot, line)) {
            end = line;
            gap = 0;
        }
    }
    return end;
}

static Stretch choose_lines(const SourceSpot *spot) {
    uint32_t middle = spot->place.line;
    if (!has_text(spot->place))
        return (Stretch){middle, middle};
    Stretch far = stretch_around(middle, FAR_LINES, (Stretch){1, spot->place.file->line_count});
    Stretch near = stretch_around(middle, NEAR_LINES, far);
    return (Stretch){MIN(near.first, grow(spot, middle, far.first)),
                     MAX(near.last, grow(spot, middle, far.last))};
}

static void set_line_text(Buffer *text, const SourceFile *file, uint32_t line) {
    Buffer start = {0};
    excerpt_add(&start, file->lines[line - 1], HTML_LINE_WIDTH);
    buffer_clear(text);
    display_expand_tabs(text, buffer_text(&start));
    buffer_free(&start);
}

static size_t common_indent(const SourceFile *file, Stretch lines) {
    size_t indent = SIZE_MAX;
    Buffer text = {0};
    for (uint32_t line = lines.first; line <= lines.last; line++) {
        set_line_text(&text, file, line);
        Text rest = buffer_text(&text);
        size_t own = text_take_while(&rest, char_is_blank).length;
        if (rest.length)
            indent = MIN(indent, own);
    }
    buffer_free(&text);
    return indent;
}

static void pass_line(Lexer *lexer, Text line) {
    lexer->line = line;
    if (lexer->syntax)
        lexer->open = lexer_skip_line(*lexer);
}

static bool lacks_line(const SourceFile *file, Text line) {
    line = text_trim(line);
    for (uint32_t i = 0; i < file->line_count; i++)
        if (text_equal(text_trim(file->lines[i]), line))
            return false;
    return file->line_count && line.length;
}

static void add_line_text(Buffer *out, SourceListing *listing, uint32_t line) {
    const SourceFile *file = listing->spot->place.file;
    if (!has_text(listing->spot->place)) {
        buffer_printf(out, "<code class=\"dim\">(%s)</code>",
                      file->path ? "not in the source" : "the source was not found");
        return;
    }
    Buffer text = {0};
    set_line_text(&text, file, line);
    bool differs = listing->other && lacks_line(listing->other, file->lines[line - 1]);
    buffer_add_string(out, differs ? "<code><mark title=\"Not in the other run\">" : "<code>");
    listing->lexer.line = text_from(buffer_text(&text), MIN(listing->indent, text.length));
    add_coloured(out, listing->lexer);
    buffer_add_string(out, differs ? "</mark></code>" : "</code>");
    pass_line(&listing->lexer, file->lines[line - 1]);
    buffer_free(&text);
}

static size_t count_children(const Table *table, Row parent) {
    size_t count = 0;
    for (Row row = parent; row < table->row_count; row++)
        count += table_parent(table, row) == parent;
    return count;
}

/* A line's details list its remarks, the most telling first. Those that read alike show once. */
static void add_remarks(Buffer *out, Table *table, Row row) {
    Detail detail = table_describe(table, row);
    Interner shown = {0};
    size_t covered = 0;
    buffer_add_string(out, "<div class=\"remarks\">");
    ARRAY_EACH(paragraph, detail.paragraphs) {
        uint32_t count = interner_count(&shown);
        if (count == REMARKS_MOST)
            break;
        covered++;
        if (interner_add(&shown, privacy_paragraph(paragraph)) < count)
            continue;
        Buffer words = {0};
        symbol_add_shortened(&words, privacy_paragraph(paragraph), REMARK_WIDTH);
        html_add_element(out, "p", html_tone_class(paragraph->tone), buffer_text(&words));
        buffer_free(&words);
    }
    size_t all = count_children(table, row);
    if (covered < all)
        html_add_left_out(out, "%s more remark%s left out.", COUNTED(all - covered));
    buffer_add_string(out, "</div>");
    interner_free(&shown);
    detail_free(&detail);
}

/* A line with remarks unfolds to show them. */
static void add_source_line(Buffer *out, SourceListing *listing, uint32_t line) {
    const SourceSpot *spot = listing->spot;
    Row row = row_of_line(spot, line);
    Text marks = spot->table ? table_named_cell(spot->table, row, "marks").text : TEXT("");
    bool is_here = line == spot->place.line;
    const char *tag = marks.length ? "summary" : "div";
    if (marks.length)
        buffer_add_string(out, is_here ? "<details open>" : "<details>");
    buffer_printf(out, "<%s class=\"line%s\">", tag, is_here ? " here" : "");
    add_heat(out, share_of_line(spot, line), listing->most);
    buffer_printf(out, "<span class=\"number\">%u</span>", line);
    add_line_text(out, listing, line);
    if (marks.length) {
        Tone tone = table_style(spot->table, row, table_column(spot->table, "marks")).tone;
        buffer_printf(out, "<span class=\"marks %s\">", html_tone_class(tone));
        html_add_text(out, marks);
        buffer_add_string(out, "</span></summary>");
        add_remarks(out, spot->table, row);
    }
    buffer_add_string(out, marks.length ? "</details>\n" : "</div>\n");
}

void html_add_source(Buffer *out, const SourceSpot *spot, const char *side,
                     const SourceFile *other) {
    const SourceFile *file = spot->place.file;
    SourceListing listing = {spot, other, choose_lines(spot)};
    if (has_text(spot->place)) {
        listing.indent = common_indent(file, listing.lines);
        listing.lexer.syntax = syntax_of_file(text_of(file->path));
        for (uint32_t line = 1; line < listing.lines.first; line++)
            pass_line(&listing.lexer, file->lines[line - 1]);
    }
    uint32_t count = listing.lines.last - listing.lines.first + 1;
    for (uint32_t i = 0; i < count; i++)
        listing.most = fmax(listing.most, share_of_line(spot, listing.lines.first + i));
    Buffer caption = {0};
    path_add_tidy(&caption, path_ending(file->name, 2));
    open_figure(out, side, buffer_text(&caption));
    for (uint32_t i = 0; i < count; i++)
        add_source_line(out, &listing, listing.lines.first + i);
    buffer_add_string(out, "</figure>\n");
    buffer_free(&caption);
}

/* From the first to the last row of the innermost loop, or only the row if it is in none. */
static Stretch find_loop(Table *table, Row middle) {
    size_t column = table_column(table, "loop");
    Cell loop = table_cell(table, middle, column);
    Stretch rows = {middle, middle};
    for (Row row = 0; loop.type != CELL_NULL && row < table->row_count; row++)
        if (cell_equal(table_cell(table, row, column), loop))
            rows = (Stretch){MIN(rows.first, row), MAX(rows.last, row)};
    return rows;
}

static Stretch choose_instructions(Table *table, Row middle, Stretch loop) {
    if (loop.first == loop.last)
        return stretch_around(middle, NEAR_INSTRUCTIONS, (Stretch){0, table->row_count - 1});
    bool fits = loop.last - loop.first <= 2 * FAR_INSTRUCTIONS;
    return fits ? loop : stretch_around(middle, FAR_INSTRUCTIONS, loop);
}

static void add_code_row(Buffer *out, Table *table, Row row, Row here, double most) {
    Buffer text = {0};
    buffer_printf(out, "<div class=\"line%s\">", row == here ? " here" : "");
    add_heat(out, share_of(table, row), most);
    table_add_readable(table, row, table_column(table, "address"), &text);
    buffer_printf(out, "<span class=\"number address\">%s</span>", buffer_string(&text));
    buffer_clear(&text);
    table->ops->margin(table, row, here, &text);
    html_add_element(out, "span", "margin", buffer_text(&text));
    buffer_clear(&text);
    table_add_readable(table, row, table->label_column, &text);
    CellStyle style = table_style(table, row, table->label_column);
    buffer_printf(out, "<code class=\"%s\">",
                  html_tone_class(style.spans_row ? style.tone : TONE_PLAIN));
    html_add_excerpt(out, buffer_text(&text), HTML_LINE_WIDTH);
    buffer_add_string(out, "</code></div>\n");
    buffer_free(&text);
}

void html_add_machine_code(Buffer *out, Table *table, Row here, const char *side) {
    Stretch loop = find_loop(table, here), rows = choose_instructions(table, here, loop);
    Buffer caption = {0};
    buffer_add_string(&caption, "Machine code of ");
    symbol_add_shortened(&caption, table_named_cell(table, here, "function").text, FUNCTION_WIDTH);
    open_figure(out, side, text_trim_end(buffer_text(&caption)));
    double most = 0;
    for (Row row = rows.first; row <= rows.last; row++)
        most = fmax(most, share_of(table, row));
    for (Row row = rows.first; row <= rows.last; row++)
        add_code_row(out, table, row, here, most);
    if (rows.first > loop.first || rows.last < loop.last)
        html_add_left_out(out, "The rest of the loop is left out.");
    buffer_add_string(out, "</figure>\n");
    buffer_free(&caption);
}
