/* Finds the traces whose machine code holds an address. PyPy frees code and uses its memory again,
 * and forked processes compile into the same memory, so there can be several. */
#ifndef OPTSCOPE_PYPY_SAMPLES_CODE_MAP_H
#define OPTSCOPE_PYPY_SAMPLES_CODE_MAP_H

#include "pypy/jit.h"

typedef struct {
    const JitIndex *index;
    KeySet pages;
    ARRAY(IdArray) traces; /* by page: those that reach into it, in the order of compiling */
} CodeMap;

/* End with code_map_free. */
CodeMap code_map_make(const JitIndex *index);
void code_map_free(CodeMap *map);

/* `log` is NO_ID for any. */
bool code_map_holds(const CodeMap *map, uint32_t log, uint64_t address);

/* The ticks between which a sample was taken. */
typedef struct {
    uint64_t earliest, latest;
} TickRange;

#define ANY_TICK ((TickRange){0, UINT64_MAX})

/* The log's trace that was at the address then. NO_ID if there was none, or if it is not certain
 * which. */
uint32_t code_map_find(const CodeMap *map, uint32_t log, uint64_t address, TickRange when);
/* Adds all of the log's traces that were ever there. */
void code_map_list(const CodeMap *map, uint32_t log, uint64_t address, KeySet *traces);
/* Among the index's operations; NO_ID before the trace's first, and after its last. */
uint32_t code_map_operation(const CodeMap *map, uint32_t trace, uint64_t address);

#endif
