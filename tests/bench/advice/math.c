// build: clang-22 -O2
// fixed: clang-22 -O2 -fno-math-errno -fveclib=libmvec
// advice: -fveclib=libmvec
// build: gcc -O3
// fixed: gcc -O3 -ffast-math
// advice: vector math functions
#include "bench.h"

#include <math.h>

float inputs[N], activations[N];

KERNEL void sigmoid(float *out, const float *in, int n) {
    for (int i = 0; i < n; i++)
        out[i] = 1 / (1 + expf(-in[i]));
}

int main(void) {
    FILL(inputs, 1000, 200.0f);
    REPEAT(12000, sigmoid(activations, inputs, N));
    PRINT(activations);
}
