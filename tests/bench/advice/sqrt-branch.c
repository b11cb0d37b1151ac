// build: gcc -O3
// fixed: gcc -O3 -fno-math-errno -fno-trapping-math
// advice: so that sqrt and both arms
// build: gcc -O3 -fno-trapping-math
// fixed: gcc -O3 -fno-trapping-math -fno-math-errno
// advice: so that sqrt and both arms
#include "bench.h"

#include <math.h>

float radii[N], heights[N];

static inline float root(float v) {
    return sqrtf(v);
}

KERNEL void dome(float *out, const float *r, int n) {
    for (int i = 0; i < n; i++) {
        if (r[i] > 1)
            out[i] = 0;
        else
            out[i] = root(1 - r[i] * r[i]);
    }
}

int main(void) {
    FILL(radii, 1000, 900.0f);
    REPEAT(30000, dome(heights, radii, N));
    PRINT(heights);
}
