#include "tests/support/screen.h"

#include "base/utf8.h"
#include "tests/support/shell.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>
#include <vterm.h>

#define CLEAR "\033[H\033[2J"
#define GAP " … "

enum { DEADLINE_SECONDS = 30, SILENCE_MS = 1000, BYTES_SHOWN = 3000 };

typedef struct {
    pid_t shell; /* 0 once it has ended */
    pid_t job;
    int status;
    int terminal, input; /* our ends; -1 once closed */
    int life;            /* a pipe that closes when the shell ends */
    struct termios first_modes;
    Buffer bytes;
    size_t emulated; /* how many of the bytes */
    VTerm *emulator; /* NULL in the middle of a resize */
    int rows, columns;
    bool on_other_screen, cursor_hidden, reports_mouse;
} Rig;

static Rig rig;

static int on_property(VTermProp property, VTermValue *value, void *context) {
    (void)context;
    if (property == VTERM_PROP_ALTSCREEN)
        rig.on_other_screen = value->boolean;
    else if (property == VTERM_PROP_CURSORVISIBLE)
        rig.cursor_hidden = !value->boolean;
    else if (property == VTERM_PROP_MOUSE)
        rig.reports_mouse = value->number != VTERM_PROP_MOUSE_NONE;
    return 1;
}

static void start_emulator(void) {
    static const VTermScreenCallbacks callbacks = {.settermprop = on_property};
    rig.emulator = vterm_new(rig.rows, rig.columns);
    vterm_set_utf8(rig.emulator, true);
    VTermScreen *screen = vterm_obtain_screen(rig.emulator);
    vterm_screen_enable_altscreen(screen, true);
    vterm_screen_set_callbacks(screen, &callbacks, NULL);
    vterm_screen_reset(screen, true);
}

static void set_size(int columns, int rows) {
    rig.columns = columns;
    rig.rows = rows;
    struct winsize size = {.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns};
    assert_int_equal(ioctl(rig.terminal, TIOCSWINSZ, &size), 0);
}

