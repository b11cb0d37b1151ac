"""PyPy writes its counts only when it exits normally. This makes ^C such an exit, and
SIGTERM and SIGHUP too in the process that optscope started. It also notes in the log what
ties it to perf's samples."""
import atexit
import os
import sys
import time

# Importing signal or typing would put their own work into the log.
TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal as _signal
    from typing import NoReturn
else:
    import _signal


class Interrupted(KeyboardInterrupt, SystemExit):
    """A program can still catch it as KeyboardInterrupt."""


def interrupt(number: int, frame: object) -> "NoReturn":
    stop = Interrupted()
    stop.code = 128 + number
    raise stop


def catch_endings() -> None:
    """A forked child is to die of these signals as usual, since its parent may look at how."""
    endings = [number for number in (_signal.SIGTERM, _signal.SIGHUP)
               if _signal.getsignal(number) == _signal.SIG_DFL]

    def restore() -> None:
        for number in endings:
            if _signal.getsignal(number) is interrupt:
                _signal.signal(number, _signal.SIG_DFL)

    for number in endings:
        _signal.signal(number, interrupt)
    os.register_at_fork(after_in_child=restore)


def mark_clock(suffix: str = "") -> None:
    """Logs the process's id, and one instant by both the log's clock and perf's."""
    pypy = __import__("__pypy__")
    tick = nanoseconds = 0
    # On other machines the log counts each thread's CPU time, which perf's clock cannot follow.
    if pypy.debug_get_timestamp_unit() == "tsc":
        for _ in range(2):  # The first reading is slow.
            tick = pypy.debug_read_timestamp()
            nanoseconds = time.clock_gettime_ns(time.CLOCK_MONOTONIC_RAW)
    pypy.debug_start("jit-clock")
    pypy.debug_print(f"process {os.getpid()} tick {tick} time {nanoseconds}{suffix}")
    pypy.debug_stop("jit-clock")


def load_the_real_one() -> None:
    folder = __file__.rpartition("/")[0]
    sys.path[:] = [entry for entry in sys.path if entry != folder]
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = this


if "__pypy__" in sys.builtin_module_names:
    # PyPy may install the default handler after this has run.
    _signal.default_int_handler = interrupt
    _signal.signal(_signal.SIGINT, interrupt)
    capture = os.environ.pop("OPTSCOPE_FIRST_PROCESS", None)
    if capture:
        catch_endings()
    mark_clock(f" capture {capture}" if capture else "")
    os.register_at_fork(after_in_child=mark_clock)
    atexit.register(mark_clock)
load_the_real_one()
