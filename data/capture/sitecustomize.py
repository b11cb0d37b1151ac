"""PyPy writes its counts only when it exits normally. This makes ^C such an exit."""
import _signal
import sys


class Interrupted(KeyboardInterrupt, SystemExit):
    """A program can still catch it as KeyboardInterrupt."""


def interrupt(number: int, frame: object) -> None:
    stop = Interrupted()
    stop.code = 128 + number
    raise stop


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
load_the_real_one()
