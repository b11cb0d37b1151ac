// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: Split it
// build: gcc -O3
// fixed: gcc -O3 -DFIXED
// advice: Split it
#include "bench.h"

float readings[N], scaled[N];

/* A negative reading ends the series. */
KERNEL void calibrate(float *out, const float *in, float gain, int n) {
#ifdef FIXED
    int count = 0;
    while (count < n && !(in[count] < 0))
        count++;
    for (int i = 0; i < count; i++)
        out[i] = in[i] * gain + 0.5f;
#else
    for (int i = 0; i < n; i++) {
        if (in[i] < 0)
            break;
        out[i] = in[i] * gain + 0.5f;
    }
#endif
}

int main(void) {
    FILL(readings, 1000, 8.0f);
    readings[N - 100] = -1;
    REPEAT(70000, calibrate(scaled, readings, 1.5f, N));
    PRINT(scaled);
}
