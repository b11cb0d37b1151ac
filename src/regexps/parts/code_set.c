#include "regexps/parts/code_set.h"

void code_ranges_add(CodeRanges *ranges, CodeSet set) {
    ARRAY_RESERVE(*ranges, ranges->count + set.count);
    for (size_t i = 0; i < set.count; i++)
        ranges->items[ranges->count++] = set.items[i];
}

static int by_first(const void *first, const void *second) {
    const CodeRange *a = first, *b = second;
    return ORDER(a->first, b->first);
}

CodeSet code_set_make(CodeRanges *ranges, Arena *arena) {
    ARRAY_SORT(*ranges, by_first);
    CodeRange *merged = ARENA_NEW(arena, CodeRange, ranges->count);
    size_t count = 0;
    ARRAY_EACH(range, *ranges) {
        if (count && range->first <= merged[count - 1].last + 1)
            merged[count - 1].last = MAX(merged[count - 1].last, range->last);
        else
            merged[count++] = *range;
    }
    ARRAY_FREE(*ranges);
    return (CodeSet){merged, count};
}

CodeSet code_set_between(uint32_t first, uint32_t last, Arena *arena) {
    CodeRange *range = ARENA_NEW(arena, CodeRange, 1);
    *range = (CodeRange){first, last};
    return (CodeSet){range, 1};
}

CodeSet code_set_inverse(CodeSet set, Arena *arena) {
    CodeRange *gaps = ARENA_NEW(arena, CodeRange, set.count + 1);
    size_t count = 0;
    uint32_t next = 0;
    for (size_t i = 0; i < set.count; i++) {
        if (set.items[i].first > next)
            gaps[count++] = (CodeRange){next, set.items[i].first - 1};
        next = set.items[i].last + 1;
    }
    if (next <= CODE_POINT_LAST)
        gaps[count++] = (CodeRange){next, CODE_POINT_LAST};
    return (CodeSet){gaps, count};
}

CodeSet code_set_union(CodeSet a, CodeSet b, Arena *arena) {
    CodeRanges both = {0};
    code_ranges_add(&both, a);
    code_ranges_add(&both, b);
    return code_set_make(&both, arena);
}

CodeSet code_set_without(CodeSet set, CodeSet removed, Arena *arena) {
    return code_set_inverse(code_set_union(code_set_inverse(set, arena), removed, arena), arena);
}

CodeSet code_set_named(char letter) {
    static const CodeRange digits[] = {{'0', '9'}};
    static const CodeRange word[] = {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}};
    static const CodeRange line_ends[] = {{'\n', '\n'}, {'\r', '\r'}, {0x2028, 0x2029}};
    static const CodeRange spaces[] = {
        {'\t', '\r'},     {' ', ' '},       {0xa0, 0xa0},     {0x1680, 0x1680}, {0x2000, 0x200a},
        {0x2028, 0x2029}, {0x202f, 0x202f}, {0x205f, 0x205f}, {0x3000, 0x3000}, {0xfeff, 0xfeff}};
    switch (letter) {
    case 'd': return (CodeSet){digits, COUNT_OF(digits)};
    case 's': return (CodeSet){spaces, COUNT_OF(spaces)};
    case 'w': return (CodeSet){word, COUNT_OF(word)};
    default: return (CodeSet){line_ends, COUNT_OF(line_ends)};
    }
}

bool code_set_has(CodeSet set, uint32_t code) {
    size_t low = 0, high = set.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (set.items[middle].last < code)
            low = middle + 1;
        else
            high = middle;
    }
    return low < set.count && set.items[low].first <= code;
}

uint32_t code_set_size(CodeSet set) {
    uint32_t size = 0;
    for (size_t i = 0; i < set.count; i++)
        size += set.items[i].last - set.items[i].first + 1;
    return size;
}

CharSet code_set_ascii(CodeSet set) {
    CharSet ascii = CHARS_NONE;
    for (size_t i = 0; i < set.count && set.items[i].first < CHAR_SET_SIZE; i++)
        ascii |= char_set_range(set.items[i].first, set.items[i].last);
    return ascii;
}

/* All characters, from those that read best to those that are no characters by themselves. */
static const CodeRange preferences[] = {
    {'a', 'z'},     {'0', '9'},   {'A', 'Z'},       {'!', '!'},       {' ', '~'},
    {'\t', '\n'},   {'\r', '\r'}, {0xa1, 0x2027},   {0x2030, 0xd7ff}, {0xe000, CODE_POINT_LAST},
    {0x01, 0xd7ff}, {0x00, 0x00}, {0xd800, 0xdfff},
};

uint32_t code_awkwardness(uint32_t code) {
    uint32_t rank = 0;
    while (rank < COUNT_OF(preferences) &&
           (code < preferences[rank].first || code > preferences[rank].last))
        rank++;
    return rank * (CODE_POINT_LAST + 1) + code;
}

uint32_t code_set_example(CodeSet set) {
    for (const CodeRange *wanted = preferences; wanted < preferences + COUNT_OF(preferences);
         wanted++)
        for (size_t i = 0; i < set.count && set.items[i].first <= wanted->last; i++)
            if (set.items[i].last >= wanted->first)
                return MAX(set.items[i].first, wanted->first);
    return 0;
}
