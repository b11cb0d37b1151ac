/* What tells code scanning that a result is the same as one in an earlier upload. */
#ifndef OPTSCOPE_REPORT_FINGERPRINT_H
#define OPTSCOPE_REPORT_FINGERPRINT_H

#include "report/export.h"

typedef struct {
    /* Of the rule, the path, the text of the source line and the words that say what the row is.
     * Positions and figures are left out, so it stays the same when lines move or costs drift. */
    uint64_t hash;
    /* Among the rows with that hash, from 1, in the order of their places. 0 without a place. */
    uint32_t occurrence;
} Fingerprint;

/* By row of the table, for the export's rows. The caller frees the array. */
Fingerprint *fingerprints_make(const Export *export);

#endif
