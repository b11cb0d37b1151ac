#include "regexps/analysis/sequences.h"

#include "regexps/analysis/window.h"

#define JOINT " --> "

/* The longest sequence that the window counts for. */
static size_t longest_in(const Study *study, const Window *window, SequenceStyle style) {
    if (style == SEQUENCES_CYCLES)
        return window_cycle(study, window);
    return style == SEQUENCES_ROTATED
               ? window->steps - 1
               : MIN(window->steps, run_regexps(study->run)->sequence_length);
}

static size_t first_step(const Window *window, size_t length, SequenceStyle style) {
    size_t first = 0;
    for (size_t i = 1; style == SEQUENCES_ROTATED && i < length; i++)
        if (window->pcs[i] < window->pcs[first])
            first = i;
    return first;
}

static uint64_t times_looped(const Window *window, size_t length) {
    return length < window->steps && window->pcs[length] == window->pcs[0] ? window->count : 0;
}

typedef struct {
    KeySet keys;
    ARRAY(Sequence) nodes;
    KeySet uses;          /* (sequence, instruction) */
    ARRAY(uint64_t) used; /* by use: the executions that its occurrences have taken */
} Trie;

static uint32_t child(Trie *trie, uint32_t parent, StringId opcode, size_t length) {
    const uint32_t key[] = {parent, opcode};
    uint32_t id = KEYSET_ADD(&trie->keys, key);
    if (id == trie->nodes.count)
        ARRAY_PUSH(trie->nodes, (Sequence){parent, opcode, .length = (uint32_t)length});
    return id;
}

static void count_window(Trie *trie, const Study *study, const Window *window,
                         SequenceStyle style) {
    size_t cycle = window_cycle(study, window), last_return = 0,
           longest = longest_in(study, window, style);
    for (size_t i = 1; i < window->steps; i++)
        last_return = window->pcs[i] == window->pcs[0] ? i : last_return;
    uint32_t node = NO_ID;
    for (size_t length = 1; length <= longest; length++) {
        size_t first = first_step(window, length, style);
        if (first == 0) { /* then the shorter one was not rotated either */
            node = child(trie, node, window->opcodes[length - 1], length);
        } else {
            node = NO_ID;
            for (size_t i = 0; i < length; i++)
                node = child(trie, node, window->opcodes[(first + i) % length], i + 1);
        }
        Sequence *sequence = &trie->nodes.items[node];
        sequence->count += window->count;
        sequence->loops += times_looped(window, length);
        sequence->loops_below += length <= last_return ? window->count : 0;
        sequence->iterations += length == cycle ? window->count : 0;
    }
}

static bool can_overlap(const Window *window, size_t length) {
    for (size_t shift = 1; shift < length; shift++)
        if (!memcmp(window->opcodes, window->opcodes + shift,
                    (length - shift) * sizeof *window->opcodes))
            return true;
    return false;
}

/* Windows do not say which occurrences overlap, but each execution of an instruction can serve only
 * one. So this takes as many as the executions that are left allow. */
static uint64_t take_separate(Trie *trie, const uint64_t *counts, const Window *window,
                              uint32_t node, size_t length) {
    uint32_t uses[SEQUENCE_LENGTH_MOST];
    uint64_t most = window->count;
    for (size_t i = 0; i < length; i++) {
        const uint32_t key[] = {node, window->ids[i]};
        uses[i] = KEYSET_ADD(&trie->uses, key);
        ARRAY_COVER(trie->used, uses[i]);
        uint64_t times = 1;
        for (size_t earlier = 0; earlier < i; earlier++)
            times += uses[earlier] == uses[i];
        most = MIN(most, (counts[window->ids[i]] - trie->used.items[uses[i]]) / times);
    }
    for (size_t i = 0; i < length; i++)
        trie->used.items[uses[i]] += most;
    return most;
}

static void count_separate(Trie *trie, Study *study, const Window *window) {
    uint32_t node = NO_ID;
    for (size_t length = 1; length <= longest_in(study, window, SEQUENCES_IN_ORDER); length++) {
        const uint32_t key[] = {node, window->opcodes[length - 1]};
        node = KEYSET_FIND(&trie->keys, key);
        if (node >= trie->nodes.count)
            return;
        trie->nodes.items[node].separate +=
            can_overlap(window, length)
                ? take_separate(trie, regexp_profile(study)->counts, window, node, length)
                : window->count;
    }
}

Sequences sequences_count(const Scope *scope, SequenceStyle style, Arena *arena) {
    Sequences sequences = {0};
    Trie trie = {0};
    Window window;
    for (uint32_t id = 0; !sequences.too_many && window_next(scope, &id, &window);) {
        count_window(&trie, scope->study, &window, style);
        sequences.steps += window.count;
        sequences.too_many = trie.nodes.count > SEQUENCES_MOST;
    }
    for (uint32_t id = 0;
         style == SEQUENCES_ROTATED && !sequences.too_many && window_next(scope, &id, &window);)
        count_separate(&trie, scope->study, &window);
    sequences.items = arena_adopt(arena, trie.nodes.items);
    sequences.count = (uint32_t)trie.nodes.count;
    keyset_free(&trie.keys);
    keyset_free(&trie.uses);
    ARRAY_FREE(trie.used);
    return sequences;
}

void sequence_add_name(const Study *study, const Sequences *sequences, uint32_t id, Buffer *out) {
    StringId opcodes[SEQUENCE_LENGTH_MOST];
    size_t length = 0;
    for (; id != NO_ID; id = sequences->items[id].parent)
        opcodes[length++] = sequences->items[id].opcode;
    while (length-- > 0) {
        buffer_add(out, run_text(study->run, opcodes[length]));
        buffer_add_string(out, length ? JOINT : "");
    }
}

SequencePlaces sequence_places(const Scope *scope, SequenceStyle style, Text name) {
    const Study *study = scope->study;
    StringId wanted[SEQUENCE_LENGTH_MOST];
    size_t length = 0;
    while (name.length && length < SEQUENCE_LENGTH_MOST)
        wanted[length++] = interner_find(&study->run->strings, text_take_field(&name, JOINT));
    SequencePlaces places = {0};
    KeySet starts = {0};
    Window window;
    for (uint32_t id = 0; length && window_next(scope, &id, &window);) {
        size_t longest = longest_in(study, &window, style);
        if (longest < length || (style == SEQUENCES_CYCLES && longest > length))
            continue;
        size_t first = first_step(&window, length, style), same = 0;
        while (same < length && window.opcodes[(first + same) % length] == wanted[same])
            same++;
        if (same < length)
            continue;
        uint32_t place = KEYSET_ADD(&starts, window.ids[first]);
        if (place >= places.count)
            ARRAY_PUSH(places, (SequencePlace){window.ids[first], 0, 0});
        places.items[place].count += window.count;
        places.items[place].loops += times_looped(&window, length);
    }
    keyset_free(&starts);
    return places;
}
