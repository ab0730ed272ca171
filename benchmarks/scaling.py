"""Time and peak memory of `wsd tag` on a tenth of Reuters and on all of it. Needs a Unix.

python benchmarks/scaling.py [-a NAME] [--keep tagged.jsonl]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from wsd_tui.corpora.reuters import read_reuters

MOST_TIME, MOST_MEMORY = 11, 1.2  # for ten times the input


class Run(NamedTuple):
    documents: int
    targets: int
    seconds: float
    cpu_seconds: float
    mebibytes: float


def tag(every: int, options: list[str], folder: Path, output: Path) -> Run:
    source = folder / "reuters.jsonl"
    with source.open("w", encoding="utf-8") as file:
        for story in islice(read_reuters(), 0, None, every):
            print(json.dumps({"id": story.id, "text": story.text}), file=file)
    command = [sys.executable, "-m", "wsd_tui", "tag", str(source), "-o", str(output), *options]
    started = time.perf_counter()
    process = subprocess.Popen([*command, "--format", "jsonl"])
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        raise SystemExit("wsd tag failed.")
    with output.open("rb") as records:
        words = [len(json.loads(record)["words"]) for record in records]
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(len(words), sum(words), seconds, usage.ru_utime + usage.ru_stime, peak)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-a", "--algorithm", help="by default, the verdict")
    parser.add_argument("--every", type=int, default=1, help="take every Nth story as full size")
    parser.add_argument("--keep", type=Path, help="save the tagged stories, for reuters.py")
    given = parser.parse_args()
    options = ["-a", given.algorithm] if given.algorithm else []
    with TemporaryDirectory() as name:
        folder = Path(name)
        scratch = folder / "tagged.jsonl"
        tag(2000, options, folder, scratch)  # so that no measured run compiles anything
        tenth = tag(10 * given.every, options, folder, scratch)
        full = tag(given.every, options, folder, given.keep or scratch)
    print("| Documents | Targets | Wall s | CPU s | Targets a CPU s | Peak MiB |")
    print("|--:|--:|--:|--:|--:|--:|")
    for run in (tenth, full):
        print(
            f"| {run.documents:,} | {run.targets:,} | {run.seconds:.1f} | {run.cpu_seconds:.1f} "
            f"| {run.targets / run.cpu_seconds:,.0f} | {run.mebibytes:.0f} |"
        )
    print(
        f"\n{full.targets / tenth.targets:.1f} x the targets: "
        f"{full.cpu_seconds / tenth.cpu_seconds:.1f} x the CPU time (at most {MOST_TIME}), "
        f"{full.mebibytes / tenth.mebibytes:.2f} x the memory (at most {MOST_MEMORY})"
    )


if __name__ == "__main__":
    main()
