/* Why a guard has many bridges: what it tests, and what each bridge goes on to run. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_CHAINS_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_CHAINS_H

#include "pypy/analysis/jit_places.h"

/* What differs from one bridge to the next. */
typedef enum {
    VARIES_UNKNOWN,
    VARIES_CLASS,        /* of an instance, or the order in which it got its attributes */
    VARIES_METHOD,       /* likewise, and the classes have different methods */
    VARIES_CLASS_OBJECT, /* a class that is itself called or tested */
    VARIES_BUILT_IN_TYPE,
    VARIES_FUNCTION,
    VARIES_GENERATOR,
    VARIES_REGEXP,
    VARIES_ATTRIBUTE, /* a name given to getattr or setattr */
    VARIES_STORAGE,   /* the kind of items in a list, dict or set */
    VARIES_VALUE,
    VARIES_BRANCH,
    VARIES_KINDS,
} JitVariety;

typedef struct {
    PlaceId place;
    uint32_t bridges;
    int64_t runs; /* that got past the chain's guard */
} JitSequel;

/* The caller frees `sequels`. */
typedef struct {
    JitVariety variety;       /* of most of the bridges that tell */
    ARRAY(JitSequel) sequels; /* one for each function or regexp, the most runs first */
} JitChain;

/* Of a guard of jit_guards.h. */
JitChain jit_chain(Study *study, uint32_t guard);
/* The first function or regexp that a bridge calls from its guard's line. Its place is JIT_NOWHERE
 * if there is none. */
JitSequel jit_sequel(Study *study, uint32_t bridge);

#endif
