#include "regexps/judge/futures.h"

enum { COST_OF_SEQUEL = 12 };

typedef struct {
    Futures *futures;
    const Model *model;
    Budget *budget;
    size_t set_size;
    uint8_t *sets;   /* by letter, up to LETTER_END: the future before it */
    IdArray befores; /* by future and then by letter */
} Builder;

/* The steps that it takes to find the futures before some letters. */
static uint64_t cost_of_letters(const Builder *builder, Letters letters) {
    const Model *model = builder->model;
    uint64_t cost = letters_count(letters) * (COST_OF_SEQUEL + builder->set_size / COST_OF_LOOKUP);
    for (uint32_t state = 0; state < model->states.count; state++)
        if (!model_is_opening(model, state))
            cost += letters_count(letters_common(model_open_letters(model, state), letters)) *
                    turn_cost(model, state);
    return cost;
}

/* No move leads to an opening, so it does not matter whether one matches, and leaving those out
 * makes the futures fewer. */
static void find_sets_before(const Builder *builder, Letters letters, Text after) {
    const Model *model = builder->model;
    size_t size = builder->set_size;
    memset(builder->sets, 0, model->alphabet.count * size);
    for (uint32_t state = 0; state < model->states.count; state++) {
        if (model_is_opening(model, state))
            continue;
        Letters sure = letters_common(model_sure_letters(model, state, after), letters);
        for (size_t word = 0; word < LETTER_WORDS; word++) {
            for (uint64_t bits = sure.words[word]; bits; bits &= bits - 1) {
                size_t letter = 64 * word + (size_t)__builtin_ctzll(bits);
                builder->sets[letter * size + state / 8] |= (uint8_t)(1U << state % 8);
            }
        }
    }
}

static uint32_t future_before(const Builder *builder, uint32_t letter) {
    Futures *futures = builder->futures;
    Text set = {(const char *)builder->sets + letter * builder->set_size, builder->set_size};
    uint32_t future = interner_add(&futures->sets, set);
    if (future == futures_count(futures)) {
        futures->count++;
        budget_spend(builder->budget, COST_OF_STORING + set.length);
    }
    return future;
}

/* Each future is paid for in full when it is found, so a hopeless search ends early. */
static void add_earlier_futures(Builder *builder) {
    Futures *futures = builder->futures;
    const Alphabet *alphabet = &builder->model->alphabet;
    uint64_t cost = cost_of_letters(builder, alphabet->all);
    for (uint32_t after = 0, paid = 0; after < futures_count(futures); after++) {
        for (; paid < futures_count(futures); paid++)
            if (!budget_spend(builder->budget, cost))
                return;
        find_sets_before(builder, alphabet->all, future_states(futures, after));
        for (uint32_t letter = 0; letter < alphabet->count; letter++)
            ARRAY_PUSH(builder->befores, future_before(builder, letter));
    }
}

/* Turns "this future comes before that letter and future" round. */
static void list_sequels(Futures *futures, const uint32_t *befores, uint32_t letter_count) {
    uint32_t count = futures->count * letter_count;
    futures->sequels = MEMORY_NEW(Sequel, count);
    futures->starts = MEMORY_NEW(uint32_t, futures->count + 1);
    for (uint32_t i = 0; i < count; i++)
        futures->starts[befores[i]]++;
    for (uint32_t future = 0; future < futures->count; future++)
        futures->starts[future + 1] += futures->starts[future];
    for (uint32_t i = count; i-- > 0;)
        futures->sequels[--futures->starts[befores[i]]] =
            (Sequel){i % letter_count, i / letter_count};
}

bool futures_make(Futures *futures, const Model *model, Budget *budget) {
    size_t size = model->states.count / 8 + 1;
    Builder builder = {futures, model, budget, size, MEMORY_NEW(uint8_t, (LETTER_END + 1) * size)};
    Letters end = letters_with((Letters){0}, LETTER_END);
    budget_spend(budget, (model->alphabet.count + 1) * model->choices.count);
    budget_spend(budget, cost_of_letters(&builder, end));
    find_sets_before(&builder, end, (Text){0}); /* no move takes the end */
    future_before(&builder, LETTER_END);
    add_earlier_futures(&builder);
    if (budget_lasts(budget))
        list_sequels(futures, builder.befores.items, model->alphabet.count);
    ARRAY_FREE(builder.befores);
    free(builder.sets);
    return budget_lasts(budget);
}

void futures_make_unknown(Futures *futures, const Model *model) {
    futures->are_unknown = true;
    futures->count = 1;
    const uint32_t befores[LETTER_END] = {FUTURE_AT_END};
    list_sequels(futures, befores, model->alphabet.count);
}

void futures_free(Futures *futures) {
    interner_free(&futures->sets);
    free(futures->sequels);
    free(futures->starts);
}

Word future_spell(const Futures *futures, const Model *model, uint32_t future, Arena *arena) {
    IdArray codes = {0};
    while (future != FUTURE_AT_END) {
        const Sequel *sequel = &futures->sequels[futures->starts[future]];
        ARRAY_PUSH(codes, model->alphabet.examples[sequel->letter]);
        future = sequel->future;
    }
    return word_keep(&codes, arena);
}
