#!/usr/bin/env python3
"""Usage: causes.py OPTSCOPE [--record ARCHIVE] [PROGRAM...]

Runs each program of tests/fixtures/causes under optscope, follows the remedy, and prints what it gains.
Fails unless the first finding has the cause and the line that a `cause:` comment marks, and the remedy
that the field `remedy` names; if the mended form gets the same advice or gains too little; if a remedy
of data/findings.txt has no program; or if a program in fine/ gets a problem.

--record also packs the programs that need no library's code, with their profiles, for tests/hotspots.
"""

import json
import re
import shutil
import sys
import tarfile
from pathlib import Path

from programs import Case, Failure, Form, find_cases, forms_of, run, time_both

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = ROOT / "tests" / "fixtures" / "causes"
GAIN_LEAST = 0.15
# Only the hardware event branch-misses leads to it, so its program is timed but not diagnosed.
NEEDS_COUNTERS = "branchless"
# Their call chains lead through the system's libraries, so only the recording machine can unwind them.
RULES_WITH_CHAINS = {"allocation", "system-call", "library-call", "branch-miss"}
Row = dict[str, object]


def read_remedies() -> dict[str, str]:
    """Each remedy's longest stretch of fixed words."""
    text = (ROOT / "data" / "findings.txt").read_text()
    entries = re.findall(r"^remedy\.(\S+)\n((?: +.*\n)+)", text, re.MULTILINE)
    return {name: max(re.split(r"\{\?.*|\{\w+\}", " ".join(words.split())), key=len)
            for name, words in entries}


def marks_of(case: Case) -> tuple[str, list[int]]:
    found = [(mark[1], number) for number, line in enumerate(case.source.read_text().splitlines(), 1)
             if (mark := re.search(r"cause: ([\w-]+)", line))]
    return found[0][0] if found else "", [number for _, number in found]


def diagnose(optscope: str, form: Form) -> list[Row]:
    """Builds and runs it under optscope, and returns the findings that have a share of the time."""
    report = [optscope, "--report", "overview", "--format", "json"]
    run([*report, "--keep", "built", "--run", *form.command], form.folder)
    rows = json.loads(run([*report, "built", "--keep", "ran", "--run", "./program"], form.folder))["rows"]
    return [row for row in rows if row["time_percent"]]


def check_diagnosis(case: Case, first: Row, remedies: dict[str, str]) -> None:
    rule, lines = marks_of(case)
    place = str(first["where"]).rpartition(":")[2]
    if (first["rule"], first["severity"]) != (rule, "problem") or place not in map(str, lines):
        raise Failure(f"the first finding is a {first['severity']} at {first['where']}: {first['finding']}")
    if "remedy" in case.fields and remedies[case.fields["remedy"]] not in str(first["advice"]):
        raise Failure(f"the advice is: {first['advice']}")


def record(case: Case, form: Form, archive: tarfile.TarFile) -> None:
    """Rust's library is linked as a shared one, which keeps the program small."""
    if case.source.suffix == ".rs":
        run([*form.command, "-g", "-C", "prefer-dynamic", "-C", "rpath"], form.folder)
    run(["env", "-i", str(shutil.which("perf")), "record", "-qN", "-e", "cpu-clock:u", "-F", "1999",
         "--call-graph", "dwarf,128", "-o", "perf.data", "./program"], form.folder)
    for name in ("program", "perf.data", case.source.name):
        archive.add(form.folder / name, f"{case.source.stem}/{name}")


def try_case(optscope: str, case: Case, remedies: dict[str, str], archive: tarfile.TarFile | None) -> str:
    rule = marks_of(case)[0]
    with forms_of(Case(case.source, {"fixed": case.fields["build"], **case.fields})) as (slow, fixed):
        findings = diagnose(optscope, slow)
        outcome = "no problem"
        if not rule and any(row["severity"] == "problem" for row in findings):
            raise Failure(f"a false alarm: {findings[0]['finding']}")
        if rule:
            if case.fields.get("remedy") != NEEDS_COUNTERS:
                check_diagnosis(case, findings[0], remedies)
            advice = findings[0]["advice"]
            if advice and any(row["advice"] == advice for row in diagnose(optscope, fixed)):
                raise Failure("the mended form gets the same advice")
            gain = time_both(slow, fixed, with_kernel=True, rounds=2)
            outcome = f"{rule:17} {gain.slow / gain.fixed:6.1f} times as fast"
            if gain.share < GAIN_LEAST:
                raise Failure(f"too little gain: {outcome}")
        if archive and rule not in RULES_WITH_CHAINS and case.fields.get("recorded") != "no":
            record(case, slow, archive)
    return outcome


def try_cases(optscope: str, names: list[str], archive: tarfile.TarFile | None) -> list[str]:
    """Returns what failed."""
    remedies = read_remedies()
    cases = find_cases(PROGRAMS) + find_cases(PROGRAMS / "fine")
    covered = {case.fields.get("remedy") for case in cases}
    failures = [f"the remedy {name} has no program" for name in remedies if name not in covered]
    for case in cases:
        if names and case.source.name not in names:
            continue
        try:
            print(f"{case.source.name:18} {try_case(optscope, case, remedies, archive)}", flush=True)
        except Failure as failure:
            failures.append(f"{case.name}: {failure}")
    return failures


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    optscope, names = str(Path(sys.argv[1]).resolve()), sys.argv[2:]
    if names[:1] == ["--record"]:
        with tarfile.open(names[1], "w:xz") as archive:
            failures = try_cases(optscope, names[2:], archive)
    else:
        failures = try_cases(optscope, names, None)
    for failure in failures:
        print(f"FAILED {failure}", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
