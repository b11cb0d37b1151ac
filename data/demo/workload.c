/* The program that was profiled: it calls some of the kernels, which it cannot inline. */
#include <stdio.h>

#define N 4096

float dot(const float *a, const float *b, int n);
void saxpy(float *y, const float *x, float a, int n);
void scale_counted(int *dst, const int *count, int k);
void histogram(int *bins, const unsigned char *data, int n);

int main(void) {
  static float x[N], y[N];
  static int a[N], bins[256], count = N;
  static unsigned char bytes[N];
  for (int i = 0; i < N; i++) {
    x[i] = (float)(i % 7);
    bytes[i] = (unsigned char)(i * 13);
  }
  float total = 0;
  for (int r = 0; r < 60000; r++) {
    scale_counted(a, &count, 0);
    scale_counted(a, &count, 1);
    total += dot(x, y, N);
    saxpy(y, x, 0.25f, N);
    histogram(bins, bytes, N / 2);
  }
  printf("%g %d %d\n", total, a[9], bins[13]);
  return 0;
}
