#include "remarks/analysis/source_evidence.h"

Evidence evidence_of_math_function(Text name) {
    text_take(&name, "__builtin_");
    if (word_is_among(name, "sqrt sqrtf"))
        return EVIDENCE_SQRT;
    return evidence_if(word_is_among(name, "sin sinf cos cosf exp expf log logf pow powf"),
                       EVIDENCE_MATH);
}

static bool is_float_literal(Text word, Text after) {
    return char_is_digit(word.data[0]) && text_starts(after, ".") && !text_starts(after, "..");
}

/* Whether the loop has a floating type or literal, or uses a name declared with such a type. */
static bool uses_floats(const LoopText *loop) {
    static const char types[] = "float double f32 f64";
    Text rest = loop->whole;
    for (Text word; (word = code_take_word(&rest)).length;)
        if (word_is_among(word, types) || is_float_literal(word, rest))
            return true;
    rest = text_from(loop->above, text_find_last(loop->above, "\n}") + 1);
    Buffer name = {0};
    bool found = false;
    for (Text word, last = {0}; !found && (word = code_take_word(&rest)).length;) {
        if (word_is_among(word, "const restrict __restrict __restrict__ mut"))
            continue;
        buffer_set(&name, word_is_among(word, "f32 f64") ? last : word);
        if (word_is_among(last, "float double") || word_is_among(word, "f32 f64"))
            found = name.length && code_has_word(loop->whole, buffer_string(&name));
        last = word;
    }
    buffer_free(&name);
    return found;
}

static bool is_assignment(Text after) {
    after = text_trim(after);
    if (after.length && after.data[0] && strchr("+-*/|&^", after.data[0]))
        after = text_from(after, 1);
    return text_starts(after, "=") && !text_starts(after, "==");
}

static Evidence of_subscripts(Text body) {
    Evidence found = 0;
    size_t depth = 0;
    for (size_t at = 0; at < body.length; at++) {
        Text before = text_head(body, at), after = text_from(body, at + 1);
        if (body.data[at] == '[') {
            text_take_end_while(&before, char_is_word);
            found |=
                EVIDENCE_INDEX | evidence_if(depth++ > 0, EVIDENCE_INDIRECT) |
                evidence_if(text_ends(before, "->") || text_ends(before, "."), EVIDENCE_MEMBER);
        } else if (body.data[at] == ']' && depth) {
            depth--;
            bool is_step = text_starts(after, "++") || text_starts(after, "--");
            found |= evidence_if(is_step || is_assignment(after), EVIDENCE_STORE);
        } else if (body.data[at] == '*') {
            before = text_trim_end(before);
            bool starts_statement =
                !before.length || strchr(";{}\n", before.data[before.length - 1]);
            found |= evidence_if(starts_statement, EVIDENCE_STORE);
        }
    }
    return found;
}

/* As in `m = std::max(m, x)` and `if (x > m) m = x`, where one name is compared and assigned. */
static bool keeps_extreme(Text body) {
    if (code_has_word(body, "min max fmin fmax fminf fmaxf MIN MAX"))
        return true;
    Text test = text_take_field(&body, ")");
    Buffer assigned = {0};
    buffer_add(&assigned, code_take_word(&body));
    bool found = assigned.length && text_starts(text_trim(body), "= ") &&
                 (text_contains(test, "<") || text_contains(test, ">")) &&
                 code_has_word(test, buffer_string(&assigned));
    buffer_free(&assigned);
    return found;
}

/* `bound` starts at the comparison. */
static bool is_read_from_memory(Text bound) {
    text_take(&bound, "<");
    text_take(&bound, "=");
    return text_starts(text_trim(bound), "*") || text_contains(bound, "->") ||
           text_contains(bound, ".size()");
}

static bool has_more_statements(Text body, size_t count) {
    for (size_t i = 0; i < count; i++)
        text_take_field(&body, ";");
    return text_contains(body, ";");
}

/* The i of `for (int i = 0;` and of `for i in`; empty if the loop has no counter. */
static Text counter_of(Text whole) {
    if (!text_take(&whole, "for"))
        return TEXT("");
    Text start = text_trim(text_head(whole, MIN(text_find(whole, "="), text_find(whole, " in "))));
    return text_take_end_while(&start, char_is_word);
}

