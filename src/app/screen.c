#include "app/screen.h"

Screen *screen_new(size_t size, const ScreenOps *ops, Browser *browser, const char *title) {
    Screen *screen = memory_zeroed(1, size);
    *screen = (Screen){.ops = ops, .browser = browser, .title = title};
    return screen;
}

static void free_one(Screen *screen) {
    if (screen->ops->release)
        screen->ops->release(screen);
    ARRAY_FREE(screen->parked);
    buffer_free(&screen->subject);
    free(screen);
}

void screen_free(Screen *screen) {
    ARRAY_EACH(parked, screen->parked)
        free_one(*parked);
    free_one(screen);
}
