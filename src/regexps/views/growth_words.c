#include "regexps/views/growth_words.h"

#include "base/display.h"
#include "base/number.h"
#include "regexps/views/rows.h"
#include "regexps/views/worst_words.h"

#include <math.h>

enum { PIECE_WIDTH = 60, CONTEXT_BYTES = 30, WHOLE_BYTES_MOST = 150 };

/* A piece is shown whole, or else only pointed at. */
static Value piece_value(Arena *arena, const char *name, Text pattern, Piece piece) {
    Text text = piece_text(piece, pattern);
    if (!text.data)
        return value_string(name, "a repetition");
    if (display_head(text, PIECE_WIDTH).length < text.length)
        return value_text(name, arena_printf(arena, "the part at offset %u", piece.start));
    return value_text(name, arena_printf(arena, "/%.*s/", TEXT_ARGS(text)));
}

Text growth_verdict(Arena *arena, const PatternProfile *pattern, const Blame *blame) {
    Value part = piece_value(arena, "part", pattern->name, blame->part);
    return phrase(arena, "growth.verdict",
                  VALUES(value_string("class", growth_name(pattern->growth.class)),
                         value_flag("is_higher", pattern->growth.power > 3),
                         value_if(piece_is_known(blame->part), part)));
}

MatchExtent growth_steepest_match(const Study *study, const PatternProfile *pattern) {
    const Streak *streak = pattern->streak;
    if (streak)
        return (MatchExtent){
            .steps = streak->steps, .subject = streak->subject, .subject_cut = streak->subject_cut};
    return run_regexps(study->run)->variants.items[pattern->steepest].steepest.extent;
}

Text growth_evidence(Arena *arena, const Study *study, const PatternProfile *pattern) {
    const Growth *growth = &pattern->growth;
    int64_t length = MAX((int64_t)growth->end - growth->first, 1);
    return phrase(arena, "growth.evidence",
                  VALUES(value_count("length", (uint64_t)length),
                         value_if(growth->first > 0, value_count("first", (uint64_t)growth->first)),
                         value_rounded("reads", round((double)growth->reads / (double)length)),
                         value_if(pattern->streak,
                                  value_count("runs", pattern->streak ? pattern->streak->runs : 0)),
                         value_count("steps", growth_steepest_match(study, pattern).steps)));
}

Text growth_outlook(Arena *arena, Study *study, const PatternProfile *pattern) {
    const Growth *growth = &pattern->growth;
    if (worst_subject(study, pattern))
        return phrase(arena, "growth.at-worst",
                      VALUES(value_text("figure", worst_figure(arena, study, pattern))));
    if (growth->class != GROWTH_EXPONENTIAL)
        return phrase(arena, "growth.outlook",
                      VALUES(value_rounded("multiple", pow(2, MIN(growth->power, 3))),
                             value_flag("is_higher", growth->power > 3)));
    Text factor = arena_printf(arena, "%.*f", growth->factor < 1.2 ? 2 : 1, growth->factor);
    return phrase(arena, "growth.outlook-exponential", VALUES(value_text("factor", factor)));
}

Text growth_advice(Arena *arena, Study *study, const PatternProfile *pattern, const Blame *blame) {
    static const char *const ids[SHAPE_COUNT] = {
        [SHAPE_UNKNOWN] = "growth.unknown",           [SHAPE_NESTED] = "growth.nested",
        [SHAPE_ALTERNATIVES] = "growth.alternatives", [SHAPE_OPTIONAL] = "growth.optional",
        [SHAPE_NEIGHBOURS] = "growth.neighbours",     [SHAPE_RETRIED] = "growth.retried",
        [SHAPE_RESTART] = "growth.restart",           [SHAPE_TOKENIZER] = "growth.tokenizer",
    };
    Buffer out = {0};
    buffer_add(&out, worst_advice(arena, study, pattern));
    buffer_add_char(&out, ' ');
    phrase_add(&out, ids[blame->shape],
               VALUES(piece_value(arena, "scan", pattern->name, blame->scan),
                      piece_value(arena, "driver", pattern->name, blame->driver)));
    if (blame->also_restarts) {
        buffer_add_char(&out, ' ');
        phrase_add(&out, "growth.also-restarts", NO_VALUES);
    }
    return arena_keep(arena, &out);
}

void growth_add_rule(Buffer *out, Study *study, const PatternProfile *pattern) {
    const char *name = growth_name(pattern->growth.class);
    if (pattern->hung.steps)
        name = "hung";
    if (!growth_is_superlinear(&pattern->growth) && !pattern->hung.steps &&
        worst_subject(study, pattern))
        buffer_printf(out, "regexps/can-be-%s", growth_name(worst_growth(study, pattern)));
    else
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

static void describe_runs(Detail *detail, Study *study, const PatternProfile *pattern,
                          const Blame *blame) {
    Arena *arena = &detail->arena;
    if (pattern->hung.steps)
        detail_printf(detail, TONE_BAD,
                      "It never finished: the trace breaks off after %s steps of one run.",
                      GROUPED(pattern->hung.steps));
    if (growth_is_superlinear(&pattern->growth)) {
        Text outlook =
            worst_subject(study, pattern) ? TEXT("") : growth_outlook(arena, study, pattern);
        detail_add(detail, TONE_BAD, "Growth: ",
                   arena_printf(arena, "%s. %s", growth_verdict(arena, pattern, blame).data,
                                outlook.data));
    } else if (pattern->growth.class == GROWTH_LINEAR) {
        detail_add(detail, TONE_PLAIN, "Growth: ",
                   pattern->is_held_by_bound
                       ? TEXT("bounded. The work rises only up to a repetition's maximum.")
                       : TEXT("linear on these subjects."));
    } else if (pattern->runs) {
        detail_add(detail, TONE_DIM, "Growth: ",
                   pattern->growth.class == GROWTH_UNSURE
                       ? TEXT("the work rises, but over stretches too short to tell how. Trace a "
                              "longer subject.")
                       : TEXT("its runs were too short to tell."));
    }
}

void growth_describe(Detail *detail, const char *label, Study *study,
                     const PatternProfile *pattern) {
    Arena *arena = &detail->arena;
    Blame blame = worst_blame(study, pattern);
    pattern_describe_piece(detail, TONE_STRONG, label, pattern->name, blame.part);
    describe_runs(detail, study, pattern, &blame);
    worst_describe(detail, study, pattern);
    if (worst_growth(study, pattern) >= GROWTH_QUADRATIC)
        detail_add_advice(detail, growth_advice(arena, study, pattern, &blame));
    if (!growth_is_superlinear(&pattern->growth))
        return;
    MatchExtent match = growth_steepest_match(study, pattern);
    subject_describe(detail, "Seen: ", growth_evidence(arena, study, pattern),
                     subject_value(arena, study, &match));
}
