"""Runs a command as a new process, and measures it. Needs a Unix."""

import os
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

WSD = (sys.executable, "-m", "wsd_tui")


class Measured(NamedTuple):
    seconds: float
    mebibytes: float  # resident, at the peak
    output: str


def script(name: str, python: str = sys.executable) -> tuple[str, Path]:
    return python, Path(__file__).with_name(f"{name}.py")


def measure(command: Sequence[object], given: str = "", **environment: str) -> Measured:
    # A process inherits its parent's peak memory, so this small script is made the parent.
    done = subprocess.run(
        [str(part) for part in (*script("processes"), *command)],
        input=given,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
    )
    if done.returncode:
        raise SystemExit(f"{command[:4]} failed:\n{done.stderr[-2000:]}")
    output, seconds, mebibytes = done.stdout.rsplit("\n", 2)
    return Measured(float(seconds), float(mebibytes), output)


def typical(runs: int, command: Sequence[object], given: str = "") -> Measured:
    """The run with the median time."""
    return statistics.median_low(measure(command, given) for _ in range(runs))


def peak_mebibytes(who: int) -> float:
    return resource.getrusage(who).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    began = time.perf_counter()
    status = subprocess.call(sys.argv[1:])
    print("", time.perf_counter() - began, sep="\n")
    print(peak_mebibytes(resource.RUSAGE_CHILDREN), end="")
    sys.exit(status)
