/* An object or a program, as it was when a capture was made of it. A kept file lists its products
 * among its subjects, as in "product-9d1f03a6b2c4e877:/home/me/k.o", with the hash of the contents.
 * That tells when the file has gone out of date without a new capture of the same thing. */
#ifndef OPTSCOPE_CAPTURE_PRODUCTS_H
#define OPTSCOPE_CAPTURE_PRODUCTS_H

#include "core/recipe.h"
#include "input/kept_index.h"

const char *product_subject(CapturePlan *plan, const char *path, uint64_t hash);
/* For the file as it is now; NULL if there is none. */
const char *product_subject_now(CapturePlan *plan, const char *path);
/* NULL if the subject is of another kind. */
const char *product_path(const char *subject);
/* False for a subject of another kind. */
bool product_has_changed(const char *subject);

/* Makes the plan replace each profile of a program that its command has built anew. */
void products_replace_profiles(CapturePlan *plan, const KeptIndex *index);

#endif
