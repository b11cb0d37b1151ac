// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: Accumulate in a local
#include "bench.h"

int sizes[N];

KERNEL void count_large(int *count, const int *a, int least, int n) {
#ifdef FIXED
    int found = 0;
    for (int i = 0; i < n; i++)
        if (a[i] >= least)
            found++;
    *count += found;
#else
    for (int i = 0; i < n; i++)
        if (a[i] >= least)
            ++*count;
#endif
}

int main(void) {
    FILL(sizes, 1000, 1);
    int count = 0;
    REPEAT(140000, count_large(&count, sizes, 900, N));
    printf("%d\n", count);
}
