// build: clang++-22 -O2 -DRESERVE
// fixed: clang++-22 -O2 -DRESERVE -DFIXED
// advice: resize()
// build: g++ -O3
// fixed: g++ -O3 -DFIXED
// advice: resize()
#include "bench.h"

#include <vector>

int samples[N];

KERNEL std::vector<int> amplify(const int *in, int n) {
    std::vector<int> out;
#ifdef FIXED
    out.resize(n);
    for (int i = 0; i < n; i++)
        out[i] = in[i] * 3 + 1;
#else
#ifdef RESERVE
    out.reserve(n);
#endif
    for (int i = 0; i < n; i++)
        out.push_back(in[i] * 3 + 1);
#endif
    return out;
}

int main() {
    FILL(samples, 1000, 1);
    long total = 0;
    REPEAT(50000, total += amplify(samples, N)[repeat % N]);
    printf("%ld\n", total);
}
