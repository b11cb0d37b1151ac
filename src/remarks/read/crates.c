#include "remarks/read/crates.h"

#include "base/path.h"

/* As in "app.d426f6072768718a-cgu.0.opt.opt.yaml". */
Text crate_of_input(Text input) {
    Text name = path_ending(input, 1);
    return text_contains(name, "-cgu.") ? text_take_field(&name, ".") : TEXT("");
}

/* A crate has _ where its package has -. */
static bool starts_with_package(Text text, Text crate) {
    for (size_t at = 0; at < crate.length; at++)
        if (at == text.length || (text.data[at] == '-' ? '_' : text.data[at]) != crate.data[at])
            return false;
    text = text_from(text, crate.length);
    return !text.length || !(char_is_word(text.data[0]) || text.data[0] == '-');
}

/* The index of the line `name = "crate"`, or the count of lines. */
static uint32_t find_name(const SourceFile *file, Text crate) {
    uint32_t at = 0;
    for (; at < file->line_count; at++) {
        Text value = file->lines[at], key = text_trim(text_take_field(&value, "="));
        if (text_is(key, "name") && starts_with_package(text_from(text_trim(value), 1), crate))
            break;
    }
    return at;
}

static bool is_dependency_in(const SourceFile *manifest, Text crate) {
    for (uint32_t at = 0; at < manifest->line_count; at++)
        if (starts_with_package(manifest->lines[at], crate))
            return true;
    return false;
}

CrateHome crate_home(Sources *sources, Text input) {
    enum { NAME_TO_SOURCE = 2 }; /* Cargo.lock has name, version and source in this order */
    Text crate = crate_of_input(input);
    const SourceFile *manifest = sources_find(sources, TEXT("Cargo.toml"), input);
    if (!manifest->path)
        return CRATE_UNKNOWN;
    if (find_name(manifest, crate) < manifest->line_count)
        return CRATE_HERE;
    const SourceFile *lock = sources_find(sources, TEXT("Cargo.lock"), input);
    uint32_t entry = find_name(lock, crate);
    if (entry + NAME_TO_SOURCE < lock->line_count &&
        text_starts(lock->lines[entry + NAME_TO_SOURCE], "source = "))
        return CRATE_DOWNLOADED;
    /* Tests, examples and programs are crates that no file need name. */
    return entry < lock->line_count || is_dependency_in(manifest, crate) ? CRATE_ELSEWHERE
                                                                         : CRATE_HERE;
}
