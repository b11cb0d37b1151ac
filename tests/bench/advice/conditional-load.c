// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: always valid
// filter: name=LoadWithLoopInvariantAddressCondExecuted
#include "bench.h"

int readings[N], cleaned[N];

KERNEL void fill_gaps(int *restrict out, const int *in, const int *fallback, int n) {
#ifdef FIXED
    int value = *fallback;
    for (int i = 0; i < n; i++)
        out[i] = in[i] ? in[i] : value;
#else
    for (int i = 0; i < n; i++)
        out[i] = in[i] ? in[i] : *fallback;
#endif
}

int main(void) {
    FILL(readings, 10, 1);
    REPEAT(100000, fill_gaps(cleaned, readings, &repeat, N));
    PRINT(cleaned);
}
