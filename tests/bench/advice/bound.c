// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: Copy the bound
// build: gcc -O3
// fixed: gcc -O3 -DFIXED
// advice: Copy the bound
#include "bench.h"

struct image {
    unsigned char *pixels;
    size_t size;
};

unsigned char bytes[N];

KERNEL void invert(struct image *image) {
#ifdef FIXED
    unsigned char *pixels = image->pixels;
    size_t size = image->size;
    for (size_t i = 0; i < size; i++)
        pixels[i] = 255 - pixels[i];
#else
    for (size_t i = 0; i < image->size; i++)
        image->pixels[i] = 255 - image->pixels[i];
#endif
}

int main(void) {
    FILL(bytes, 256, 1);
    struct image image = {bytes, N};
    REPEAT(100001, invert(&image));
    PRINT(bytes);
}
