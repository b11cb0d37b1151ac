// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: 64 elements
// build: gcc -O3
// fixed: gcc -O3 -DFIXED
// advice: 64 elements
#include "bench.h"

int ids[N];

#ifdef FIXED
KERNEL int find(const int *a, int n, int x) {
    int start = 0;
    for (; start + 64 <= n; start += 64) {
        int found = 0;
        for (int i = 0; i < 64; i++)
            found |= a[start + i] == x;
        if (found)
            break;
    }
    while (start < n && a[start] != x)
        start++;
    return start < n ? start : -1;
}
#else
KERNEL int find(const int *a, int n, int x) {
    for (int i = 0; i < n; i++)
        if (a[i] == x)
            return i;
    return -1;
}
#endif

int main(void) {
    FILL(ids, 1000000, 1);
    long total = 0;
    REPEAT(200000, total += find(ids, N, ids[random_below(N)]));
    printf("%ld\n", total);
}
