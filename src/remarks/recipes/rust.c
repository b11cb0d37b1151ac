/* rustc runs through data/capture/rustc.sh, whether the person or Cargo starts it. That leaves a
 * folder for each crate, with the records and three notes: "root" names the crate's first source
 * file, "start" the folder where rustc ran, and "flags" has its -C options, one to a line. */
#include "base/path.h"
#include "core/build_flags.h"
#include "core/captured.h"
#include "input/whole_file.h"
#include "remarks/recipes/recipes.h"

#include <unistd.h>

#define WRAPPER "optscope-rustc"

typedef struct {
    const char *folder;
    const char *root; /* such as /home/me/app/src/main.rs */
    bool is_new;
} Crate;

typedef ARRAY(Crate) Crates;

/* A crate that Cargo does not build again keeps the records that it had. */
static const char *crates_folder(CapturePlan *plan) {
    return arena_printf(&plan->arena, "%s/remarks", plan->tools).data;
}

static const char *read_note(CapturePlan *plan, const char *folder, const char *name) {
    Buffer note = {0};
    whole_file_read(arena_printf(&plan->arena, "%s/%s", folder, name).data, &note);
    return arena_keep(&plan->arena, &note).data;
}

static Crates list_crates(CapturePlan *plan) {
    Crates crates = {0};
    WordList paths = plan_list_folder(plan, crates_folder(plan));
    ARRAY_EACH(path, paths) {
        Text folder = text_of(*path);
        if (!text_take_end(&folder, "/root"))
            continue;
        Crate crate = {arena_copy(&plan->arena, folder).data, .is_new = plan_is_new(plan, *path)};
        crate.root = read_note(plan, crate.folder, "root");
        ARRAY_PUSH(crates, crate);
    }
    arena_adopt(&plan->arena, crates.items);
    return crates;
}

/* After its version or its features changed, a crate is built into another folder. */
static bool is_outdated(const Crate *crate, const Crates *crates) {
    ARRAY_EACH(other, *crates)
        if (!crate->is_new && other->is_new && strcmp(other->root, crate->root) == 0)
            return true;
    return false;
}

static const char *read_flags(CapturePlan *plan, const Crate *crate) {
    Buffer flags = {0};
    for (Text rest = text_of(read_note(plan, crate->folder, "flags")); rest.length;)
        build_add_flag_to_keep(&flags, text_take_field(&rest, "\n"));
    return flags.length ? arena_keep(&plan->arena, &flags).data : NULL;
}

static bool gather(CapturePlan *plan, Error *error) {
    (void)error;
    Crates crates = list_crates(plan);
    ARRAY_EACH(crate, crates) {
        if (is_outdated(crate, &crates)) {
            unlink(arena_printf(&plan->arena, "%s/root", crate->folder).data);
            continue;
        }
        const char *start = read_note(plan, crate->folder, "start");
        if (strcmp(plan_absolute_path(plan, start), plan_absolute_path(plan, ".")) != 0)
            plan->source_folder = start;
        const char *flags = read_flags(plan, crate);
        WordList paths = plan_list_folder(plan, crate->folder);
        ARRAY_EACH(path, paths)
            if (text_ends(text_of(*path), ".yaml"))
                plan_add_file(plan, *path, path_ending(text_of(*path), 1).data,
                              plan_path_subject(plan, "source", crate->root))
                    ->flags = flags;
    }
    return true;
}

static const char *prepare_wrapper(CapturePlan *plan, Error *error) {
    static const char wrapper[] = {
#include "data/capture/rustc.sh.inc"
        '\0'};
    plan_set(plan, "OPTSCOPE_REMARKS", crates_folder(plan));
    ARRAY_PUSH(plan->usual_names, "*-cgu.*.opt.yaml");
    plan->gather = gather;
    return plan_write_tool(plan, WRAPPER, wrapper, error);
}

bool prepare_rustc(CapturePlan *plan, Error *error) {
    const char *path = prepare_wrapper(plan, error);
    if (!path)
        return false;
    if (!plan_find(plan, "-O") && !plan_find(plan, "*opt-level=[!0]") && !plan_find(plan, "@*"))
        plan->note = "nothing is optimized without -O";
    plan->if_nothing = "it generated no code";
    PLAN_INSERT(plan, plan->program, path);
    return true;
}

/* RUSTFLAGS would hide the flags of Cargo's configuration, and rebuild every dependency. */
bool prepare_cargo(CapturePlan *plan, Error *error) {
    if (!prepare_wrapper(plan, error))
        return false;
    if (!plan_find(plan, "--release") && !plan_find(plan, "-r") && !plan_find(plan, "--profile*") &&
        !plan_find(plan, "bench"))
        plan->note = "without --release, Cargo usually optimizes nothing";
    plan->if_nothing = "it generated no code for this workspace; try cargo build --release";
    Text own = plan_variable(plan, "RUSTC_WORKSPACE_WRAPPER");
    if (own.length)
        plan_set(plan, "OPTSCOPE_NEXT_WRAPPER", own.data);
    /* Cargo names its output after the wrapper, so this has no folder that changes. */
    plan_set(plan, "RUSTC_WORKSPACE_WRAPPER", WRAPPER);
    plan_search_tools(plan, "PATH");
    return true;
}
