#include "capture/say.h"

#include "base/display.h"

#include <stdio.h>

void capture_say(const char *format, ...) {
    Buffer words = {0}, safe = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&words, format, arguments);
    va_end(arguments);
    display_add(&safe, buffer_text(&words));
    fprintf(stderr, "optscope: %s\n", buffer_string(&safe));
    buffer_free(&words);
    buffer_free(&safe);
}
