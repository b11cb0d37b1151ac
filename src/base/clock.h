/* Times in milliseconds. */
#ifndef OPTSCOPE_BASE_CLOCK_H
#define OPTSCOPE_BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline uint64_t time_ms(struct timespec time) {
    return time.tv_sec < 0 ? 0 : (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_nsec / 1000000;
}

static inline uint64_t clock_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return time_ms(now);
}

#endif
