#include "app/prompt.h"

#include "base/utf8.h"

void prompt_open(Prompt *prompt, PromptPurpose purpose, Text text) {
    prompt->purpose = purpose;
    buffer_set(&prompt->text, text);
    prompt->cursor = text.length;
}

void prompt_close(Prompt *prompt) {
    buffer_free(&prompt->text);
    *prompt = (Prompt){0};
}

static void finish(Prompt *prompt, PromptEvent event) {
    Prompt finished = *prompt;
    *prompt = (Prompt){0}; /* the listener may open the next */
    finished.purpose.listener(finished.purpose.context, event, buffer_text(&finished.text));
    prompt_close(&finished);
}

static size_t character_before(const Prompt *prompt) {
    size_t at = prompt->cursor;
    while (at > 0 && (prompt->text.data[--at] & 0xc0) == 0x80)
        continue;
    return at;
}

static size_t character_after(const Prompt *prompt) {
    Text rest = text_from(buffer_text(&prompt->text), prompt->cursor);
    if (rest.length)
        utf8_take(&rest);
    return prompt->text.length - rest.length;
}

static size_t word_before(const Prompt *prompt) {
    size_t space =
        text_find_last(text_trim_end(text_head(buffer_text(&prompt->text), prompt->cursor)), " ");
    return space == TEXT_NOT_FOUND ? 0 : space + 1;
}

static void replace(Prompt *prompt, size_t start, size_t end, Text with) {
    Buffer edited = {0};
    buffer_add(&edited, text_head(buffer_text(&prompt->text), start));
    buffer_add(&edited, with);
    buffer_add(&edited, text_from(buffer_text(&prompt->text), end));
    buffer_free(&prompt->text);
    prompt->text = edited;
    prompt->cursor = start + with.length;
    prompt->purpose.listener(prompt->purpose.context, PROMPT_EDITED, buffer_text(&prompt->text));
}

void prompt_take_key(Prompt *prompt, KeyCode code) {
    if (prompt->purpose.is_question) {
        finish(prompt, code == 'y' || code == 'Y' ? PROMPT_ACCEPTED : PROMPT_CANCELLED);
        return;
    }
    char bytes[4];
    switch (code) {
    case CODE_ENTER: finish(prompt, PROMPT_ACCEPTED); break;
    case CODE_ESCAPE: finish(prompt, PROMPT_CANCELLED); break;
    case CODE_LEFT: prompt->cursor = character_before(prompt); break;
    case CODE_RIGHT: prompt->cursor = character_after(prompt); break;
    case CODE_HOME:
    case CONTROL('A'): prompt->cursor = 0; break;
    case CODE_END:
    case CONTROL('E'): prompt->cursor = prompt->text.length; break;
    case CODE_BACKSPACE: replace(prompt, character_before(prompt), prompt->cursor, TEXT("")); break;
    case CODE_DELETE: replace(prompt, prompt->cursor, character_after(prompt), TEXT("")); break;
    case CONTROL('W'): replace(prompt, word_before(prompt), prompt->cursor, TEXT("")); break;
    case CONTROL('U'): replace(prompt, 0, prompt->cursor, TEXT("")); break;
    case CONTROL('K'): replace(prompt, prompt->cursor, prompt->text.length, TEXT("")); break;
    default:
        if (code >= ' ' && code < CODE_UP)
            replace(prompt, prompt->cursor, prompt->cursor,
                    (Text){bytes, utf8_encode((uint32_t)code, bytes)});
    }
}

void prompt_draw(const Prompt *prompt, Pen line) {
    Text text = buffer_text(&prompt->text);
    pen_write(&line, TONE_ACCENT, text_of(prompt->purpose.label));
    Pen before = line;
    before.end -= pen_room(&before) > 0;
    pen_write_cut(&before, TONE_PLAIN, text_head(text, prompt->cursor), CUT_START);
    line.column = before.column;
    Pen cursor = line;
    pen_write(&line, text.length ? TONE_PLAIN : TONE_DIM,
              text.length ? text_from(text, prompt->cursor) : text_of(prompt->purpose.hint));
    pen_place_cursor(&cursor);
}
