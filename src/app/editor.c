#include "app/editor.h"

#include "base/path.h"

typedef ARRAY(char *) Words;

static void add_word(Words *words, Arena *arena, Text word) {
    ARRAY_PUSH(*words, arena_adopt(arena, text_duplicate(word)));
}

char **editor_command(Arena *arena, const SourcePlace *place) {
    Words words = {0};
    Text editor = text_trim(text_of(getenv("EDITOR")));
    if (!editor.length)
        editor = text_trim(text_of(getenv("VISUAL")));
    for (Text rest = editor.length ? editor : TEXT("vi"); rest.length; rest = text_trim(rest))
        add_word(&words, arena, text_take_field(&rest, " "));
    Text name = path_ending(text_of(words.items[0]), 1);
    const char *path = source_editable_path(place->file);
    if (!strchr("/.", path[0]))
        path = arena_printf(arena, "./%s", path).data;
    uint32_t line = MAX(place->line, 1);
    if (text_is(name, "code"))
        add_word(&words, arena, TEXT("--goto"));
    if (text_is(name, "code") || text_is(name, "subl") || text_is(name, "zed")) {
        add_word(&words, arena, arena_printf(arena, "%s:%u", path, line));
    } else {
        add_word(&words, arena, arena_printf(arena, "+%u", line));
        add_word(&words, arena, text_of(path));
    }
    ARRAY_PUSH(words, NULL);
    return arena_adopt(arena, words.items);
}
