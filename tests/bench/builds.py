#!/usr/bin/env python3
"""Usage: builds.py OPTSCOPE

Prints what --build adds to a build, beside what the compilers' own records add. The build is of
optscope's own src/table.
"""

import resource
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 5
SOURCES = Path(__file__).resolve().parents[2] / "src"
MAKEFILE = f"""
VPATH = {SOURCES}/table
all: $(patsubst %.c,%.o,$(notdir $(wildcard $(VPATH)/*.c)))
%.o: %.c
\t$(CC) -O2 -std=c11 -D_XOPEN_SOURCE=700 -I{SOURCES} $(MORE) -c $< -o $@
"""


def cpu_seconds(command: list[str], folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(optscope: Path, compiler: str, folder: Path) -> list[tuple[str, str]]:
    make = ["make", "-B", f"CC={compiler}"]
    commands = {
        "plain": make,
        "with -g -fsave-optimization-record": [*make, "MORE=-g -fsave-optimization-record"],
        "under --build, with the report": [str(optscope), "--report", "inputs", "--build", shlex.join(make)],
    }
    rounds = [[cpu_seconds(command, folder) for command in commands.values()] for _ in range(ROUNDS)]
    least = [min(times) for times in zip(*rounds)]
    return [(f"{compiler}, {name}", f"{time / least[0]:5.2f} x the plain build, {time:.1f} s")
            for name, time in zip(commands, least)]


def measure_all(optscope: Path) -> list[tuple[str, str]]:
    clang = max(Path("/usr/bin").glob("clang-[0-9]*"), default=Path("clang")).name
    with tempfile.TemporaryDirectory(prefix="optscope-bench-") as folder:
        (Path(folder) / "Makefile").write_text(MAKEFILE)
        return [figure for compiler in (clang, "gcc") if shutil.which(compiler)
                for figure in measure(optscope, compiler, Path(folder))]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for what, figure in measure_all(Path(sys.argv[1]).resolve()):
        print(f"  {what:<46} {figure}")
