/* Small changes to a pattern that often stop its backtracking. Nothing here knows whether one does,
 * or whether it changes what matches: remedy.c checks both. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_EDITS_H
#define OPTSCOPE_REGEXPS_JUDGE_EDITS_H

#include "regexps/judge/culprit.h"

typedef struct {
    Text pattern;
    bool may_narrow; /* it is worth offering even if it matches less, as [^"\\] is for [^"] */
} Edit;

typedef ARRAY(Edit) Edits;

/* The plainest come first. The caller frees the list; the patterns are in the arena. */
Edits edits_propose(const Syntax *syntax, const Culprit *culprit, Word repeated, Arena *arena);

#endif
