"""Runs a command as a new process, and measures it. Needs a Unix."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from tempfile import TemporaryFile
from typing import NamedTuple

WSD = (sys.executable, "-m", "wsd_tui")


class Measured(NamedTuple):
    seconds: float
    mebibytes: float  # at the peak
    output: str


def measure(command: Sequence[object], given: str = "", **environment: str) -> Measured:
    with TemporaryFile() as source, TemporaryFile() as output, TemporaryFile() as errors:
        source.write(given.encode())
        source.seek(0)
        began = time.perf_counter()
        process = subprocess.Popen(
            [str(part) for part in command],
            stdin=source,
            stdout=output,
            stderr=errors,
            env=os.environ | environment,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise SystemExit(f"{command[:4]} failed:\n{errors.read().decode()[-2000:]}")
        unit = 2**20 if sys.platform == "darwin" else 2**10
        return Measured(seconds, usage.ru_maxrss / unit, output.read().decode())


def typical(runs: int, command: Sequence[object], given: str = "", **environment: str) -> Measured:
    """The run with the median time."""
    return statistics.median_low(measure(command, given, **environment) for _ in range(runs))
