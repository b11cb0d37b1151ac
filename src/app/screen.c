#include "app/screen.h"

Screen *screen_new(size_t size, const ScreenOps *ops, Browser *browser, const char *title) {
    Screen *screen = memory_zeroed(1, size);
    *screen = (Screen){.ops = ops, .browser = browser, .title = title};
    return screen;
}

void screen_free(Screen *screen) {
    if (screen->ops->release)
        screen->ops->release(screen);
    buffer_free(&screen->subject);
    free(screen);
}
