/* A line of input in the status line, with earlier entries and completion. A zeroed Prompt is
 * closed; end with prompt_close. */
#ifndef OPTSCOPE_APP_PROMPT_H
#define OPTSCOPE_APP_PROMPT_H

#include "app/completions.h"
#include "app/keys.h"
#include "base/pen.h"

typedef enum { PROMPT_EDITED, PROMPT_ACCEPTED, PROMPT_CANCELLED } PromptEvent;

/* The prompt is closed before this hears that it was accepted or cancelled. */
typedef void PromptListener(void *context, PromptEvent event, Text text);

/* Accepted entries, the newest last. Zero it; end with history_free. */
typedef ARRAY(char *) History;

typedef struct {
    const char *label;
    const char *hint; /* shown while the line is empty */
    bool is_question; /* y accepts, and any other key cancels */
    History *history; /* optional */
    PromptListener *listener;
    /* Optional: Tab was pressed. The answer is prompt_offer, before the next key. */
    void (*complete)(void *context);
    void *context;
} PromptPurpose;

typedef struct {
    PromptPurpose purpose;
    Buffer text;
    size_t cursor;

    size_t recalled; /* how many entries back the text is from, or 0 */
    Buffer draft;    /* the text from before that */
    Completions offered;
    size_t taken; /* 1 + the offered word that is in the text, or 0 */
} Prompt;

static inline bool prompt_is_open(const Prompt *prompt) {
    return prompt->purpose.label != NULL;
}

static inline Text prompt_before_cursor(const Prompt *prompt) {
    return text_head(buffer_text(&prompt->text), prompt->cursor);
}

void prompt_open(Prompt *prompt, PromptPurpose purpose, Text text);
void prompt_close(Prompt *prompt);
void prompt_take_key(Prompt *prompt, KeyCode code);
/* Takes over the completions, and inserts what they all start with. */
void prompt_offer(Prompt *prompt, Completions completions);
/* What is offered takes the lines that it needs from the bottom of `above`. */
void prompt_draw(const Prompt *prompt, Area above, Pen line);

void history_free(History *history);

#endif
