// build: clang-22 -O2 -ftrivial-auto-var-init=zero
// fixed: clang-22 -O2 -ftrivial-auto-var-init=zero -DFIXED
// advice: uninitialized
// filter: name~AutoInit
#include "bench.h"

KERNEL int write_digits(char *out, unsigned value) {
    int length = 0;
    do
        out[length++] = '0' + value % 10;
    while (value /= 10);
    return length;
}

KERNEL int last_digit(unsigned value) {
#ifdef FIXED
    __attribute__((uninitialized))
#endif
    char line[4096];
    return line[write_digits(line, value) - 1];
}

int main(void) {
    long total = 0;
    REPEAT(2500000, total += last_digit(repeat));
    printf("%ld\n", total);
}
