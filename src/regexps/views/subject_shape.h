/* A subject is the program's data and can be a secret, so reports for other people describe it. */
#ifndef OPTSCOPE_REGEXPS_VIEWS_SUBJECT_SHAPE_H
#define OPTSCOPE_REGEXPS_VIEWS_SUBJECT_SHAPE_H

#include "base/buffer.h"

/* Adds the length and the classes of characters: "26 characters (25 letters, then 1 symbol)". If
 * the class changes often, it only names the classes: "40 characters (letters, digits)". */
void subject_add_shape(Buffer *out, Text subject);

#endif
