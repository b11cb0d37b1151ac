#include "remarks/analysis/line_map.h"

#include "base/sort.h"

void line_map_add(LineMap *map, uint32_t file, uint32_t line, uint32_t new_line) {
    ARRAY_PUSH(map->places, (uint64_t)file << 32 | line);
    ARRAY_PUSH(map->lines, new_line);
}

void line_map_add_all(LineMap *map, const LineMap *more) {
    for (size_t i = 0; i < more->places.count; i++) {
        ARRAY_PUSH(map->places, more->places.items[i]);
        ARRAY_PUSH(map->lines, more->lines.items[i]);
    }
}

/* Of the pairs for one line, a guess looks only at the first and the last. */
void line_map_sort(LineMap *map) {
    uint64_t *places = map->places.items;
    size_t count = map->places.count, kept = 0;
    sort_by_keys(map->lines.items, places, count);
    for (size_t i = 0; i < count; i++) {
        if (kept && i + 1 < count && places[kept - 1] == places[i] && places[i + 1] == places[i])
            continue;
        places[kept] = places[i];
        map->lines.items[kept++] = map->lines.items[i];
    }
    map->places.count = map->lines.count = kept;
}

static size_t first_at_or_after(const LineMap *map, uint64_t place) {
    size_t low = 0, high = map->places.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (map->places.items[middle] < place)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_in_file(const LineMap *map, size_t entry, uint32_t file) {
    return entry < map->places.count && map->places.items[entry] >> 32 == file;
}

static int64_t moved_like(const LineMap *map, size_t entry, uint32_t line) {
    return (int64_t)line + map->lines.items[entry] - (uint32_t)map->places.items[entry];
}

LineGuess line_map_guess(const LineMap *map, uint32_t file, uint32_t line) {
    LineGuess guess = {line, line, 0, UINT32_MAX};
    if (!line)
        return guess;
    uint64_t place = (uint64_t)file << 32 | line;
    size_t at = first_at_or_after(map, place), below = first_at_or_after(map, place + 1);
    if (is_in_file(map, below - 1, file))
        guess.from_above = guess.from_below = moved_like(map, below - 1, line);
    if (is_in_file(map, at - 1, file))
        guess.lowest = map->lines.items[at - 1];
    if (is_in_file(map, below, file)) {
        guess.from_below = moved_like(map, below, line);
        guess.highest = map->lines.items[below];
    }
    if (guess.lowest > guess.highest) { /* code was reordered here */
        guess.lowest = 0;
        guess.highest = UINT32_MAX;
    }
    return guess;
}

void line_map_free(LineMap *map) {
    ARRAY_FREE(map->places);
    ARRAY_FREE(map->lines);
}
