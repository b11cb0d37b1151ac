#include "tui/terminal.h"

#include "base/buffer.h"
#include "tui/palette.h"
#include "tui/terminal_restore.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <term.h>
#include <unistd.h>

enum { ESCAPE_DELAY_MS = 20, CONGESTED_BYTES = 256 };

struct Terminal {
    FILE *input;
    SCREEN *screen;
    WINDOW *keys; /* a pad, since reading from a window would redraw it */
    WINDOW *kept; /* see terminal_keep_frame */
    int wake[2];
    Key waiting;
    bool has_waiting;
};

static const struct {
    int curses;
    KeyCode code;
    const char *sequences[3]; /* what terminals send whatever their description says */
} special_keys[] = {
    {KEY_UP, CODE_UP, {"\033[A", "\033OA"}},
    {KEY_DOWN, CODE_DOWN, {"\033[B", "\033OB"}},
    {KEY_RIGHT, CODE_RIGHT, {"\033[C", "\033OC"}},
    {KEY_LEFT, CODE_LEFT, {"\033[D", "\033OD"}},
    {KEY_HOME, CODE_HOME, {"\033[H", "\033OH", "\033[1~"}},
    {KEY_END, CODE_END, {"\033[F", "\033OF", "\033[4~"}},
    {KEY_PPAGE, CODE_PAGE_UP, {"\033[5~"}},
    {KEY_NPAGE, CODE_PAGE_DOWN, {"\033[6~"}},
    {KEY_DC, CODE_DELETE, {"\033[3~"}},
    {KEY_F(1), CODE_F1, {"\033OP", "\033[11~"}},
    {KEY_BTAB, CODE_BACK_TAB, {"\033[Z"}},
    {KEY_BACKSPACE, CODE_BACKSPACE, {NULL}},
    {KEY_ENTER, CODE_ENTER, {NULL}},
};

static const char *capability(const char *name) {
    const char *value = tigetstr(name);
    return value && (intptr_t)value != -1 ? value : "";
}

static bool can_address_cursor(const char *name) {
    int status;
    if (!name || !*name || setupterm(name, STDOUT_FILENO, &status) != OK)
        return false;
    bool can = *capability("cup");
    del_curterm(cur_term);
    return can;
}

/* For a machine with no terminfo database. This type asks little that any emulator lacks. */
static const char *use_built_in_type(void) {
    static const char description[] = {
#include "data/terminal.inc"
        '\0'};
    setenv("TERMINFO", description, true);
    return can_address_cursor("screen-256color") ? "screen-256color" : NULL;
}

static const char *choose_type(Error *notice) {
    static const char *const common[] = {"xterm-256color", "xterm", "screen", "vt100", "ansi"};
    const char *asked = getenv("TERM");
    if (can_address_cursor(asked))
        return asked;
    const char *type = NULL;
    for (size_t i = 0; i < COUNT_OF(common) && !type; i++)
        type = can_address_cursor(common[i]) ? common[i] : NULL;
    type = type ? type : use_built_in_type();
    if (type)
        error_set(notice, "TERM=%.40s is unknown or too simple; using %s", asked ? asked : "",
                  type);
    return type;
}

/* Padding such as $<2> is for curses to interpret. */
static void add_capability(Buffer *out, const char *name) {
    for (Text rest = text_of(capability(name)); rest.length; text_take_field(&rest, ">"))
        buffer_add(out, text_take_field(&rest, "$<"));
}

static void arm_restore(const Terminal *terminal, const struct termios *modes, bool mouse) {
    static const char *const endings[] = {"sgr0", "cnorm", "rmkx"};
    Buffer reset_sequence = {0};
    buffer_add_string(&reset_sequence, mouse ? "\033[?1006;1000l" : "");
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        add_capability(&reset_sequence, endings[i]);
    add_capability(&reset_sequence, *capability("rmcup") ? "rmcup" : "clear");
    terminal_restore_arm(fileno(terminal->input), modes, buffer_text(&reset_sequence),
                         terminal->wake[1]);
    buffer_free(&reset_sequence);
}

static void set_modes(Terminal *terminal, bool mouse) {
    cbreak();
    noecho();
    nonl();
    curs_set(0);
    typeahead(-1);
    idlok(stdscr, true);
    set_escdelay(ESCAPE_DELAY_MS);
    terminal->keys = memory_required(newpad(1, 1));
    keypad(terminal->keys, true);
    nodelay(terminal->keys, true);
    for (size_t i = 0; i < COUNT_OF(special_keys); i++)
        for (size_t j = 0; j < COUNT_OF(special_keys[i].sequences) && special_keys[i].sequences[j];
             j++)
            define_key(special_keys[i].sequences[j], special_keys[i].curses);
    if (mouse) {
        mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
        mouseinterval(0);
    }
    palette_choose();
}

