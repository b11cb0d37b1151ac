// build: clang-22 -O2
// fixed: clang-22 -O2 -fno-math-errno
// advice: -fno-math-errno, so that
// build: gcc -O3
// fixed: gcc -O3 -fno-math-errno
// advice: -fno-math-errno, so that
#include "bench.h"

#include <math.h>

float squares[N], means[N], deviations[N];

KERNEL void deviate(float *out, const float *square, const float *mean, int n) {
    for (int i = 0; i < n; i++)
        out[i] = sqrtf(square[i] - mean[i] * mean[i]);
}

int main(void) {
    FILL(means, 1000, 1000.0f);
    REPEAT(N, squares[repeat] = 1 + repeat % 9);
    REPEAT(30000, deviate(deviations, squares, means, N));
    PRINT(deviations);
}
