// build: gcc -O3
// fixed: gcc -O3 -DFIXED
// advice: Store on both paths
#include "bench.h"

int labels[N], scores[N];

KERNEL void mark(int *label, const int *score, int least, int n) {
#ifdef FIXED
    for (int i = 0; i < n; i++)
        label[i] = score[i] > least ? least : label[i];
#else
    for (int i = 0; i < n; i++)
        if (score[i] > least)
            label[i] = least;
#endif
}

int main(void) {
    FILL(scores, 1000, 1);
    REPEAT(80000, mark(labels, scores, repeat % 1000, N));
    PRINT(labels);
}
