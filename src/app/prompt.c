#include "app/prompt.h"

#include "base/utf8.h"

void prompt_open(Prompt *prompt, PromptPurpose purpose, Text text) {
    prompt->purpose = purpose;
    buffer_set(&prompt->text, text);
    prompt->cursor = text.length;
}

void prompt_close(Prompt *prompt) {
    buffer_free(&prompt->text);
    buffer_free(&prompt->draft);
    completions_free(&prompt->offered);
    *prompt = (Prompt){0};
}

void history_free(History *history) {
    ARRAY_EACH(entry, *history)
        free(*entry);
    ARRAY_FREE(*history);
}

static void remember(History *history, Text text) {
    size_t kept = 0;
    ARRAY_EACH(entry, *history) {
        if (text_is(text, *entry))
            free(*entry);
        else
            history->items[kept++] = *entry;
    }
    history->count = kept;
    ARRAY_PUSH(*history, text_duplicate(text));
}

static void finish(Prompt *prompt, PromptEvent event) {
    if (event == PROMPT_ACCEPTED && prompt->purpose.history && prompt->text.length)
        remember(prompt->purpose.history, buffer_text(&prompt->text));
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
    size_t space = text_find_last(text_trim_end(prompt_before_cursor(prompt)), " ");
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

/* An entry that the line holds already is passed over. */
static void recall(Prompt *prompt, bool earlier) {
    const History *history = prompt->purpose.history;
    if (!prompt->recalled)
        buffer_set(&prompt->draft, buffer_text(&prompt->text));
    for (size_t back = prompt->recalled; history && (earlier ? back < history->count : back > 0);) {
        back = earlier ? back + 1 : back - 1;
        Text entry =
            back ? text_of(history->items[history->count - back]) : buffer_text(&prompt->draft);
        if (!back || !text_equal(entry, buffer_text(&prompt->text))) {
            prompt->recalled = back;
            replace(prompt, 0, prompt->text.length, entry);
            return;
        }
    }
}

static void take_next_offer(Prompt *prompt, bool forwards) {
    size_t count = prompt->offered.words.count;
    if (forwards)
        prompt->taken = prompt->taken % count + 1;
    else
        prompt->taken = prompt->taken > 1 ? prompt->taken - 1 : count;
    replace(prompt, prompt->offered.start, prompt->cursor,
            prompt->offered.words.items[prompt->taken - 1]);
}

void prompt_offer(Prompt *prompt, Completions completions) {
    completions_free(&prompt->offered);
    prompt->offered = completions;
    prompt->taken = 0;
    Text shared = completions_shared_start(&completions);
    if (completions.words.count == 1 || shared.length > prompt->cursor - completions.start)
        replace(prompt, completions.start, prompt->cursor, shared);
    if (completions.words.count == 1)
        completions_free(&prompt->offered);
}

void prompt_take_key(Prompt *prompt, KeyCode code) {
    if (prompt->purpose.is_question) {
        finish(prompt, code == 'y' || code == 'Y' ? PROMPT_ACCEPTED : PROMPT_CANCELLED);
        return;
    }
    if ((code == '\t' || code == CODE_BACK_TAB) && prompt->offered.words.count) {
        take_next_offer(prompt, code == '\t');
        return;
    }
    completions_free(&prompt->offered);
    char bytes[4];
    switch (code) {
    case '\t':
        if (prompt->purpose.complete)
            prompt->purpose.complete(prompt->purpose.context);
        break;
    case CODE_UP:
    case CODE_DOWN: recall(prompt, code == CODE_UP); break;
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

/* The offers stand in columns, a page at a time. */
static void draw_offers(const Prompt *prompt, Area above) {
    enum { LINES_MOST = 6, WIDTH_MOST = 38, GAP = 2 };
    size_t count = prompt->offered.words.count, width = 0;
    ARRAY_EACH(word, prompt->offered.words)
        width = MAX(width, display_width_up_to(*word, WIDTH_MOST));
    size_t across = MAX((above.width + GAP) / (width + GAP), 1);
    Area area = area_take_bottom(&above, MIN((count + across - 1) / across, LINES_MOST));
    size_t page = MAX(area.height * across, 1), at = (MAX(prompt->taken, 1) - 1) / page * page;
    for (size_t i = 0; i < area.height; i++) {
        Pen line = pen_on_band(area, i, EMPHASIS_HEADING);
        for (size_t end = MIN(at + across, count); at < end; at++) {
            Pen cell = pen_take(&line, width);
            cell.emphasis = at + 1 == prompt->taken ? EMPHASIS_SELECTED : cell.emphasis;
            if (at % page == page - 1 && at + 1 < count && at + 1 != prompt->taken)
                pen_printf(&cell, TONE_DIM, "%zu more", count - at);
            else
                pen_write(&cell, TONE_PLAIN, prompt->offered.words.items[at]);
            pen_take(&line, GAP);
        }
    }
}

void prompt_draw(const Prompt *prompt, Area above, Pen line) {
    draw_offers(prompt, above);
    Text text = buffer_text(&prompt->text);
    pen_write(&line, TONE_STRONG, text_of(prompt->purpose.label));
    Pen before = line;
    before.end -= pen_room(&before) > 0;
    pen_write_cut(&before, TONE_PLAIN, text_head(text, prompt->cursor), CUT_START);
    line.column = before.column;
    Pen cursor = line;
    pen_write(&line, text.length ? TONE_PLAIN : TONE_DIM,
              text.length ? text_from(text, prompt->cursor) : text_of(prompt->purpose.hint));
    pen_place_cursor(&cursor);
}
