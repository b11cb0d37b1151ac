"""Large inputs for the benchmark, made by real producers."""

import gzip
import re
import shutil
import subprocess
import sys
from pathlib import Path

REMARK_BYTES = 100_000_000
FUNCTION = re.compile(rb"(?m)^(Function: +['\"]?)")

PROGRAM = """
#include <map>
#include <regex>
#include <sstream>
int count_words(const std::string &text) {
    std::map<std::string, int> counts;
    std::regex word("[a-z]+");
    for (std::sregex_iterator at(text.begin(), text.end(), word), end; at != end; ++at)
        counts[at->str()]++;
    return static_cast<int>(counts.size());
}
"""

MAIN = """
#include <ctime>
int main() {
    std::string text;
    for (int i = 0; i < 9000; i++)
        text += i % 6 ? static_cast<char>('a' + i * i % 23) : ' ';
    while (std::clock() < 12 * CLOCKS_PER_SEC)
        count_words(text);
}
"""

SCRIPT = r"""
const patterns = [/(\w+)@(\w+)\.(com|org)/, /^(\d+\.){3}\d+ .*"(GET|POST) (\S+)/, /\b[a-f]+\d{2,}\b/g];
require('v8').setFlagsFromString('--trace-regexp-bytecodes');
for (let i = 0; i < 1000; i++) {
  const line = `192.0.2.${i % 250} user${i}@example.org "GET /items/${(i * 7919).toString(16)} HTTP/1.1"`;
  for (const pattern of patterns) line.match(pattern);
}
"""


def holds_remarks(path: Path) -> bool:
    if path.is_dir():
        return False
    with path.open("rb") as file:
        return file.read(5) == b"--- !"


def renamed_copies(source: Path, target: Path, copies: int) -> Path:
    """Each copy has its own function names, so that no remark merges with another copy's."""
    text = source.read_bytes()
    with target.open("wb") as file:
        for copy in range(copies):
            file.write(FUNCTION.sub(rb"\1copy%d_" % copy, text))
    return target


def split(source: Path, folder: Path, count: int) -> list[Path]:
    text = source.read_bytes()
    folder.mkdir()
    files: list[Path] = []
    start = 0
    while start < len(text):
        end = text.find(b"\n--- !", start + len(text) // count - 300) + 1 or len(text)
        files.append(folder / f"{len(files)}.opt.yaml")
        files[-1].write_bytes(text[start:end])
        start = end
    return files


def find_compiler() -> Path | str | None:
    return max(Path("/usr/bin").glob("clang++-[0-9]*"), default=None) or shutil.which("clang++")


def make_profile(scratch: Path) -> Path | None:
    compiler = find_compiler()
    if not compiler or not shutil.which("perf"):
        return None
    folder = scratch / "profiled"
    folder.mkdir()
    (folder / "words.cpp").write_text(PROGRAM + MAIN)
    build = [compiler, "-O2", "-g", "-fsave-optimization-record", "words.cpp", "-o", "words"]
    subprocess.run(build, cwd=folder, check=True)
    record = ["perf", "record", "-q", "-N", "-e", "cpu-clock:u", "-F", "10000", "./words"]
    return None if subprocess.run(record, cwd=folder, check=False).returncode else folder


def make_remarks(scratch: Path, level: str) -> Path | None:
    compiler = find_compiler()
    if not compiler:
        return None
    (scratch / "words.cpp").write_text(PROGRAM)
    command = [compiler, level, "-gline-tables-only", "-fsave-optimization-record", "-c", "words.cpp"]
    subprocess.run(command, cwd=scratch, check=True)
    one = scratch / "words.opt.yaml"
    return renamed_copies(one, scratch / f"words{level}.yaml", REMARK_BYTES // one.stat().st_size + 1)


def make_gcc_records(scratch: Path) -> Path | None:
    if not shutil.which("g++"):
        return None
    (scratch / "words.cpp").write_text(PROGRAM)
    subprocess.run(["g++", "-O3", "-fsave-optimization-record", "-c", "words.cpp"], cwd=scratch, check=True)
    return scratch / "words.cpp.opt-record.json.gz"


def unpacked(source: Path, target: Path) -> Path:
    target.write_bytes(gzip.decompress(source.read_bytes()))
    return target


def make_log(scratch: Path) -> Path | None:
    """One compile's output, as if from many folders."""
    compiler = find_compiler()
    if not compiler:
        return None
    (scratch / "words.cpp").write_text(PROGRAM)
    command = [compiler, "-O2", "-Rpass=.*", "-Rpass-missed=.*", "-Rpass-analysis=.*", "-c", "words.cpp"]
    text = subprocess.run(command, cwd=scratch, check=True, capture_output=True).stderr
    log = scratch / "words.log"
    with log.open("wb") as file:
        for copy in range(REMARK_BYTES // len(text) + 1):
            file.write(text.replace(b"/include/", b"/include/m%d/" % copy))
    return log


def make_trace(scratch: Path) -> Path | None:
    if not shutil.which("node"):
        return None
    trace = scratch / "lines.trace"
    with trace.open("wb") as file:
        subprocess.run(["node", "--regexp-interpret-all", "-e", SCRIPT], stdout=file, check=True)
    return trace if trace.stat().st_size else None


def make(scratch: Path) -> list[Path]:
    remarks = [make_remarks(scratch, level) for level in ("-O2", "-O3")]
    others = [make_gcc_records(scratch), make_log(scratch)]
    trace = make_trace(scratch)
    profile = make_profile(scratch)
    if not remarks[0]:
        print("No clang++, so no remarks and no build log are measured.", file=sys.stderr)
    if not others[0]:
        print("No g++, so none of GCC's records are measured.", file=sys.stderr)
    if not trace:
        print("No Node.js 26 or later, so no trace is measured.", file=sys.stderr)
    if not profile:
        print("No clang++, or no perf that may record, so no profile is measured.", file=sys.stderr)
    return [path for path in (*remarks, *others, trace, profile) if path]
