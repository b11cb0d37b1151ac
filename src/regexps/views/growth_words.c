#include "regexps/views/growth_words.h"

#include "base/display.h"
#include "base/number.h"
#include "regexps/views/rows.h"

#include <math.h>

enum { PIECE_WIDTH = 48, CONTEXT_BYTES = 30, WHOLE_BYTES_MOST = 150 };

static void add_piece(Buffer *out, Text pattern, Piece piece) {
    Text text = piece_text(piece, pattern), head = display_head(text, PIECE_WIDTH);
    buffer_add(out, text.data ? head : TEXT("a repetition"));
    buffer_add_string(out, head.length < text.length ? "…" : "");
}

void growth_add_verdict(Buffer *out, const PatternProfile *pattern, const Blame *blame) {
    buffer_add_string(out, growth_name(pattern->growth.class));
    buffer_add_string(out, pattern->growth.power > 3 ? " or worse" : "");
    if (piece_is_known(blame->part)) {
        buffer_add_string(out, " in ");
        add_piece(out, pattern->name, blame->part);
    }
}

MatchExtent growth_add_evidence(Buffer *out, const Study *study, const PatternProfile *pattern) {
    const Growth *growth = &pattern->growth;
    const Streak *streak = pattern->streak;
    MatchExtent extent = run_regexps(study->run)->variants.items[pattern->steepest].steepest.extent;
    if (streak)
        extent = (MatchExtent){
            .steps = streak->steps, .subject = streak->subject, .subject_cut = streak->subject_cut};
    int64_t length = MAX((int64_t)growth->end - growth->first, 1);
    buffer_printf(out, "%s character%s", COUNTED(length));
    if (growth->first > 0)
        buffer_printf(out, " from position %s", GROUPED(growth->first));
    buffer_printf(out, " were read about %s times each, in ",
                  GROUPED(llround((double)growth->reads / (double)length)));
    if (streak)
        buffer_printf(out, "%s runs and ", GROUPED(streak->runs));
    buffer_printf(out, "%s step%s", COUNTED(extent.steps));
    return extent;
}

void growth_add_outlook(Buffer *out, const Growth *growth) {
    enum { DIGITS_SPELLED_OUT = 9 };
    double digits = growth->power;
    if (growth->class == GROWTH_EXPONENTIAL) {
        digits = floor(log10(growth->factor) * 9 * ((double)growth->end - growth->first));
        buffer_printf(out, "Each further character multiplies the work by %.*f. ",
                      growth->factor < 1.2 ? 2 : 1, growth->factor);
    }
    buffer_add_string(out, "Ten times the length would take ");
    if (digits > DIGITS_SPELLED_OUT)
        buffer_printf(out, "about 10^%.0f times the work.", digits);
    else
        buffer_printf(out, "%s times the work.", GROUPED(llround(pow(10, digits))));
}

/* %s is the scan, %d its driver, and %o the character that it opens with. */
static const char *const advice[SHAPE_COUNT] = {
    [SHAPE_UNKNOWN] = "The engine tries the same text in many ways. Anchor the pattern, bound its "
                      "repetitions, or make them unable to match the same characters.",
    [SHAPE_NESTED] =
        "Nested repetition: %s and the repetition around it can divide the same text in many ways. "
        "Drop the inner quantifier, or make each further round begin with something that it cannot "
        "match, as \\w+(?:\\s\\w+)* does for (\\w+\\s?)+.",
    [SHAPE_ALTERNATIVES] =
        "Overlapping alternatives: the rounds of %d can match the same text in several ways. Make "
        "its alternatives begin with different characters, as in [^\"\\\\]|\\\\. for [^\"]|\\\\., "
        "or drop one that the others cover.",
    [SHAPE_OPTIONAL] =
        "The rounds of %d can divide the same text in several ways. Make each round begin with "
        "something that only it can match, or repeat a single class instead.",
    [SHAPE_NEIGHBOURS] = "Neighbours: %d and %s match the same characters, so every way of sharing "
                         "them is tried. Merge the two, keep the first from matching what follows "
                         "it, as in [^=]*= for .*=, or give the first a bound such as {0,256}.",
    [SHAPE_RETRIED] =
        "In each round of %d, %s scans far ahead, fails, and leaves the text to the next round. "
        "Keep it from matching what a round begins with, or give it a bound such as {0,256}.",
    [SHAPE_RESTART] = "The search restarts at each character, and %s scans the same text again. "
                      "Anchor the pattern, keep the scan from matching what a match begins with, "
                      "as in <[^<>]*> for <.*?>, or give it a bound such as {0,256}.",
    [SHAPE_TOKENIZER] = "Call after call, %s scans up to the same place and is given up. Keep it "
                        "from matching what its token begins with, accept a token that is not "
                        "closed, or give it a bound such as {0,256}.",
};

