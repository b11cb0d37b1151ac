#include "table/detail.h"

void detail_add(Detail *detail, Tone tone, const char *label, Text text) {
    Buffer words = {0};
    buffer_add_string(&words, label);
    buffer_add(&words, text);
    ARRAY_PUSH(detail->paragraphs,
               (Paragraph){tone, arena_keep(&detail->arena, &words), strlen(label)});
}

void detail_printf(Detail *detail, Tone tone, const char *format, ...) {
    Buffer words = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&words, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(detail->paragraphs, (Paragraph){tone, arena_keep(&detail->arena, &words), 0});
}

void detail_free(Detail *detail) {
    ARRAY_FREE(detail->paragraphs);
    arena_free(&detail->arena);
}
