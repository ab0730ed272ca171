"""What the experiments share."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import structs

from wsd_tui.core.errors import WsdError
from wsd_tui.corpora.datasets import SEMCOR
from wsd_tui.corpora.passages import Dataset, Instance, Passage
from wsd_tui.evaluation.records import Report
from wsd_tui.evaluation.reproductions import Run
from wsd_tui.evaluation.run import Data, evaluate


def measure(run: Run, data: Data | list[Data], specs: Iterable[str], **plan: Any) -> list[Report]:
    """A figure that a failure lowered must not stand beside a paper's."""
    plan = {"seed": run.seed, "limit": run.limit} | plan
    reports = evaluate(data, specs, engine=run.engine, **plan)
    for row in reports[-1].rows:
        for message in row.error_messages:
            raise WsdError(f"The experiment failed: {message}")
    return reports


def only(passages: Iterable[Passage], wanted: Callable[[Instance], bool]) -> tuple[Passage, ...]:
    narrowed = (structs.replace(p, instances=tuple(filter(wanted, p.instances))) for p in passages)
    return tuple(passage for passage in narrowed if passage.instances)


def part_of_semcor(passages: tuple[Passage, ...]) -> Dataset:
    """The whole corpus takes some 400 MiB, so an experiment keeps only what it tests."""
    return Dataset(SEMCOR, SEMCOR, passages, all_words=True)
