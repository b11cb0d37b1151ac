#include "regexps/judge/pasts.h"

#include <assert.h>

enum { PASTS_MOST = 1024 };

typedef enum { AT_START = 1, AFTER_LINE_END = 2, AFTER_WORD = 4 } Trait;

typedef struct {
    Pasts *pasts;
    const Program *program;
    const Alphabet *alphabet;
    Budget *budget;
    IdArray bodies;  /* where each lookbehind begins */
    IdArray waiting; /* operations that the past in the making has reached */
    IdArray key;
    uint32_t *seen_in, attempt; /* by operation: the attempt that last reached it */
    bool asks_for_start;
} Builder;

static uint32_t key_word(Text key, size_t index) {
    assert(key.data);
    return bytes_half_word(key.data + index * sizeof(uint32_t));
}

static bool start_holds(uint32_t traits, Assertion assertion) {
    return (traits & (assertion == ASSERT_START ? AT_START : AT_START | AFTER_LINE_END)) != 0;
}

/* Goes on from the waiting operations, and from the start of each lookbehind, up to the next
 * character. The order of the ways does not matter here, only whether there is one. */
static uint32_t add_past(Builder *builder, uint32_t traits) {
    IdArray *key = &builder->key, *waiting = &builder->waiting;
    key->count = 0;
    builder->attempt++;
    ARRAY_PUSH(*key, traits);
    ARRAY_EACH(body, builder->bodies)
        ARRAY_PUSH(*waiting, *body);
    while (waiting->count) {
        uint32_t pc = waiting->items[--waiting->count];
        const Operation *operation = &builder->program->operations.items[pc];
        if (builder->seen_in[pc] == builder->attempt)
            continue;
        builder->seen_in[pc] = builder->attempt;
        budget_spend(builder->budget, COST_OF_LOOKUP);
        if (operation->kind == OP_CHARACTER || operation->kind == OP_LOOK_END)
            ARRAY_PUSH(*key, pc);
        else if (operation->kind != OP_ASSERT || start_holds(traits, operation->node->assertion))
            ARRAY_PUSH(*waiting, operation->next);
        if (operation->kind == OP_SPLIT)
            ARRAY_PUSH(*waiting, operation->other);
    }
    array_sort(key->items + 1, key->count - 1, sizeof *key->items, ids_ascending);
    return interner_add(&builder->pasts->keys,
                        (Text){(const char *)key->items, key->count * sizeof *key->items});
}

static uint32_t add_past_after(Builder *builder, Text key, uint32_t letter) {
    const Alphabet *alphabet = builder->alphabet;
    for (size_t i = 1; i < key.length / sizeof(uint32_t); i++) {
        const Operation *operation = &builder->program->operations.items[key_word(key, i)];
        if (operation->kind == OP_CHARACTER &&
            letters_have(&alphabet->by_operation[key_word(key, i)], letter))
            ARRAY_PUSH(builder->waiting, operation->next);
    }
    budget_spend(builder->budget, key.length);
    return add_past(builder, (letters_have(&alphabet->line_end, letter) ? AFTER_LINE_END : 0) |
                                 (letters_have(&alphabet->word, letter) ? AFTER_WORD : 0));
}

void pasts_make(Pasts *pasts, const Program *program, const Alphabet *alphabet, Budget *budget) {
    Builder builder = {pasts, program, alphabet, budget,
                       .seen_in = MEMORY_NEW(uint32_t, program->operations.count)};
    ARRAY_EACH(operation, program->operations) {
        if (operation->kind == OP_LOOK && operation->node->kind == NODE_LOOKBEHIND &&
            !operation->is_opaque)
            ARRAY_PUSH(builder.bodies, operation->other);
        builder.asks_for_start |= operation->kind == OP_ASSERT && operation->node->has_start;
    }
    pasts->letter_count = alphabet->count;
    add_past(&builder, builder.asks_for_start ? AT_START : 0);
    for (uint32_t past = 0; past < pasts_count(pasts) && budget_lasts(budget); past++) {
        for (uint32_t letter = 0; letter < alphabet->count && budget_lasts(budget); letter++)
            ARRAY_PUSH(pasts->after,
                       add_past_after(&builder, interner_text(&pasts->keys, past), letter));
        if (pasts_count(pasts) > PASTS_MOST)
            budget_end(budget);
    }
    ARRAY_FREE(builder.bodies);
    ARRAY_FREE(builder.waiting);
    ARRAY_FREE(builder.key);
    free(builder.seen_in);
}

void pasts_free(Pasts *pasts) {
    interner_free(&pasts->keys);
    ARRAY_FREE(pasts->after);
}

Letters past_allows(const Pasts *pasts, uint32_t past, Assertion assertion,
                    const Alphabet *alphabet) {
    uint32_t traits = key_word(interner_text(&pasts->keys, past), 0);
    Letters anything = letters_with(alphabet->all, LETTER_END), none = {0};
    switch (assertion) {
    case ASSERT_START:
    case ASSERT_LINE_START: return start_holds(traits, assertion) ? anything : none;
    case ASSERT_END: return letters_with(none, LETTER_END);
    case ASSERT_LINE_END: return letters_with(alphabet->line_end, LETTER_END);
    default: break;
    }
    bool wants_word = ((traits & AFTER_WORD) != 0) != (assertion == ASSERT_BOUNDARY);
    return wants_word ? alphabet->word : letters_without(anything, alphabet->word);
}

bool past_matches(const Pasts *pasts, uint32_t past, const Operation *lookbehind) {
    Text key = interner_text(&pasts->keys, past);
    for (size_t i = 1; i < key.length / sizeof(uint32_t); i++)
        if (key_word(key, i) == lookbehind->slot)
            return true;
    return false;
}
