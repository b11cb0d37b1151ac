#include "input/decode.h"

#include "base/utf8.h"

/* UTF-16 is converted here and not by iconv, which a static binary cannot load. */

Encoding encoding_of(Text head) {
    if (text_starts(head, "\xff\xfe"))
        return ENCODING_UTF16_LITTLE;
    return text_starts(head, "\xfe\xff") ? ENCODING_UTF16_BIG : ENCODING_BYTES;
}

Decoder decoder_open(Stream *stream) {
    Text head = stream_peek(stream);
    Decoder decoder = {.stream = stream, .encoding = encoding_of(head)};
    char mark[3];
    if (decoder.encoding != ENCODING_BYTES)
        stream_read(stream, mark, 2);
    else if (text_starts(head, "\xef\xbb\xbf"))
        stream_read(stream, mark, 3);
    return decoder;
}

static uint32_t unit_at(const Decoder *decoder, const char *bytes) {
    uint32_t first = (unsigned char)bytes[0], second = (unsigned char)bytes[1];
    return decoder->encoding == ENCODING_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static size_t convert(Decoder *decoder, Text units, char *into) {
    size_t written = 0;
    while (units.length >= 2) {
        uint32_t character = unit_at(decoder, units.data);
        size_t used = 2;
        if ((character & 0xfc00) == 0xd800) {
            if (units.length < 4)
                break;
            uint32_t low = unit_at(decoder, units.data + 2);
            if ((low & 0xfc00) == 0xdc00) {
                character = 0x10000 + ((character & 0x3ff) << 10 | (low & 0x3ff));
                used = 4;
            }
        }
        written += utf8_encode(character, into + written);
        units = text_from(units, used);
    }
    memcpy(decoder->held, units.data, units.length);
    decoder->held_count = units.length;
    return written;
}

size_t decoder_read(Decoder *decoder, char *into, size_t most) {
    if (decoder->encoding == ENCODING_BYTES)
        return stream_read(decoder->stream, into, most);
    char units[16 * 1024];
    size_t room = MIN(sizeof units, most / 2), written = 0;
    while (!written) {
        size_t held = decoder->held_count;
        memcpy(units, decoder->held, held);
        size_t count = stream_read(decoder->stream, units + held, room - held);
        if (!count)
            break;
        written = convert(decoder, (Text){units, held + count}, into);
    }
    return written;
}
