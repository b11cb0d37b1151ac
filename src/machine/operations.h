/* What instructions do, in terms that x86-64 and AArch64 share, and their text. Capstone decodes
 * them. */
#ifndef OPTSCOPE_MACHINE_OPERATIONS_H
#define OPTSCOPE_MACHINE_OPERATIONS_H

#include "base/arena.h"
#include "machine/registers.h"

/* After the general registers come the vector registers, then these. */
enum {
    REG_VECTOR = GENERAL_REGISTERS,
    REG_MASK = REG_VECTOR + 32, /* all of AVX-512's mask registers, taken as one */
    REG_FLAGS,
    REG_COUNT,
    REG_NONE = UINT8_MAX,
};

typedef enum {
    OPERATION_UNKNOWN, /* Capstone could not decode it */
    OPERATION_OTHER,
    OPERATION_NOTHING,
    OPERATION_MOVE,   /* copies, widens, loads or stores a value */
    OPERATION_LINEAR, /* the sum of its terms, its constant, and what it loads */
    OPERATION_MULTIPLY,
    OPERATION_SHIFT_RIGHT,
    OPERATION_AND,
    OPERATION_SELECT,
    OPERATION_COMPARE,
    OPERATION_DIVIDE, /* by its last input, or by what it loads */
    OPERATION_ROOT,
    OPERATION_FLOAT_ADD,
    OPERATION_FLOAT_MULTIPLY,
    OPERATION_FLOAT_FUSED,   /* a product and a sum; `addend` is what the product is added to */
    OPERATION_FLOAT_EXTREME, /* a minimum or a maximum */
    OPERATION_LANE,          /* moves one lane into or out of a vector */
    OPERATION_COUNT_BITS,
    OPERATION_PREFETCH,
    OPERATION_CALL,
    OPERATION_BRANCH,
} OperationKind;

/* Memory at base + index * scale + offset. */
typedef struct {
    bool loads, stores;
    bool is_slot; /* a fixed place in the routine's stack frame */
    uint8_t base, index, scale;
    uint8_t size;
    int64_t offset;
    int64_t advance; /* AArch64 can add this to the base afterwards */
} Access;

enum { OPERATION_INPUTS_MOST = 5, OPERATION_RESULTS_MOST = 3 };

typedef struct {
    Text text; /* in Intel's syntax on x86-64 */
    OperationKind kind;
    /* Registers, without those of the address. */
    uint8_t inputs[OPERATION_INPUTS_MOST], input_count;
    uint8_t results[OPERATION_RESULTS_MOST], result_count;
    int64_t factors[2]; /* of the first two inputs, if it is linear */
    uint8_t addend;
    uint8_t width; /* in bytes, of the value that it works on; 0 if it is not known */
    bool has_constant;
    int64_t constant;
    bool is_float, is_vector, is_atomic;
    Access access;
} Operation;

/* One for each of the instructions, which were decoded from `code`. They are in the arena. */
Operation *operations_decode(Machine machine, Text code, const Instructions *list, Arena *arena);

static inline bool operation_uses_memory(const Operation *operation) {
    return operation->access.loads || operation->access.stores;
}

static inline bool operation_writes(const Operation *operation, uint8_t reg) {
    return memchr(operation->results, reg, operation->result_count) != NULL;
}

/* Whether a C function must leave the register as it found it. */
bool register_survives_calls(Machine machine, uint8_t reg);

#endif
