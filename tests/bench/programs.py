"""Builds a program in its slow and its mended form, checks that both print the same, and times them.

The comment at the top of a source file says how. Each `build:` line starts a case, so one file can
serve several compilers or remedies:

    // build: gcc -O2
    // fixed: gcc -O2 -DFIXED
    // advice: any other field is for the script that reads the case

The source's name and `-o` are added to both commands. They run in a copy of the source's folder, so they
can name other files there. Go has no conditional compilation: NAME.fixed.go is the mended form of NAME.go.
"""

import os
import re
import resource
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 5
SECONDS_MOST = 120
FIELD = re.compile(r"(?://|#|!) ([a-z]+): (.*)")


class Failure(Exception):
    """A case cannot be built or run, or its two forms print different things."""


@dataclass(frozen=True)
class Case:
    source: Path
    fields: dict[str, str]

    @property
    def name(self) -> str:
        return f"{self.source.name}, {self.fields['build']}"


@dataclass(frozen=True)
class Form:
    """One form of a case, in a folder of its own."""

    folder: Path
    command: list[str]

    @property
    def program(self) -> Path:
        return self.folder / "program"


@dataclass(frozen=True)
class Gain:
    slow: float
    fixed: float

    @property
    def share(self) -> float:
        """The part of the slow form's cost that the mended form saves."""
        return 1 - self.fixed / self.slow


def read_cases(source: Path) -> list[Case]:
    """A file without a `build:` line, such as a part of another program, has none."""
    cases: list[Case] = []
    for line in source.read_text().splitlines():
        field = FIELD.fullmatch(line)
        if not field:
            break
        if field[1] == "build":
            cases.append(Case(source, {}))
        if not cases:
            raise Failure(f"{source}: the first field must be build, not {field[1]}")
        cases[-1].fields[field[1]] = field[2]
    return cases


def find_cases(folder: Path) -> list[Case]:
    return [case for source in sorted(folder.iterdir()) if source.is_file() for case in read_cases(source)]


def run(command: list[str], folder: Path) -> str:
    """Returns what the command prints."""
    try:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                              timeout=SECONDS_MOST, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(f"cannot run {shlex.join(command)}: {error}") from error
    if done.returncode:
        raise Failure(f"{shlex.join(command)} exited with status {done.returncode}:\n{done.stderr}")
    return done.stdout


def make_form(case: Case, field: str, folder: Path) -> Form:
    shutil.copytree(case.source.parent, folder)
    mended = case.source.with_suffix(".fixed" + case.source.suffix)
    if field == "fixed" and mended.exists():
        shutil.copy(mended, folder / case.source.name)
    libraries = ["-lm"] if case.source.suffix == ".c" else []
    return Form(folder, [*shlex.split(case.fields[field]), "-o", "program", case.source.name, *libraries])


@contextmanager
def forms_of(case: Case) -> Iterator[tuple[Form, Form]]:
    """The slow and the mended form, not yet built: call `build`, or give `command` to optscope."""
    with tempfile.TemporaryDirectory(prefix="optscope-bench-") as folder:
        yield make_form(case, "build", Path(folder, "slow")), make_form(case, "fixed", Path(folder, "fixed"))


def build(form: Form) -> None:
    run(form.command, form.folder)


def timed_output(form: Form, with_kernel: bool) -> tuple[float, str]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = run([os.fspath(form.program)], form.folder)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    kernel = after.ru_stime - before.ru_stime if with_kernel else 0
    return after.ru_utime - before.ru_utime + kernel, output


def time_both(slow: Form, fixed: Form, with_kernel: bool = False, rounds: int = ROUNDS) -> Gain:
    """The least user CPU time of each, in seconds. Taking turns spreads a busy moment over both.

    `with_kernel` adds the system time, for a remedy that saves system calls or page faults.
    """
    slow_times, fixed_times = [], []
    for _ in range(rounds):
        slow_time, slow_output = timed_output(slow, with_kernel)
        fixed_time, fixed_output = timed_output(fixed, with_kernel)
        if not slow_output or slow_output != fixed_output:
            raise Failure(f"the slow form prints {slow_output!r}, and the mended one {fixed_output!r}")
        slow_times.append(slow_time)
        fixed_times.append(fixed_time)
    return Gain(min(slow_times), min(fixed_times))
