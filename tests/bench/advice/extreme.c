// build: clang-22 -O2
// fixed: clang-22 -O2 -ffast-math
// advice: If the data has no NaNs
// build: gcc -O3
// fixed: gcc -O3 -ffast-math
// advice: If the data has no NaNs
#include "bench.h"

float samples[N];

KERNEL float peak(const float *a, int n) {
    float most = 0;
    for (int i = 0; i < n; i++)
        if (a[i] > most)
            most = a[i];
    return most;
}

int main(void) {
    FILL(samples, 1000, 4.0f);
    double total = 0;
    REPEAT(60000, total += peak(samples, N));
    printf("%.5g\n", total);
}
