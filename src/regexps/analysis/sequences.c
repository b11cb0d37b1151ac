#include "regexps/analysis/sequences.h"

#define JOINT " --> "

/* A window with its instructions looked up. */
typedef struct {
    const InstructionId *ids;
    uint32_t pcs[SEQUENCE_LENGTH_MOST + 1];
    StringId opcodes[SEQUENCE_LENGTH_MOST + 1];
    size_t steps;   /* before its run ends */
    size_t longest; /* the longest sequence that it counts for */
    uint64_t count;
} Window;

static bool read_window(Study *study, uint32_t id, SequenceStyle style, const bool *patterns,
                        Window *window) {
    const RegexpIndex *index = run_regexps(study->run);
    window->ids = regexp_window(index, id);
    if (patterns && !patterns[instruction_pattern(study, window->ids[0])])
        return false;
    size_t steps = 0;
    for (; steps <= index->sequence_length && window->ids[steps] != NO_ID; steps++) {
        window->pcs[steps] = study_instruction(study, window->ids[steps])->pc;
        window->opcodes[steps] = study_instruction(study, window->ids[steps])->opcode;
    }
    window->steps = steps;
    window->longest = style == SEQUENCES_ROTATED ? steps - 1 : MIN(steps, index->sequence_length);
    window->count = index->window_tallies.items[id].count;
    return steps > 0;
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
} Trie;

static uint32_t child(Trie *trie, uint32_t parent, StringId opcode, size_t length) {
    const uint32_t key[] = {parent, opcode};
    uint32_t id = KEYSET_ADD(&trie->keys, key);
    if (id == trie->nodes.count)
        ARRAY_PUSH(trie->nodes, (Sequence){parent, opcode, (uint32_t)length, 0, 0});
    return id;
}

static void count_window(Trie *trie, const Window *window, SequenceStyle style) {
    uint32_t node = NO_ID;
    for (size_t length = 1; length <= window->longest; length++) {
        size_t first = first_step(window, length, style);
        if (first == 0) { /* then the shorter one was not rotated either */
            node = child(trie, node, window->opcodes[length - 1], length);
        } else {
            node = NO_ID;
            for (size_t i = 0; i < length; i++)
                node = child(trie, node, window->opcodes[(first + i) % length], i + 1);
        }
        trie->nodes.items[node].count += window->count;
        trie->nodes.items[node].loops += times_looped(window, length);
    }
}

Sequences sequences_count(Study *study, SequenceStyle style, const bool *patterns, Arena *arena) {
    Sequences sequences = {0};
    Trie trie = {0};
    for (uint32_t id = 0; id < run_regexps(study->run)->windows.count && !sequences.too_many;
         id++) {
        Window window;
        if (!read_window(study, id, style, patterns, &window))
            continue;
        count_window(&trie, &window, style);
        sequences.steps += window.count;
        sequences.too_many = trie.nodes.count > SEQUENCES_MOST;
    }
    sequences.items = arena_adopt(arena, trie.nodes.items);
    sequences.count = (uint32_t)trie.nodes.count;
    keyset_free(&trie.keys);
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

SequencePlaces sequence_places(Study *study, SequenceStyle style, const bool *patterns, Text name) {
    StringId wanted[SEQUENCE_LENGTH_MOST];
    size_t length = 0;
    while (name.length && length < SEQUENCE_LENGTH_MOST)
        wanted[length++] = interner_find(&study->run->strings, text_take_field(&name, JOINT));
    SequencePlaces places = {0};
    KeySet starts = {0};
    for (uint32_t id = 0; length && id < run_regexps(study->run)->windows.count; id++) {
        Window window;
        if (!read_window(study, id, style, patterns, &window) || window.longest < length)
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
