// build: clang++-22 -O2
// fixed: clang++-22 -O2 -fassociative-math -fno-signed-zeros -fno-trapping-math
// advice: compile with -fassociative-math
#include "bench.h"

#include <numeric>

float prices[N];

KERNEL float mean(const float *values, int n) {
    return std::accumulate(values, values + n, 0.0f) / n;
}

int main() {
    FILL(prices, 1000, 4.0f);
    double total = 0;
    REPEAT(50000, total += mean(prices, N));
    printf("%.5g\n", total);
}
