"""The one engine behind the chat, the commands and the Python API."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from wsd_tui import __version__
from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document, Target
from wsd_tui.core.examples import ExampleSet
from wsd_tui.core.lexicon import Lexicon, Pos, Sense
from wsd_tui.core.results import SCHEMA, Comparison, Failure
from wsd_tui.engine.resources import Workshop
from wsd_tui.engine.setup import Choice, Setup, choose
from wsd_tui.engine.verdict import Answers
from wsd_tui.engine.words import write_words
from wsd_tui.lexicons.choose import open_lexicon
from wsd_tui.plugins.guard import annotations, guarded
from wsd_tui.plugins.registry import Registry, load_registry
from wsd_tui.text.pipeline import parse
from wsd_tui.text.select import find_targets

# By label. None stands for a target that the algorithm was not asked about.
Decided = Mapping[str, Iterable[Decision | None]]


@dataclass(frozen=True)
class Trained:
    """A user's own examples. For their words, algorithms that learn use them, and lead."""

    name: str
    version: str
    examples: ExampleSet
    words: frozenset[tuple[str, Pos]]


class Engine:
    def __init__(
        self, workshop: Workshop, algorithms: Iterable[str] = (), trained: Trained | None = None
    ) -> None:
        self.workshop, self.trained = workshop, trained
        self.registry: Registry = workshop.registry
        self.lexicon: Lexicon = workshop.lexicon
        self.choices = choose(algorithms, self.registry)
        self._learners_first = sorted(self.choices, key=lambda choice: not _learns(choice))
        self._trained_workshop = trained and Workshop(self.registry, self.lexicon, trained.examples)

    @classmethod
    def open(cls, setup: Setup) -> "Engine":
        registry = load_registry(setup.plugins)
        choose(setup.algorithms, registry)  # A mistyped name is reported before any download.
        lexicon = open_lexicon(setup.lexicon, registry.lexicons)
        return cls(Workshop(registry, lexicon), setup.algorithms)

    def using(self, algorithms: Iterable[str]) -> "Engine":
        """Another choice of algorithms that shares all that this engine has loaded."""
        other = Engine(self.workshop, algorithms, self.trained)
        other._trained_workshop = self._trained_workshop
        return other

    def read(self, text: str, *, marks: bool = False, word: str | None = None) -> Document:
        """Find a text's targets, or only those that `word` names."""
        # Undecodable bytes in a command's arguments arrive as surrogates, which JSON can't hold.
        document = parse(text.encode(errors="replace").decode(), self.lexicon, marks=marks)
        if word is None:
            return document
        found = find_targets(document, word)
        return document.asking(each for target in found for each in (target, *target.parts))

    def prepare(self, choice: Choice) -> None:
        """Load an algorithm before it is needed. A failure shows when it runs."""
        if not self.workshop.why_not_applicable(choice.algorithm):
            with suppress(Exception, SystemExit):
                self.workshop.build(choice.spec)

    def decide(
        self, choice: Choice, document: Document, explain: Collection[int] = ()
    ) -> list[Decision]:
        """One algorithm's decision on each target. It never raises."""
        if not (self._trained_workshop and _learns(choice)):
            return _decide(self.workshop, choice, document, explain)
        decisions: dict[int, Decision] = {}
        for workshop, trained in ((self.workshop, False), (self._trained_workshop, True)):
            share = [n for n, t in enumerate(document.targets) if self._is_trained(t) == trained]
            asked = document.asking(document.targets[n] for n in share)
            explained = {place for place, n in enumerate(share) if n in explain}
            decisions.update(zip(share, _decide(workshop, choice, asked, explained), strict=True))
        return [decisions[n] for n in range(len(document.targets))]

    def compare(self, document: Document, explain: Collection[int] | None = None) -> Comparison:
        """Every algorithm's answer, with evidence for these targets, or for all."""
        explain = range(len(document.targets)) if explain is None else explain
        decided = {choice.label: self.decide(choice, document, explain) for choice in self.choices}
        return self.summarise(document, decided)

    def disambiguate(self, document: Document) -> Comparison:
        """The verdict alone. An algorithm runs only on what better ones left unanswered."""
        count = len(document.targets)
        decided: dict[str, list[Decision | None]] = {}
        for trained, choices in ((False, self.choices), (True, self._learners_first)):
            waiting = [n for n in range(count) if self._is_trained(document.targets[n]) == trained]
            for choice in choices:
                if not waiting:
                    break
                decisions = self.decide(
                    choice, document.asking(document.targets[n] for n in waiting)
                )
                row = decided.setdefault(choice.label, [None] * count)
                for n, decision in zip(waiting, decisions, strict=True):
                    row[n] = decision
                waiting = [n for n, d in zip(waiting, decisions, strict=True) if d.choice is None]
        return self.summarise(document, decided, detailed=False)

    def summarise(
        self, document: Document, decided: Decided, *, detailed: bool = True
    ) -> Comparison:
        """The comparison of whichever algorithms have answered so far."""
        columns = {label: list(decisions) for label, decisions in decided.items()}
        answers = [list(self._answers(t, n, columns)) for n, t in enumerate(document.targets)]
        return Comparison(
            SCHEMA,
            document.id,
            document.text,
            self.lexicon.name,
            self.settings,
            document.skipped,
            write_words(document, answers, self.lexicon, self.annotate, detailed=detailed),
            _failures(answers),
        )

    def annotate(self, sense: Sense) -> tuple[str, ...]:
        return tuple(
            line
            for annotator in self.registry.annotators.values()
            for line in annotations(annotator, sense, self.lexicon)
        )

    @cached_property
    def settings(self) -> dict[str, Any]:
        """What an answer depends on. Options that are not listed have their defaults."""
        settings: dict[str, Any] = {"versions": {"wsd-tui": __version__}}
        settings["options"] = {c.label: dict(c.changed) for c in self.choices if c.changed}
        if self.trained:
            settings["trained"] = {self.trained.name: self.trained.version}
        return settings

    def _is_trained(self, target: Target) -> bool:
        return self.trained is not None and any(
            (reading.lemma, reading.pos) in self.trained.words for reading in target.readings
        )

    def _answers(
        self, target: Target, index: int, columns: Mapping[str, list[Decision | None]]
    ) -> Iterator[tuple[Choice, Decision]]:
        for choice in self._learners_first if self._is_trained(target) else self.choices:
            if choice.label in columns and (decision := columns[choice.label][index]):
                yield choice, decision


def _learns(choice: Choice) -> bool:
    return "examples" in choice.algorithm.needs


def _decide(
    workshop: Workshop, choice: Choice, document: Document, explain: Collection[int]
) -> list[Decision]:
    if not document.targets:
        return []
    if reason := workshop.why_not_applicable(choice.algorithm):
        return [Decision.abstain(reason)] * len(document.targets)
    return guarded(lambda: workshop.build(choice.spec), document, explain)


def _failures(answers: list[Answers]) -> tuple[Failure, ...]:
    errors = Counter(
        (choice.label, decision.reason)
        for answered in answers
        for choice, decision in answered
        if decision.status == "error"
    )
    return tuple(Failure(label, message, count) for (label, message), count in errors.items())
