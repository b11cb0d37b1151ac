/* What a colour means. The text always says it too. */
#ifndef OPTSCOPE_BASE_TONE_H
#define OPTSCOPE_BASE_TONE_H

typedef enum {
    TONE_PLAIN,
    TONE_DIM,
    TONE_STRONG,
    TONE_GOOD,
    TONE_BAD, /* for problems only */
    TONE_WARM,
    TONE_HOT,
    TONE_ACCENT,
    /* For source code. */
    TONE_KEYWORD,
    TONE_LITERAL,
    TONE_COMMENT,
    TONE_COUNT,
} Tone;

#endif
