#include "machine/locate.h"

#include "base/path.h"
#include "input/owners.h"
#include "input/whole_file.h"

typedef struct {
    const Run *run;
    const Binary *binary;
    const SourceSearch *places;
    Text recorded_path;
    Text build_id; /* the profile's, or else that of the binary once it is found */
    BinaryFiles files;
    Interner tried;
    bool is_in_kept_folder; /* which may lie in an archive */
} Search;

static bool is_done(const Search *search) {
    return search->files.code && search->files.debug && search->files.debug->has_lines;
}

/* perf keeps 20 bytes of an id, and before Linux 5.11 it padded a shorter one with zeros. */
static bool is_same_id(Text recorded, Text own) {
    enum { RECORDED_MOST = 40 };
    own = text_head(own, RECORDED_MOST);
    Text padding = text_from(text_head(recorded, RECORDED_MOST), own.length);
    while (text_take(&padding, "0"))
        continue;
    return own.length && !padding.length && text_equal(text_head(recorded, own.length), own);
}

/* Whether a segment, in whole pages, is as long as the code that was mapped. If so, sets where
 * those pages start. */
static bool fits_mapping(const ElfFile *file, const Binary *binary, uint64_t *start) {
    static const uint64_t page_sizes[] = {4 << 10, 16 << 10, 64 << 10};
    for (size_t i = 0; i < COUNT_OF(page_sizes); i++) {
        uint64_t mask = page_sizes[i] - 1;
        ARRAY_EACH(segment, file->segments) {
            *start = segment->address & ~mask;
            if (((segment->address + segment->size + mask) & ~mask) - *start == binary->map_length)
                return true;
        }
    }
    return false;
}

/* A copy may be of any age, but the very file that ran must be older than the profile. */
static bool was_written_since(const Search *search, const ElfFile *file) {
    time_t recorded = search->run->inputs.items[search->binary->input].modified;
    struct stat ran;
    return recorded && file->status.st_mtime > recorded &&
           stat(search->recorded_path.data, &ran) == 0 && ran.st_dev == file->status.st_dev &&
           ran.st_ino == file->status.st_ino;
}

static bool is_right_build(const Search *search, const ElfFile *file) {
    if (search->build_id.length)
        return is_same_id(search->build_id, file->build_id);
    const ElfFile *code = search->files.code;
    if (code)
        return code->debug_link.length && elf_file_checksum(file) == code->debug_link_checksum;
    uint64_t start;
    return file->has_code && fits_mapping(file, search->binary, &start) &&
           !was_written_since(search, file);
}

static int richness(const ElfFile *file) {
    return file ? 2 * file->has_lines + file->has_symbols : 0;
}

static void take(Search *search, ElfFile *file) {
    BinaryFiles *files = &search->files;
    if (!files->code && file->has_code) {
        files->code = file;
        if (!search->build_id.length)
            search->build_id = file->build_id;
    }
    if (richness(file) > richness(files->debug)) {
        if (files->debug != files->code)
            elf_file_close(files->debug);
        files->debug = file;
    }
    if (file != files->code && file != files->debug)
        elf_file_close(file);
}

PRINTF_LIKE(2, 3)
static void try_path(Search *search, const char *format, ...) {
    if (is_done(search))
        return;
    Buffer path = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&path, format, arguments);
    va_end(arguments);
    uint32_t count = interner_count(&search->tried);
    bool is_new = interner_add(&search->tried, buffer_text(&path)) == count;
    bool is_input =
        search->is_in_kept_folder || run_find(search->run, buffer_string(&path)) != NO_ID;
    ElfFile *file = is_new ? elf_file_open(buffer_string(&path), is_input) : NULL;
    buffer_free(&path);
    if (file && is_right_build(search, file)) {
        take(search, file);
    } else if (file) {
        if (!search->files.other_build.length) {
            buffer_add(&search->files.other_build, file->path);
            search->files.other_build_time = file->status.st_mtime;
        }
        elf_file_close(file);
    }
}

/* The binary at that path, and a debug file beside it. */
static void try_binary(Search *search, Text folder, Text name) {
    const char *slash = folder.length && !text_ends(folder, "/") ? "/" : "";
    try_path(search, "%.*s%s%.*s", TEXT_ARGS(folder), slash, TEXT_ARGS(name));
    try_path(search, "%.*s%s%.*s.debug", TEXT_ARGS(folder), slash, TEXT_ARGS(name));
    const ElfFile *code = search->files.code;
    if (!code || !code->debug_link.length)
        return;
    const char *link = code->debug_link.data;
    Text own = path_folder(code->path);
    try_path(search, "%.*s%s", TEXT_ARGS(own), link);
    try_path(search, "%.*s.debug/%s", TEXT_ARGS(own), link);
    try_path(search, "/usr/lib/debug/%.*s%s", TEXT_ARGS(own), link);
    try_path(search, "%.*s%s%s", TEXT_ARGS(folder), slash, link);
}

