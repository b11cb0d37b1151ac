// build: gcc -O3
// fixed: gcc -O3 -fno-trapping-math
// advice: with -fno-trapping-math
#include "bench.h"

float inputs[N], outputs[N];

KERNEL void bend(float *out, const float *in, int n) {
    for (int i = 0; i < n; i++)
        out[i] = in[i] < 0.25f ? in[i] * 3 : 1 - in[i];
}

int main(void) {
    FILL(inputs, 1000, 1000.0f);
    REPEAT(100000, bend(outputs, inputs, N));
    PRINT(outputs);
}
