#include "app/menu.h"

#include "base/demangle.h"
#include "base/regex.h"

void menu_open(Menu *menu, MenuPurpose purpose) {
    menu_close(menu);
    menu->purpose = purpose;
}

void menu_add(Menu *menu, MenuItem item) {
    item.label = arena_copy(&menu->arena, item.label);
    item.note = arena_copy(&menu->arena, item.note);
    item.alias = arena_copy(&menu->arena, item.alias);
    ARRAY_PUSH(menu->matches, (uint32_t)menu->items.count);
    ARRAY_PUSH(menu->items, item);
}

void menu_select_last(Menu *menu) {
    menu->cursor = menu->matches.count - 1;
}

void menu_close(Menu *menu) {
    ARRAY_FREE(menu->items);
    ARRAY_FREE(menu->matches);
    buffer_free(&menu->typed);
    arena_free(&menu->arena);
    *menu = (Menu){0};
}

typedef enum { FIT_WHOLE, FIT_START, FIT_PART, FIT_ALIAS, FIT_NONE } Fit;

static Fit fit_of(Regex *typed, const MenuItem *item) {
    Text part = regex_find(typed, item->label, 0);
    if (!part.data)
        return regex_match(typed, item->alias) == REGEX_MATCH ? FIT_ALIAS : FIT_NONE;

    if (part.length == item->label.length)
        return FIT_WHOLE;
    return part.data == item->label.data ? FIT_START : FIT_PART;
}

static void narrow(Menu *menu) {
    Error error = {0};
    Regex *typed = regex_compile(buffer_text(&menu->typed), REGEX_LITERAL, &error);
    menu->matches.count = menu->cursor = 0;
    for (Fit fit = 0; typed && fit < FIT_NONE; fit++)
        for (uint32_t i = 0; i < menu->items.count; i++)
            if (fit_of(typed, &menu->items.items[i]) == fit)
                ARRAY_PUSH(menu->matches, i);
    regex_free(typed);
}

static void choose(Menu *menu) {
    if (!menu->matches.count)
        return;
    MenuPurpose purpose = menu->purpose;
    size_t value = menu->items.items[menu->matches.items[menu->cursor]].value;
    menu_close(menu);
    purpose.chosen(purpose.context, value);
}

static bool is_typing(const Menu *menu, KeyCode code) {
    if (code < ' ' || code >= CODE_BACKSPACE)
        return false;
    if (menu->typed.length)
        return true;
    return char_is_letter((char)code) && !strchr(menu->purpose.is_for_typing ? "Q" : "jkqQ", code);
}

bool menu_take_key(Menu *menu, KeyCode code) {
    Command command = keys_command(code);
    if (code == '\t' || code == CODE_BACK_TAB)
        command = code == '\t' ? COMMAND_DOWN : COMMAND_UP;
    if (is_typing(menu, code)) {
        /* A capital would make the match heed case. */
        buffer_add_char(&menu->typed, (char)(code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code));
        narrow(menu);
    } else if (code == CODE_BACKSPACE && menu->typed.length) {
        buffer_truncate(&menu->typed, menu->typed.length - 1);
        narrow(menu);
    } else if (command == COMMAND_OPEN) {
        choose(menu);
    } else if (command == COMMAND_CANCEL || command == COMMAND_BACK) {
        menu_close(menu);
    } else if (command != COMMAND_NONE && keys_is_global(command)) {
        menu_close(menu);
        return false;
    } else {
        keys_move(command, &menu->cursor, menu->matches.count, menu->rows.height);
    }
    return true;
}

void menu_click(Menu *menu, size_t row, size_t column) {
    size_t position = menu->top + row - menu->rows.top;
    if (!area_holds(menu->rows, row, column) || position >= menu->matches.count) {
        menu_close(menu);
        return;
    }
    menu->cursor = position;
    choose(menu);
}

static void draw_item(const MenuItem *item, Pen line, size_t label_width) {
    pen_write(&line, TONE_PLAIN, line.emphasis == EMPHASIS_SELECTED ? TEXT("► ") : TEXT("  "));
    Pen label = pen_take(&line, item->note.length ? label_width : SIZE_MAX);
    Buffer shortened = {0};
    symbol_add_shortened(&shortened, item->label, pen_room(&label));
    pen_write(&label, item->is_dim ? TONE_DIM : TONE_PLAIN, buffer_text(&shortened));
    buffer_free(&shortened);
    pen_take(&line, 2);
    pen_write(&line, TONE_DIM, item->note);
}

static void draw_typed(const Menu *menu, Pen line) {
    if (!menu->typed.length && !menu->purpose.is_for_typing) {
        pen_write(&line, TONE_DIM, TEXT("Enter choose  Esc cancel  or type part of a name"));
        return;
    }
    pen_write_right(&line, TONE_DIM, TEXT(" Enter choose  Esc cancel"));
    pen_printf(&line, TONE_STRONG, "%s: ", menu->purpose.title);
    pen_write(&line, TONE_PLAIN, buffer_text(&menu->typed));
    pen_place_cursor(&line);
}

void menu_draw(Menu *menu, Area area, Pen line) {
    size_t most = MAX(area.height * 3 / 4, 2) - 1, label_width = 0;
    area = area_take_bottom(&area, MIN(MAX(menu->matches.count, 1), most) + 1);
    Pen title = pen_on_band(area_take_top(&area, area.height > 1), 0, EMPHASIS_BAR);
    if (menu->matches.count > area.height) {
        Pen position = title;
        pen_write_right(
            &position, TONE_DIM,
            arena_printf(&menu->arena, "%zu/%zu", menu->cursor + 1, menu->matches.count));
    }
    pen_printf(&title, TONE_STRONG, "%s%s", menu->purpose.title,
               menu->matches.count ? "" : ": nothing has that name");
    menu->rows = area;
    menu->top =
        MIN(MAX(menu->top, menu->cursor + 1 - MIN(menu->cursor + 1, area.height)), menu->cursor);
    ARRAY_EACH(item, menu->items)
        label_width = MAX(label_width, display_width_up_to(item->label, area.width / 2));
    for (size_t i = 0, at = menu->top; i < area.height; i++, at++) {
        bool exists = at < menu->matches.count;
        Pen row =
            pen_on_band(area, i, exists && at == menu->cursor ? EMPHASIS_SELECTED : EMPHASIS_NONE);
        if (exists)
            draw_item(&menu->items.items[menu->matches.items[at]], row, label_width);
    }
    draw_typed(menu, line);
}
