#include "regexps/judge/guesses.h"

#include "regexps/judge/program.h"

enum { REPEATS_MOST = 40, EXAMPLE_LENGTH_MOST = 400, VISITS_MOST = 20000 };

/* Spells a short text that the pattern matches, on a way through one repeat. */
typedef struct {
    const Syntax *syntax;
    uint32_t repeat;
    bool enters_lookarounds;
    IdArray codes;
    size_t round_start, round_end; /* where that repeat's round stands in the text */
    size_t visits;
} Speller;

static void spell(Speller *speller, uint32_t id);

static void spell_alternative(Speller *speller, uint32_t group) {
    uint32_t chosen = speller->syntax->nodes[group].first_child;
    SYNTAX_EACH_CHILD(child, speller->syntax, group)
    if (syntax_contains(speller->syntax, child, speller->repeat))
        chosen = child;
    spell(speller, chosen);
}

static void spell_repeat(Speller *speller, uint32_t id) {
    const SyntaxNode *node = &speller->syntax->nodes[id];
    bool is_on_the_way = syntax_contains(speller->syntax, id, speller->repeat);
    uint32_t rounds = MAX(node->least, (uint32_t)is_on_the_way);
    for (uint32_t round = 0; round < rounds && speller->visits < VISITS_MOST; round++) {
        size_t start = speller->codes.count;
        spell(speller, node->first_child);
        if (id == speller->repeat && !round) {
            speller->round_start = start;
            speller->round_end = speller->codes.count;
        }
    }
}

static void spell(Speller *speller, uint32_t id) {
    const SyntaxNode *node = &speller->syntax->nodes[id];
    if (speller->visits++ >= VISITS_MOST || speller->codes.count >= EXAMPLE_LENGTH_MOST)
        return;
    bool is_entered =
        speller->enters_lookarounds && syntax_contains(speller->syntax, id, speller->repeat);
    if (node->kind == NODE_CHARACTER && node->codes.count) {
        ARRAY_PUSH(speller->codes, code_set_example(node->codes));
    } else if (node->kind == NODE_SEQUENCE) {
        SYNTAX_EACH_CHILD(child, speller->syntax, id)
        spell(speller, child);
    } else if (node->kind == NODE_REPEAT) {
        spell_repeat(speller, id);
    } else if (node->kind == NODE_GROUP || (syntax_is_lookaround(node) && is_entered)) {
        spell_alternative(speller, id);
    }
}

static Word part_of(Word word, size_t start, size_t end) {
    return (Word){word.codes + start, end - start};
}

Pump guess_match(const Syntax *syntax, uint32_t repeat, Arena *arena) {
    Speller speller = {syntax, repeat, .enters_lookarounds = true};
    spell(&speller, syntax->count - 1);
    Word whole = word_keep(&speller.codes, arena);
    return (Pump){part_of(whole, 0, speller.round_start),
                  part_of(whole, speller.round_start, speller.round_end),
                  part_of(whole, speller.round_end, whole.length)};
}

static void guess_for_repeat(const Syntax *syntax, uint32_t repeat, Pumps *pumps, Arena *arena) {
    Pump match = guess_match(syntax, repeat, arena);
    Word before = match.prefix, round = match.repeat, after = match.suffix;
    Word whole = word_join(word_join(before, round, arena), after, arena);
    Speller outside = {syntax, repeat};
    spell(&outside, syntax->count - 1);
    const Word repeated[] = {
        word_keep(&outside.codes, arena),
        round,
        before,
        after,
        whole,
        word_join(before, round, arena),
        word_join(round, after, arena),
        part_of(whole, 0, whole.length - (whole.length > 0)),
        part_of(after, 0, after.length > 0),
    };
    for (size_t i = 0; i < COUNT_OF(repeated); i++) {
        pumps_add(pumps, (Pump){.repeat = repeated[i]});
        pumps_add(pumps, (Pump){before, repeated[i]});
    }
}

Pumps guess_pumps(const Syntax *syntax, Arena *arena) {
    Pumps pumps = {0};
    size_t repeats = 0;
    for (uint32_t id = 0; id < syntax->count && repeats < REPEATS_MOST; id++) {
        if (!repeat_is_unbounded(&syntax->nodes[id]) && !repeat_has_wide_bound(syntax, id))
            continue;
        guess_for_repeat(syntax, id, &pumps, arena);
        repeats++;
    }
    return pumps;
}

Pumps guess_optional_pumps(const Syntax *syntax, Arena *arena) {
    Pumps pumps = {0};
    size_t repeats = 0;
    for (uint32_t id = 0; id < syntax->count && repeats < REPEATS_MOST; id++) {
        if (!repeat_is_optional(&syntax->nodes[id]))
            continue;
        Pump match = guess_match(syntax, id, arena);
        pumps_add(&pumps, (Pump){match.prefix, match.repeat});
        repeats++;
    }
    return pumps;
}

/* A character that no repeat takes, and then the usual suspects. */
Word guess_spoilers(const Syntax *syntax, Arena *arena) {
    CharSet repeated = CHARS_NONE;
    for (uint32_t id = 0; id < syntax->count; id++)
        if (syntax_repeat_around(syntax, id) != NO_ID)
            repeated |= syntax->nodes[id].usual;
    IdArray codes = {0};
    for (uint32_t code = '!'; code <= '~' && !codes.count; code++)
        if (!char_set_has(repeated, code))
            ARRAY_PUSH(codes, code);
    for (const char *usual = "!\n a"; *usual; usual++)
        if (!codes.count || codes.items[0] != (uint32_t)*usual)
            ARRAY_PUSH(codes, (uint32_t)*usual);
    return word_keep(&codes, arena);
}
