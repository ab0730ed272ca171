"""What all learners do alike: find a target's features, fit its word's model, and answer."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct

from wsd_tui.algorithms.supervised.columns import Places
from wsd_tui.algorithms.supervised.features import describe, extract
from wsd_tui.algorithms.supervised.recipes import AUTO, settle
from wsd_tui.algorithms.supervised.training import Tally, Trainer, TrainingSet
from wsd_tui.core.algorithm import Resources
from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document, Span, Target
from wsd_tui.core.evidence import Contribution, Evidence, Features, Note
from wsd_tui.core.lexicon import POS_NAMES, Sense
from wsd_tui.core.tables import Array

_BATCH = 256
_shape = attrgetter("pos", "first", "last", "particle")
_CLOSE_READING = 0.25
_NOTHING_KNOWN = "no example has anything in common with this context"


class Query(NamedTuple):
    """Those of a target's features that its word's model knows: one at least."""

    document: Document
    target: Target
    columns: Array
    features: Array
    values: Array
    tokens: Array
    length: float  # Euclidean, of all its features

    def describe(self, index: int) -> tuple[str, Span | None]:
        feature, token = int(self.features[index]), int(self.tokens[index])
        return describe(feature, token, self.document, self.target)


class Model(ABC):
    """A classifier for one word. Its classes are numbered as in the training set's tally."""

    vocabulary: Array  # the features that it knows, in order
    size: int  # in bytes, roughly
    clueless = _NOTHING_KNOWN  # why it falls back when it knows none of a target's features

    @abstractmethod
    def scores(self, query: Query) -> Array: ...

    @abstractmethod
    def evidence(
        self, query: Query, keys: Sequence[str], winner: int, rival: int
    ) -> Iterable[Evidence]: ...

    def probabilities(self, scores: Array) -> Array | None:
        return None

    def floor(self, scores: Array) -> float:
        """The score of a candidate that is none of its classes."""
        return float(scores.min()) - 1

    def review(self, decision: Decision, query: Query) -> Decision:
        """The last word on a decision's status."""
        return decision


class _Fitted(Struct, frozen=True):
    tally: Tally
    model: Model | None

    @property
    def size(self) -> int:
        return self.model.size if self.model else 0


class Learner(ABC):
    """A supervised method. A subclass only says how to fit one word's model."""

    def __init__(self, resources: Resources, *, preset: str, **options: Any) -> None:
        self.trainer = Trainer.of(resources)
        self.trainer.enrol()
        self.recipe = settle(self.trainer.preset if preset == AUTO else preset, **options)

    @abstractmethod
    def fit(self, training: TrainingSet) -> Model: ...

    def learnable(self, training: TrainingSet) -> bool:
        return len(training.tally.keys) > 1 and len(training.vocabulary) > 0

    def unlearned(self, decision: Decision) -> Decision:
        """The answer for a word with nothing to learn, given what would be said by default."""
        return decision

    def disambiguate(self, document: Document, explain: Collection[int]) -> list[Decision]:
        targets, decisions = document.targets, {}
        waiting: list[tuple[int, tuple[Sense, ...]]] = []
        for index, target in enumerate(targets):
            if len(target.candidates) == 1:
                decisions[index] = Decision.from_scores([0.0])
            elif len(senses := _contenders(target)) == 1:
                decisions[index] = self.unlearned(_settled(target, index in explain))
            else:
                waiting.append((index, senses))
        # A word's occurrences go together, so that its model is fitted once however long the text.
        waiting.sort(key=lambda entry: entry[1][0].key)
        self.trainer.expect(len({senses[0].key for _, senses in waiting}))
        for (index, senses), seen in zip(waiting, self._features(document, waiting), strict=True):
            decisions[index] = self._decide(
                document, targets[index], senses, seen, index in explain
            )
        return [decisions[index] for index in range(len(targets))]

    def _features(
        self, document: Document, waiting: Sequence[tuple[int, tuple[Sense, ...]]]
    ) -> Iterator[list[Array]]:
        text = self.trainer.encoder.document(document) if waiting else {}
        for start in range(0, len(waiting), _BATCH):
            batch = waiting[start : start + _BATCH]
            places = Places.of_targets(document, (document.targets[index] for index, _ in batch))
            related = [self.trainer.related(senses, self.recipe) for _, senses in batch]
            rows, *columns = extract(text, places, self.recipe, related)
            bounds = rows.searchsorted(np.arange(len(batch) + 1)).tolist()
            for row in range(len(batch)):
                yield [column[bounds[row] : bounds[row + 1]] for column in columns]

    def _fitted(self, senses: tuple[Sense, ...]) -> _Fitted:
        training = self.trainer.training_set(senses, self.recipe)
        return _Fitted(training.tally, self.fit(training) if self.learnable(training) else None)

    def _decide(
        self,
        document: Document,
        target: Target,
        senses: tuple[Sense, ...],
        seen: list[Array],
        explain: bool,
    ) -> Decision:
        fitted = self.trainer.models.get((self, senses), lambda: self._fitted(senses))
        tally, model = fitted.tally, fitted.model
        if model is None:
            return self.unlearned(_by_frequency(target, tally, _NOTHING_KNOWN, explain))
        features, values, tokens = seen
        columns = model.vocabulary.searchsorted(features)
        known = (model.vocabulary.searchsorted(features, "right") - columns).nonzero()[0]
        if not len(known):
            return self.unlearned(_by_frequency(target, tally, model.clueless, explain))
        parts = columns[known], features[known], values[known], tokens[known]
        query = Query(document, target, *parts, float(np.sqrt((values * values).sum())))

        scores = model.scores(query)
        odds = model.probabilities(scores)
        decision = Decision.from_scores(
            _for_candidates(target, tally, scores, model.floor(scores)),
            probabilities=() if odds is None else _for_candidates(target, tally, odds, 0.0),
        )
        decision = model.review(decision, query)
        if explain and decision.choice is not None:
            return decision.with_evidence(_explain(decision, query, model, tally, scores))
        return decision


