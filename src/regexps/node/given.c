#include "regexps/node/given.h"

#include "core/captured.h"
#include "regexps/judge/judge.h"
#include "regexps/node/costly_calls.h"
#include "regexps/read/caller_text.h"

enum {
    /* In steps of our matcher. A slow subject is traced at a length that shows its growth, and that
     * a replay can hold. */
    SLOW_ROUNDS_MOST = 64,
    SLOW_STEPS_MOST = 15000,
    SLOW_POLYNOMIAL_ROUNDS_LEAST = 40,
    GIVEN_STEPS_MOST = 300000,
    ERROR_CONTEXT_BYTES = 40,
};

typedef struct {
    Text source, flags;
    Syntax syntax;
} Pattern;

/* /usr/bin is no pattern with flags, since b and n are none. */
static bool split_literal(Text text, Pattern *pattern) {
    size_t slash = text_find_last(text, "/");
    if (!text_starts(text, "/") || !slash)
        return false;
    Text flags = text_from(text, slash + 1);
    for (size_t i = 0; i < flags.length; i++)
        if (!strchr("dgimsuvy", flags.data[i]))
            return false;
    pattern->source = text_from(text_head(text, slash), 1);
    pattern->flags = flags;
    return true;
}

/* Messages are one line, so the place is marked within it. */
static bool point_at_error(const Syntax *syntax, Error *error) {
    size_t at = syntax->error_offset;
    size_t start = syntax_character_start(syntax->text, at - MIN(at, ERROR_CONTEXT_BYTES));
    size_t end = syntax_character_start(syntax->text, at + ERROR_CONTEXT_BYTES);
    Text before = text_from(text_head(syntax->text, at), start);
    Text after = text_from(text_head(syntax->text, end), at);
    return FAIL(error, "--pattern: %s, at offset %zu: %s%.*s ▶%.*s%s", syntax->error, at,
                start ? "…" : "", TEXT_ARGS(before), TEXT_ARGS(after),
                end < syntax->text.length ? "…" : "");
}

static bool parse(const char *typed, Pattern *pattern, Arena *arena, Error *error) {
    *pattern = (Pattern){text_of(typed), TEXT("")};
    split_literal(text_of(typed), pattern);
    RegexpFlags flags;
    if (!pattern->source.length)
        return FAIL(error, "--pattern needs a regexp");
    if (!regexp_flags_parse(pattern->flags, &flags))
        return FAIL(error, "--pattern: JavaScript does not allow the flags '%.*s'",
                    TEXT_ARGS(pattern->flags));
    pattern->syntax = syntax_parse(pattern->source, flags, arena);
    return !pattern->syntax.error || point_at_error(&pattern->syntax, error);
}

static Text slow_subject(Matcher *matcher, Arena *arena) {
    SlowSubject slow = judge_pattern(matcher->syntax, arena).slow;
    if (!curve_is_superlinear(&slow.curve))
        return (Text){0};
    size_t rounds = SLOW_ROUNDS_MOST;
    size_t least = slow.curve.class == GROWTH_EXPONENTIAL ? 1 : SLOW_POLYNOMIAL_ROUNDS_LEAST;
    while (rounds && !matcher_run_pump(matcher, slow.pump, rounds,
                                       rounds > least ? SLOW_STEPS_MOST : GIVEN_STEPS_MOST))
        rounds--;
    return word_text(pump_spell(slow.pump, rounds, &matcher->spelling), arena);
}

/* Its data is NULL if there is nothing to trace. */
static Text subject_to_trace(CapturePlan *plan, const Pattern *pattern, const char *given) {
    Arena *arena = &plan->arena;
    Matcher matcher;
    bool can_run = matcher_open(&matcher, &pattern->syntax);
    matcher.finds_all = pattern->syntax.flags.is_global;
    Text subject = {0};
    if (given) {
        Word whole = word_of_text(text_of(given), pattern->syntax.flags.is_unicode, arena),
             word = whole;
        if (!can_run || subject_shorten(&matcher, &word, GIVEN_STEPS_MOST, arena))
            subject = word_text(word, arena);
        if (word.length < whole.length)
            plan->note = arena_printf(arena,
                                      "--subject takes too many steps to trace, so it was cut from "
                                      "%zu characters to %zu",
                                      whole.length, word.length)
                             .data;
    } else if (can_run) {
        subject = slow_subject(&matcher, arena);
    }
    matcher_close(&matcher);
    return subject;
}

/* Returns the word for what the capture covers; see read/caller_text.h. */
static const char *trace(CapturePlan *plan, const GivenPatterns *given, const Pattern *patterns,
                         Error *error) {
    bool can_trace = node_can_trace(plan, "node"), is_subject_lost = false;
    RegexpCalls calls = {0};
    for (size_t i = 0; i < given->count; i++) {
        const char *own = given->items[i].subject;
        Text subject = can_trace ? subject_to_trace(plan, &patterns[i], own) : (Text){0};
        is_subject_lost |= own && !subject.data;
        if (subject.data)
            ARRAY_PUSH(calls, (RegexpCall){patterns[i].source, patterns[i].flags, subject});
    }
    bool is_traced = !calls.count || node_trace_calls(plan, "node", &calls, "pattern.trace", error);
    ARRAY_FREE(calls);
    if (!is_traced)
        return NULL;
    if (is_subject_lost)
        return "untraced";
    return can_trace ? "complete" : "patterns";
}

bool given_patterns_capture(CapturePlan *plan, const GivenPatterns *patterns, Error *error) {
    Pattern *parsed = ARENA_NEW(&plan->arena, Pattern, patterns->count);
    for (size_t i = 0; i < patterns->count; i++)
        if (!parse(patterns->items[i].pattern, &parsed[i], &plan->arena, error))
            return false;
    const char *coverage = trace(plan, patterns, parsed, error);
    if (!coverage)
        return false;
    Buffer lines = {0};
    buffer_printf(&lines, COVERAGE_START "%s\n", coverage);
    for (size_t i = 0; i < patterns->count; i++) {
        buffer_printf(&lines, "%s%.*s 0 0  ",
                      patterns->items[i].subject ? CALLER_START : GIVEN_START,
                      TEXT_ARGS(parsed[i].flags));
        percent_add(&lines, parsed[i].source);
        buffer_add_char(&lines, '\n');
    }
    bool is_written =
        captured_write(plan_capture_path(plan, "pattern.callers"), "w", buffer_text(&lines), error);
    buffer_free(&lines);
    return is_written;
}
