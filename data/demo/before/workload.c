/* The program that was profiled: it calls some of the kernels, which it cannot inline. */
#include <stdio.h>

#define N 4096
#define STEP __attribute__((noinline)) static

float dot(const float *a, const float *b, int n);
void saxpy(float *y, const float *x, float a, int n);
void scale_counted(int *dst, const int *count, int k);
void histogram(int *bins, const unsigned char *data, int n);

static float x[N], y[N], total;
static int a[N], bins[256], count = N, rounds;
static unsigned char bytes[N];

STEP void adjust(void) {
  scale_counted(a, &count, 0);
  scale_counted(a, &count, 1);
  saxpy(y, x, 0.25f, N);
  rounds++;
}

STEP void measure(void) {
  histogram(bins, bytes, N / 2);
  total += dot(x, y, N);
}

int main(void) {
  for (int i = 0; i < N; i++) {
    x[i] = (float)(i % 7);
    bytes[i] = (unsigned char)(i * 13);
  }
  while (rounds < 200000) {
    adjust();
    measure();
  }
  printf("%g %d %d\n", total, a[9], bins[13]);
  return 0;
}
