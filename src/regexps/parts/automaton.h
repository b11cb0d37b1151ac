/* Which character of a pattern can be matched after which. These characters are called atoms; atom
 * 0 stands for both the start and the end of a match. Counts are ignored, a lookahead can be
 * entered or passed by, and a lookbehind is always passed by. */
#ifndef OPTSCOPE_REGEXPS_PARTS_AUTOMATON_H
#define OPTSCOPE_REGEXPS_PARTS_AUTOMATON_H

#include "regexps/parts/syntax.h"

enum { ATOM_EDGE = 0, ATOMS_MOST = 4096 };

typedef struct {
    CharSet usual, widest;
    uint32_t node; /* a character; or a group of words, which V8 reorders and merges */
    uint32_t loop; /* the nearest unbounded repeat around it, or NO_ID */
    bool must_follow_start, may_follow_start; /* a ^ */
} Atom;

/* A set of atoms is `words` words, with a bit for each. */
typedef struct {
    const Syntax *syntax;
    const Atom *atoms;
    uint32_t count; /* 0 past ATOMS_MOST */
    size_t words;
    const uint64_t *next;       /* a set for each atom */
    const uint64_t *after_loop; /* likewise: what comes next once its `loop` is left */
} Automaton;

Automaton automaton_build(const Syntax *syntax, Arena *arena);

static inline bool atoms_have(const uint64_t *set, uint32_t atom) {
    return (set[atom / 64] >> atom % 64 & 1) != 0;
}

static inline void atoms_add(uint64_t *set, uint32_t atom) {
    set[atom / 64] |= UINT64_C(1) << atom % 64;
}

static inline void atoms_remove(uint64_t *set, uint32_t atom) {
    set[atom / 64] &= ~(UINT64_C(1) << atom % 64);
}

/* The lowest member that is `atom` or above, or NO_ID. */
uint32_t atoms_from(const Automaton *automaton, const uint64_t *set, uint32_t atom);

#define ATOMS_EACH(atom, automaton, set)                                                           \
    for (uint32_t(atom) = atoms_from((automaton), (set), 0); (atom) != NO_ID;                      \
         (atom) = atoms_from((automaton), (set), (atom) + 1))

/* Adds to `to` all that can follow a member of `from`. */
void automaton_step(const Automaton *automaton, const uint64_t *from, uint64_t *to);
/* The smallest node that holds all the members; NO_ID if there are none. */
uint32_t automaton_cover(const Automaton *automaton, const uint64_t *set);

#endif
