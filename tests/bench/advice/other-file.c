// build: clang-22 -O2 other-file-callee.c
// fixed: clang-22 -O2 other-file-callee.c -flto -fuse-ld=lld
// advice: inlined into the loop
// build: clang-22 -O2 other-file-callee.c
// fixed: clang-22 -O2 other-file-callee.c -flto -fuse-ld=lld
// advice: so that the callee can be inlined
// build: gcc -O3 other-file-callee.c
// fixed: gcc -O3 other-file-callee.c -flto
// advice: link with -flto
// filter: message~brighten
#include "bench.h"

int brighten(int value, int amount);

unsigned char image[N], result[N];

KERNEL void expose(unsigned char *out, const unsigned char *in, int amount, int n) {
    for (int i = 0; i < n; i++)
        out[i] = brighten(in[i], amount);
}

int main(void) {
    FILL(image, 256, 1);
    REPEAT(25000, expose(result, image, repeat & 63, N));
    PRINT(result);
}