static FILE *open_keyboard(void) {
    int descriptor = isatty(STDIN_FILENO) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                          : open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (descriptor < 0) /* no controlling terminal; the one written to may still be readable */
        descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    return descriptor < 0 ? NULL : fdopen(descriptor, "r");
}

Terminal *terminal_open(bool mouse, Error *notice, Error *error) {
    const char *type = choose_type(notice);
    if (!type) {
        error_set(error,
                  "no terminal description was found; set TERM or TERMINFO, or use --report");
        return NULL;
    }
    Terminal *terminal = MEMORY_NEW(Terminal, 1);
    struct termios modes;
    terminal->input = open_keyboard();
    if (!terminal->input || tcgetattr(fileno(terminal->input), &modes) != 0 ||
        pipe(terminal->wake) != 0) {
        error_from_errno(error, "cannot read keys from the terminal (--report needs none)");
        if (terminal->input)
            fclose(terminal->input);
        free(terminal);
        return NULL;
    }
    for (size_t end = 0; end < 2; end++) {
        fcntl(terminal->wake[end], F_SETFL, O_NONBLOCK);
        fcntl(terminal->wake[end], F_SETFD, FD_CLOEXEC);
    }
    /* Armed before curses starts too, so that it leaves these signals alone. */
    terminal_restore_arm(fileno(terminal->input), &modes, TEXT(""), terminal->wake[1]);
    terminal->screen = memory_required(newterm(type, stdout, terminal->input));
    terminal_restore_disarm();
    arm_restore(terminal, &modes, mouse);
    set_modes(terminal, mouse);
    return terminal;
}

void terminal_give_back(Terminal *terminal) {
    (void)terminal;
    endwin();
    terminal_restore_disarm();
}

void terminal_close(Terminal *terminal) {
    delwin(terminal->keys);
    if (terminal->kept)
        delwin(terminal->kept);
    terminal_give_back(terminal);
    delscreen(terminal->screen);
    fclose(terminal->input);
    close(terminal->wake[0]);
    close(terminal->wake[1]);
    free(terminal);
}

static bool translate_mouse(Key *key) {
    MEVENT event;
    if (getmouse(&event) != OK)
        return false;
    *key = (Key){CODE_CLICK, event.y, event.x};
    if (event.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED))
        key->code = event.bstate & BUTTON4_PRESSED ? CODE_UP : CODE_DOWN;
    return key->code != CODE_CLICK || event.bstate & BUTTON1_PRESSED;
}

static bool translate_special(wint_t code, Key *key) {
    for (size_t i = 0; i < COUNT_OF(special_keys); i++) {
        if ((wint_t)special_keys[i].curses == code) {
            key->code = special_keys[i].code;
            return true;
        }
    }
    return code == KEY_MOUSE && translate_mouse(key);
}

/* After an Esc: swallows the sequence of a key that we do not know, whose letters would otherwise
 * act as commands. */
static bool skip_unknown_sequence(Terminal *terminal) {
    int next = wgetch(terminal->keys);
    if (next != '[') {
        if (next != ERR)
            ungetch(next);
        return false;
    }
    do
        next = wgetch(terminal->keys);
    while (next >= ' ' && next < '@');
    return true;
}

static bool key_is_waiting(Terminal *terminal) {
    while (!terminal->has_waiting) {
        wint_t code;
        int kind = wget_wch(terminal->keys, &code);
        if (kind == ERR)
            return false;
        terminal->waiting = (Key){.code = (KeyCode)code};
        if (kind == KEY_CODE_YES) {
            terminal->has_waiting = translate_special(code, &terminal->waiting);
            continue;
        }
        if (code == '\n' || code == '\b')
            terminal->waiting.code = code == '\n' ? CODE_ENTER : CODE_BACKSPACE;
        terminal->has_waiting = code != CODE_ESCAPE || !skip_unknown_sequence(terminal);
    }
    return true;
}

bool terminal_take_key(Terminal *terminal, Key *key) {
    if (!key_is_waiting(terminal))
        return false;
    *key = terminal->waiting;
    terminal->has_waiting = false;
    return true;
}

