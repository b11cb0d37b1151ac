/* A program as a finite automaton that keeps the order in which a backtracking engine tries things.
 *
 * A state is where the engine stands between two characters. It has a list of choices, each a way
 * up to the next character. The engine tries them in order, and stops at the first that leads to a
 * match. Whether one does depends on the rest of the subject, and a future sums that up: it is the
 * set of states from which that rest is sure to match. */
#ifndef OPTSCOPE_REGEXPS_JUDGE_MODEL_H
#define OPTSCOPE_REGEXPS_JUDGE_MODEL_H

#include "regexps/judge/pasts.h"

typedef enum {
    CHOICE_MOVE,      /* takes a character, and goes to `target` */
    CHOICE_MATCH,     /* ends the match */
    CHOICE_LOOK_END,  /* ends the body of a lookahead */
    CHOICE_LOOKAHEAD, /* its body's choices follow up to `body_end`, and the rest up to `end` */
} ChoiceKind;

/* What a way does to the first 64 slots, with a bit for each. */
typedef struct {
    uint64_t saved, cleared;
} Marks;

typedef struct {
    ChoiceKind kind;
    Letters letters; /* one of them must come next */
    uint32_t target, body_end, end;
    Marks marks;
    bool is_doubtful; /* the real pattern may fail here; of a lookahead: it may go either way */
    bool is_negated;
} Choice;

/* Zero it, and end with model_free. */
typedef struct {
    const Program *program;
    Alphabet alphabet;
    Pasts pasts;
    KeySet states; /* those at which an attempt begins come first; see model_opening */
    ARRAY(Choice) choices;
    IdArray choice_starts; /* by state, and one more */
    Arena arena;
} Model;

/* False if the budget ran out. The program must outlive the model. */
bool model_make(Model *model, const Program *program, Budget *budget);
void model_free(Model *model);

/* The state in which an attempt to match one of the program's patterns begins. */
static inline uint32_t model_opening(const Model *model, uint32_t pattern, uint32_t past) {
    return pattern * pasts_count(&model->pasts) + past;
}

static inline bool model_is_opening(const Model *model, uint32_t state) {
    return state < model->program->entries.count * pasts_count(&model->pasts);
}

/* How many pasts, from the first, a call can begin with. A sticky regexp is started wherever the
 * program has got to, and any other at the start of the subject. */
static inline uint32_t model_start_count(const Model *model) {
    return model->program->flags.is_sticky ? pasts_count(&model->pasts) : 1;
}

uint32_t model_past(const Model *model, uint32_t state);
/* Those that the state has any choice for. */
Letters model_open_letters(const Model *model, uint32_t state);

/* One step of the engine, before a letter or LETTER_END. */
typedef struct {
    const Model *model;
    uint32_t letter;
    Text future;    /* after that letter, a bit for each state; its data is NULL if not known */
    IdArray *tried; /* optional: gets the moves that the engine takes, and the ends of matches */
    Budget *budget;
} Turn;

/* The choice that is sure to lead to a match, or NULL. */
const Choice *turn_take(const Turn *turn, uint32_t state);

static inline uint64_t turn_cost(const Model *model, uint32_t state) {
    return 1 + model->choice_starts.items[state + 1] - model->choice_starts.items[state];
}

/* All letters for which turn_take finds such a choice, given a known future after them. */
Letters model_sure_letters(const Model *model, uint32_t state, Text future);

#endif
