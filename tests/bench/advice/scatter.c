// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: no two iterations
#include "bench.h"

float totals[N], light[N];
int order[N];

KERNEL void spread(float *out, const int *index, const float *gain, int n) {
#ifdef FIXED
#pragma clang loop vectorize(assume_safety)
#endif
    for (int i = 0; i < n; i++)
        out[index[i]] += gain[i] * 0.5f;
}

int main(void) {
    FILL(light, 1000, 1000.0f);
    REPEAT(N, order[repeat] = repeat * 769 % N);
    REPEAT(70000, spread(totals, order, light, N));
    PRINT(totals);
}
