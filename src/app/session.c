#include "app/session.h"

Desk *desk_new(const PathList *paths, size_t run_count, Desk *below) {
    Desk *desk = MEMORY_NEW(Desk, 1);
    desk->run_count = run_count;
    desk->below = below;
    for (size_t run = 0; run < run_count; run++)
        ARRAY_EACH(path, paths[run])
            ARRAY_PUSH(desk->paths[run], arena_copy(&desk->arena, text_of(*path)).data);
    return desk;
}

void desk_free(Desk *desk) {
    for (size_t tab = 0; tab < TAB_COUNT; tab++) {
        ARRAY_EACH(screen, desk->stacks[tab])
            screen_free(*screen);
        ARRAY_FREE(desk->stacks[tab]);
    }
    for (size_t run = 0; run < SIDE_COUNT; run++)
        ARRAY_FREE(desk->paths[run]);
    workspace_free(&desk->workspace);
    arena_free(&desk->arena);
    free(desk);
}

Screen *desk_top(const Desk *desk) {
    return desk->stacks[desk->tab].count ? ARRAY_LAST(desk->stacks[desk->tab]) : NULL;
}

void desk_push(Desk *desk, Screen *screen) {
    ARRAY_PUSH(desk->stacks[desk->tab], screen);
}

void desk_pop(Desk *desk) {
    screen_free(desk_top(desk));
    desk->stacks[desk->tab].count--;
}

void desk_replace_workspace(Desk *desk, Workspace workspace) {
    /* A menu's links point into the old runs. */
    while (desk_top(desk) && desk_top(desk)->is_overlay)
        desk_pop(desk);
    for (size_t tab = 0; tab < TAB_COUNT; tab++)
        ARRAY_EACH(screen, desk->stacks[tab])
            if ((*screen)->ops->forget)
                (*screen)->ops->forget(*screen);
    workspace_free(&desk->workspace);
    desk->workspace = workspace;
}

void desk_swap_sides(Desk *desk) {
    desk->swapped = !desk->swapped;
    for (size_t tab = 0; tab < TAB_COUNT; tab++)
        ARRAY_EACH(screen, desk->stacks[tab])
            if ((*screen)->ops->swap)
                (*screen)->ops->swap(*screen);
}

const View *desk_view_with_data(const Desk *desk, Tab tab) {
    for (const View *const *view = views; *view; view++)
        for (size_t run = 0; run < desk->workspace.count; run++)
            if ((*view)->tab == tab && !(*view)->unlisted &&
                (*view)->has_data(desk->workspace.studies[run]->run))
                return *view;
    return NULL;
}