static void close_end(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void open_pipe(int ends[static 2]) {
    assert_int_equal(pipe(ends), 0);
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

static void clear_rig(void) {
    if (rig.emulator)
        vterm_free(rig.emulator);
    if (rig.rows) {
        close_end(&rig.terminal);
        close_end(&rig.input);
        close_end(&rig.life);
    }
    buffer_free(&rig.bytes);
    rig = (Rig){0};
}

void screen_launch(Launch launch) {
    assert_int_equal(rig.shell, 0);
    clear_rig();
    scratch_folder();
    rig.terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(rig.terminal >= 0 && grantpt(rig.terminal) == 0 && unlockpt(rig.terminal) == 0);
    const char *name = test_printf("%s", ptsname(rig.terminal));
    /* Held open from the start, or a read would take the terminal for closed. */
    int far_end = open(name, O_RDWR | O_NOCTTY | O_CLOEXEC), life[2], input[2] = {-1, -1};
    assert_int_equal(tcgetattr(far_end, &rig.first_modes), 0);
    set_size(80, 24);
    start_emulator();
    open_pipe(life);
    if (launch.pipes_input)
        open_pipe(input);
    rig.life = life[0];
    rig.input = input[1];
    rig.shell = fork();
    if (!rig.shell) {
        close_end(&rig.terminal);
        close_end(&rig.input);
        shell_run(name, &launch, input[0], life[1]);
    }
    close_end(&far_end);
    close_end(&life[1]);
    close_end(&input[0]);
    assert_true(rig.shell > 0);
    assert_int_equal(read(rig.life, &rig.job, sizeof rig.job), sizeof rig.job);
}

static void browse_example(const char *option, const char *view) {
    BROWSE(option, "--view", view);
    expect_shown("? help … /");
}

void browse_demo(const char *view) {
    browse_example("--demo", view);
}

void browse_demo_pair(const char *view) {
    browse_example("--demo=compare", view);
}

const char *write_graphs(size_t count) {
    Buffer lines = {0};
    for (size_t i = 1; i <= count; i++)
        buffer_printf(&lines, "%032zx g%03zu %zu %zu 0\n", i, i, i, 1000 - i);
    scratch_file("graphs.txt", arena_keep(test_arena(), &lines));
    return "graphs.txt";
}

/* libvterm misreads a character that comes in two parts, so an unfinished one is held back. */
static void emulate(void) {
    Text fresh = text_from(buffer_text(&rig.bytes), rig.emulated);
    size_t last = fresh.length;
    while (last && (fresh.data[--last] & 0xc0) == 0x80)
        continue;
    Text tail = text_from(fresh, last);
    if (tail.length && tail.length < 4 && utf8_take(&tail) == UTF8_INVALID)
        fresh.length = last;
    if (rig.emulator && fresh.length)
        rig.emulated += vterm_input_write(rig.emulator, fresh.data, fresh.length);
}

/* Takes in some output, or else the shell's end. False if neither came in time. */
static bool take_event(int timeout_ms) {
    struct pollfd watched[] = {{.fd = rig.terminal, .events = POLLIN},
                               {.fd = rig.life, .events = POLLIN}};
    if (!rig.shell || poll(watched, COUNT_OF(watched), timeout_ms) <= 0)
        return false;
    char block[4096];
    ssize_t count = watched[0].revents ? read(rig.terminal, block, sizeof block) : 0;
    if (count > 0) {
        buffer_add(&rig.bytes, (Text){block, (size_t)count});
        emulate();
    } else if (watched[1].revents) {
        waitpid(rig.shell, &rig.status, 0);
        rig.shell = 0;
    }
    return true;
}

static time_t seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec;
}

static time_t new_deadline(void) {
    return seconds_now() + DEADLINE_SECONDS;
}

static bool advance(time_t deadline) {
    time_t left = deadline - seconds_now();
    return left > 0 && take_event((int)left * 1000);
}

static VTermScreenCell cell_on_screen(int row, int column) {
    VTermScreenCell cell = {0};
    if (rig.emulator)
        vterm_screen_get_cell(vterm_obtain_screen(rig.emulator), (VTermPos){row, column}, &cell);
    return cell;
}

/* Adds a line from `first` on, and returns whether any of that is in reverse video. */
static bool add_line(Buffer *out, int row, int first) {
    bool reversed = false;
    for (int column = first; column < rig.columns; column++) {
        VTermScreenCell cell = cell_on_screen(row, column);
        bool is_second_half = cell.chars[0] == UINT32_MAX;
        reversed |= cell.attrs.reverse;
        if (!cell.chars[0])
            buffer_add_char(out, ' ');
        for (size_t i = 0; i < COUNT_OF(cell.chars) && cell.chars[i] && !is_second_half; i++)
            utf8_add(out, cell.chars[i]);
    }
    return reversed;
}

static const char *screen_text(void) {
    Buffer all = {0};
    for (int row = 0; row < rig.rows; row++) {
        add_line(&all, row, 0);
        buffer_add_char(&all, '\n');
    }
    return arena_keep(test_arena(), &all).data;
}

/* A NUL is only padding for a slow terminal. */
const char *screen_bytes(void) {
    Buffer all = {0};
    for (size_t i = 0; i < rig.bytes.length; i++)
        if (rig.bytes.data[i])
            buffer_add_char(&all, rig.bytes.data[i]);
    return arena_keep(test_arena(), &all).data;
}

static bool matches(Text line, Text wanted) {
    while (wanted.length) {
        Text part = text_take_field(&wanted, GAP);
        size_t at = text_search(line, part);
        if (at == TEXT_NOT_FOUND)
            return false;
        line = text_from(line, at + part.length);
    }
    return true;
}

/* -1 if no line has it. */
static int find_line(const char *text, bool must_be_selected) {
    Buffer line = {0};
    int found = -1;
    for (int row = 0; row < rig.rows && found < 0; row++) {
        buffer_clear(&line);
        bool is_selected = add_line(&line, row, 0) && row > 0;
        if ((is_selected || !must_be_selected) && matches(buffer_text(&line), text_of(text)))
            found = row;
    }
    buffer_free(&line);
    return found;
}

int screen_column_of(const char *text) {
    int row = find_line(text, false), column = 0;
    assert_true(row >= 0);
    Buffer rest = {0};
    do {
        buffer_clear(&rest);
        add_line(&rest, row, ++column);
    } while (text_contains(buffer_text(&rest), text));
    buffer_free(&rest);
    return column - 1;
}

bool screen_has_colour(void) {
    for (int i = 0; i < rig.rows * rig.columns; i++) {
        VTermScreenCell cell = cell_on_screen(i / rig.columns, i % rig.columns);
        if (!VTERM_COLOR_IS_DEFAULT_FG(&cell.fg) || !VTERM_COLOR_IS_DEFAULT_BG(&cell.bg))
            return true;
    }
    return false;
}

static uint32_t rgb_of(VTermColor colour, uint32_t usual) {
    static const uint32_t basic[] = {0x000000, 0xf2777a, 0x99cc99, 0xffcc66,
                                     0x6699cc, 0xcc99cc, 0x66cccc, 0xd8d8d8};
    if (VTERM_COLOR_IS_DEFAULT_FG(&colour) || VTERM_COLOR_IS_DEFAULT_BG(&colour))
        return usual;
    if (VTERM_COLOR_IS_INDEXED(&colour) && colour.indexed.idx < COUNT_OF(basic))
        return basic[colour.indexed.idx];
    vterm_screen_convert_color_to_rgb(vterm_obtain_screen(rig.emulator), &colour);
    return (uint32_t)(colour.rgb.red << 16 | colour.rgb.green << 8 | colour.rgb.blue);
}

ScreenCell screen_cell(int row, int column) {
    VTermScreenCell cell = cell_on_screen(row, column);
    uint32_t front = rgb_of(cell.fg, SCREEN_FOREGROUND), back = rgb_of(cell.bg, SCREEN_BACKGROUND);
    return (ScreenCell){cell.chars[0] ? cell.chars[0] : ' ', cell.attrs.reverse ? back : front,
                        cell.attrs.reverse ? front : back, cell.attrs.bold};
}

bool screen_is_restored(void) {
    struct termios modes;
    assert_int_equal(tcgetattr(rig.terminal, &modes), 0);
    const struct termios *first = &rig.first_modes;
    return modes.c_lflag == first->c_lflag && modes.c_iflag == first->c_iflag &&
           modes.c_oflag == first->c_oflag && !rig.on_other_screen && !rig.cursor_hidden &&
           !rig.reports_mouse;
}

void screen_wipe(void) {
    screen_wait_for_silence();
    vterm_input_write(rig.emulator, CLEAR, strlen(CLEAR));
}

/* A sanitizer's report is longer than the screen, so after an end the last bytes are shown too. */
static void show_failure(const char *wanted) {
    fprintf(stderr, "expected %s; the screen is:\n%s", wanted, screen_text());
    if (rig.shell)
        return;
    Text last =
        text_from(buffer_text(&rig.bytes), rig.bytes.length - MIN(rig.bytes.length, BYTES_SHOWN));
    fprintf(stderr, "the program ended with status %d, having last sent:\n",
            WEXITSTATUS(rig.status));
    for (size_t i = 0; i < last.length; i++)
        fputc(last.data[i] == '\033' || !last.data[i] ? '^' : last.data[i], stderr);
    fputc('\n', stderr);
}

static void await(time_t deadline, const char *wanted, const char *file, int line) {
    if (advance(deadline))
        return;
    show_failure(wanted);
    _fail(file, line);
}

static bool holds(Seen where, const char *text) {
    if (where == SEEN_IN_BYTES)
        return text_contains(buffer_text(&rig.bytes), text);
    return (find_line(text, where == SEEN_SELECTED) >= 0) == (where != SEEN_NOWHERE);
}

void screen_expect(Seen where, const char *text, const char *file, int line) {
    static const char *const places[] = {[SEEN_ANYWHERE] = "on the screen",
                                         [SEEN_NOWHERE] = "to go",
                                         [SEEN_SELECTED] = "selected",

                                         [SEEN_IN_BYTES] = "to be sent"};
    const char *wanted = test_printf("'%s' %s", text, places[where]);
    for (time_t deadline = new_deadline(); !holds(where, text);)
        await(deadline, wanted, file, line);
}

void press(const char *keys) {
    assert_int_equal(write(rig.terminal, keys, strlen(keys)), strlen(keys));
}

void press_tab(const char *name) {
    const char *label = test_printf(" %s", name);
    screen_expect(SEEN_ANYWHERE, label, __FILE__, __LINE__);
    const char *text = screen_text(), *found = strstr(text, label);
    assert_true(found > text && found < strchr(text, '\n'));
    press(test_printf("%c", found[-1]));
}

/* What was drawn for the old size is passed over: it can crash libvterm at the new one. */
void screen_resize(int columns, int rows) {
    vterm_free(rig.emulator);
    rig.emulator = NULL;
    size_t before = rig.bytes.length, at;
    set_size(columns, rows);
    for (time_t deadline = new_deadline();
         (at = text_find(text_from(buffer_text(&rig.bytes), before), CLEAR)) == TEXT_NOT_FOUND;)
        await(deadline, "a new frame", __FILE__, __LINE__);
    start_emulator();
    rig.emulated = before + at;
    emulate();
}

void screen_signal(int number) {
    assert_true(rig.shell);
    assert_int_equal(kill(rig.job, number), 0);
}

void screen_hang_up(void) {
    close_end(&rig.terminal);
}

void screen_feed(Text data) {
    assert_int_equal(write(rig.input, data.data, data.length), data.length);
}

void screen_end_input(void) {
    close_end(&rig.input);
}

int screen_wait_for_exit(void) {
    for (time_t deadline = new_deadline(); rig.shell;)
        await(deadline, "the program to end", __FILE__, __LINE__);
    return WEXITSTATUS(rig.status);
}

void screen_wait_for_silence(void) {
    for (time_t deadline = new_deadline(); take_event(SILENCE_MS);)
        if (seconds_now() > deadline)
            fail_msg("the program never stops drawing");
    assert_true(rig.shell);
}

static bool quit(void) {
    static const char keys[] = ESCAPE ESCAPE "Q";
    bool sent = write(rig.terminal, keys, strlen(keys)) > 0;
    for (time_t deadline = new_deadline(); sent && advance(deadline);)
        continue;
    if (!rig.shell && rig.status == 0)
        return true;
    show_failure("Q to quit with status 0");
    if (rig.shell) {
        if (rig.job > 0)
            kill(rig.job, SIGKILL);
        waitpid(rig.shell, NULL, 0);
    }
    return false;
}

int screen_teardown(void **state) {
    bool ended_well = !rig.shell || quit();
    clear_rig();
    support_teardown(state);
    return ended_well ? 0 : -1;
}
