// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: Accumulate in a local
#include "bench.h"

int sizes[N];

KERNEL void add_up(int *total, const int *a, int n) {
#ifdef FIXED
    int sum = *total;
    for (int i = 0; i < n; i++)
        sum += a[i];
    *total = sum;
#else
    for (int i = 0; i < n; i++)
        *total += a[i];
#endif
}

int main(void) {
    FILL(sizes, 8, 1);
    int total = 0;
    REPEAT(100000, add_up(&total, sizes, N));
    printf("%d\n", total);
}