static const char opening_advice[] =
    "The search restarts at each character, and %s scans the same text again. Anchor the pattern, "
    "put (?<!%o) before it so that it starts only once in each stretch, or give it a bound such as "
    "{0,256}.";

void growth_add_advice(Buffer *out, Text pattern, const Blame *blame) {
    bool opens = blame->shape == SHAPE_RESTART && piece_is_known(blame->opening);
    for (Text rest = text_of(opens ? opening_advice : advice[blame->shape]); rest.length;) {
        buffer_add(out, text_take_field(&rest, "%"));
        if (text_take(&rest, "s"))
            add_piece(out, pattern, blame->scan);
        else if (text_take(&rest, "d"))
            add_piece(out, pattern, blame->driver);
        else if (text_take(&rest, "o"))
            buffer_add(out, piece_text(blame->opening, pattern));
    }
    if (blame->also_restarts)
        buffer_add_string(out, " The search also restarts at each character: anchor the pattern.");
}

void growth_add_rule(Buffer *out, const PatternProfile *pattern) {
    const char *name = growth_name(pattern->growth.class);
    if (pattern->hung.steps)
        name = "hung";
    buffer_printf(out, "regexps/%s", name ? name : "pattern");
}

void pattern_describe_piece(Detail *detail, Tone tone, const char *label, Text pattern,
                            Piece piece) {
    size_t start = 0, end = pattern.length;
    if (piece_is_known(piece) && pattern.length > WHOLE_BYTES_MOST) {
        start = syntax_character_start(pattern, piece.start - MIN(piece.start, CONTEXT_BYTES));
        end = syntax_character_start(pattern, MIN(piece.end + (size_t)CONTEXT_BYTES, end));
    }
    Buffer shown = {0};
    buffer_add_string(&shown, start ? "…" : "");
    size_t marked = shown.length + piece.start - start;
    buffer_add(&shown, text_from(text_head(pattern, end), start));
    buffer_add_string(&shown, end < pattern.length ? "…" : "");
    detail_add_marked(detail, tone, label, buffer_text(&shown), marked, piece.end - piece.start);
    buffer_free(&shown);
}

void growth_describe(Detail *detail, const char *label, Study *study,
                     const PatternProfile *pattern) {
    Blame blame = blame_find(study, pattern);
    bool is_superlinear = growth_is_superlinear(&pattern->growth);
    Buffer words = {0};
    pattern_describe_piece(detail, TONE_STRONG, label, pattern->name, blame.part);
    if (pattern->hung.steps)
        detail_printf(detail, TONE_BAD,
                      "It never finished: the trace breaks off after %s steps of one run.",
                      GROUPED(pattern->hung.steps));
    if (growth_name(pattern->growth.class)) {
        growth_add_verdict(&words, pattern, &blame);
        buffer_add_string(&words, is_superlinear ? ". " : " on these subjects. ");
        growth_add_outlook(&words, &pattern->growth);
        detail_add(detail, is_superlinear ? TONE_BAD : TONE_PLAIN, "Growth: ", buffer_text(&words));
    } else if (pattern->runs) {
        detail_add(detail, TONE_DIM, "Growth: ",
                   pattern->growth.class == GROWTH_UNSURE
                       ? TEXT("the work rises, but over too few characters to tell how. Trace a "
                              "longer subject.")
                       : TEXT("its runs were too short to tell."));
    }
    if (is_superlinear) {
        buffer_clear(&words);
        growth_add_advice(&words, pattern->name, &blame);
        detail_add(detail, TONE_ACCENT, "Try: ", buffer_text(&words));
        buffer_clear(&words);
        MatchExtent run = growth_add_evidence(&words, study, pattern);
        SubjectSentence seen = pattern_end_with_subject(&detail->arena, &words, study, &run);
        detail_add_private(detail, TONE_PLAIN, "Seen: ", seen.quoted, seen.for_others);
    }
    buffer_free(&words);
}
