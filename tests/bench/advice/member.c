// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: Copy the data's address
// build: clang-22 -O2
// fixed: clang-22 -O2 -DFIXED
// advice: cannot change in the loop
// filter: name=LoadWithLoopInvariantAddressInvalidated function=mask
#include "bench.h"

struct packet {
    unsigned char *payload;
};

unsigned char bytes[N];

KERNEL void mask(struct packet *packet, unsigned char key, int n) {
#ifdef FIXED
    unsigned char *payload = packet->payload;
    for (int i = 0; i < n; i++)
        payload[i] ^= key;
#else
    for (int i = 0; i < n; i++)
        packet->payload[i] ^= key;
#endif
}

int main(void) {
    FILL(bytes, 256, 1);
    struct packet packet = {bytes};
    REPEAT(160001, mask(&packet, 0x5a, N));
    PRINT(bytes);
}
