"""The built-in algorithms: a folder for each family, whose `ALGORITHMS` declares its methods."""

import json
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from msgspec import structs

from wsd_tui.core.algorithm import Algorithm

FAMILIES = ("frequency", "lesk", "similarity", "graph", "heuristics", "supervised", "neural")
ACCURACY_FILE = Path(__file__).with_name("accuracy.json")  # written by benchmarks/accuracy.py


def declared_algorithms() -> Iterator[Algorithm]:
    measured = json.loads(ACCURACY_FILE.read_bytes())
    for family in FAMILIES:
        for algorithm in import_module(f"{__name__}.{family}").ALGORITHMS:
            yield structs.replace(algorithm, family=family, accuracy=measured.get(algorithm.name))
