/* A site's loop as it stands in the source. */
#ifndef OPTSCOPE_REMARKS_COMPARE_WRITTEN_H
#define OPTSCOPE_REMARKS_COMPARE_WRITTEN_H

#include "remarks/compare/likeness.h"
#include "remarks/compare/sites.h"

#include <assert.h>

typedef struct {
    const BuildFile *file;
    const CodeLoop *loop;
    const CodeFunction *function;
} Written;

static inline Written written_in_file(const BuildFile *file, uint32_t loop) {
    const CodeLoop *own = &file->outline->loops.items[loop];
    assert(file->outline->functions.items); /* loops are found only in functions */
    return (Written){file, own, &file->outline->functions.items[own->function]};
}

/* The site must have a `loop`. */
static inline Written written_of(const Sites *sites, Side side, const Site *site) {
    return written_in_file(&sites->builds.sides[side].files.items[site->file], site->loop);
}

static inline Code written_whole(Written written) {
    return (Code){&written.file->outline->tokens, written.loop->whole};
}

#endif
