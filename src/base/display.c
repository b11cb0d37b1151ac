#include "base/display.h"

#include "base/utf8.h"

#include <langinfo.h>
#include <stdio.h>
#include <wchar.h>

static const struct {
    uint32_t character;
    char ascii;
} drawing[] = {
    {U'▸', '+'}, {U'▾', '-'}, {U'▲', '^'}, {U'▼', 'v'}, {U'…', '~'}, {U'─', '-'}, {U'│', '|'},
    {U'┌', ','}, {U'└', '`'}, {U'├', '+'}, {U'►', '>'}, {U'◄', '<'}, {U'↺', '@'}, {U'→', '>'},
    {U'●', '*'}, {U'✗', 'x'}, {U'✓', '+'}, {U'·', '.'}, {U'×', 'x'}, {U'█', '#'}, {U'▉', '#'},
    {U'▊', '#'}, {U'▋', '#'}, {U'▌', '='}, {U'▍', '-'}, {U'▎', '-'}, {U'▏', '|'}, {U'▐', '='},
    {U'▕', '.'}, {U'▁', '.'}, {U'▂', ':'}, {U'▃', '-'}, {U'▄', '='}, {U'▅', '+'}, {U'▆', '*'},
    {U'▇', '%'}, {U'▀', '"'}, {U'–', '-'},
};

static Glyph ascii_glyph(char c) {
    return (Glyph){.bytes = {c}, .length = 1, .width = 1};
}

static Glyph escape_glyph(uint32_t value, bool is_byte) {
    Glyph glyph = {0};
    int length;
    if (value == '\n' || value == '\t' || value == '\r')
        length = snprintf(glyph.bytes, sizeof glyph.bytes, "\\%c", "tn??r"[value - '\t']);
    else if (is_byte)
        length = snprintf(glyph.bytes, sizeof glyph.bytes, "\\x%02x", value);
    else if (value <= 0xffff)
        length = snprintf(glyph.bytes, sizeof glyph.bytes, "\\u%04x", value);
    else
        length = snprintf(glyph.bytes, sizeof glyph.bytes, "\\U%08x", value);
    glyph.length = glyph.width = (size_t)length;
    return glyph;
}

bool display_is_control(uint32_t character) {
    static const uint32_t ranges[][2] = {
        {0, 0x1f},        {0x7f, 0x9f},     {0xad, 0xad},       {0x61c, 0x61c},
        {0x180e, 0x180e}, {0x200b, 0x200f}, {0x2028, 0x202e},   {0x2060, 0x206f},
        {0xfeff, 0xfeff}, {0xfff9, 0xfffb}, {0xe0000, 0xe007f},
    };
    for (size_t i = 0; i < COUNT_OF(ranges) && character >= ranges[i][0]; i++)
        if (character <= ranges[i][1])
            return true;
    return false;
}

Glyph display_take(Text *text) {
    unsigned char first = (unsigned char)text->data[0];
    if (first >= ' ' && first < 0x7f) {
        *text = text_from(*text, 1);
        return ascii_glyph((char)first);
    }
    uint32_t character = utf8_take(text);
    if (character == UTF8_INVALID || character < 0x80)
        return escape_glyph(first, true);
    bool unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    int width = unicode && !display_is_control(character) ? wcwidth((wchar_t)character) : -1;
    if (width >= 0) {
        Glyph glyph = {.width = (size_t)width};
        glyph.length = utf8_encode(character, glyph.bytes);
        return glyph;
    }
    for (size_t i = 0; i < COUNT_OF(drawing); i++)
        if (drawing[i].character == character)
            return ascii_glyph(drawing[i].ascii);
    return escape_glyph(character, false);
}

size_t display_width_up_to(Text text, size_t most) {
    size_t width = 0;
    while (text.length && width < most)
        width += display_take(&text).width;
    return MIN(width, most);
}

size_t display_width(Text text) {
    return display_width_up_to(text, SIZE_MAX);
}

Text display_head(Text text, size_t width) {
    Text rest = text;
    for (size_t used = 0; rest.length;) {
        size_t left = rest.length;
        used += display_take(&rest).width;
        if (used > width)
            return text_head(text, text.length - left);
    }
    return text;
}

void display_add(Buffer *out, Text text) {
    while (text.length) {
        size_t plain = 0;
        while (plain < text.length && (unsigned char)(text.data[plain] - ' ') < 0x7f - ' ')
            plain++;
        buffer_add(out, text_head(text, plain));
        text = text_from(text, plain);
        if (text.length) {
            Glyph glyph = display_take(&text);
            buffer_add(out, (Text){glyph.bytes, glyph.length});
        }
    }
}

static Text tail_that_fits(Text text, size_t width) {
    for (size_t left = display_width(text); left > width;)
        left -= display_take(&text).width;
    return text;
}

size_t display_add_cut(Buffer *out, Text text, size_t width, CutSide side) {
    if (display_head(text, width).length == text.length) {
        display_add(out, text);
        return display_width(text);
    }
    if (!width)
        return 0;
    Text kept = side == CUT_END ? display_head(text, width - 1) : tail_that_fits(text, width - 1);
    display_add(out, side == CUT_END ? kept : TEXT("…"));
    display_add(out, side == CUT_END ? TEXT("…") : kept);
    return display_width(kept) + 1;
}

void display_expand_tabs(Buffer *out, Text line) {
    enum { TAB_WIDTH = 4 };
    while (text_contains(line, "\t")) {
        Text before = text_take_field(&line, "\t");
        buffer_add(out, before);
        buffer_repeat(out, " ", TAB_WIDTH - display_width(before) % TAB_WIDTH);
    }
    buffer_add(out, line);
}
