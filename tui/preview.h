/* What Enter would open, drawn beside or under a list. It follows the row's link as Enter does,
 * into screens that are on no stack. In a comparison, two sources or listings stand side
 * by side. */
#ifndef OPTSCOPE_TUI_PREVIEW_H
#define OPTSCOPE_TUI_PREVIEW_H

#include "app/screen.h"

typedef struct ListScreen ListScreen;
typedef struct Preview Preview;

/* Whether enough of the screen's rows lead somewhere, or have a source, to keep a pane for it. */
bool preview_is_worthwhile(ListScreen *screen);

/* Whether a row's links lead to the same thing in each of two runs. */
bool preview_has_two_sides(const Links *links);

/* The screen whose preview is in sight but not of its cursor row, or NULL. That may be a short list
 * in this screen's preview, which has one of its own in the room that it leaves. */
ListScreen *preview_find_outdated(ListScreen *screen);
/* Plans the preview of the screen's cursor row, for a pane of that height. */
Preview *preview_new(ListScreen *screen, size_t height);
/* The slow part, for a task. False if it was cancelled. */
bool preview_build(Preview *preview, const Cancel *cancel);
void preview_free(Preview *preview);

/* These accept NULL, for no preview so far. */

bool preview_shows_source(const Preview *preview);
/* The area includes the line of its title. */
void preview_draw(const Preview *preview, bool focused, Area area);
/* False if the command is no movement. */
bool preview_move(Preview *preview, Command command);

#endif
