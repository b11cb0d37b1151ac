#include "load/archive.h"

#include "base/path.h"
#include "catalog/catalog.h"
#include "input/kept_index.h"
#include "input/members.h"
#include "load/capture_name.h"
#include "load/diagnose.h"
#include "load/merge.h"

typedef struct {
    Run *run;
    ScanOptions *options;
    const LeftOut *left_out;
    Text wanted;       /* the path under which members are read */
    bool is_named;     /* by the person, and so is each archive on the way to `wanted` */
    ARRAY(Run *) held; /* members that must come in the order of a folder's files */
    uint64_t count;
    /* The paths of the latest member, and of the latest that was a capture. The members of an inner
     * archive come just before it, so these tell what it held. */
    Buffer latest_member, latest_capture;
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
        if ((*domain)->inputs_pair_by_order && input_holds(member->inputs.items, (*domain)->id))
            return true;
    return false;
}

static void mark_as_archive(Sink *sink) {
    input_add_format(sink_input(sink), FORMAT_OF_ARCHIVES);
}

static bool is_capture(const Run *member) {
    CaptureName name = capture_name_of(run_input_path(member, 0));
    return member->inputs.items[0].format_count || (name.kind == NAME_OWN && !name.is_archive);
}

/* A source tree or a build folder holds other archives than those of captures, and damage to them
 * loses nothing. We cannot see past the damage, though. So outside test data such an archive gets a
 * notice, and is a loss if not one of its files could be read. */
static void report_damage(const ArchiveLoad *load, Sink *sink, const char *cause) {
    Text path = run_input_path(sink->run, sink->input);
    CaptureName name = capture_name_of(path);
    bool has_members = path_is_under(buffer_text(&load->latest_member), path);
    bool has_captures = path_is_under(buffer_text(&load->latest_capture), path);
    bool is_named = load->is_named && path_is_under(load->wanted, path);
    if (has_captures || is_named || (!has_members && name.kind != NAME_OTHER)) {
        mark_as_archive(sink);
        if (has_members)
            sink_warn(sink, PROBLEM_LOSS, 0, "%s", cause);
        else
            sink_refuse(sink, 0, "%s", cause);
    } else if (name.kind != NAME_OTHER) {
        mark_as_archive(sink);
        sink_warn(sink, PROBLEM_NOTICE, 0, "%s; no capture is in what could be read", cause);
    } else {
        sink_input(sink)->passed_over = sink_intern(sink, text_of(cause));
    }
}

static void read_member(void *context, const Member *member) {
    ArchiveLoad *load = context;
    Text path = text_of(member->path);
    bool holds_wanted = member->kind == MEMBER_ARCHIVE && path_is_under(load->wanted, path);
    if (!path_is_under(path, load->wanted) && !holds_wanted)
        return;
    if (text_contains(text_from(path, load->wanted.length), "/" KEPT_OWN_FOLDER "/"))
        return;
    load->count += path_is_under(path, load->wanted);
    Run *run = run_new(catalog_domains, load->options->settings);
    Sink sink = {.run = run, .input = run_add_input(run, member->path, false)};
    if (member->kind == MEMBER_FILE) {
        if (!left_out_mark(load->left_out, run, sink.input))
            pieces_scan(run, member->stream, load->options);
    } else if (member->kind == MEMBER_SPECIAL) {
        diagnosis_pass_over(&sink, member->problem);
    } else if (member->problem) {
        report_damage(load, &sink, member->problem);
    } else {
        mark_as_archive(&sink);
    }
    buffer_set(&load->latest_member, path);
    if (member->kind != MEMBER_ARCHIVE && is_capture(run))
        buffer_set(&load->latest_capture, path);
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

void archive_load(Sink *sink, Stream *stream, Text inside, ScanOptions *options,
                  const LeftOut *left_out) {
    const char *path = run_input_path(sink->run, sink->input).data;
    Buffer wanted = {0}, tidy = {0};
    path_add_tidy(&tidy, inside);
    buffer_printf(&wanted, tidy.length ? "%s/%s" : "%s", path, buffer_string(&tidy));
    ArchiveLoad load = {sink->run, options, left_out, buffer_text(&wanted),
                        sink_input(sink)->named};
    Error error;
    bool is_sound =
        members_visit(stream, path, &(MemberVisitor){read_member, &load, &member_limits}, &error);
    ARRAY_SORT(load.held, in_folder_order);
    ARRAY_EACH(part, load.held)
        merge_and_free(sink->run, *part);
    sink_input(sink)->bytes = stream_stored_bytes(stream);
    if (is_sound)
        mark_as_archive(sink);
    else
        report_damage(&load, sink, error.message);
    if (is_sound && !load.count && tidy.length)
        sink_refuse(sink, 0, "the archive does not hold %s", buffer_string(&tidy));
    ARRAY_FREE(load.held);
    buffer_free(&load.latest_member);
    buffer_free(&load.latest_capture);
    buffer_free(&wanted);
    buffer_free(&tidy);
}
