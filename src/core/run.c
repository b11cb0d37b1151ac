#include "core/run.h"

#include "base/path.h"
#include "core/domain.h"

#include <inttypes.h>

Run *run_new(const Domain *const *domains, const Settings *settings) {
    Run *run = MEMORY_NEW(Run, 1);
    run->domains = domains;
    for (DomainId id = 0; id < DOMAIN_COUNT; id++) {
        run->indexes[id] = memory_zeroed(1, domains[id]->index_size);
        if (domains[id]->index_start)
            domains[id]->index_start(run, settings);
    }
    return run;
}

void run_free(Run *run) {
    if (!run)
        return;
    interner_free(&run->strings);
    ARRAY_EACH(input, run->inputs)
        ARRAY_FREE(input->problems);
    ARRAY_FREE(run->inputs);
    for (DomainId id = 0; id < DOMAIN_COUNT; id++) {
        run->domains[id]->index_free(run);
        free(run->indexes[id]);
    }
    free(run);
}

uint32_t run_add_input(Run *run, const char *path, bool named) {
    StringId id = interner_add(&run->strings, text_of(path));
    ARRAY_PUSH(run->inputs, (Input){.path = id, .named = named, .passed_over = NO_ID});
    return (uint32_t)run->inputs.count - 1;
}

void run_add_problem(Run *run, uint32_t input, Severity severity, uint64_t line, Text cause) {
    Input *owner = &run->inputs.items[input];
    if (owner->problems.count >= INPUT_PROBLEMS_MOST &&
        severity <= ARRAY_LAST(owner->problems).severity)
        owner->unlisted_problems++;
    else
        ARRAY_PUSH(owner->problems, (Problem){severity, line, interner_add(&run->strings, cause)});
}

bool input_has_format(const Input *input, const char *format) {
    for (size_t i = 0; i < input->format_count; i++)
        if (strcmp(input->formats[i], format) == 0)
            return true;
    return false;
}

void input_add_format(Input *input, const char *format) {
    if (!input_has_format(input, format) && input->format_count < INPUT_FORMATS_MOST)
        input->formats[input->format_count++] = format;
}

static void merge_input(Run *run, const Run *more, const Input *part, const MergeMap *map) {
    if (!part->resumes)
        run_add_input(run, run_text(more, part->path).data, part->named);
    Input *input = &ARRAY_LAST(run->inputs);
    ARRAY_EACH(problem, part->problems)
        run_add_problem(run, (uint32_t)run->inputs.count - 1, problem->severity,
                        problem->line ? input->lines + problem->line : 0,
                        run_text(more, problem->cause));
    for (size_t i = 0; i < part->format_count; i++)
        input_add_format(input, part->formats[i]);
    input->domains |= part->domains;
    if (!input->producer)
        input->producer = part->producer;
    if (input->language == LANGUAGE_UNKNOWN)
        input->language = part->language;
    input->modified = part->modified;
    input->bytes += part->bytes;
    input->lines += part->lines;
    input->records += part->records;
    input->skipped += part->skipped;
    input->unlisted_problems += part->unlisted_problems;
    input->passed_over = input->format_count ? NO_ID : merge_string(map, part->passed_over);
}

void run_merge(Run *run, const Run *more) {
    StringId *strings = interner_merge(&run->strings, &more->strings);
    bool resumes = more->inputs.count && more->inputs.items[0].resumes;
    MergeMap map = {strings, (uint32_t)run->inputs.count - resumes};
    ARRAY_EACH(part, more->inputs)
        merge_input(run, more, part, &map);
    for (DomainId id = 0; id < DOMAIN_COUNT; id++)
        run->domains[id]->index_merge(run, more, &map);
    free(strings);
}

void run_finish(Run *run, const SourceSearch *search, const Cancel *cancel) {
    for (DomainId id = 0; id < DOMAIN_COUNT && !run->finished; id++)
        if (run->domains[id]->index_finish)
            run->domains[id]->index_finish(run, search, cancel);
    run->finished = true;
}

bool run_is_within_limits(const Run *run, Error *error) {
    for (DomainId id = 0; id < DOMAIN_COUNT; id++) {
        const Domain *domain = run->domains[id];
        if (domain->index_within_limits && !domain->index_within_limits(run, error))
            return false;
    }
    return true;
}

Text run_input_folder(const Run *run, uint32_t input) {
    return path_folder(run_input_path(run, input));
}

bool run_has_problem(const Run *run, Severity at_least) {
    ARRAY_EACH(input, run->inputs)
        ARRAY_EACH(problem, input->problems)
            if (problem->severity >= at_least)
                return true;
    return false;
}

bool run_has_records(const Run *run) {
    ARRAY_EACH(input, run->inputs)
        if (input->records)
            return true;
    return false;
}

void run_describe_problem(const Run *run, const Input *input, const Problem *problem, Buffer *out) {
    Text path = run_text(run, input->path);
    buffer_add(out, text_is(path, "-") ? TEXT("standard input") : path);
    if (problem->line)
        buffer_printf(out, ":%" PRIu64, problem->line);
    buffer_add_string(out, ": ");
    buffer_add(out, run_text(run, problem->cause));
}
