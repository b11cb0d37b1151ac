#include "regexps/judge/equivalence.h"

#include "regexps/judge/futures.h"
#include "regexps/judge/matcher.h"
#include "regexps/judge/trail.h"

enum { CAPTURES_MOST = 31 /* as many as Marks can hold */, CHECKING_STEPS_MOST = 1000000 };

typedef struct {
    Model model;
    Futures futures;
    Trail places; /* a state of each pattern, and their future */
    Budget *budget;
} Walk;

static bool do_the_same(const Choice *a, const Choice *b) {
    if (!a || !b)
        return a == b;
    return a->kind == b->kind && a->marks.saved == b->marks.saved &&
           a->marks.cleared == b->marks.cleared;
}

static Tuple openings(const Walk *walk, uint32_t past, uint32_t future) {
    return (Tuple){model_opening(&walk->model, 0, past), model_opening(&walk->model, 1, past),
                   future};
}

/* Returns whether both patterns do the same before this letter. */
static bool advance(Walk *walk, uint32_t id, Tuple place, Sequel sequel) {
    const Model *model = &walk->model;
    Turn turn = {model, sequel.letter, future_states(&walk->futures, sequel.future),
                 .budget = walk->budget};
    const Choice *a = turn_take(&turn, place.first), *b = turn_take(&turn, place.second);
    if (!do_the_same(a, b))
        return false;
    uint32_t past = model_past(model, place.first);
    Origin origin = {id, sequel.letter};
    if (a && a->kind == CHOICE_MOVE)
        trail_reach(&walk->places, (Tuple){a->target, b->target, sequel.future}, origin,
                    walk->budget);
    else if (!model_is_opening(model, place.first))
        return advance(walk, id, openings(walk, past, place.third), sequel);
    else if (sequel.letter != LETTER_END)
        trail_reach(&walk->places,
                    openings(walk, past_after(&model->pasts, past, sequel.letter), sequel.future),
                    origin, walk->budget);
    return true;
}

/* Returns whether they part at this place, and if so on which subject. */
static bool part_at(Walk *walk, uint32_t id, Word *subject, Arena *arena) {
    const Alphabet *alphabet = &walk->model.alphabet;
    Tuple place = trail_at(&walk->places, id);
    if (place.third == FUTURE_AT_END && !advance(walk, id, place, (Sequel){LETTER_END})) {
        *subject =
            trail_spell(&walk->places, walk->places.origins.items[id], alphabet, NULL, arena);
        return true;
    }
    FUTURE_EACH_SEQUEL(sequel, &walk->futures, place.third) {
        if (advance(walk, id, place, *sequel))
            continue;
        *subject = word_join(
            trail_spell(&walk->places, (Origin){id, sequel->letter}, alphabet, NULL, arena),
            future_spell(&walk->futures, &walk->model, sequel->future, arena), arena);
        return true;
    }
    return false;
}

/* The shortest subject on which they part is the easiest to understand. */
static Comparison walk_together(Walk *walk, Arena *arena) {
    enum { PARTINGS_MOST = 16 };
    for (uint32_t past = 0; past < model_start_count(&walk->model) && budget_lasts(walk->budget);
         past++)
        for (uint32_t future = 0; future < futures_count(&walk->futures); future++)
            trail_reach(&walk->places, openings(walk, past, future), NO_ORIGIN, walk->budget);
    Comparison result = {LIKENESS_SAME};
    size_t partings = 0;
    for (uint32_t id = 0; id < walk->places.tuples.count && partings < PARTINGS_MOST; id++) {
        Word subject;
        if (!budget_lasts(walk->budget))
            return (Comparison){LIKENESS_UNKNOWN};
        if (part_at(walk, id, &subject, arena) &&
            (!partings++ || subject.length < result.subject.length))
            result = (Comparison){LIKENESS_DIFFERENT, subject};
    }
    return result;
}

static bool find_matches(const Syntax *syntax, Word subject, IdArray *matches) {
    Matcher matcher;
    bool is_open = matcher_open(&matcher, syntax);
    matcher.finds_all = true;
    matcher.matches = matches;
    bool finished = is_open && matcher_run(&matcher, subject, 0, CHECKING_STEPS_MOST);
    matcher_close(&matcher);
    return finished;
}

bool patterns_differ_on(const Syntax *a, const Syntax *b, Word subject) {
    IdArray first = {0}, second = {0};
    bool differ = find_matches(a, subject, &first) && find_matches(b, subject, &second) &&
                  !word_equal((Word){first.items, first.count}, (Word){second.items, second.count});
    ARRAY_FREE(first);
    ARRAY_FREE(second);
    return differ;
}

Comparison patterns_compare(const Syntax *a, const Syntax *b, Budget *budget, Arena *arena) {
    Program program = {0};
    Walk walk = {.budget = budget};
    Comparison result = {LIKENESS_UNKNOWN};
    bool is_exact = a->capture_count == b->capture_count && a->capture_count <= CAPTURES_MOST &&
                    program_add(&program, a, PROGRAM_TO_MODEL) &&
                    program_add(&program, b, PROGRAM_TO_MODEL) && !program.has_doubts &&
                    !program.has_look_captures;
    if (is_exact && model_make(&walk.model, &program, budget) &&
        futures_make(&walk.futures, &walk.model, budget))
        result = walk_together(&walk, arena);
    /* Two patterns can part and still end with the same groups, if a later round sets them anew. */
    if (result.likeness == LIKENESS_DIFFERENT && !patterns_differ_on(a, b, result.subject))
        result.likeness = LIKENESS_UNKNOWN;
    trail_free(&walk.places);
    futures_free(&walk.futures);
    model_free(&walk.model);
    program_free(&program);
    return result;
}
