// build: clang-22 -Os
// fixed: clang-22 -O2
// advice: more than size
// build: clang-22 -O1
// fixed: clang-22 -O1 -O2 -fvectorize
// advice: at the end of
// build: clang-22 -O2 -fno-vectorize
// fixed: clang-22 -O2 -fno-vectorize -fvectorize
// advice: at the end of
// build: gcc -O2
// fixed: gcc -O2 -fvect-cost-model=dynamic
// advice: -fvect-cost-model=dynamic
#include "bench.h"

short left[N], right[N], mixed[N];

KERNEL void mix(short *out, const short *a, const short *b, int n) {
    for (int i = 0; i < n; i++)
        out[i] = (a[i] >> 1) + (b[i] >> 1);
}

int main(void) {
    FILL(left, 30000, 1);
    FILL(right, 30000, 1);
    REPEAT(70000, mix(mixed, left, right, N));
    PRINT(mixed);
}
