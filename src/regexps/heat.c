#include "regexps/heat.h"

enum { MOST_BUCKETS = 1024 };

void heat_cover(Heat *heat, int64_t lowest, int64_t highest) {
    Heat wider = {.width = MAX(heat->width, 1)};
    while ((highest - lowest) / wider.width >= MOST_BUCKETS)
        wider.width *= 2;
    wider.first = lowest - (lowest % wider.width + wider.width) % wider.width;
    ARRAY_COVER(wider.buckets, (size_t)((highest - wider.first) / wider.width));
    for (size_t i = 0; i < heat->buckets.count; i++)
        heat_add(&wider, heat->first + (int64_t)i * heat->width, heat->buckets.items[i]);
    heat_free(heat);
    *heat = wider;
}

Heat heat_copy(const Heat *heat) {
    Heat copy = {.first = heat->first, .width = heat->width};
    ARRAY_EACH(bucket, heat->buckets)
        ARRAY_PUSH(copy.buckets, *bucket);
    return copy;
}

void heat_free(Heat *heat) {
    ARRAY_FREE(heat->buckets);
    *heat = (Heat){0};
}
