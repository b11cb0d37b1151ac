#include "app/inks.h"

void inks_set_tone(Ink *inks, size_t start, size_t end, Tone tone) {
    for (size_t i = start; i < end; i++)
        inks[i].tone = (uint8_t)tone;
}

void inks_set_emphasis(Ink *inks, size_t start, size_t end, Emphasis emphasis) {
    for (size_t i = start; i < end; i++)
        inks[i].emphasis = (uint8_t)emphasis;
}

void inks_tone_marks(Ink *inks, Text text) {
    static const struct {
        const char *mark;
        Tone tone;
    } marks[] = {{"✓", TONE_GOOD}, {"✗", TONE_BAD}, {"●", TONE_DIM}};
    for (size_t at = 0; at < text.length; at++)
        for (size_t i = 0; i < COUNT_OF(marks) && text.data[at] & 0x80; i++)
            if (text_starts(text_from(text, at), marks[i].mark))
                inks_set_tone(inks, at, at + strlen(marks[i].mark), marks[i].tone);
}

void inks_mark_matches(Ink *inks, Text text, Regex *regex) {
    for (size_t at = 0; regex && at < text.length;) {
        Text match = regex_find(regex, text, at);
        if (!match.length)
            return;
        size_t start = (size_t)(match.data - text.data);
        at = start + match.length;
        inks_set_emphasis(inks, start, at, EMPHASIS_CHANGED);
    }
}
