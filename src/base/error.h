/* Errors are values: a function that can fail returns false or NULL, and says why in the Error
 * that its caller passed. An Error owns nothing. */
#ifndef OPTSCOPE_BASE_ERROR_H
#define OPTSCOPE_BASE_ERROR_H

#include "base/memory.h"

#include <stdbool.h>

typedef struct {
    char message[8192]; /* room for a path, or for every column of a comparison */
} Error;

void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
/* Sets the message to `doing`, a colon and the words for errno. */
void error_from_errno(Error *error, const char *doing);

/* For `return FAIL(error, "...")`. */
#define FAIL(...) (error_set(__VA_ARGS__), false)

static inline bool error_is_set(const Error *error) {
    return error->message[0] != '\0';
}

#endif
