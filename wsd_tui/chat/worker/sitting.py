"""One message on the engine: its words, and every decision made on them so far."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable

from msgspec import structs

from wsd_tui.chat.question import Answer, Question
from wsd_tui.chat.worker.bench import LOADING, Bench
from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document, Target
from wsd_tui.core.errors import WsdError
from wsd_tui.core.lexicon import Sense
from wsd_tui.core.results import Comparison
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.setup import Choice
from wsd_tui.plugins.guard import annotations
from wsd_tui.plugins.registry import BUILT_IN

PAGE = 30  # words that every algorithm is asked about at once
_CHARACTERS_PER_LIMIT = 1000
_SLOW_SECONDS = 0.03  # for one word's evidence


class Notes:
    """A message as it was read, and the decisions made on it: by spec, and then by word."""

    def __init__(self, engine: Engine, question: Question) -> None:
        whole = engine.read(question.context + question.text, marks=question.marks)
        self.document = _own_part(whole, len(question.context))
        self.decided: defaultdict[str, dict[str | None, Decision]] = defaultdict(dict)
        self.explained: dict[tuple[str, str | None, str | None], Decision] = {}  # and by rival


class Sitting(Engine):
    """An engine that remembers its decisions, and tells the chat whose code is running."""

    def __init__(self, bench: Bench, engine: Engine, notes: Notes) -> None:
        vars(self).update(vars(engine))  # It shares all that the engine has loaded.
        self._bench, self.document = bench, notes.document
        self._decided, self._explained = notes.decided, notes.explained

    def decide(
        self, choice: Choice, document: Document, explain: Collection[int] = ()
    ) -> list[Decision]:
        if explain:
            return self._decide(choice, document, explain)
        known = self._decided[choice.spec]
        if new := [target for target in document.targets if target.id not in known]:
            decisions = self._decide(choice, document.asking(new), ())
            known.update(zip((target.id for target in new), decisions, strict=True))
        return [known[target.id] for target in document.targets]

    def explain(self, choice: Choice, document: Document) -> list[Decision]:
        """With evidence for every target. It is large, so only what was slow to get is kept."""
        targets = {(choice.spec, target.id, target.rival): target for target in document.targets}
        found = {key: self._explained[key] for key in targets if key in self._explained}
        if new := [key for key in targets if key not in found]:
            asked, started = document.asking(targets[key] for key in new), time.monotonic()
            found |= zip(new, self._decide(choice, asked, range(len(new))), strict=True)
            if time.monotonic() - started > _SLOW_SECONDS * len(new):
                self._explained |= {k: d for k, d in found.items() if d.status != "error"}
        return [found[key] for key in targets]

    def annotate(self, sense: Sense) -> tuple[str, ...]:
        lines: list[str] = []
        for annotator in self.registry.annotators.values():
            name = f"annotator {annotator.name}"
            if name in self._bench.aside:
                lines.append(f"{annotator.name} failed: {self._bench.aside[name]}")
                continue
            with self._bench.running(name):
                lines += annotations(annotator, sense, self.lexicon)
        return tuple(lines)

    def target(self, word: str) -> Target:
        for target in self.document.targets:
            if target.id == word:
                return target
        raise WsdError("This version reads the message differently. Send it again.")

    @property
    def words(self) -> list[Target]:
        """Those of the message, without its context."""
        return [word for word in self.document.words if word.id]

    def pages(self) -> list[Document]:
        words = self.words
        return [self.asking(words[start : start + PAGE]) for start in range(0, len(words), PAGE)]

    def page_of(self, word: str) -> Document:
        target = self.target(word)
        return next(page for page in self.pages() if target in page.targets)

    def so_far(self, page: Document) -> Answer:
        decided = {
            choice.label: [self._decided[choice.spec].get(target.id) for target in page.targets]
            for choice in self.choices
        }
        return self.answer(self.summarise(page, decided))

    def answer(self, comparison: Comparison) -> Answer:
        return Answer(comparison, self._bench.stamp(self))

    def asking(self, words: Iterable[Target]) -> Document:
        return self.document.asking(target for word in words for target in (word, *word.parts))

    def _decide(
        self, choice: Choice, document: Document, explain: Collection[int]
    ) -> list[Decision]:
        bench, name = self._bench, choice.algorithm.name
        if reason := bench.aside.get(name):
            return [Decision.error(reason)] * len(document.targets)
        # Some methods read the whole text whatever they are asked, so a long one gets longer.
        limits = max(1, len(document.text) / _CHARACTERS_PER_LIMIT)
        if self.registry.owner("algorithms", name).origin == BUILT_IN:
            limits += LOADING  # The limit is meant for plugins, not for a slow machine.
        if choice.spec not in bench.loaded:
            with bench.running(name, limits + LOADING):
                self.prepare(choice)
            bench.loaded.add(choice.spec)
        with bench.running(name, limits):
            return super().decide(choice, document, explain)


def _own_part(document: Document, offset: int) -> Document:
    """Ask only about the words from `offset` on, and give each an id that the chat can name."""

    def named(word: Target) -> Target:
        if document.tokens[word.token].start < offset:
            return word
        parts = tuple(structs.replace(part, id=f"{part.token}p") for part in word.parts)
        return structs.replace(word, id=str(word.token), parts=parts)

    words = tuple(map(named, document.words))
    return structs.replace(
        document,
        words=words,
        targets=tuple(target for word in words if word.id for target in (word, *word.parts)),
        skipped=tuple(skipped for skipped in document.skipped if skipped.start >= offset),
    )
