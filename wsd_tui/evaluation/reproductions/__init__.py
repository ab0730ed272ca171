"""The two papers' experiments, each giving tables of our figures beside the published ones."""

import pkgutil
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from wsd_tui.core.errors import WsdError, unknown

if TYPE_CHECKING:
    from wsd_tui.engine.engine import Engine


class Table(Struct, frozen=True):
    title: str
    columns: tuple[str, ...]  # the first one heads the rows' names
    rows: tuple[tuple[str | int | float | None, ...], ...]
    notes: tuple[str, ...] = ()


class Run(Struct, frozen=True):
    """What an experiment is handed."""

    engine: "Engine"
    data: str = ""
    seed: int = 0
    limit: int | None = None  # test only this many targets of each corpus


class Experiment(Struct, frozen=True):
    function: str
    description: str
    data: str = ""  # what the user must supply, if anything


EXPERIMENTS = {
    "rasekh": Experiment(
        "rasekh:table_1", "Rasekh et al., table 1: six feature sets", "the folder of TWA's files"
    ),
    "morariu-4.1": Experiment("morariu:table_4_1", "Morariu et al., table 4.1: five learners"),
    "morariu-4.2": Experiment("morariu:table_4_2", "Their table 4.2: AdaBoost and SVM by size"),
    "decision-list": Experiment("morariu:decision_list", "Precision against coverage"),
    "lesk": Experiment(
        "knowledge:lesk",
        "Simplified against original Lesk on Senseval-2",
        "Raganato's ALL.data.xml or senseval2.data.xml",
    ),
    "conceptual-density": Experiment("knowledge:density", "Conceptual density on SemCor's nouns"),
    "one-sense": Experiment("heuristics:one_sense", "One sense per discourse and per collocation"),
}


def find(name: str, data: str = "") -> Experiment:
    if name not in EXPERIMENTS:
        raise unknown("experiment", name, EXPERIMENTS)
    experiment = EXPERIMENTS[name]
    if experiment.data and not data:
        raise WsdError(f"Give the path of {experiment.data}: wsd reproduce {name} PATH")
    if data and not experiment.data:
        raise WsdError(f"'{name}' fetches its own data, and takes no path.")
    return experiment


def reproduce(name: str, run: Run) -> Iterator[Table]:
    yield from pkgutil.resolve_name(f"{__name__}.{find(name, run.data).function}")(run)
