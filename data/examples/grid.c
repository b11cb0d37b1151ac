/* Goes through a grid by columns, which is slow. With -DBY_ROWS it goes by rows. */
#include <stdio.h>

enum { SIDE = 2048, ROUNDS = 20 };

int grid[SIDE][SIDE];

static long total(void) {
    long sum = 0;
#ifdef BY_ROWS
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
#else
    for (int x = 0; x < SIDE; x++)
        for (int y = 0; y < SIDE; y++)
#endif
            sum += grid[y][x];
    return sum;
}

int main(void) {
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            grid[y][x] = x ^ y;
    long sum = 0;
    for (int round = 0; round < ROUNDS; round++)
        sum += grid[round][round] = (int)(total() % 1000);
    printf("%ld\n", sum);
}
