// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: vectorize(enable) before
// build: gcc -O3
// fixed: gcc -O3 -fassociative-math -fno-signed-zeros -fno-trapping-math
// advice: The reduction stays scalar
// build: gcc -O2
// fixed: gcc -O3 -fassociative-math -fno-signed-zeros -fno-trapping-math
// advice: compile with -O3
#include "bench.h"

float weights[N], inputs[N];

KERNEL float dot(const float *a, const float *b, int n) {
    float sum = 0;
#ifdef FIXED
#pragma clang loop vectorize(enable)
#endif
    for (int i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

int main(void) {
    FILL(weights, 16, 4.0f);
    FILL(inputs, 16, 4.0f);
    double total = 0;
    REPEAT(50000, total += dot(weights, inputs, N));
    printf("%.5g\n", total);
}