bool terminal_wait(Terminal *terminal, int timeout_ms) {
    struct pollfd watched[] = {{.fd = fileno(terminal->input), .events = POLLIN},
                               {.fd = terminal->wake[0], .events = POLLIN}};
    if (key_is_waiting(terminal) || poll(watched, COUNT_OF(watched), timeout_ms) <= 0)
        return true;
    char drained[64];
    while (watched[1].revents && read(terminal->wake[0], drained, sizeof drained) > 0)
        continue;
    return !(watched[0].revents & (POLLHUP | POLLERR | POLLNVAL)) &&
           (!watched[0].revents || isatty(watched[0].fd));
}

void terminal_wake(void *terminal) {
    ssize_t ignored = write(((const Terminal *)terminal)->wake[1], "", 1);
    (void)ignored; /* a full pipe wakes it just as well */
}

bool terminal_is_congested(const Terminal *terminal) {
    int queued = 0;
    ioctl(fileno(terminal->input), TIOCOUTQ, &queued);
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    return queued > CONGESTED_BYTES || poll(&output, 1, 0) == 0;
}

void terminal_begin_frame(Terminal *terminal) {
    struct winsize size;
    if (ioctl(fileno(terminal->input), TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col &&
        is_term_resized(size.ws_row, size.ws_col)) {
        resize_term(size.ws_row, size.ws_col);
        clearok(curscr, true);
    }
    erase();
    leaveok(stdscr, true);
}

void terminal_end_frame(Terminal *terminal) {
    (void)terminal;
    refresh();
    curs_set(!is_leaveok(stdscr));
}

static bool kept_frame_fits(const Terminal *terminal) {
    return terminal->kept && getmaxy(terminal->kept) == LINES && getmaxx(terminal->kept) == COLS;
}

void terminal_keep_frame(Terminal *terminal) {
    if (terminal->kept && !kept_frame_fits(terminal)) {
        delwin(terminal->kept);
        terminal->kept = NULL;
    }
    if (!terminal->kept)
        terminal->kept = memory_required(newpad(LINES, COLS));
    copywin(stdscr, terminal->kept, 0, 0, 0, 0, LINES - 1, COLS - 1, false);
}

bool terminal_recall_frame(Terminal *terminal) {
    return kept_frame_fits(terminal) &&
           copywin(terminal->kept, stdscr, 0, 0, 0, 0, LINES - 1, COLS - 1, false) == OK;
}

void terminal_repaint(Terminal *terminal) {
    (void)terminal;
    clearok(curscr, true);
}

void terminal_copy(Terminal *terminal, Text text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    (void)terminal;
    fputs("\033]52;c;", stdout);
    for (; text.length; text = text_from(text, 3)) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (i < text.length ? (unsigned char)text.data[i] : 0U);
        for (size_t i = 0; i < 4; i++)
            putchar(i <= text.length ? digits[group >> (18 - 6 * i) & 63] : '=');
    }
    putchar('\a');
    fflush(stdout);
}

static void ignore_signal(int number) {
    (void)number;
}

/* A handler, unlike SIG_IGN, is not passed on to a program. */
void terminal_lend(Terminal *terminal, void (*use)(void *context, int keyboard), void *context) {
    static const int lent[] = {SIGINT, SIGQUIT, SIGTSTP};
    struct sigaction previous[COUNT_OF(lent)];
    endwin();
    for (size_t i = 0; i < COUNT_OF(lent); i++)
        sigaction(lent[i],
                  &(struct sigaction){.sa_handler = lent[i] == SIGTSTP ? SIG_DFL : ignore_signal},
                  &previous[i]);
    use(context, fileno(terminal->input));
    for (size_t i = 0; i < COUNT_OF(lent); i++)
        sigaction(lent[i], &previous[i], NULL);
    terminal_repaint(terminal);
    refresh();
}

typedef struct {
    char *const *arguments;
    bool has_run;
} Program;

static void run_program(void *context, int keyboard) {
    enum { CANNOT_RUN = 127 };
    Program *program = context;
    pid_t child = fork();
    if (child == 0) {
        dup2(keyboard, STDIN_FILENO);
        execvp(program->arguments[0], program->arguments);
        _exit(CANNOT_RUN);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    program->has_run = child > 0 && !(WIFEXITED(status) && WEXITSTATUS(status) == CANNOT_RUN);
}

bool terminal_run(Terminal *terminal, char *const *arguments, Error *error) {
    Program program = {arguments, false};
    terminal_lend(terminal, run_program, &program);
    return program.has_run || FAIL(error, "cannot run '%.100s'; set EDITOR", arguments[0]);
}
