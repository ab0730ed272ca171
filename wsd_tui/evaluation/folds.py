"""Cross-validation in which nothing of a test text reaches training, its sense counts included."""

import random
from collections.abc import Collection, Iterator, Sequence
from functools import cache

from msgspec import structs

from wsd_tui.core.document import Document, Target
from wsd_tui.core.errors import WsdError
from wsd_tui.core.examples import ExampleSet
from wsd_tui.core.lexicon import Lexicon, Sense
from wsd_tui.core.terms import WORD
from wsd_tui.corpora.passages import Passage
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.resources import Workshop
from wsd_tui.engine.trained import Trained
from wsd_tui.evaluation.questions import Sheet

DEFAULT_FOLDS = 10
_CURVE_POINTS, _FEWEST_TEXTS = 7, 4


def deal(passages: Sequence[Passage], folds: int | None, seed: int) -> list[int]:
    """Each passage's fold. Labels are spread evenly, and copies of a text stay together."""
    copies: dict[str, list[int]] = {}
    for number, passage in enumerate(passages):
        copies.setdefault(" ".join(WORD.findall(passage.text.casefold())), []).append(number)
    groups = list(copies.values())
    if len(groups) < (folds or 2):
        raise WsdError(
            f"{folds or 2} folds need as many different texts, and there are {len(groups)}."
        )
    random.Random(seed).shuffle(groups)
    groups.sort(key=lambda group: passages[group[0]].instances[0].labels[0])
    dealt = [0] * len(passages)
    for turn, group in enumerate(groups):
        for number in group:
            dealt[number] = turn % (folds or DEFAULT_FOLDS)
    return dealt


class CrossValidation:
    def __init__(
        self,
        engine: Engine,
        lexicon: Lexicon,
        examples: ExampleSet,
        sheets: Sequence[Sheet],
        dealt: Sequence[int],
        *,
        is_own_corpus: bool,
    ) -> None:
        """`is_own_corpus` says that `examples` is where the lexicon's counts and order are from."""
        self.engine, self.lexicon, self.examples = engine, lexicon, examples
        self.sheets, self.dealt, self.is_own_corpus = sheets, dealt, is_own_corpus
        self.words = frozenset(
            (reading.lemma, reading.pos)
            for sheet in sheets
            for target in sheet.document.targets
            for reading in target.readings
        )

    def folds(self, size: int | None = None, seed: int = 0) -> Iterator["Fold"]:
        """With `size`, each trains on that many texts. Smaller sets lie within larger ones."""
        order, chance = list(self.examples.documents), random.Random(seed)
        for fold in sorted(set(self.dealt)):
            chance.shuffle(order)
            numbers = [number for number, own in enumerate(self.dealt) if own == fold]
            tested = {self.sheets[number].passage.id for number in numbers}
            spare = [name for name in order if name not in tested][size:] if size else []
            yield Fold(self, numbers, self.examples.without([*tested, *spare]))

    def sizes(self) -> list[int]:
        """Training sizes for a learning curve, each twice the one before."""
        most = len(self.examples.documents) * (1 - 1 / len(set(self.dealt)))
        sizes = [round(most / 2**halvings) for halvings in range(_CURVE_POINTS - 1, 0, -1)]
        return [*(size for size in sizes if size >= _FEWEST_TEXTS), len(self.examples.documents)]


class Fold:
    """An engine that has seen only the training texts, and the sheets to test it on."""

    def __init__(
        self, whole: CrossValidation, numbers: Collection[int], examples: ExampleSet
    ) -> None:
        self._whole, self.numbers, self.examples = whole, numbers, examples
        workshop = whole.engine.workshop
        trained = Trained("fold", "", examples, whole.words, whole.lexicon, len(workshop.lexicon))
        if whole.is_own_corpus:  # Any algorithm may ask for the examples, learner or not.
            workshop = Workshop(workshop.registry, workshop.lexicon, examples)
        self.engine = Engine(workshop, (), trained)
        self._recounted = cache(self._recount)

    def document(self, number: int) -> Document:
        """A test document whose senses are counted, and put in order, by the training texts."""
        document = self._whole.sheets[number].document
        changed = {id(each): self._target(each) for each in (*document.words, *document.targets)}
        words, targets = (
            tuple(changed[id(each)] for each in group)
            for group in (document.words, document.targets)
        )
        return structs.replace(document, words=words, targets=targets)

    def _target(self, target: Target) -> Target:
        whole = self._whole
        if not whole.is_own_corpus and (target.lemma, target.pos) not in whole.words:
            return target
        readings = [structs.replace(r, senses=self._recounted(r.senses)) for r in target.readings]
        parts = [self._target(part) for part in target.parts]
        return Target.of(target.token, readings, parts, target.id, target.marked)

    def _recount(self, senses: tuple[Sense, ...]) -> tuple[Sense, ...]:
        counts = {sense.key: len(self.examples.rows(sense.key)) for sense in senses}
        unbiased = sorted(senses, key=lambda s: s.key) if self._whole.is_own_corpus else senses
        ordered = sorted(unbiased, key=lambda sense: -counts[sense.key])
        return tuple(
            structs.replace(sense, count=counts[sense.key], rank=rank)
            for rank, sense in enumerate(ordered, 1)
        )
