// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: keep it in a local
// filter: name=LoadClobbered function=stretch
#include "bench.h"

struct levels {
    float black, white;
};

float pixels[N];

/* Each store might change the levels, so they are read, and their range is inverted, anew. */
KERNEL void stretch(float *rgba, const struct levels *levels) {
#ifdef FIXED
    struct levels local = *levels;
    levels = &local;
#endif
    rgba[0] = (rgba[0] - levels->black) * (1 / (levels->white - levels->black));
    rgba[1] = (rgba[1] - levels->black) * (1 / (levels->white - levels->black));
    rgba[2] = (rgba[2] - levels->black) * (1 / (levels->white - levels->black));
    rgba[3] = (rgba[3] - levels->black) * (1 / (levels->white - levels->black));
}

int main(void) {
    FILL(pixels, 1000, 1000.0f);
    struct levels levels = {0, 1};
    REPEAT(20000000, stretch(pixels + repeat * 4u % N, &levels));
    PRINT(pixels);
}
