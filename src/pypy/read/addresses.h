/* The lines of jit-backend-addr, which say where the trace that is logged next was put:
 *
 *   Loop 3 (LOCATION) has address 0xSTART to 0xEND (bootstrap 0xENTRY)
 *   bridge out of Guard 0xGUARD has address 0xSTART to 0xEND
 *               end: 0xADDRESS
 *
 * Zero an AddressReader to begin with. */
#ifndef OPTSCOPE_PYPY_READ_ADDRESSES_H
#define OPTSCOPE_PYPY_READ_ADDRESSES_H

#include "pypy/jit.h"

typedef struct {
    bool is_bridge;
    uint64_t id;  /* as in a JitTrace */
    JitCode code; /* without its start and its tick */
} AddressReader;

/* Returns whether it understood the line. */
bool pypy_addresses_read_line(AddressReader *reader, Text line);
/* Gives the addresses to the trace if they are its own. `end_offset` is that of its last line. */
void pypy_addresses_place(AddressReader *reader, JitTrace *trace, uint32_t end_offset);

#endif
