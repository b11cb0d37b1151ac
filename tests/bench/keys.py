"""How fast the browser answers keys, and in how many bytes, on a 120x40 terminal.

Run alone with the path of optscope, it gives the bytes of a cursor key in the demo's views.
"""

import fcntl
import os
import pty
import select
import statistics
import struct
import sys
import termios
import time
from collections.abc import Iterator
from pathlib import Path

QUIET_SECONDS = 0.03
TAP_SECONDS = 0.15
REST_SECONDS = 0.6
PATIENCE_SECONDS = 120


class Browser:
    def __init__(self, *command: str | Path, size: tuple[int, int] = (120, 40)) -> None:
        self.started = time.perf_counter()
        self.process, self.terminal = pty.fork()
        if not self.process:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
            settings = {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
            settings["SSH_CONNECTION"] = "as over a connection"
            os.execve(command[0], command, settings)

    def read(self, wait: float) -> bytes:
        ready = select.select([self.terminal], [], [], wait)[0]
        return os.read(self.terminal, 1 << 16) if ready else b""

    def wait_for(self, text: bytes) -> float:
        """Returns the milliseconds since the start."""
        seen = b""
        while text not in seen:
            seen = seen[-100:] + self.read(PATIENCE_SECONDS)
        return (time.perf_counter() - self.started) * 1000

    def drain(self, quiet: float = QUIET_SECONDS) -> int:
        size = 0
        while more := self.read(quiet):
            size += len(more)
        return size

    def press(self, key: bytes) -> tuple[float, int]:
        """Returns the milliseconds until the answer began, and its size."""
        start = time.perf_counter()
        os.write(self.terminal, key)
        first = self.read(PATIENCE_SECONDS)
        return (time.perf_counter() - start) * 1000, len(first) + self.drain()

    def close(self) -> None:
        os.close(self.terminal)
        os.waitpid(self.process, 0)


def spread(answers: list[tuple[float, int]]) -> str:
    times = [milliseconds for milliseconds, _ in answers]
    return f"{statistics.median(times):5.1f} ms, at most {max(times):.0f}"


def sizes(frames: list[int]) -> str:
    return f"{statistics.median(frames):.0f} bytes, at most {max(frames)}"


def measure(optscope: Path, remarks: Path) -> Iterator[tuple[str, str]]:
    browser = Browser(optscope, "--view", "remarks", remarks)
    yield "  the first screen", f"{browser.wait_for(b'Loading'):5.0f} ms"
    browser.wait_for(b"distinct")
    browser.drain(0.5)
    moves = [browser.press(b"j") for _ in range(80)]
    yield "  a held cursor key", f"{spread(moves)}; {sizes([size for _, size in moves])}"
    browser.drain(0.5)
    yield "  while idle", f"{browser.drain(2):5} bytes"
    single = [browser.press(b"j")[1] + browser.drain(0.15) for _ in range(20)]
    yield "  a single cursor move", f"  {sizes(single)}"
    browser.press(b"g")
    yield "  a sort, by each column in turn", spread([browser.press(b">") for _ in range(13)])
    browser.press(b"&")
    yield "  a filter keystroke", spread([browser.press(bytes([key])) for key in b"inlined"])
    browser.press(b"\r")
    browser.press(b"/")
    yield "  Esc", f"{browser.press(bytes([0x1B]))[0]:5.0f} ms"
    browser.close()


def measure_views(optscope: Path) -> Iterator[tuple[str, str]]:
    """A tap is as fast as a person looks for a row. The rest is what follows when they stop."""
    for view in ("graphs", "tree", "overview", "hotspots", "remarks", "assembly", "flame"):
        for size in ((80, 24), (200, 55)):
            browser = Browser(optscope, "--demo", "--view", view, size=size)
            browser.wait_for(b"help")
            browser.drain(0.5)
            keys = b"jjllhhkl" if view == "flame" else b"j" * 8
            taps = [browser.press(bytes([key]))[1] + browser.drain(TAP_SECONDS) for key in keys]
            rest = browser.drain(REST_SECONDS)
            browser.close()
            yield f"  {view} at {size[0]}x{size[1]}", f"{sizes(taps)}; then {rest} at rest"


if __name__ == "__main__":
    for what, figure in measure_views(Path(sys.argv[1])):
        print(f"{what:28} {figure}")
