#include "remarks/recipes/plain_compile.h"

#include "base/path.h"
#include "core/captured.h"

#include <fnmatch.h>

typedef struct {
    const char *source, *output, *level, *lto;
    bool only_compiles;
} Compile;

static bool matches_any(const char *word, const char *const *patterns) {
    while (*patterns && fnmatch(*patterns, word, 0) != 0)
        patterns++;
    return *patterns != NULL;
}

/* It changes neither the number of jobs nor the files that they write. */
static bool is_everyday_flag(const char *word) {
    static const char *const everyday[] = {"-[DUIWOfm]*", "-std=*",    "-stdlib=*", "-g",
                                           "-g[123]",     "-ggdb*",    "-gdwarf*",  "-pedantic*",
                                           "-pthread",    "-pipe",     "-w",        "-M[DP]",
                                           "-MMD",        "-isystem*", NULL};
    static const char *const special[] = {"-W[alp],*",   "-mllvm*",    "-f*record*", "-fsyntax*",
                                          "-f*offload*", "-fopenmp-*", "-fsycl*",    "-fembed*",
                                          "-f*module*",  "-fthinlto*", "-fdriver*",  "-f*-as",
                                          NULL};
    return matches_any(word, everyday) && !matches_any(word, special);
}

static bool read_words(const CapturePlan *plan, Compile *compile) {
    static const char *const sources[] = {"[!@-]*.[cC]", "[!@-]*.cc", "[!@-]*.cpp", "[!@-]*.cxx",
                                          NULL};
    for (size_t at = plan->program + 1; at < plan->words.count; at++) {
        const char *word = plan->words.items[at];
        Text text = text_of(word);
        if (word_is_among(text, "-o -MF -MT -MQ -D -U -I -isystem -iquote -include")) {
            if (++at == plan->words.count)
                return false;
            if (text_is(text, "-o"))
                compile->output = plan->words.items[at];
        } else if (text_is(text, "-c")) {
            compile->only_compiles = true;
        } else if (!compile->source && matches_any(word, sources)) {
            compile->source = word;
        } else if (!is_everyday_flag(word)) {
            return false;
        } else if (text_starts(text, "-O")) {
            compile->level = word;
        } else if (text_starts(text, "-flto")) {
            compile->lto = word;
        }
    }
    return compile->only_compiles && compile->source;
}

static void add_escaped(Buffer *out, const char *word, const char *special) {
    for (; *word; word++) {
        if (strchr(special, *word))
            buffer_add_char(out, '\\');
        buffer_add_char(out, *word);
    }
}

static const char *recorded_command(CapturePlan *plan) {
    Buffer line = {0};
    buffer_printf(&line, "%s -g", plan_absolute_path(plan, plan->words.items[plan->program]));
    for (size_t at = plan->program + 1; at < plan->words.count; at++) {
        buffer_add_char(&line, ' ');
        add_escaped(&line, plan->words.items[at], " \\");
    }
    return arena_keep(&plan->arena, &line).data;
}

bool plain_compile_list_job(CapturePlan *plan) {
    Compile compile = {0};
    if (!plan->build_folder || !read_words(plan, &compile))
        return false;
    if (!compile.output) {
        Text name = path_ending(text_of(compile.source), 1);
        compile.output =
            arena_printf(&plan->arena, "%.*s.o", (int)text_find_last(name, "."), name.data).data;
    }
    const char *const words[] = {"clang",
                                 "-cc1",
                                 "-emit-obj",
                                 compile.level,
                                 compile.lto,
                                 "-dwarf-debug-flags",
                                 recorded_command(plan),
                                 "-o",
                                 compile.output,
                                 "-x",
                                 "c",
                                 compile.source};
    Buffer listing = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!words[i])
            continue;
        buffer_add_string(&listing, " \"");
        add_escaped(&listing, words[i], "\"\\");
        buffer_add_char(&listing, '"');
    }
    plan->memo = arena_keep(&plan->arena, &listing);
    return true;
}
