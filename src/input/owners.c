#include "input/owners.h"

#include "base/path.h"

static bool has_part(Text path, const char *const *parts) {
    while (*parts && !text_contains(path, *parts))
        parts++;
    return *parts != NULL;
}

Owner source_owner(Text name) {
    static const char *const starts[] = {
        "//usr/include/", "//usr/lib/",     "//usr/lib64/",  "//usr/local/include/", "//rustc/",
        "//rust/deps/",   "/library/core/", "/library/std/", "/library/alloc/"};
    static const char *const others[] = {"/include/c++/",    "/lib/clang/",       "/lib/gcc/",
                                         "/libstdc++-v3/",   "/libgcc/",          "/lib/rustlib/",
                                         ".sdk/usr/",        "/sysroot/",         "\\MSVC\\",
                                         "\\Windows Kits\\", "/.cargo/",          "/.conan",
                                         "/_deps/",          "/vcpkg_installed/", "/pkg/mod/",
                                         "/CMakeCCompiler",  "/CMakeCXXCompiler", "/CMakeScratch/",
                                         "/CMakeTmp/",       "/share/cmake",      NULL};
    static const char *const vendors[] = {
        "/third_party/", "/third-party/", "/thirdparty/",   "/3rdparty/",
        "/vendor/",      "/subprojects/", "/node_modules/", NULL};
    Buffer tidy = {0};
    buffer_add_char(&tidy, '/');
    path_add_tidy(&tidy, name);
    Text path = buffer_text(&tidy);
    Owner owner = has_part(path, vendors) ? OWNER_VENDOR : OWNER_PERSON;
    if (has_part(path, others))
        owner = OWNER_OTHER;
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts(path, starts[i]))
            owner = OWNER_OTHER;
    buffer_free(&tidy);
    return owner;
}

bool binary_is_pypy(Text path) {
    Text name = path_ending(path, 1);
    text_take(&name, "lib");
    if (!text_take(&name, "pypy"))
        return false;
    while (text_take_while(&name, char_is_digit).length && !text_is(name, ".so"))
        text_take(&name, ".");
    return !name.length || text_is(name, "-c") || text_is(name, "-c.so");
}

bool binary_is_system(Text path) {
    static const char *const starts[] = {"[",     "/usr/lib", "/usr/bin/",   "/usr/sbin/", "/lib",
                                         "/bin/", "/sbin/",   "/nix/store/", "/snap/"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts(path, starts[i]))
            return true;
    return binary_is_pypy(path) || text_contains(path, "/site-packages/") ||
           text_contains(path, "/lib/pypy");
}
