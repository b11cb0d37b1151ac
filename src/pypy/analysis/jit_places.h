/* The places in a program that a JIT log names, each once, however it was spelt. The study owns
 * them. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_PLACES_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_PLACES_H

#include "pypy/domain.h"
#include "pypy/jit_location.h"

typedef uint32_t PlaceId;

/* The place of which nothing is known. */
enum { JIT_NOWHERE = 0 };

typedef struct {
    JitLocation at;
    uint32_t function_id;
    uint32_t line_id; /* where the log gives no lines, each bytecode counts as one */
} JitPlace;

typedef struct JitPlaces {
    const JitPlace *items;
    uint32_t count;
    const PlaceId *by_string;
} JitPlaces;

const JitPlaces *jit_places(Study *study);

static inline PlaceId jit_place_of(const JitPlaces *places, StringId location) {
    return location == NO_ID ? JIT_NOWHERE : places->by_string[location];
}

static inline const JitLocation *jit_location_at(Study *study, PlaceId place) {
    return &jit_places(study)->items[place].at;
}

/* False for built-in loops and for code that exec made, whose file is named like <string>. */
static inline bool jit_location_has_source(const JitLocation *at) {
    return at->file.length && at->file.data[0] != '<';
}

#endif