/* Whether the counter picks a row, as in m[i][j] and m[i * width + j]. */
static bool walks_down_column(Text body, Text counter) {
    Text rest = body;
    for (Text word; counter.length && (word = code_take_word(&rest)).length;) {
        Text before = text_trim_end(text_head(body, (size_t)(word.data - body.data)));
        size_t end = text_find(rest, "]");
        bool is_in_subscript = end < text_find(rest, "[") && end < text_find(rest, ";");
        if (!is_in_subscript || !text_equal(word, counter))
            continue;
        if (text_ends(before, "*") || text_starts(text_trim(rest), "*") ||
            text_starts(text_from(rest, end), "]["))
            return true;
    }
    return false;
}

/* What follows the test of the first `if` or `?`; empty if there is no branch. */
static Text after_first_test(Text body) {
    Text rest = body;
    for (Text word; (word = code_take_word(&rest)).length && !text_is(word, "if");)
        continue;
    for (size_t depth = 0; rest.length;) {
        depth += text_starts(rest, "(");
        bool is_end = text_starts(rest, ")") && depth-- == 1;
        rest = text_from(rest, 1);
        if (is_end)
            break;
    }
    Text after_mark = text_from(body, text_find(body, "?"));
    return after_mark.length > rest.length ? after_mark : rest;
}

/* As b in `a[i] > 0 ? b[i] : 0`. The compiler cannot know that the other elements of b exist. */
static bool loads_after_branch(Text body) {
    Buffer name = {0};
    bool found = false;
    Text rest = after_first_test(body);
    for (Text word; !found && (word = code_take_word(&rest)).length;) {
        Text before = text_head(body, (size_t)(word.data - body.data)), after = rest;
        text_take_field(&after, "]");
        buffer_set(&name, word);
        found = text_starts(rest, "[") && !is_assignment(after) &&
                !code_has_word(before, buffer_string(&name));
    }
    buffer_free(&name);
    return found;
}

Evidence evidence_of_source(const LoopText *loop, Evidence language) {
    enum { PLAIN_STATEMENTS_MOST = 3 };
    Text whole = loop->whole, inside = whole;
    bool is_do = text_is(code_take_word(&inside), "do");
    Text body = language == EVIDENCE_C && !is_do ? text_from(whole, loop->head.length) : inside;
    Text bound = text_from(loop->head, text_find(loop->head, "<"));
    bool has_mark = text_contains(body, "?"), has_else = code_has_word(body, "else");
    Evidence math = 0;
    for (Text rest = body; rest.length;)
        math |= evidence_of_math_function(code_take_word(&rest));
    bool has_exit = code_has_word(body, "return goto throw") ||
                    (code_has_word(body, "break") && !code_has_word(body, "switch")) ||
                    (has_mark && language == EVIDENCE_RUST);
    bool is_counted = text_starts(whole, "for") && !text_contains(loop->head, "&&") &&
                      !text_contains(whole, "..=");
    const char *appends = language == EVIDENCE_RUST ? "push" : "push_back emplace_back";
    return math | of_subscripts(body) |
           evidence_if(has_more_statements(body, 1), EVIDENCE_SEVERAL) |
           evidence_if(has_more_statements(body, PLAIN_STATEMENTS_MOST), EVIDENCE_LONG) |
           evidence_if(walks_down_column(body, counter_of(whole)), EVIDENCE_STRIDE) |
           evidence_if(code_has_word(body, is_do ? "for do" : "for while do loop"),
                       EVIDENCE_NESTED) |
           evidence_if(has_exit, EVIDENCE_EXIT) |
           evidence_if(has_else || (has_mark && language == EVIDENCE_C), EVIDENCE_SELECT) |
           evidence_if(code_has_word(body, "if") && !has_else, EVIDENCE_GUARD) |
           evidence_if(loads_after_branch(body), EVIDENCE_BRANCH_LOAD) |
           evidence_if(uses_floats(loop), EVIDENCE_FLOAT) |
           evidence_if(keeps_extreme(body), EVIDENCE_EXTREME) |
           evidence_if(is_read_from_memory(bound), EVIDENCE_BOUND) |
           evidence_if(code_has_word(body, appends), EVIDENCE_PUSH) |
           evidence_if(!is_counted, EVIDENCE_WHILE);
}
