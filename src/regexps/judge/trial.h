/* Runs the subjects that may be slow, and keeps the slowest. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_TRIAL_H
#define OPTSCOPE_REGEXPS_JUDGE_TRIAL_H

#include "regexps/judge/curve.h"

typedef struct {
    Pump pump;
    Curve curve;    /* zeroed until a subject is found slow */
    bool finds_all; /* it is slow only over all its matches, and not in one call */
} SlowSubject;

typedef struct {
    Matcher matcher;
    bool can_run;
    uint32_t widest_bound; /* of the repeats that have a wide one, or 0 */
    Word spoilers;
    Word wide_character; /* empty unless some way through the pattern needs one past Latin-1 */
    Budget budget;
    Arena *arena;
    SlowSubject worst;
} Trial;

typedef enum {
    SUFFIX_AS_GIVEN,
    SUFFIX_TO_BE_FOUND, /* several are tried */
} SuffixChoice;

void trial_open(Trial *trial, const Syntax *syntax, Arena *arena);
/* Subjects whose power is below `least_power` at first sight are passed over. */
void trial_run(Trial *trial, const Pumps *pumps, SuffixChoice choice, uint32_t least_power);
/* The curve of one subject, measured until it is beyond doubt. */
Curve trial_confirm(Trial *trial, Pump pump);
/* Drops the characters of the worst subject that it is as slow without. */
void trial_simplify(Trial *trial);
void trial_close(Trial *trial);

#endif
