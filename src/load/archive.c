#include "load/archive.h"

#include "base/path.h"
#include "catalog/catalog.h"
#include "input/kept_index.h"
#include "input/members.h"
#include "load/diagnose.h"
#include "load/merge.h"

typedef struct {
    Run *run;
    ScanOptions *options;
    Text wanted;       /* the path under which members are read */
    ARRAY(Run *) held; /* members that must come in the order of a folder's files */
    uint64_t count;
} ArchiveLoad;

/* A folder's files come right after its name, before any longer name. */
static int rank_at(Text path, size_t at) {
    if (at == path.length)
        return -2;
    return path.data[at] == '/' ? -1 : (unsigned char)path.data[at];
}

static int in_folder_order(const void *first, const void *second) {
    Text a = run_input_path(*(Run *const *)first, 0), b = run_input_path(*(Run *const *)second, 0);
    size_t at = 0;
    while (at < MIN(a.length, b.length) && a.data[at] == b.data[at])
        at++;
    return ORDER(rank_at(a, at), rank_at(b, at));
}

static bool pairs_by_order(const Run *member) {
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        if ((*domain)->inputs_pair_by_order &&
            run_input_holds(member, member->inputs.items, *domain))
            return true;
    return false;
}

static void mark_as_archive(Sink *sink) {
    input_add_format(sink_input(sink), FORMAT_OF_ARCHIVES);
}

static bool is_under(Text path, Text folder) {
    Text rest = text_from(path, folder.length);
    return text_equal(text_head(path, folder.length), folder) &&
           (!rest.length || text_starts(rest, "/"));
}

static void read_member(void *context, const Member *member) {
    ArchiveLoad *load = context;
    Text path = text_of(member->path);
    bool holds_wanted = member->kind == MEMBER_ARCHIVE && is_under(load->wanted, path);
    if (!is_under(path, load->wanted) && !holds_wanted)
        return;
    if (text_contains(text_from(path, load->wanted.length), "/" KEPT_OWN_FOLDER "/"))
        return;
    load->count += is_under(path, load->wanted);
    Run *run = run_new(catalog_domains, load->options->settings);
    Sink sink = {.run = run, .input = run_add_input(run, member->path, false)};
    if (member->kind == MEMBER_FILE) {
        pieces_scan(run, member->stream, load->options);
    } else if (member->kind == MEMBER_SPECIAL) {
        diagnosis_pass_over(&sink, member->problem);
    } else {
        mark_as_archive(&sink);
        if (member->problem)
            sink_refuse(&sink, 0, "%s", member->problem);
    }
    Input *input = sink_input(&sink);
    input->modified = member->modified;
    input->bytes = MAX(input->bytes, member->size);
    if (member->is_repeat && input->records)
        sink_warn(&sink, PROBLEM_LOSS, 0,
                  "the archive holds two files of this name, and both are counted; make it anew");
    if (pairs_by_order(run))
        ARRAY_PUSH(load->held, run);
    else
        merge_and_free(load->run, run);
}

void archive_load(Sink *sink, Stream *stream, Text inside, ScanOptions *options) {
    const char *path = run_input_path(sink->run, sink->input).data;
    Buffer wanted = {0}, tidy = {0};
    path_add_tidy(&tidy, inside);
    buffer_printf(&wanted, tidy.length ? "%s/%s" : "%s", path, buffer_string(&tidy));
    ArchiveLoad load = {sink->run, options, buffer_text(&wanted)};
    mark_as_archive(sink);
    Error error;
    bool is_sound =
        members_visit(stream, path, &(MemberVisitor){read_member, &load, &member_limits}, &error);
    ARRAY_SORT(load.held, in_folder_order);
    ARRAY_EACH(part, load.held)
        merge_and_free(sink->run, *part);
    sink_input(sink)->bytes = stream_stored_bytes(stream);
    if (!is_sound && load.count)
        sink_warn(sink, PROBLEM_LOSS, 0, "%s", error.message);
    else if (!is_sound)
        sink_refuse(sink, 0, "%s", error.message);
    else if (!load.count && tidy.length)
        sink_refuse(sink, 0, "the archive does not hold %s", buffer_string(&tidy));
    ARRAY_FREE(load.held);
    buffer_free(&wanted);
    buffer_free(&tidy);
}
