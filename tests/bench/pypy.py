#!/usr/bin/env python3
"""Measures what optscope says of PyPy: pypy.py OPTSCOPE [advice] [libraries] [ranking] [cost].

It needs pypy3, perf, and Debian's python3-yaml, python3-markdown, python3-jinja2 and python3-pygments.
"""
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ADVICE, LIBRARIES = HERE / "pypy_advice.py", HERE / "pypy_libraries.py"
NAMES = ("yaml", "markdown", "jinja2", "pygments")
REPEATS = 3
# A library, the stages that the change is meant for, the change, and how many rounds if not the usual.
CHANGES = (
    ("yaml", ("scanner", "parser"), "tokens_of_one_class", ()),
    ("yaml", ("scanner",), "no_copy_of_keys", ()),
    ("jinja2", ("compiler",), "lists_for_generators", ()),
    ("jinja2", ("compiler",), "dict_for_visitors", ()),
    ("jinja2", ("",), "higher_trace_limit", ()),
    ("pygments", ("lexer",), "regexps_by_first_character", ()),
    ("markdown", ("",), "jit_off", ("3",)),
)


def output_of(*words: object, env: dict[str, str] | None = None) -> str:
    done = subprocess.run([str(word) for word in words], check=True, text=True, env=env,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    return done.stdout


def printed(*words: object) -> Any:
    """The line of JSON that a workload prints, among optscope's and perf's lines."""
    lines = [line for line in output_of(*words).splitlines() if not line.startswith("[ perf")]
    return json.loads(next(line for line in lines if line.startswith(("{", "["))))


def advice(_: str) -> None:
    for name in printed("pypy3", ADVICE):
        slow, mended = ([printed("pypy3", ADVICE, name, way) for _ in range(2)] for way in ("slow", "mended"))
        if slow[0][0] != mended[0][0]:
            sys.exit(f"{name}: the results differ")
        print(f"{name}: {min(run[1] for run in slow) / min(run[1] for run in mended):.1f} times as fast")


def libraries(_: str) -> None:
    usual: dict[tuple[str, ...], list[dict[str, float]]] = {}
    for name, stages, change, rounds in CHANGES:
        key = (name, *rounds)
        if key not in usual:
            usual[key] = [printed("pypy3", LIBRARIES, name, "unchanged", *rounds) for _ in range(REPEATS)]
        changed = [printed("pypy3", LIBRARIES, name, change, *rounds) for _ in range(REPEATS)]
        before, after = (min(sum(run[stage] for stage in run if stage.startswith(stages)) for run in runs)
                         for runs in (usual[key], changed))
        print(f"{name}, {change}: {before:.2f} to {after:.2f} s, {before / after:.2f} times as fast")


def ranking(optscope: str) -> None:
    for name in NAMES * REPEATS:
        with tempfile.TemporaryDirectory() as folder:
            timers = printed(optscope, "--keep", folder, "--report", "inputs",
                             "--run", "pypy3", LIBRARIES, name)
            report = json.loads(output_of(optscope, folder, "--report", "jit-lines", "--format", "json"))
        samples = {stage: sum(row["samples"] for row in report["rows"]
                              if Path(row["file"] or "").stem in stage.split()) for stage in timers}
        by_timer, by_samples = ([stage.split()[0] for stage in sorted(times, key=times.__getitem__)[:-4:-1]]
                                for times in (timers, samples))
        print(f"{name}: timers {by_timer}, samples {by_samples}")


def round_time(output: str) -> float:
    """A fifth of the rounds are faster. It varies far less than the total on a busy machine."""
    return float(output.split("typical round")[1].split()[0])


def cost(optscope: str) -> None:
    """The workload's own CPU time holds the kernel's work for each sample."""
    with tempfile.TemporaryDirectory() as folder:
        found = output_of("sh", "-c", "command -v pypy3").strip()
        Path(folder, "pypy3").symlink_to(found)
        captured = (optscope, "--report", "inputs", "--run", "pypy3")
        ways = {"alone": (("pypy3",), None), "logged": (captured, {**os.environ, "PATH": folder}),
                "sampled": (captured, None)}
        for name in ("steady", "yaml"):
            runs = [{way: round_time(output_of(*words, LIBRARIES, name, env=env))
                     for way, (words, env) in ways.items()} for _ in range(REPEATS)]
            alone, logged, sampled = (min(run[way] for run in runs) for way in ways)
            print(f"{name}: {alone * 1000:.1f} ms a round; the log adds {logged / alone - 1:.1%}, "
                  f"and sampling {sampled / logged - 1:.1%} to that")


if __name__ == "__main__":
    for part in (advice, libraries, ranking, cost):
        if len(sys.argv) == 2 or part.__name__ in sys.argv[2:]:
            part(str(Path(sys.argv[1]).resolve()))
