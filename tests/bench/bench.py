#!/usr/bin/env python3
"""Usage: bench.py OPTSCOPE [--beside RELEASED] [A.yaml [B.yaml]] [GCC.json.gz] [BUILD.log] [TRACE] [FOLDER]

Prints optscope's time as a ratio to wc -l and to LLVM's tools, its peak memory, and how the
browser answers keys. Without paths, it makes inputs with the producers that are installed.
The folder holds a perf.data and the records of the build that it was recorded from.
RELEASED is another build of optscope, which each load is then compared with.
"""

import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import inputs
import keys

ROUNDS = 9
MEGABYTE = 1e6
PASSES = ("--report", "passes")
Command = Sequence[str | Path]


class Programs(NamedTuple):
    ours: Path
    released: Path | None


def seconds(command: Command) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def cpu_seconds_so_far() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def wall_and_cpu_seconds(command: Command) -> tuple[float, float]:
    before = cpu_seconds_so_far()
    return seconds(command), cpu_seconds_so_far() - before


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


def show_beside_release(programs: Programs, arguments: Command) -> None:
    if not programs.released:
        return
    then: Command = [programs.released, *arguments]
    now: Command = [programs.ours, *arguments]
    pairs = [(wall_and_cpu_seconds(then), wall_and_cpu_seconds(now)) for _ in range(ROUNDS)]
    wall, cpu = (statistics.median(old[i] / new[i] for old, new in pairs) for i in (0, 1))
    memory = f"{peak_megabytes(now):.0f} MB against {peak_megabytes(then):.0f} MB"
    show("", f"{wall:5.2f} x as fast as the release, {cpu:.2f} x by CPU time; {memory}")


def show_load(what: str, programs: Programs, arguments: Command, paths: Sequence[Path]) -> None:
    command: Command = [programs.ours, *arguments]
    speed = ratio(command, ["wc", "-l", *paths])
    show(what, f"{speed:5.1f} x wc -l  {peak_megabytes(command):5.0f} MB")
    show_beside_release(programs, arguments)


def heading(path: Path) -> None:
    print(f"{path.name}, {path.stat().st_size / MEGABYTE:.0f} MB")


def newest(*patterns: str) -> Path | None:
    found = [path for pattern in patterns for path in Path("/usr").glob(pattern)]
    return max(found, default=None)


def bench_rivals(ours: Command, remarks: Path) -> None:
    on_path = shutil.which("llvm-remarkutil")
    utility = newest("bin/llvm-remarkutil-*") or on_path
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


def bench_remarks(programs: Programs, remarks: Path, other: Path, scratch: Path) -> None:
    heading(remarks)
    show_load("the full index", programs, [*PASSES, remarks], [remarks])
    show_load("the same with --jobs 1", programs, [*PASSES, "--jobs", "1", remarks], [remarks])
    files = inputs.split(remarks, scratch / "folder", 5000)
    show_load(f"as a folder of {len(files):,} files", programs, [*PASSES, scratch / "folder"], files)
    shutil.rmtree(scratch / "folder")
    compare: Command = ["--report", "remarks", "--limit", "50", other, "--vs", remarks]
    show_load("two builds, remark by remark", programs, compare, [other, remarks])
    report: Command = [programs.ours, *PASSES]
    bench_rivals([*report, remarks], remarks)

    tenfold = inputs.renamed_copies(remarks, scratch / "tenfold.yaml", 10)
    slower = ratio([*report, tenfold], [*report, remarks], rounds=3)
    larger = peak_megabytes([*report, tenfold]) / peak_megabytes([*report, remarks])
    show("ten times the input", f"{slower:5.1f} x the time, {larger:.1f} x the memory")
    for what, figure in keys.measure(programs.ours, tenfold):
        show(what, figure)
    for what, figure in keys.measure_views(programs.ours):
        show(what, figure)


def bench_gcc_records(programs: Programs, packed: Path, scratch: Path) -> None:
    plain = inputs.unpacked(packed, scratch / packed.stem)
    heading(plain)
    command: Command = [programs.ours, *PASSES, packed]
    speed = ratio(command, ["gzip", "-t", packed])
    show("compressed, as GCC writes it", f"{speed:5.2f} x gzip -t  {peak_megabytes(command):3.0f} MB")
    show_beside_release(programs, [*PASSES, packed])
    show_load("unpacked", programs, [*PASSES, plain], [plain])
    plain.unlink()


def bench_log(programs: Programs, log: Path) -> None:
    heading(log)
    show_load("the full index", programs, [*PASSES, log], [log])


def bench_trace(programs: Programs, trace: Path) -> None:
    heading(trace)
    show_load("the full index, with loops", programs, ["--report", "loops", trace], [trace])
    show_load("with sequences", programs, ["--report", "regexp-sequences", trace], [trace])
    copies = -(-(10**9) // trace.stat().st_size)
    piped = peak_megabytes([programs.ours, "--report", "loops", "-"], ["cat", *[trace] * copies])
    show("1 GB of it on a pipe", f"{piped:20.0f} MB")


def bench_profile(programs: Programs, folder: Path) -> None:
    profile = folder / "perf.data"
    heading(profile)
    joined: Command = [programs.ours, "--report", "overview", folder]
    alone: Command = [programs.ours, "--report", "lines", profile]
    report: list[str | Path] = ["perf", "report", "--stdio", "-i", profile, "--sort"]
    by_line = seconds([*report, "sym,srcline"])
    for what, command in (("read, with functions and lines", alone), ("joined with its remarks", joined)):
        ours = statistics.median(seconds(command) for _ in range(ROUNDS))
        show(what, f"{ours / by_line:7.4f} x perf report --sort sym,srcline")
        speed = ratio(command, [*report, "sym"])
        show("", f"{speed:7.2f} x perf report --sort sym  {peak_megabytes(command):5.0f} MB")
        show_beside_release(programs, command[1:])


def main(arguments: list[str]) -> int:
    if not arguments or not shutil.which("time"):
        print(__doc__, "It needs GNU time.", file=sys.stderr)
        return 2
    has_release = arguments[1:2] == ["--beside"] and len(arguments) > 2
    optscope, *paths = (Path(argument).resolve() for argument in arguments if argument != "--beside")
    programs = Programs(optscope, paths.pop(0) if has_release else None)
    with tempfile.TemporaryDirectory(prefix="optscope-bench-") as folder:
        scratch = Path(folder)
        paths = paths or inputs.make(scratch)
        remarks = [path for path in paths if inputs.holds_remarks(path)]
        if remarks:
            bench_remarks(programs, remarks[0], remarks[-1], scratch)
        for path in paths:
            if path.is_dir():
                bench_profile(programs, path)
            elif path.name.endswith(".json.gz"):
                bench_gcc_records(programs, path, scratch)
            elif path.suffix == ".log":
                bench_log(programs, path)
            elif path not in remarks:
                bench_trace(programs, path)
    return 0 if paths else 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
