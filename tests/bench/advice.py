#!/usr/bin/env python3
"""Usage: advice.py OPTSCOPE [PROGRAM...]

Follows each remedy of data/advice.tsv on the programs in advice/, or on those named, and prints what it
gains. Fails if a remedy has no program, is not given, is given again once followed, or gains too little.

Besides the fields that programs.py reads, a case has these:

    advice   words that only one of that compiler's remedies has
    filter   the remarks to look at, if others get the same advice; optional
    measure  "stack" for a remedy that saves stack and not time; optional
"""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from programs import Case, Failure, Form, Gain, find_cases, forms_of, run, time_both

HERE = Path(__file__).resolve().parent
TABLE = HERE.parents[1] / "data" / "advice.tsv"
# Below this, a gain is hard to tell from a change in the code's alignment.
GAIN_LEAST = 0.15
STACK_KB_MOST = 8192


@dataclass(frozen=True)
class Remedy:
    line: int
    compiler: str
    words: str


def read_remedies() -> list[Remedy]:
    rows = [(number, line.split("\t")) for number, line in enumerate(TABLE.read_text().splitlines(), 1)
            if line and not line.startswith("#")]
    return [Remedy(number, fields[0], fields[3]) for number, fields in rows]


def remedy_of(case: Case, remedies: list[Remedy]) -> Remedy:
    compiler = "gcc" if case.fields["build"].startswith(("gcc", "g++")) else "llvm"
    words = case.fields["advice"]
    fitting = [remedy for remedy in remedies if remedy.compiler == compiler and words in remedy.words]
    if len(fitting) != 1:
        raise Failure(f'{len(fitting)} remedies for {compiler} have the words "{words}"')
    return fitting[0]


def build_and_advise(optscope: Path, case: Case, form: Form) -> list[str]:
    """Builds the form under optscope, and returns the advice on its remarks."""
    narrowing = ["--filter", case.fields["filter"]] if "filter" in case.fields else []
    report = run([str(optscope), "--report", "remarks", "--format", "diagnostics", *narrowing,
                  "--run", *form.command], form.folder)
    return sorted({line.partition(" Try: ")[2] for line in report.splitlines() if " Try: " in line})


def least_stack_kb(form: Form) -> int:
    too_little, enough = 0, STACK_KB_MOST
    while enough - too_little > 4:
        size = (too_little + enough) // 2
        done = subprocess.run(["sh", "-c", f"ulimit -c 0 && ulimit -s {size} && ./program"], cwd=form.folder,
                              capture_output=True, check=False)
        too_little, enough = (size, enough) if done.returncode else (too_little, size)
    return enough


def follow(optscope: Path, case: Case) -> list[str]:
    """Prints the case's figures, and returns what is wrong with it."""
    words = case.fields["advice"]
    with forms_of(case) as (slow, fixed):
        before, after = build_and_advise(optscope, case, slow), build_and_advise(optscope, case, fixed)
        # The kernel divides a process's time by its clock ticks, so a short run can show no user time.
        gain = time_both(slow, fixed, with_kernel=True)
        figures = f"{gain.slow * 1000:5.0f} to {gain.fixed * 1000:3.0f} ms"
        if case.fields.get("measure") == "stack":
            gain = Gain(least_stack_kb(slow), least_stack_kb(fixed))
            figures = f"{gain.slow:5.0f} to {gain.fixed:3.0f} kB"
    print(f"{gain.share:5.0%} {figures}  {case.name}: {words}", flush=True)
    faults = []
    if not any(words in advice for advice in before):
        faults.append(f"the slow form does not get this advice, but {before or 'none'}")
    if any(words in advice for advice in after):
        faults.append("the mended form gets this advice again")
    if gain.share < GAIN_LEAST:
        faults.append(f"it gains less than {GAIN_LEAST:.0%}")
    return faults


def main(optscope: Path, names: list[str]) -> int:
    remedies = read_remedies()
    cases = [case for case in find_cases(HERE / "advice") if not names or case.source.name in names]
    followed = set()
    faults = [f"{name}: no such program" for name in set(names) - {case.source.name for case in cases}]
    for case in cases:
        try:
            faults += [f"{case.name}: {fault}" for fault in follow(optscope, case)]
            followed.add(remedy_of(case, remedies))
        except Failure as failure:
            faults.append(f"{case.name}: {failure}")
    if not names:
        faults += [f"{TABLE.name}:{remedy.line}: no program follows this remedy"
                   for remedy in remedies if remedy not in followed]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
