/* All the futures of a model; see model.h. They are found from the end of the subject backwards,
 * since a letter and the future after it decide the future before it. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_FUTURES_H
#define OPTSCOPE_REGEXPS_JUDGE_FUTURES_H

#include "regexps/judge/model.h"
#include "regexps/judge/word.h"

enum { FUTURE_AT_END = 0 };

/* One way in which a future can go on. */
typedef struct {
    uint32_t letter, future;
} Sequel;

/* Zero it, and end with futures_free. */
typedef struct {
    Interner sets;
    bool are_unknown;
    uint32_t count;
    Sequel *sequels;  /* each future's first is its shortest way to the end */
    uint32_t *starts; /* of those, by future, and one more */
} Futures;

/* False if the budget ran out, which can happen for a small model too. */
bool futures_make(Futures *futures, const Model *model, Budget *budget);
/* The cheap stand-in: one future that tells nothing, so that every way may fail. */
void futures_make_unknown(Futures *futures, const Model *model);
void futures_free(Futures *futures);

/* The shortest rest of a subject that has this future. */
Word future_spell(const Futures *futures, const Model *model, uint32_t future, Arena *arena);

static inline uint32_t futures_count(const Futures *futures) {
    return futures->count;
}

static inline Text future_states(const Futures *futures, uint32_t future) {
    return interner_text(&futures->sets, futures->are_unknown ? NO_ID : future);
}

#define FUTURE_EACH_SEQUEL(sequel, futures, future)                                                \
    for (const Sequel *(sequel) = (futures)->sequels + (futures)->starts[future],                  \
                      *sequel##_end = (futures)->sequels + (futures)->starts[(future) + 1];        \
         (sequel) < sequel##_end; (sequel)++)

#endif
