#include "regexps/judge/model.h"

enum { WAY_DEPTH_MOST = 4000 /* of choices before a character, which are followed by recursion */ };

typedef struct {
    uint32_t pc, past;
    uint8_t memories[MEMORIES]; /* the letter that each small group holds, plus one; or 0 */
    uint32_t is_opening;        /* keeps an opening apart from a loop's return to the same place */
} State;

/* A way from a state towards the next character. */
typedef struct {
    State state;
    Letters letters;
    Marks marks;
    uint32_t empty_rounds; /* rounds that began on this way, and so must not end on it */
    uint32_t depth;
    bool is_doubtful;
} Way;

typedef struct {
    Model *model;
    Budget *budget;
    uint32_t memory_slots[MEMORIES]; /* where each small group is saved */
} Builder;

static void add_choice(Builder *builder, const Way *way, Choice choice) {
    choice.marks = way->marks;
    choice.is_doubtful |= way->is_doubtful;
    ARRAY_PUSH(builder->model->choices, choice);
    budget_spend(builder->budget, sizeof choice);
}

/* There is one move for all the letters that lead to the same state. */
static void add_moves(Builder *builder, const Way *way, const Operation *operation,
                      Letters letters) {
    Model *model = builder->model;
    bool remembers = operation->kind == OP_CHARACTER && operation->memory;
    for (uint32_t first; (first = letters_first(letters)) != NO_ID;) {
        State next = way->state;
        next.pc = operation->next;
        next.past = past_after(&model->pasts, way->state.past, first);
        next.is_opening = false;
        Letters alike = letters_with((Letters){0}, first);
        if (remembers)
            next.memories[operation->memory - 1] = (uint8_t)(first + 1);
        for (uint32_t letter = first; letter < model->alphabet.count && !remembers; letter++)
            if (letters_have(&letters, letter) &&
                past_after(&model->pasts, way->state.past, letter) == next.past)
                alike = letters_with(alike, letter);
        add_choice(builder, way, (Choice){CHOICE_MOVE, alike, KEYSET_ADD(&model->states, next)});
        letters = letters_without(letters, alike);
    }
}

static uint64_t slot_bit(uint32_t slot) {
    return slot < 64 ? UINT64_C(1) << slot : 0;
}

static void save(Builder *builder, Way *way, const Operation *operation) {
    way->marks.saved |= slot_bit(operation->slot);
    /* A group that begins will also end, so it no longer matters that it was cleared. */
    way->marks.cleared &= ~(slot_bit(operation->slot) | slot_bit(operation->slot | 1));
    if (!operation->memory)
        return;
    builder->memory_slots[operation->memory - 1] = operation->slot;
    way->state.memories[operation->memory - 1] = 0;
}

static void clear(const Builder *builder, Way *way, const Operation *operation) {
    for (uint32_t slot = operation->slot; slot < operation->other && slot_bit(slot); slot++) {
        way->marks.saved &= ~slot_bit(slot);
        way->marks.cleared |= slot_bit(slot);
    }
    for (size_t i = 0; i < MEMORIES; i++)
        if (builder->memory_slots[i] >= operation->slot &&
            builder->memory_slots[i] < operation->other)
            way->state.memories[i] = 0;
}

static void follow(Builder *builder, Way way, uint32_t pc);

static void add_lookahead(Builder *builder, Way way, const Operation *look) {
    Model *model = builder->model;
    size_t own = model->choices.count;
    add_choice(builder, &(Way){0},
               (Choice){CHOICE_LOOKAHEAD, way.letters, .is_doubtful = look->is_opaque,
                        .is_negated = look->node->is_negated});
    follow(builder, (Way){way.state, way.letters, .depth = way.depth}, look->other);
    model->choices.items[own].body_end = (uint32_t)model->choices.count;
    follow(builder, way, look->next);
    model->choices.items[own].end = (uint32_t)model->choices.count;
}

static bool pass_lookaround(Builder *builder, Way *way, const Operation *look) {
    way->is_doubtful |= look->is_opaque;
    if (look->node->kind == NODE_LOOKAHEAD) {
        add_lookahead(builder, *way, look);
        return false;
    }
    return look->is_opaque ||
           past_matches(&builder->model->pasts, way->state.past, look) != look->node->is_negated;
}

static bool pass_reference(Builder *builder, const Way *way, const Operation *reference) {
    uint8_t memory = way->state.memories[reference->memory - 1];
    if (memory)
        add_moves(builder, way, reference,
                  letters_common(way->letters, letters_with((Letters){0}, memory - 1U)));
    return !memory;
}

/* Returns whether the way goes on to the operation's `next`. */
static bool pass(Builder *builder, Way *way, uint32_t pc) {
    const Model *model = builder->model;
    const Operation *operation = &model->program->operations.items[pc];
    switch (operation->kind) {
    case OP_CHARACTER:
        add_moves(builder, way, operation,
                  letters_common(way->letters, model->alphabet.by_operation[pc]));
        return false;
    case OP_ASSERT:
        way->letters =
            letters_common(way->letters, past_allows(&model->pasts, way->state.past,
                                                     operation->node->assertion, &model->alphabet));
        return !letters_are_none(way->letters);
    case OP_SAVE: save(builder, way, operation); return true;
    case OP_CLEAR: clear(builder, way, operation); return true;
    case OP_MARK: way->empty_rounds++; return true;
    case OP_CHECK: return !way->empty_rounds;
    case OP_DOUBT: way->is_doubtful = true; return true;
    case OP_LOOK: return pass_lookaround(builder, way, operation);
    case OP_REFERENCE: return pass_reference(builder, way, operation);
    case OP_LOOK_END:
        add_choice(builder, way, (Choice){CHOICE_LOOK_END, way->letters});
        return false;
    default: add_choice(builder, way, (Choice){CHOICE_MATCH, way->letters}); return false;
    }
}

