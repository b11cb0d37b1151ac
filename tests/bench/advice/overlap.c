// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: never overlap
// build: gcc -O3
// fixed: gcc -O3 -DFIXED
// advice: never overlap
#include "bench.h"

#ifdef FIXED
typedef float *__restrict Column;
#else
typedef float *Column;
#endif

float columns[18][N / 8 + 16];

KERNEL void step(Column x, Column y, Column z, Column vx, Column vy, Column vz, Column ax, Column ay, Column az,
                 Column fx, Column fy, Column fz, Column heat, Column age, Column size, Column lightness,
                 Column angle, Column spin, float dt, int n) {
    for (int i = 0; i < n; i++) {
        ax[i] = fx[i] * lightness[i], ay[i] = fy[i] * lightness[i], az[i] = fz[i] * lightness[i];
        vx[i] += ax[i] * dt, vy[i] += ay[i] * dt, vz[i] += az[i] * dt;
        x[i] += vx[i] * dt, y[i] += vy[i] * dt, z[i] += vz[i] * dt;
        fx[i] = -x[i], fy[i] = -y[i], fz[i] = -z[i];
        heat[i] += dt, age[i] += dt, size[i] += dt, lightness[i] += dt * dt;
        spin[i] -= angle[i] * dt, angle[i] += spin[i] * dt;
    }
}

int main(void) {
    float(*c)[N / 8 + 16] = columns;
    REPEAT(18, FILL(c[repeat], 1000, 1000.0f));
    REPEAT(50000, step(c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], c[9], c[10], c[11], c[12], c[13],
                       c[14], c[15], c[16], c[17], 0.001f, N / 8));
    PRINT(c[0]);
}