def _contenders(target: Target) -> tuple[Sense, ...]:
    """The tagger settles span and part of speech. Examples choose between "axis" and "ax"."""
    best, *others = target.readings
    senses = best.senses
    for other in others:
        if _shape(other) == _shape(best) and other.weight >= _CLOSE_READING * best.weight:
            senses += other.senses
    return senses


def _for_candidates(target: Target, tally: Tally, numbers: Array, missing: float) -> list[float]:
    by_key = dict(zip(tally.keys, numbers.tolist(), strict=True))
    return [by_key.get(sense.key, missing) for sense in target.candidates]


def _settled(target: Target, explain: bool) -> Decision:
    scores = (1.0, *[0.0] * (len(target.candidates) - 1))
    decision = Decision("chosen", 0, scores, reason="its likeliest reading has only one sense")
    return decision.with_evidence(_ruled_out(decision, target) if explain else ())


def _by_frequency(target: Target, tally: Tally, reason: str, explain: bool) -> Decision:
    if not tally.keys:
        zeros = [0.0] * len(target.candidates)
        return Decision.from_scores(zeros, no_evidence="there are no examples of this word")
    decision = Decision.from_scores(_for_candidates(target, tally, tally.prior, 0.0))
    if explain:
        key, share = target.candidates[decision.choice or 0].key, max(decision.scores)
        prior = Features((Contribution("prior", share),), "how common it is", sense=key)
        decision = decision.with_evidence([prior, _basis(tally, tally.keys.index(key))])
    return decision.as_fallback("only this sense has examples" if len(tally.keys) == 1 else reason)


def _explain(
    decision: Decision, query: Query, model: Model, tally: Tally, scores: Array
) -> Iterator[Evidence]:
    target, keys = query.target, tally.keys
    chosen, asked = (
        target.candidates[n or 0].key for n in (decision.choice, decision.rival(target))
    )
    winner = keys.index(chosen)
    others = [n for n in range(len(keys)) if n != winner]
    rival = keys.index(asked) if asked in keys else max(others, key=scores.item, default=winner)
    yield from model.evidence(query, keys, winner, rival)
    if asked not in keys:
        yield from _ruled_out(decision, target)
    yield _basis(tally, winner)


def _ruled_out(decision: Decision, target: Target) -> Iterator[Note]:
    """Why the rival was never in the running."""
    choice, index = decision.choice or 0, decision.rival(target) or 0
    winner, rival = target.candidates[choice], target.candidates[index]
    if rival in _contenders(target):
        text = f"There are no examples of {rival.name}."
    else:
        readings = [
            f'the {POS_NAMES[s.pos]} "{s.lemma}"'.replace("_", " ") for s in (winner, rival)
        ]
        text = "The tagger reads this as {}, not as {}.".format(*readings)
    lead = decision.scores[choice] - decision.scores[index]
    yield Note(text, lead, sense=winner.key, against=rival.key)


def _basis(tally: Tally, winner: int) -> Note:
    """How many examples stand behind an answer."""
    tagged, glossed = int(tally.tagged.sum()), int(tally.glossed.sum())
    text = f"Learned from {tagged or 'no'} tagged example{'s' * (tagged != 1)}"
    if tagged < tally.available:
        text += f" out of {tally.available:,}"
    if tagged:
        text += f" ({tally.tagged[winner]} of this sense)"
    if glossed:
        text += f" and {glossed} from the lexicon ({tally.glossed[winner]} of this sense)"
    return Note(f"{text}.")
