// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: to the heap
// filter: name=StackSize
// measure: stack
#include "bench.h"

enum { BLOCK = 64 * 1024 };

KERNEL void read_block(unsigned char *block) {
    REPEAT(BLOCK, block[repeat] = random_below(256));
}

KERNEL long walk(int depth) {
#ifdef FIXED
    unsigned char *block = malloc(BLOCK);
#else
    unsigned char block[BLOCK];
#endif
    read_block(block);
    long total = depth ? walk(depth - 1) : 0;
    total += block[total % BLOCK];
#ifdef FIXED
    free(block);
#endif
    return total;
}

int main(void) {
    printf("%ld\n", walk(30));
}
