/* How alike two pieces of code are. Comments, spacing and line breaks make no difference. */
#ifndef OPTSCOPE_REMARKS_COMPARE_LIKENESS_H
#define OPTSCOPE_REMARKS_COMPARE_LIKENESS_H

#include "input/code_tokens.h"

typedef struct {
    const CodeTokens *tokens;
    TokenRange range;
} Code;

static inline size_t code_length(Code code) {
    return code.range.end - code.range.start;
}

/* How many tokens the two have in common at their starts and their ends. */
size_t code_common_ends(Code a, Code b);

/* Equal for the same text. */
uint64_t code_text_hash(Code code);
/* Equal also if names were replaced throughout: `a[i] = b[i]` is `x[k] = y[k]`, not `x[k]
 * = x[k]`. */
uint64_t code_shape_hash(Code code);

/* The names, values and operators of `body`, as sorted hashes, less the names that `head` has too.
 * All loops have a counter and brackets, so those tell nothing. The caller frees the result. */
IdArray code_terms(Code body, TokenRange head);

typedef struct {
    double of_smaller, of_larger; /* the share of its terms that the other has too */
} Overlap;

Overlap terms_overlap(const IdArray *a, const IdArray *b);
/* The tokens of `body` as hashes, with the variables of `head` numbered, so that a renamed counter
 * makes no difference. The caller frees the result. */
IdArray code_steps(Code body, TokenRange head);
/* Whether the longer one is the shorter with something inserted. */
bool steps_extend(const IdArray *a, const IdArray *b);
bool code_extends(Code a, Code b);

#endif
