#include "table/detail.h"

#include "base/number.h"

void detail_add(Detail *detail, Tone tone, const char *label, Text text) {
    Buffer words = {0};
    buffer_add_string(&words, label);
    buffer_add(&words, text);
    ARRAY_PUSH(detail->paragraphs, (Paragraph){.tone = tone,
                                               .text = arena_keep(&detail->arena, &words),
                                               .label_length = strlen(label)});
}

void detail_add_marked(Detail *detail, Tone tone, const char *label, Text text, size_t start,
                       size_t length) {
    detail_add(detail, tone, label, text);
    Paragraph *added = &ARRAY_LAST(detail->paragraphs);
    added->mark_start = added->label_length + MIN(start, text.length);
    added->mark_end = added->mark_start + text_head(text_from(text, start), length).length;
}

void detail_add_private(Detail *detail, Tone tone, const char *label, Text text, Text for_others) {
    detail_add(detail, tone, label, text);
    if (for_others.data)
        ARRAY_LAST(detail->paragraphs).for_others =
            arena_printf(&detail->arena, "%s%.*s", label, TEXT_ARGS(for_others));
}

void detail_printf(Detail *detail, Tone tone, const char *format, ...) {
    Buffer words = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&words, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(detail->paragraphs,
               (Paragraph){.tone = tone, .text = arena_keep(&detail->arena, &words)});
}

void detail_add_field(Detail *detail, Text label, Text value) {
    ARRAY_PUSH(detail->fields, (DetailField){.label = arena_copy(&detail->arena, label),
                                             .value = arena_copy(&detail->arena, value)});
}

void detail_add_count(Detail *detail, const char *label, uint64_t count) {
    detail_add_field(detail, text_of(label), text_of(GROUPED(count)));
}

void detail_free(Detail *detail) {
    ARRAY_FREE(detail->fields);
    ARRAY_FREE(detail->paragraphs);
    arena_free(&detail->arena);
}
