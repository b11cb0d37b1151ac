#include "regexps/judge/futures.h"

static void add_future(Futures *futures) {
    ARRAY_PUSH(futures->first_sequels, NO_ID);
    ARRAY_PUSH(futures->last_sequels, NO_ID);
}

static void add_sequel(Futures *futures, uint32_t before, uint32_t letter, uint32_t after) {
    uint32_t id = (uint32_t)futures->sequels.count, last = futures->last_sequels.items[before];
    ARRAY_PUSH(futures->sequels, (Sequel){letter, after, NO_ID});
    if (last == NO_ID)
        futures->first_sequels.items[before] = id;
    else
        futures->sequels.items[last].next = id;
    futures->last_sequels.items[before] = id;
}

/* The states that have a choice for the letter. No move leads to an opening, so it does not matter
 * whether one matches, and leaving those out makes the futures fewer. */
static IdArray states_open_to(const Model *model, uint32_t letter, Budget *budget) {
    IdArray states = {0};
    budget_spend(budget, model->choices.count);
    for (uint32_t state = 0; state < model->states.count && budget_lasts(budget); state++) {
        uint32_t index = model->choice_starts.items[state];
        uint32_t end = model->choice_starts.items[state + 1];
        while (index < end && !letters_have(&model->choices.items[index].letters, letter))
            index++;
        if (index < end && !model_is_opening(model, state))
            ARRAY_PUSH(states, state);
    }
    return states;
}

static uint32_t future_before(Futures *futures, const Turn *turn, const IdArray *states,
                              uint8_t *bits) {
    size_t size = turn->future.length;
    uint8_t *set = memset(bits, 0, size);
    ARRAY_EACH(state, *states)
        if (turn_take(turn, *state))
            set[*state / 8] |= (uint8_t)(1U << *state % 8);
    uint32_t future = interner_add(&futures->sets, (Text){(const char *)set, size});
    budget_spend(turn->budget, sizeof(Sequel) + size / COST_OF_LOOKUP);
    if (future == futures_count(futures)) {
        add_future(futures);
        budget_spend(turn->budget, COST_OF_STORING + size);
    }
    return future;
}

bool futures_make(Futures *futures, const Model *model, Budget *budget) {
    size_t size = model->states.count / 8 + 1;
    uint32_t letter_count = model->alphabet.count;
    uint8_t *bits = MEMORY_NEW(uint8_t, size);
    char *no_states = MEMORY_NEW(char, size);
    IdArray *open = MEMORY_NEW(IdArray, letter_count);
    IdArray ending = states_open_to(model, LETTER_END, budget);
    future_before(futures, &(Turn){model, LETTER_END, {no_states, size}, .budget = budget}, &ending,
                  bits);
    for (uint32_t letter = 0; letter < letter_count; letter++)
        open[letter] = states_open_to(model, letter, budget);
    for (uint32_t after = 0; after < futures_count(futures) && budget_lasts(budget); after++) {
        for (uint32_t letter = 0; letter < letter_count && budget_lasts(budget); letter++) {
            Turn turn = {model, letter, future_states(futures, after), .budget = budget};
            add_sequel(futures, future_before(futures, &turn, &open[letter], bits), letter, after);
        }
    }
    for (uint32_t letter = 0; letter < letter_count; letter++)
        ARRAY_FREE(open[letter]);
    ARRAY_FREE(ending);
    free(open);
    free(no_states);
    free(bits);
    return budget_lasts(budget);
}

void futures_make_unknown(Futures *futures, const Model *model) {
    futures->are_unknown = true;
    add_future(futures);
    for (uint32_t letter = 0; letter < model->alphabet.count; letter++)
        add_sequel(futures, FUTURE_AT_END, letter, FUTURE_AT_END);
}

void futures_free(Futures *futures) {
    interner_free(&futures->sets);
    ARRAY_FREE(futures->sequels);
    ARRAY_FREE(futures->first_sequels);
    ARRAY_FREE(futures->last_sequels);
}

Word future_spell(const Futures *futures, const Model *model, uint32_t future, Arena *arena) {
    IdArray codes = {0};
    while (future != FUTURE_AT_END) {
        const Sequel *sequel = &futures->sequels.items[futures->first_sequels.items[future]];
        ARRAY_PUSH(codes, model->alphabet.examples[sequel->letter]);
        future = sequel->future;
    }
    return word_keep(&codes, arena);
}
