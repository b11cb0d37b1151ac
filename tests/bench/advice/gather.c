// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: assume_safety) before it
#include "bench.h"

float palette[256], shades[N], light[N];
int colours[N];

KERNEL void shade(float *out, const float *table, const int *index, const float *gain, int n) {
#ifdef FIXED
#pragma clang loop vectorize(assume_safety)
#endif
    for (int i = 0; i < n; i++)
        out[i] = table[index[i]] * gain[i] + 0.1f;
}

int main(void) {
    FILL(palette, 1000, 1000.0f);
    FILL(light, 1000, 1000.0f);
    FILL(colours, 256, 1);
    REPEAT(70000, shade(shades, palette, colours, light, N));
    PRINT(shades);
}
