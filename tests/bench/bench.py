#!/usr/bin/env python3
"""Usage: bench.py OPTSCOPE [REMARKS.yaml [OTHER.yaml]] [GCC.json] [BUILD.log] [TRACE] [FOLDER]

Prints optscope's time as a ratio to wc -l and to LLVM's tools, its peak memory, and how the
browser answers keys. Without paths, it makes inputs with the producers that are installed.
The folder holds a perf.data and the records of the build that it was recorded from.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import inputs
import keys

ROUNDS = 9
MEGABYTE = 1e6
Command = Sequence[str | Path]


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def ratio(first: Command, second: Command, rounds: int = ROUNDS) -> float:
    """The two run in turn, so that a busy moment slows both."""
    return statistics.median(seconds(first) / seconds(second) for _ in range(rounds))


def peak_megabytes(command: Command, feed: Command | None = None) -> float:
    """GNU time measures it: a child of this process would start with this process's peak."""
    with tempfile.NamedTemporaryFile("r") as log:
        feeder = subprocess.Popen(feed or ["true"], stdout=subprocess.PIPE)
        timed = ["time", "-f", "%M", "-o", log.name, *command]
        subprocess.run(
            timed, stdin=feeder.stdout, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True
        )
        feeder.communicate()
        return int(log.read().split()[-1]) * 1024 / MEGABYTE


def show(what: str, figure: str) -> None:
    print(f"  {what:<46} {figure}", flush=True)


def show_load(what: str, command: Command, paths: Sequence[Path]) -> None:
    speed = ratio(command, ["wc", "-l", *paths])
    show(what, f"{speed:5.1f} x wc -l  {peak_megabytes(command):5.0f} MB")


def heading(path: Path) -> None:
    print(f"{path.name}, {path.stat().st_size / MEGABYTE:.0f} MB")


def newest(*patterns: str) -> Path | None:
    found = [path for pattern in patterns for path in Path("/usr").glob(pattern)]
    return max(found, default=None)


def bench_rivals(ours: Command, remarks: Path) -> None:
    utility = newest("bin/llvm-remarkutil-*") or shutil.which("llvm-remarkutil")
    script = newest("lib/llvm-*/share/opt-viewer/opt-stats.py")
    rivals: list[tuple[str, Command]] = []
    if utility:
        rivals.append(("llvm-remarkutil count", [utility, "count", "--parser=yaml", remarks]))
    if script:
        rivals.append(("opt-stats.py", [script, "-n", remarks]))
    for name, command in rivals:
        try:
            theirs = seconds(command)
        except subprocess.CalledProcessError:
            show(name, "failed on this input")
            continue
        show(name, f"{theirs / statistics.median(seconds(ours) for _ in range(3)):5.0f} x optscope")


def bench_remarks(optscope: Path, remarks: Path, other: Path, scratch: Path) -> None:
    heading(remarks)
    report: list[str | Path] = [optscope, "--report", "passes"]
    show_load("the full index", [*report, remarks], [remarks])
    show_load("the same with --jobs 1", [*report, "--jobs", "1", remarks], [remarks])
    files = inputs.split(remarks, scratch / "folder", 5000)
    show_load(f"as a folder of {len(files):,} files", [*report, scratch / "folder"], files)
    shutil.rmtree(scratch / "folder")
    compare: Command = [optscope, "--report", "remarks", "--limit", "50", other, "--vs", remarks]
    show_load("two builds, remark by remark", compare, [other, remarks])
    bench_rivals([*report, remarks], remarks)

    tenfold = inputs.renamed_copies(remarks, scratch / "tenfold.yaml", 10)
    slower = ratio([*report, tenfold], [*report, remarks], rounds=3)
    larger = peak_megabytes([*report, tenfold]) / peak_megabytes([*report, remarks])
    show("ten times the input", f"{slower:5.1f} x the time, {larger:.1f} x the memory")
    for what, figure in (*keys.measure(optscope, tenfold), *keys.measure_views(optscope)):
        show(what, figure)


def bench_other_remarks(optscope: Path, path: Path) -> None:
    heading(path)
    show_load("the full index", [optscope, "--report", "passes", path], [path])


def bench_trace(optscope: Path, trace: Path) -> None:
    heading(trace)
    show_load("the full index, with loops", [optscope, "--report", "loops", trace], [trace])
    show_load("with sequences", [optscope, "--report", "regexp-sequences", trace], [trace])
    copies = -(-(10**9) // trace.stat().st_size)
    piped = peak_megabytes([optscope, "--report", "loops", "-"], ["cat", *[trace] * copies])
    show("1 GB of it on a pipe", f"{piped:20.0f} MB")


def bench_profile(optscope: Path, folder: Path) -> None:
    profile = folder / "perf.data"
    heading(profile)
    joined: Command = [optscope, "--report", "overview", folder]
    alone: Command = [optscope, "--report", "lines", profile]
    report: list[str | Path] = ["perf", "report", "--stdio", "-i", profile, "--sort"]
    by_line = seconds([*report, "sym,srcline"])
    for what, command in (("read, with functions and lines", alone), ("joined with its remarks", joined)):
        ours = statistics.median(seconds(command) for _ in range(ROUNDS))
        show(what, f"{ours / by_line:7.4f} x perf report --sort sym,srcline")
        speed = ratio(command, [*report, "sym"])
        show("", f"{speed:7.2f} x perf report --sort sym  {peak_megabytes(command):5.0f} MB")


def main(arguments: list[str]) -> int:
    if not arguments or not shutil.which("time"):
        print(__doc__, "It needs GNU time.", file=sys.stderr)
        return 2
    optscope, *paths = (Path(argument).resolve() for argument in arguments)
    with tempfile.TemporaryDirectory(prefix="optscope-bench-") as folder:
        scratch = Path(folder)
        paths = paths or inputs.make(scratch)
        remarks = [path for path in paths if inputs.holds_remarks(path)]
        if remarks:
            bench_remarks(optscope, remarks[0], remarks[-1], scratch)
        for path in paths:
            if path.is_dir():
                bench_profile(optscope, path)
            elif path.suffix in (".json", ".log"):
                bench_other_remarks(optscope, path)
            elif path not in remarks:
                bench_trace(optscope, path)
    return 0 if paths else 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
