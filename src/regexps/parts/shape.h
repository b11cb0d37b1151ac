/* The ways in which a part of a pattern makes its work grow. */
#ifndef OPTSCOPE_REGEXPS_PARTS_SHAPE_H
#define OPTSCOPE_REGEXPS_PARTS_SHAPE_H

#include "regexps/parts/syntax.h"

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
    bool is_bounded;    /* the scan or its driver has a maximum, such as {0,256} */
    bool also_restarts; /* besides having a driver */
} Blame;

#endif
