#include "regexps/views/worst_words.h"

#include "core/wording.h"

static Text quoted(Arena *arena, Word word) {
    Buffer out = {0};
    word_add_quoted(&out, word);
    return arena_keep(arena, &out);
}

static Value word_value(Arena *arena, const char *name, Word word) {
    return value_if(word.length > 0, value_text(name, quoted(arena, word)));
}

/* `rounds` is empty for any number of them. */
static Text pump_words(Arena *arena, Pump pump, Text rounds) {
    return phrase(arena, rounds.length ? "worst.subject" : "worst.shape",
                  VALUES(word_value(arena, "prefix", pump.prefix),
                         word_value(arena, "repeat", pump.repeat), value_text("rounds", rounds),
                         word_value(arena, "suffix", pump.suffix)));
}

static Text plot_of(Arena *arena, const Culprit *culprit) {
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    uint64_t highest = 1;
    for (size_t i = 0; i < PLOT_POINTS; i++)
        highest = MAX(highest, culprit->plot[i]);
    Buffer out = {0};
    for (size_t i = 0; i < PLOT_POINTS; i++)
        buffer_add_string(&out,
                          bars[(culprit->plot[i] * (COUNT_OF(bars) - 1) + highest / 2) / highest]);
    return arena_keep(arena, &out);
}

Text worst_figure(Arena *arena, Study *study, const PatternProfile *pattern) {
    const SlowSubject *slow = worst_subject(study, pattern);
    return phrase(arena, "worst.figure",
                  VALUES(value_count("length", curve_second_length(&slow->curve, slow->pump)),
                         value_text("subject", pump_words(arena, slow->pump, TEXT(""))),
                         value_flag("finds_all", slow->finds_all),
                         value_flag("has_no_flags", !worst_case(study, pattern)->are_flags_known),
                         value_text("plot", plot_of(arena, worst_culprit(study, pattern)))));
}

Text worst_advice(Arena *arena, Study *study, const PatternProfile *pattern) {
    const Remedy *remedy = worst_remedy(study, pattern);
    if (!remedy->pattern.data)
        return phrase(arena, "rewrite.none", NO_VALUES);
    const char *id = remedy->worst == GROWTH_LINEAR ? "rewrite.same" : "rewrite.partial";
    if (remedy->likeness != LIKENESS_SAME)
        id = "rewrite.different";
    Text subject = quoted(arena, remedy->difference.prefix);
    if (remedy->rounds)
        subject = pump_words(arena, remedy->difference, arena_printf(arena, "%u", remedy->rounds));
    return phrase(arena, id,
                  VALUES(value_text("rewrite", remedy->pattern),
                         value_string("class", growth_name(remedy->worst)),
                         value_text("subject", subject)));
}

Text worst_doubt(Arena *arena, JudgeDoubt doubt) {
    static const char *const ids[] = {[DOUBT_UNREADABLE] = "worst.unreadable",
                                      [DOUBT_TOO_LARGE] = "worst.too-large",
                                      [DOUBT_UNPROVED] = "worst.unproved"};
    return phrase(arena, ids[doubt], NO_VALUES);
}

void worst_describe(Detail *detail, Study *study, const PatternProfile *pattern) {
    Arena *arena = &detail->arena;
    const WorstCase *worst = worst_case(study, pattern);
    if (!worst_subject(study, pattern)) {
        if (growth_is_superlinear(&pattern->growth))
            return;
        bool is_linear = worst->judgement.class == GROWTH_LINEAR;
        detail_add(detail, is_linear ? TONE_GOOD : TONE_DIM, "Worst: ",
                   is_linear ? phrase(arena, "worst.linear",
                                      VALUES(value_flag("has_no_flags", !worst->are_flags_known)))
                             : worst_doubt(arena, worst->judgement.doubt));
        return;
    }
    bool is_exponential = worst->judgement.class == GROWTH_EXPONENTIAL;
    const Culprit *culprit = worst_culprit(study, pattern);
    detail_add(detail, is_exponential ? TONE_BAD : TONE_WARM, "Worst: ",
               phrase(arena, "worst.slow",
                      VALUES(value_string("class", growth_name(worst->judgement.class)),
                             value_text("figure", worst_figure(arena, study, pattern)),
                             value_count("rounds", culprit->plotted_rounds))));
}
