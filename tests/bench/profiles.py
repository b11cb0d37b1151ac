#!/usr/bin/env python3
"""Usage: profiles.py OPTSCOPE

Measures what profiles cost: how much --run slows a program, how fast copies of the stack are unwound
beside perf report, and whether memory grows with the number of samples. It also compares the totals
with perf's.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from programs import run

ROUNDS = 5
# Templates give deep stacks of many small functions. It prints its own time, without perf's start.
PROGRAM = r"""
#include <chrono>
#include <cstdio>
#include <map>
#include <regex>
int main(int, char **words) {
    auto start = std::chrono::steady_clock::now();
    std::map<std::string, int> counts;
    for (int i = 0, last = atoi(words[1]); i < last; i++) {
        std::string text = "item " + std::to_string(i * 7919 % 5000) + ", more";
        std::smatch match;
        if (std::regex_search(text, match, std::regex("(\\d+),"))) counts[match[1]]++;
    }
    std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    fprintf(stderr, "took %f\n", took.count());
}
"""
ITEMS = 40000


def own_time(command: list[str], folder: Path) -> float:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return float(re.findall(r"took (\S+)", done.stderr)[0])


def cost_of(command: list[str], folder: Path) -> tuple[float, float]:
    """Its seconds and its peak megabytes."""
    start = time.perf_counter()
    child = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    usage = os.wait4(child.pid, 0)[2]
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def measure_slowdown(optscope: str, folder: Path) -> None:
    alone = ["./program", str(ITEMS)]
    sampled = [optscope, "--report", "inputs", "--run", *alone]
    times = [(own_time(alone, folder), own_time(sampled, folder)) for _ in range(ROUNDS)]
    print(f"--run takes {min(b for _, b in times) / min(a for a, _ in times):.3f} of the program's own time")


def record(folder: Path, name: str, items: int) -> None:
    run(["perf", "record", "-qN", "-e", "cpu-clock:u", "--call-graph", "dwarf", "--user-callchains",
         "-o", name, "./program", str(items)], folder)


def compare_totals(optscope: str, folder: Path, perf_report: list[str]) -> None:
    report = run([optscope, "--report", "profile", "--format", "json", "short.data"], folder)
    rows = json.loads(report)["rows"]
    ours = {row["symbol"]: row["total_percent"] for row in rows}
    listed = run([*perf_report, "--no-demangle", "--sort", "symbol", "-g", "none"], folder)
    theirs = [(name, float(total)) for total, name in re.findall(r"([\d.]+)% +[\d.]+% +\[\.\] (\S+)", listed)]
    gaps = [abs(ours[name] - total) for name, total in theirs if name in ours and total >= 1]
    close = sum(gap < 0.5 for gap in gaps)
    print(f"of {len(gaps)} totals of 1% or more, {close} are within 0.5 points of perf's")


def measure_loading(optscope: str, folder: Path) -> None:
    record(folder, "short.data", ITEMS)
    record(folder, "long.data", 10 * ITEMS)
    perf_report = ["perf", "report", "-i", "short.data", "--stdio", "--no-inline", "-q"]
    for name in ("short.data", "long.data"):
        ours = [optscope, "--report", "calls", name]
        seconds, megabytes = min(cost_of(ours, folder) for _ in range(ROUNDS))
        perf_seconds = cost_of([name if word == "short.data" else word for word in perf_report], folder)[0]
        print(f"{(folder / name).stat().st_size >> 20} MB of stacks: {perf_seconds / seconds:.1f} times "
              f"as fast as perf report, in {megabytes:.0f} MB")
    compare_totals(optscope, folder, perf_report)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    optscope = str(Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory(prefix="optscope-bench-") as name:
        folder = Path(name)
        (folder / "program.cc").write_text(PROGRAM)
        run(["g++", "-O2", "-g", "program.cc", "-o", "program"], folder)
        measure_slowdown(optscope, folder)
        measure_loading(optscope, folder)


if __name__ == "__main__":
    main()
