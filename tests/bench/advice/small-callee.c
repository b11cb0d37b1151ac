// build: clang-22 -O2 -DNOINLINE
// fixed: clang-22 -O2
// advice: remove noinline
// filter: message~luma
// build: gcc -O3 -fPIC
// fixed: gcc -O3 -fPIC -fno-semantic-interposition
// advice: -fno-semantic-interposition
// filter: message~luma
#include "bench.h"

unsigned char reds[N], greens[N], blues[N], greys[N];

#ifdef NOINLINE
__attribute__((noinline))
#endif
int luma(int red, int green, int blue) {
    return (77 * red + 150 * green + 29 * blue) >> 8;
}

KERNEL void to_grey(int n) {
    for (int i = 0; i < n; i++)
        greys[i] = luma(reds[i], greens[i], blues[i]);
}

int main(void) {
    FILL(reds, 256, 1);
    FILL(greens, 256, 1);
    FILL(blues, 256, 1);
    REPEAT(25000, to_grey(N));
    PRINT(greys);
}
