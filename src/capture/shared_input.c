#include "capture/shared_input.h"

#include "capture/say.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool shared_input_save(Error *error) {
    /* Under ssh or in CI, there is often a pipe that stays open and never brings anything. */
    enum { PATIENCE_MS = 1000, BLOCK = 1 << 16 };
    struct stat status;
    if (fstat(STDIN_FILENO, &status) != 0 || !S_ISFIFO(status.st_mode))
        return true;
    if (poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, PATIENCE_MS) <= 0) {
        capture_say("standard input is a silent pipe, which only one run can read; if the program "
                    "needs input, give it as a file with <");
        return true;
    }
    FILE *saved = tmpfile();
    bool is_saved = saved != NULL;
    char block[BLOCK];
    for (ssize_t length; is_saved && (length = read(STDIN_FILENO, block, sizeof block));)
        is_saved = length > 0 && fwrite(block, (size_t)length, 1, saved) == 1;
    is_saved = is_saved && fseek(saved, 0, SEEK_SET) == 0 && dup2(fileno(saved), STDIN_FILENO) >= 0;
    if (!is_saved)
        error_set(error, "cannot save standard input for the later runs: %s", strerror(errno));
    if (saved)
        fclose(saved);
    return is_saved;
}
