/* A line of input in the status line. A zeroed Prompt is closed; end with prompt_close. */
#ifndef OPTSCOPE_APP_PROMPT_H
#define OPTSCOPE_APP_PROMPT_H

#include "app/keys.h"
#include "base/pen.h"

typedef enum { PROMPT_EDITED, PROMPT_ACCEPTED, PROMPT_CANCELLED } PromptEvent;

typedef struct {
    const char *label;
    const char *hint; /* shown while the line is empty */
    bool is_question; /* y accepts, and any other key cancels */
    /* The prompt is closed before it hears that it was accepted or cancelled. */
    void (*listener)(void *context, PromptEvent event, Text text);
    void *context;
} PromptPurpose;

typedef struct {
    PromptPurpose purpose;
    Buffer text;
    size_t cursor;
} Prompt;

static inline bool prompt_is_open(const Prompt *prompt) {
    return prompt->purpose.label != NULL;
}

void prompt_open(Prompt *prompt, PromptPurpose purpose, Text text);
void prompt_close(Prompt *prompt);
void prompt_take_key(Prompt *prompt, KeyCode code);
void prompt_draw(const Prompt *prompt, Pen line);

#endif
