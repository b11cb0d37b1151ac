/* UTF-8, strictly: overlong forms and surrogates are invalid. */
#ifndef OPTSCOPE_BASE_UTF8_H
#define OPTSCOPE_BASE_UTF8_H

#include "base/buffer.h"

#define UTF8_INVALID UINT32_MAX
#define UTF8_REPLACEMENT 0xfffdU

/* Takes one character from a text that is not empty. For a byte that starts none, takes that byte
 * and returns UTF8_INVALID. */
uint32_t utf8_take(Text *text);

/* Writes a character, or U+FFFD for what is none, and returns its length. */
size_t utf8_encode(uint32_t character, char bytes[static 4]);
void utf8_add(Buffer *buffer, uint32_t character);

#endif
