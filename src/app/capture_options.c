#include "app/capture_options.h"

#include "base/path.h"

static WordList borrow_paths(const PathList *paths) {
    return (WordList){paths->items, paths->count};
}

static bool check_capture(Options *options, CaptureRequest *capture, size_t side, Error *error) {
    WordList *command = &capture->command;
    if (!capture_is_asked(capture))
        return !capture->keep || FAIL(error, "--keep needs --run COMMAND, or --build");
    if (command->count > 1 && strcmp(command->items[0], "--") == 0)
        memmove(command->items, command->items + 1, --command->count * sizeof *command->items);
    if (command->count && (command->items[0][0] == '-' || !command->items[0][0]))
        return FAIL(error, "--run takes the rest of the line as a command, so it comes last");
    capture->sources = &options->sources;
    capture->inputs = borrow_paths(&options->paths[side]);
    if (options->run_count > 1)
        capture->baseline = borrow_paths(&options->paths[side == SIDE_A ? SIDE_B : SIDE_A]);
    return true;
}

/* The folders need not exist yet. */
static bool is_within(const char *inner, const char *outer) {
    Buffer first = {0}, second = {0};
    path_add_tidy(&first, text_of(inner));
    path_add_tidy(&second, text_of(outer));
    bool is_under = path_is_under(buffer_text(&first), buffer_text(&second));
    buffer_free(&first);
    buffer_free(&second);
    return is_under;
}

bool capture_options_finish(Options *options, size_t runs, Error *error) {
    const char *keep_a = options->baseline_capture.keep, *keep_b = options->capture.keep;
    options->capture.runs = options->baseline_capture.runs = runs;
    if (runs && !options->capture.command.count && !options->baseline_capture.command.count)
        return FAIL(error, "--runs needs --run COMMAND, after it");
    if (keep_a && keep_b && (is_within(keep_a, keep_b) || is_within(keep_b, keep_a)))
        return FAIL(error, "the two runs need folders of their own for --keep");
    return check_capture(options, &options->baseline_capture, SIDE_A, error) &&
           check_capture(options, &options->capture, options->run_count - 1, error);
}

bool capture_options_end_command(const Options *options, char **words, char **end) {
    bool is_literal = strcmp(options->capture.command.items[0], "--") == 0;
    if (is_literal || options->run_count > 1 || strcmp(*words, "--vs") != 0)
        return false;
    while (++words < end) {
        Text rest = text_of(*words), name = text_take_field(&rest, "=");
        if (text_is(name, "--run") || text_is(name, "--build"))
            return true;
    }
    return false;
}
