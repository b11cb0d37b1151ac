/* A backtracking matcher with JavaScript's rules, which counts its steps. It also takes those of
 * V8's shortcuts that change how the work grows, so that what is slow here is slow there. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_MATCHER_H
#define OPTSCOPE_REGEXPS_JUDGE_MATCHER_H

#include "regexps/judge/program.h"
#include "regexps/judge/word.h"

/* A way that is still to be tried, or the value that a slot had before. */
typedef struct {
    uint32_t pc;   /* NO_ID for a slot */
    uint32_t slot; /* or the position to try at */
    uint32_t value;
} Backtrack;

typedef struct {
    const Syntax *syntax;
    Program program;
    bool finds_all; /* goes on after a match, as replace() does with the flag g */

    /* Optional, and the caller's. Each run adds to them. */
    uint64_t *reads_by_node;     /* characters that each node of the syntax matched */
    uint32_t *reads_by_position; /* how often each character of the subject was matched */
    IdArray *matches;            /* for each match, the ends of it and of its groups, or NO_ID */

    /* Of the latest run. */
    uint64_t steps, step_limit;
    Word subject;
    bool is_latin1;
    uint32_t *slots;
    ARRAY(Backtrack) stack;
    IdArray spelling; /* room for matcher_run_pump */
} Matcher;

/* False if the pattern is too large. Close it in any case. */
bool matcher_open(Matcher *matcher, const Syntax *syntax);
/* Searches from `start` on. False if it was stopped at the limit. */
bool matcher_run(Matcher *matcher, Word subject, size_t start, uint64_t step_limit);
bool matcher_run_pump(Matcher *matcher, Pump pump, size_t rounds, uint64_t step_limit);
void matcher_close(Matcher *matcher);

/* Whether it counts as part of a word for \b. */
bool code_is_word(uint32_t code, RegexpFlags flags);

#endif
