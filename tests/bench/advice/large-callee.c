// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: (always_inline)), so that the loop has no call
// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: If the call is hot, declare
// build: gcc -O2 -fvect-cost-model=dynamic
// fixed: gcc -O2 -fvect-cost-model=dynamic -DFIXED
// advice: (always_inline)), so that the loop has no call
// build: gcc -O2 -fvect-cost-model=dynamic
// fixed: gcc -O2 -fvect-cost-model=dynamic -DFIXED
// advice: If the call is hot
// filter: message~noise
#include "bench.h"

#ifdef FIXED
#define INLINE static inline __attribute__((always_inline))
#else
#define INLINE
#endif

float positions[N], heights[N];

static inline uint32_t scramble(uint32_t h) {
    h += h << 10;
    h ^= h >> 6;
    h += h << 3;
    h ^= h >> 11;
    return h + (h << 15);
}

static inline float corner(int x, int y) {
    return (float)(int)(scramble(scramble(x) + y) >> 16) / 65536;
}

static inline float blend(float a, float b, float t) {
    return a + (b - a) * t * t * (3 - 2 * t);
}

INLINE float noise(float x, float y) {
    int left = (int)x, top = (int)y;
    float upper = blend(corner(left, top), corner(left + 1, top), x - left);
    float lower = blend(corner(left, top + 1), corner(left + 1, top + 1), x - left);
    return blend(upper, lower, y - top);
}

KERNEL void terrain(float *out, const float *x, float y, int n) {
    for (int i = 0; i < n; i++)
        out[i] = noise(x[i], y);
}

int main(void) {
    FILL(positions, 10000, 16.0f);
    REPEAT(4000, terrain(heights, positions, noise(repeat, 0.5f), N));
    PRINT(heights);
}
