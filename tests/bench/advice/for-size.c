// build: clang-22 -Os
// fixed: clang-22 -Os -DFIXED
// advice: optimized for size
#include "bench.h"

short left[N], right[N], mixed[N];

KERNEL void mix(short *out, const short *a, const short *b, int n) {
#ifdef FIXED
#pragma clang loop vectorize(enable)
#endif
    for (int i = 0; i < n; i++)
        out[i] = (a[i] >> 1) + (b[i] >> 1);
}

int main(void) {
    FILL(left, 30000, 1);
    FILL(right, 30000, 1);
    REPEAT(70000, mix(mixed, left, right, N));
    PRINT(mixed);
}
