// build: clang-22 -O2
// fixed: clang-22 -O2 -fno-math-errno
// advice: -fno-math-errno, so that
// build: gcc -O3
// fixed: gcc -O3 -fno-math-errno
// advice: -fno-math-errno, so that
#include "bench.h"

#include <math.h>

float xs[N], ys[N], lengths[N];

KERNEL void measure(float *out, const float *x, const float *y, int n) {
    for (int i = 0; i < n; i++)
        out[i] = sqrtf(x[i] * x[i] + y[i] * y[i]);
}

int main(void) {
    FILL(xs, 1000, 8.0f);
    FILL(ys, 1000, 8.0f);
    REPEAT(30000, measure(lengths, xs, ys, N));
    PRINT(lengths);
}
