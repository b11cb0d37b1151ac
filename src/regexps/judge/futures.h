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
    uint32_t next; /* the future's next sequel, or NO_ID */
} Sequel;

/* Zero it, and end with futures_free. */
typedef struct {
    Interner sets;
    bool are_unknown;
    ARRAY(Sequel) sequels;
    IdArray first_sequels, last_sequels; /* by future; the first is the shortest way to the end */
} Futures;

/* False if the budget ran out, which can happen for a small model too. */
bool futures_make(Futures *futures, const Model *model, Budget *budget);
/* The cheap stand-in: one future that tells nothing, so that every way may fail. */
void futures_make_unknown(Futures *futures, const Model *model);
void futures_free(Futures *futures);

/* The shortest rest of a subject that has this future. */
Word future_spell(const Futures *futures, const Model *model, uint32_t future, Arena *arena);

static inline uint32_t futures_count(const Futures *futures) {
    return (uint32_t)futures->first_sequels.count;
}

static inline Text future_states(const Futures *futures, uint32_t future) {
    return interner_text(&futures->sets, futures->are_unknown ? NO_ID : future);
}

#define FUTURE_EACH_SEQUEL(id, futures, future)                                                    \
    for (uint32_t(id) = (futures)->first_sequels.items[future]; (id) != NO_ID;                     \
         (id) = (futures)->sequels.items[id].next)

#endif
