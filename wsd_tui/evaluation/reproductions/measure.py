"""What the experiments share."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import structs

from wsd_tui.core.errors import WsdError
from wsd_tui.corpora.passages import Dataset, Instance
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


def only(dataset: Dataset, wanted: Callable[[Instance], bool]) -> Dataset:
    passages = [
        structs.replace(passage, instances=tuple(filter(wanted, passage.instances)))
        for passage in dataset.passages
    ]
    return structs.replace(dataset, passages=tuple(p for p in passages if p.instances))
