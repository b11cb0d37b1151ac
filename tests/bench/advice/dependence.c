// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: a loop of their own
#include "bench.h"

int offsets[N], sizes[N];
float shares[N], costs[N];

KERNEL void lay_out(int *restrict offset, float *restrict share, const int *size, const float *cost, int n) {
#ifdef FIXED
    for (int i = 2; i < n; i++)
        share[i] = cost[i] / size[i];
    for (int i = 2; i < n; i++)
        offset[i] = offset[i - 1] + size[i];
#else
    for (int i = 2; i < n; i++) {
        offset[i] = offset[i - 1] + size[i];
        share[i] = cost[i] / size[i];
    }
#endif
}

int main(void) {
    FILL(costs, 1000, 4.0f);
    REPEAT(N, sizes[repeat] = 1 + random_below(100));
    REPEAT(40000, lay_out(offsets, shares, sizes, costs, N));
    PRINT(offsets);
    PRINT(shares);
}
