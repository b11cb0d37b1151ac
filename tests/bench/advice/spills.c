// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: split it into loops
// filter: name=LoopSpillReloadCopies
#include "bench.h"

uint64_t words[N], sums[20];

#define FIVE(f, k) f(k) f(k + 1) f(k + 2) f(k + 3) f(k + 4)
#define UPDATE(k) h[k] = h[k] * 9 + (in[i] ^ (k));

KERNEL void fingerprint(uint64_t *out, const uint64_t *in, int n) {
    uint64_t h[20] = {0};
#ifdef FIXED
    for (int i = 0; i < n; i++) {
        FIVE(UPDATE, 0) FIVE(UPDATE, 5)
    }
    for (int i = 0; i < n; i++) {
        FIVE(UPDATE, 10) FIVE(UPDATE, 15)
    }
#else
    for (int i = 0; i < n; i++) {
        FIVE(UPDATE, 0) FIVE(UPDATE, 5) FIVE(UPDATE, 10) FIVE(UPDATE, 15)
    }
#endif
    for (int k = 0; k < 20; k++)
        out[k] = h[k];
}

int main(void) {
    FILL(words, 1000000, 1);
    REPEAT(8000, fingerprint(sums, words, N));
    PRINT(sums);
}
