"""What an algorithm is: a cheap declaration, and a factory for the thing that decides."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import islice
from math import isfinite
from typing import TYPE_CHECKING, Any, Literal, Protocol

from msgspec import Struct, structs

from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document, Target
from wsd_tui.core.errors import WsdError, describe
from wsd_tui.core.evidence import Evidence
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.core.options import Option

if TYPE_CHECKING:
    from wsd_tui.core.examples import ExampleSet
    from wsd_tui.core.tables import Cache

Need = Literal["glosses", "taxonomy", "examples"]


class Disambiguator(Protocol):
    def disambiguate(self, document: Document, explain: Collection[int]) -> Sequence[Decision]:
        """A decision for each of `document.targets`, with evidence for the indexes in `explain`."""


class Resources(Protocol):
    """All that a factory is handed. Each part is loaded when first asked for."""

    @property
    def lexicon(self) -> Lexicon: ...

    @property
    def examples(self) -> ExampleSet:
        """The only tagged text that an algorithm may learn from, so that folds can't leak."""

    @property
    def cached(self) -> Cache:
        """For tables that depend on neither the lexicon nor the examples."""

    def per_million(self, word: str) -> float:
        """How often a folded word occurs in the Brown corpus."""

    def parse(self, text: str) -> Document:
        """Raw text, tagged as the input is."""

    def build(self, spec: str) -> Disambiguator:
        """Another registered algorithm, as `NAME` or `NAME:option=value,...`."""


Factory = Callable[..., Disambiguator]


class Algorithm(Struct, frozen=True, kw_only=True):
    name: str
    factory: Factory  # takes the Resources, and each option as a keyword
    description: str  # one plain sentence on how it works
    family: str = ""  # kindred methods count as one voice; by default it stands alone
    citation: str = ""
    needs: tuple[Need, ...] = ()
    options: tuple[Option, ...] = ()
    accuracy: float | None = None  # all-words F1; the most accurate algorithm gives the verdict
    additive: bool = False  # its evidence sums to its scores
    calibrated: bool = False  # its probabilities can be shown as confidence
    pretrained_on: tuple[str, ...] = ()  # corpora that its shipped weights have seen
    remote: bool = False  # it sends text elsewhere, so it runs only when named


def lazy(path: str) -> Factory:
    """A factory named as `module:callable`, and imported only when the algorithm runs."""
    return lambda *args, **options: pkgutil.resolve_name(path)(*args, **options)


Scored = Sequence[float] | tuple[Sequence[float], Iterable[Evidence]] | Decision


def scorer(score: Callable[..., Scored]) -> Factory:
    """A factory from `score(target, document, lexicon, **options)`.

    The function returns a score for each candidate, the scores and the evidence, or a Decision.
    """

    class Scorer:
        def __init__(self, resources: Resources, **options: Any) -> None:
            self.lexicon, self.options = resources.lexicon, options

        def disambiguate(self, document: Document, explain: Collection[int]) -> list[Decision]:
            targets = enumerate(document.targets)
            return [self.decide(target, document, index in explain) for index, target in targets]

        def decide(self, target: Target, document: Document, explain: bool) -> Decision:
            try:
                scored = score(target, document, self.lexicon, **self.options)
                return _decision(scored, len(target.candidates), explain)
            except Exception as error:  # One target's failure leaves the others their answers.
                return Decision.error(describe(error))

    return Scorer


def _decision(scored: Any, count: int, explain: bool) -> Decision:
    if isinstance(scored, Decision):
        return scored if explain else structs.replace(scored, evidence=())
    if not isinstance(scored, Iterable) or isinstance(scored, str | Mapping):
        raise WsdError(f"returned {type(scored).__name__}, not a list of scores")
    explained = isinstance(scored, tuple) and len(scored) == 2 and isinstance(scored[0], Iterable)
    given, evidence = scored if explained else (scored, ())
    scores = [float(score) for score in islice(given, count + 1)]
    if len(scores) != count or not all(map(isfinite, scores)):
        raise WsdError("did not give one finite score to each candidate")
    return Decision.from_scores(scores, evidence if explain else ())
