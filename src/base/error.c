#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void error_set(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_from_errno(Error *error, const char *doing) {
    char cause[128] = "unknown error";
    strerror_r(errno, cause, sizeof cause);
    error_set(error, "%s: %s", doing, cause);
}