static void follow(Builder *builder, Way way, uint32_t pc) {
    if (++way.depth > WAY_DEPTH_MOST)
        budget_end(builder->budget);
    while (budget_spend(builder->budget, COST_OF_LOOKUP)) {
        const Operation *operation = &builder->model->program->operations.items[pc];
        if (operation->kind == OP_SPLIT) {
            follow(builder, way, operation->next);
            pc = operation->other;
        } else if (pass(builder, &way, pc)) {
            pc = operation->next;
        } else {
            return;
        }
    }
}

bool model_make(Model *model, const Program *program, Budget *budget) {
    model->program = program;
    model->alphabet = alphabet_make(program, budget, &model->arena);
    if (budget_lasts(budget))
        pasts_make(&model->pasts, program, &model->alphabet, budget);
    ARRAY_EACH(entry, program->entries) {
        for (uint32_t past = 0; past < pasts_count(&model->pasts); past++) {
            State opening = {*entry, past, .is_opening = true};
            KEYSET_ADD(&model->states, opening);
        }
    }
    Builder builder = {model, budget};
    ARRAY_PUSH(model->choice_starts, 0);
    for (uint32_t id = 0; id < model->states.count && budget_spend(budget, COST_OF_STORING); id++) {
        State state = *KEYSET_AT(&model->states, State, id);
        follow(&builder, (Way){state, letters_with(model->alphabet.all, LETTER_END)}, state.pc);
        ARRAY_PUSH(model->choice_starts, (uint32_t)model->choices.count);
    }
    return budget_lasts(budget);
}

void model_free(Model *model) {
    pasts_free(&model->pasts);
    keyset_free(&model->states);
    ARRAY_FREE(model->choices);
    ARRAY_FREE(model->choice_starts);
    arena_free(&model->arena);
}

uint32_t model_past(const Model *model, uint32_t state) {
    return KEYSET_AT(&model->states, State, state)->past;
}

Letters model_open_letters(const Model *model, uint32_t state) {
    const uint32_t *starts = &model->choice_starts.items[state];
    Letters open = {0};
    for (uint32_t index = starts[0]; index < starts[1]; index++)
        open = letters_union(open, model->choices.items[index].letters);
    return open;
}

static bool future_has(Text future, uint32_t state) {
    return future.data && ((unsigned char)future.data[state / 8] >> state % 8 & 1);
}

static const Choice *first_success(const Turn *turn, uint32_t from, uint32_t to);

static const Choice *success_after_lookahead(const Turn *turn, uint32_t index) {
    const Choice *look = &turn->model->choices.items[index];
    bool matched = first_success(turn, index + 1, look->body_end) != NULL;
    bool is_known = !look->is_doubtful && (matched || turn->future.data);
    if (is_known && matched == look->is_negated)
        return NULL;
    const Choice *success = first_success(turn, look->body_end, look->end);
    return is_known ? success : NULL;
}

static const Choice *first_success(const Turn *turn, uint32_t from, uint32_t to) {
    for (uint32_t index = from; index < to;) {
        const Choice *choice = &turn->model->choices.items[index], *success = NULL;
        bool is_open = letters_have(&choice->letters, turn->letter);
        if (is_open && choice->kind == CHOICE_LOOKAHEAD) {
            success = success_after_lookahead(turn, index);
        } else if (is_open) {
            if (turn->tried && choice->kind != CHOICE_LOOK_END)
                ARRAY_PUSH(*turn->tried, index);
            if (!choice->is_doubtful &&
                (choice->kind != CHOICE_MOVE || future_has(turn->future, choice->target)))
                success = choice;
        }
        if (success)
            return success;
        index = choice->kind == CHOICE_LOOKAHEAD ? choice->end : index + 1;
    }
    return NULL;
}

const Choice *turn_take(const Turn *turn, uint32_t state) {
    const uint32_t *starts = &turn->model->choice_starts.items[state];
    budget_spend(turn->budget, turn_cost(turn->model, state));
    return first_success(turn, starts[0], starts[1]);
}

static Letters sure_letters(const Choice *choices, uint32_t from, uint32_t to, Text future) {
    Letters sure = {0};
    for (uint32_t index = from; index < to;) {
        const Choice *choice = &choices[index];
        if (choice->kind == CHOICE_LOOKAHEAD && !choice->is_doubtful) {
            Letters body = sure_letters(choices, index + 1, choice->body_end, future);
            Letters rest = sure_letters(choices, choice->body_end, choice->end, future);
            rest = choice->is_negated ? letters_without(rest, body) : letters_common(rest, body);
            sure = letters_union(sure, letters_common(rest, choice->letters));
        } else if (!choice->is_doubtful &&
                   (choice->kind != CHOICE_MOVE || future_has(future, choice->target))) {
            sure = letters_union(sure, choice->letters);
        }
        index = choice->kind == CHOICE_LOOKAHEAD ? choice->end : index + 1;
    }
    return sure;
}

Letters model_sure_letters(const Model *model, uint32_t state, Text future) {
    const uint32_t *starts = &model->choice_starts.items[state];
    return sure_letters(model->choices.items, starts[0], starts[1], future);
}
