/* The places in a program that a JIT log names, each once, however it was spelt. The study owns
 * them. A regexp is named by its pattern, and a built-in loop without the addresses in its name. */
#ifndef OPTSCOPE_PYPY_ANALYSIS_JIT_PLACES_H
#define OPTSCOPE_PYPY_ANALYSIS_JIT_PLACES_H

#include "pypy/analysis/cache.h"
#include "pypy/jit_location.h"

typedef uint32_t PlaceId;

/* The place of which nothing is known. */
enum { JIT_NOWHERE = 0 };

typedef struct {
    JitLocation at;
    uint32_t function_id;
    uint32_t line_id; /* where the log gives no lines, each bytecode counts as one */
    PlaceId regexp;   /* the whole regexp of which it is a part, or JIT_NOWHERE */
    bool is_python;   /* code from exec counts, but not the built-ins that are written in Python */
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

/* For a part of a regexp, the whole. */
static inline PlaceId jit_place_or_regexp(const JitPlaces *places, PlaceId place) {
    return places->items[place].regexp == JIT_NOWHERE ? place : places->items[place].regexp;
}

static inline const JitLocation *jit_location_at(Study *study, PlaceId place) {
    return &jit_places(study)->items[place].at;
}

/* False for built-in loops and for code that exec made, whose file is named like <string>. */
static inline bool jit_location_has_source(const JitLocation *at) {
    return at->file.length && at->file.data[0] != '<';
}

/* The place's own line, or where that is not logged its function's first; 0 if neither is. */
static inline uint32_t jit_best_line(const JitLocation *at) {
    return (uint32_t)MAX(at->line == JIT_UNKNOWN ? at->first_line : at->line, 0);
}

#endif
