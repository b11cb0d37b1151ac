#include "load/capture_name.h"

#include "base/path.h"
#include "catalog/catalog.h"

#include <fnmatch.h>

static const char *const compressions[] = {".gz", ".zst", ".xz", ".bz2", NULL};
static const char *const archives[] = {".tar", ".tgz", ".zip", NULL};

static bool take_ending(Text *name, const char *const *endings) {
    for (; endings && *endings; endings++)
        if (text_take_end(name, *endings))
            return true;
    return false;
}

static bool is_own(Text name) {
    char *string = text_duplicate(name);
    bool found = false;
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        for (const char *const *own = (*domain)->hints.own_names; own && *own; own++)
            found |= fnmatch(*own, string, 0) == 0;
    free(string);
    return found;
}

static bool is_usual(Text name) {
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        if (take_ending(&name, (*domain)->hints.name_parts))
            return true;
    return false;
}

/* Projects keep broken archives to test with. */
static bool is_test_data(Text path) {
    static const char *const folders[] = {"test",      "tests",     "testdata", "test-data",
                                          "test_data", "testsuite", "fixtures", "corpus"};
    for (Text rest = path_folder(path); rest.length;)
        if (text_is_among(text_take_field(&rest, "/"), folders, COUNT_OF(folders)))
            return true;
    return false;
}

CaptureName capture_name_of(Text path) {
    Text name = path_ending(path, 1);
    /* macOS's ._NAME and an editor's .#NAME are named after the file that they stand beside. */
    if (text_starts(name, "._") || text_starts(name, ".#"))
        return (CaptureName){NAME_OTHER};
    bool is_packed = take_ending(&name, compressions);
    if (take_ending(&name, archives))
        return (CaptureName){is_test_data(path) ? NAME_OTHER : NAME_OWN, .is_archive = true,
                             .is_packed = true};
    if (is_own(name))
        return (CaptureName){NAME_OWN, .is_packed = is_packed};
    return (CaptureName){is_usual(name) ? NAME_USUAL : NAME_OTHER, .is_packed = is_packed};
}
