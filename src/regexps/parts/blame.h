/* Which part of a pattern makes its work grow, and in what way. It is told from what the loops did
 * in the run that showed the growth. */
#ifndef OPTSCOPE_REGEXPS_PARTS_BLAME_H
#define OPTSCOPE_REGEXPS_PARTS_BLAME_H

#include "regexps/parts/pattern_map.h"

/* `scan` is the repeat that reads the same text again and again, and `driver` makes it do so. */
typedef enum {
    SHAPE_UNKNOWN,
    SHAPE_NESTED,       /* the driver holds the scan, and they divide the text in many ways */
    SHAPE_ALTERNATIVES, /* the driver has alternatives that match the same text */
    SHAPE_OPTIONAL,     /* the driver has optional parts that do */
    SHAPE_NEIGHBOURS,   /* the driver comes before the scan, and matches the same characters */
    SHAPE_RETRIED,      /* the driver holds the scan, which fails anew in each round */
    SHAPE_RESTART,      /* the search begins again at each character */
    SHAPE_TOKENIZER,    /* the program does */
    SHAPE_COUNT,
} Shape;

typedef struct {
    Shape shape;
    Piece part; /* all that is to blame */
    Piece scan, driver;
    Piece opening;      /* the character that the scan repeats, if a match begins with the scan */
    bool also_restarts; /* besides having a driver */
} Blame;

/* All is unknown for a pattern that was not superlinear. */
Blame blame_find(Study *study, const PatternProfile *pattern);

#endif
