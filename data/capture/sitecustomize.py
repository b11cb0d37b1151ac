"""PyPy writes its counts only when it exits normally. This makes ^C such an exit, and
SIGTERM and SIGHUP too in the process that optscope started."""
import _signal
import os
import sys


class Interrupted(KeyboardInterrupt, SystemExit):
    """A program can still catch it as KeyboardInterrupt."""


def interrupt(number: int, frame: object) -> None:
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
    if os.environ.pop("OPTSCOPE_FIRST_PROCESS", None):
        catch_endings()
load_the_real_one()
