#include "base/freed_memory.h"

#include <malloc.h>

/* Only glibc's allocator has these settings. A block of its own grows without being copied. */
enum { OWN_BLOCK_LEAST = 256 << 10, KEPT_MOST = 6 << 20, KEPT_USUALLY = 2 * OWN_BLOCK_LEAST };

void freed_memory_keep(void) {
#ifdef M_TRIM_THRESHOLD
    mallopt(M_MMAP_THRESHOLD, OWN_BLOCK_LEAST);
    mallopt(M_TRIM_THRESHOLD, KEPT_MOST);
#endif
}

void freed_memory_give_back(void) {
#ifdef M_TRIM_THRESHOLD
    mallopt(M_TRIM_THRESHOLD, KEPT_USUALLY);
    malloc_trim(0);
#endif
}
