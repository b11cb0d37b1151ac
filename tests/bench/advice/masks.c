// build: clang-22 -O2
// fixed: clang-22 -O2 -march=native
// advice: needs masks
#include "bench.h"

double balances[N], payments[N];

KERNEL void credit(double *balance, const double *payment, double least, int n) {
    for (int i = 0; i < n; i++)
        if (payment[i] > least)
            balance[i] += payment[i];
}

int main(void) {
    FILL(payments, 1000, 4.0);
    REPEAT(100000, credit(balances, payments, 100, N));
    PRINT(balances);
}
