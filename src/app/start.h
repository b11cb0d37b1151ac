/* What a bare `optscope` offers: the captures under the current folder, commands that would make
 * some, and the demo. It only reads. End with start_choices_free. */
#ifndef OPTSCOPE_APP_START_H
#define OPTSCOPE_APP_START_H

#include "base/arena.h"
#include "base/process.h"

typedef enum { START_CAPTURE, START_DEMO, START_COMMAND } StartKind;

typedef struct {
    StartKind kind;
    WordList arguments; /* of optscope */
    Text note;
} StartChoice;

typedef struct {
    ARRAY(StartChoice) list; /* by kind */
    bool is_search_cut;      /* the folder holds too much to look through */
    Arena arena;
} StartChoices;

StartChoices start_choices_find(void);
void start_choices_free(StartChoices *choices);

#endif