/* Records from outside the profile's kept folder that are newer than it tell of a later build. */
static bool has_later_records(const Search *search) {
    const Run *run = search->run;
    Text folder = run_input_folder(run, search->binary->input);
    for (uint32_t id = 0; id < run->inputs.count; id++) {
        const Input *input = &run->inputs.items[id];
        Text start = text_head(run_input_path(run, id), folder.length);
        if (input_holds(input, DOMAIN_REMARKS) && !text_equal(start, folder) &&
            input->modified > run->inputs.items[search->binary->input].modified)
            return true;
    }
    return false;
}

/* The person's own file is preferred while it is unchanged, so that messages name that. */
static void try_kept_file(Search *search, KeptInput input, const char *ending) {
    Buffer path = {0};
    buffer_printf(&path, "%s%s", search->recorded_path.data, ending);
    const KeptSource *kept = kept_input_source(input, buffer_text(&path));
    struct stat status;
    if (kept && whole_file_has_hash(kept->original, kept->hash)) {
        try_path(search, "%s", kept->original);
    } else if (kept && stat(kept->original, &status) == 0 && has_later_records(search)) {
        buffer_set(&search->files.other_build, text_of(kept->original));
        search->files.other_build_time = status.st_mtime;
        search->files.is_cached = true;
    }
    if (kept) {
        buffer_set(&path, input.folder);
        kept_source_add_copy_path(kept, &path);
        search->is_in_kept_folder = true;
        try_path(search, "%s", buffer_string(&path));
        search->is_in_kept_folder = false;
    }
    buffer_free(&path);
}

static void try_kept(Search *search) {
    KeptSources kept = {0};
    ArchivedSources archived = {0};
    KeptInput input =
        kept_input_find(&kept, &archived, run_input_path(search->run, search->binary->input));
    try_kept_file(search, input, "");
    try_kept_file(search, input, KEPT_DEBUG_ENDING);
    kept_sources_free(&kept);
    archived_sources_free(&archived);
}

static void try_mappings(Search *search) {
    Buffer path = {0};
    ARRAY_EACH(mapping, search->places->mappings)
        if (path_map(&path, search->recorded_path, text_of(*mapping)))
            try_binary(search, TEXT(""), buffer_text(&path));
    buffer_free(&path);
}

/* Under the folder: the whole recorded path, then ever shorter endings of it. */
static void try_endings(Search *search, Text folder) {
    Text name = search->recorded_path;
    for (text_take(&name, "/"); name.length; text_take_field(&name, "/"))
        try_binary(search, folder, name);
}

static void try_beside_inputs(Search *search) {
    try_endings(search, run_input_folder(search->run, search->binary->input));
    ARRAY_EACH(folder, search->places->folders)
        try_endings(search, text_of(*folder));
    Text previous = {0};
    for (uint32_t input = 0; input < search->run->inputs.count && !is_done(search); input++) {
        Text folder = run_input_folder(search->run, input);
        if (!input || !text_equal(folder, previous))
            try_binary(search, folder, path_ending(search->recorded_path, 1));
        previous = folder;
    }
}

static void try_build_id(Search *search) {
    Text head = text_head(search->build_id, 2), rest = text_from(search->build_id, 2);
    try_path(search, "/usr/lib/debug/.build-id/%.*s/%.*s.debug", TEXT_ARGS(head), TEXT_ARGS(rest));
    const char *chosen = getenv("PERF_BUILDID_DIR"), *home = getenv("HOME");
    if (!chosen && !home)
        return;
    bool was_found = search->files.code || search->files.debug;
    static const char *const names[] = {"elf", "debug"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        try_path(search, "%s%s/.build-id/%.*s/%.*s/%s", chosen ? chosen : home,
                 chosen ? "" : "/.debug", TEXT_ARGS(head), TEXT_ARGS(rest), names[i]);
    search->files.is_cached |= !was_found && search->files.code;
}

BinaryFiles binary_files_find(const Run *run, const Binary *binary, const SourceSearch *search) {
    Search state = {.run = run,
                    .binary = binary,
                    .places = search,
                    .recorded_path = run_text(run, binary->path),
                    .build_id = run_text(run, binary->build_id)};
    if (!binary_is_system(state.recorded_path))
        try_kept(&state);
    try_mappings(&state);
    try_binary(&state, TEXT(""), state.recorded_path);
    try_beside_inputs(&state);
    if (state.build_id.length)
        try_build_id(&state);
    interner_free(&state.tried);
    BinaryFiles files = state.files;
    uint64_t start = 0;
    if (!files.code && files.debug && !fits_mapping(files.debug, binary, &start)) {
        elf_file_close(files.debug);
        files.debug = NULL;
    }
    files.offset_to_address = start - binary->map_offset;
    return files;
}

uint64_t binary_files_address(const BinaryFiles *files, uint64_t offset) {
    if (!files->code)
        return offset + files->offset_to_address;
    ARRAY_EACH(segment, files->code->segments)
        if (offset - segment->offset < segment->size)
            return offset - segment->offset + segment->address;
    return 0;
}

void binary_files_close(BinaryFiles *files) {
    if (files->debug != files->code)
        elf_file_close(files->debug);
    elf_file_close(files->code);
    buffer_free(&files->other_build);
    *files = (BinaryFiles){0};
}
