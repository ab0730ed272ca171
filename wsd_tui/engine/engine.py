"""The one engine behind the chat, the commands and the Python API."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from msgspec import structs

from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document, Target
from wsd_tui.core.lexicon import Lexicon, Sense
from wsd_tui.core.progress import WORTH_REPORTING, report
from wsd_tui.core.results import SCHEMA, Comparison, Failure
from wsd_tui.engine.resources import Workshop
from wsd_tui.engine.setup import Choice, Setup, choose
from wsd_tui.engine.trained import NO_MEANINGS, Route, Trained, open_trained
from wsd_tui.engine.verdict import Answers
from wsd_tui.engine.words import write_words
from wsd_tui.lexicons.choose import edition_of, open_lexicon
from wsd_tui.plugins.guard import annotations, guarded
from wsd_tui.plugins.registry import Registry, load_registry
from wsd_tui.text.given import from_text

# By label. None stands for a target that the algorithm was not asked about.
Decided = Mapping[str, Iterable[Decision | None]]


class Engine:
    def __init__(
        self, workshop: Workshop, algorithms: Iterable[str] = (), trained: Trained | None = None
    ) -> None:
        self.workshop, self.trained = workshop, trained
        self.registry: Registry = workshop.registry
        self.lexicon: Lexicon = trained.lexicon if trained else workshop.lexicon
        self.choices = choose(algorithms, self.registry)
        self._learners_first = sorted(self.choices, key=lambda choice: not _learns(choice))
        self._workshops: dict[Route, Workshop] = {"usual": workshop}
        if trained:
            self._workshops["examples"] = Workshop(
                self.registry, workshop.lexicon, trained.examples
            )
            self._workshops["labels"] = Workshop(self.registry, trained.lexicon, trained.examples)

    @classmethod
    def open(cls, setup: Setup, registry: Registry | None = None) -> "Engine":
        registry = registry or load_registry(setup.plugins)
        choose(setup.algorithms, registry)  # A mistyped name is reported before any download.
        lexicon = open_lexicon(setup.lexicon, registry.lexicons)
        trained = open_trained(setup.trained, lexicon) if setup.trained else None
        return cls(Workshop(registry, lexicon), setup.algorithms, trained)

    def using(self, algorithms: Iterable[str]) -> "Engine":
        """Another choice of algorithms that shares all that this engine has loaded."""
        other = Engine(self.workshop, algorithms, self.trained)
        other._workshops = self._workshops
        return other

    def read(self, text: str, *, marks: bool = False, word: str | None = None) -> Document:
        """Find a text's targets, or only those that `word` names."""
        return from_text(text, self.lexicon, None if word is None else [word], marks=marks)

    def prepare(self, choice: Choice) -> None:
        """Load an algorithm before it is needed. A failure shows when it runs."""
        if not self.workshop.why_not_applicable(choice.algorithm):
            with suppress(Exception, SystemExit):
                self.workshop.build(choice.spec)

    def decide(
        self, choice: Choice, document: Document, explain: Collection[int] = ()
    ) -> list[Decision]:
        """One algorithm's decision on each target. It never raises."""
        if not self.trained:
            return _decide(self.workshop, choice, document, explain)
        shares: dict[Route | None, list[int]] = {}
        for n, target in enumerate(document.targets):
            shares.setdefault(self.trained.route(choice.algorithm, target), []).append(n)
        decisions = dict.fromkeys(shares.pop(None, ()), Decision.abstain(NO_MEANINGS))
        for route in filter(None, shares):
            share, workshop = shares[route], self._workshops[route]
            seen = document if route == "labels" else self.trained.without_labels(document)
            asked = seen.asking(document.targets[n] for n in share)
            explained = {place for place, n in enumerate(share) if n in explain}
            decisions.update(zip(share, _decide(workshop, choice, asked, explained), strict=True))
        return [decisions[n] for n in range(len(document.targets))]

    def compare(self, document: Document, explain: Collection[int] | None = None) -> Comparison:
        """Every algorithm's answer, with evidence for these targets, or for all."""
        explain = range(len(document.targets)) if explain is None else explain
        return self.summarise(document, dict(self._decide_all(document, explain)))

    def spotlight(self, document: Document, pick: Callable[[Comparison], int]) -> Comparison:
        """Like `compare`, but keeping scores and evidence for only one of `words_and_parts`."""
        decided = {
            label: [structs.replace(decision, scores=()) for decision in decisions]
            for label, decisions in self._decide_all(document, ())
        }
        plain = self.summarise(document, decided)
        if not plain.words:
            return plain
        word = list(plain.words_and_parts())[pick(plain)]
        for n, target in enumerate(document.targets):
            if word.start <= document.tokens[target.token].start < word.end:
                for choice in self.choices:
                    [decided[choice.label][n]] = self.decide(choice, document.asking([target]), [0])
        return self.summarise(document, decided)

    def disambiguate(self, document: Document) -> Comparison:
        """The verdict alone."""
        return self.summarise(document, self.cascade(document), detailed=False)

    def cascade(self, document: Document) -> Decided:
        """Run each algorithm only on what better ones left unanswered."""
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
        return decided

    def answers(self, document: Document, decided: Decided) -> list[Answers]:
        """For each target, the decisions in the order in which they count for its verdict."""
        columns = {label: list(decisions) for label, decisions in decided.items()}
        return [list(self._answers(t, n, columns)) for n, t in enumerate(document.targets)]

    def summarise(
        self, document: Document, decided: Decided, *, detailed: bool = True
    ) -> Comparison:
        """The comparison of whichever algorithms have answered so far."""
        answers = self.answers(document, decided)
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
        versions = self.registry.versions(choice.algorithm for choice in self.choices)
        settings: dict[str, Any] = {"versions": versions}
        settings["options"] = {c.label: dict(c.changed) for c in self.choices if c.changed}
        if edition := edition_of(self.workshop.lexicon):
            settings["lexicon"] = {self.workshop.lexicon.name: edition}
        if self.trained:
            settings["trained"] = {self.trained.name: self.trained.version}
        return settings

    def _decide_all(
        self, document: Document, explain: Collection[int]
    ) -> Iterator[tuple[str, list[Decision]]]:
        for done, choice in enumerate(self.choices):
            if len(document.targets) >= WORTH_REPORTING:
                report(f"Running {choice.label}", done, len(self.choices))
            yield choice.label, self.decide(choice, document, explain)

    def _is_trained(self, target: Target) -> bool:
        return self.trained is not None and self.trained.covers(target)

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
