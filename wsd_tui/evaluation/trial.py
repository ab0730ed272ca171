"""One data set, made ready to put any algorithm through."""

import gc
import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct, structs

from wsd_tui.core.algorithm import Algorithm
from wsd_tui.core.errors import WsdError
from wsd_tui.core.examples import ExampleSet
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.core.progress import report
from wsd_tui.corpora.datasets import SEMCOR
from wsd_tui.corpora.passages import Dataset, Instance, Passage
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.labels import with_labels
from wsd_tui.engine.pinning import as_examples
from wsd_tui.engine.settling import locate, settle
from wsd_tui.engine.trained import can_use_labels
from wsd_tui.evaluation.folds import CrossValidation, deal
from wsd_tui.evaluation.label_map import LabelMap
from wsd_tui.evaluation.questions import Answer, Sheet, answer, given_sheet, raw_sheet, words_of
from wsd_tui.evaluation.records import Plan
from wsd_tui.lexicons.store import CompiledLexicon

_LARGE_FOLD = 1000


class Entrant(Struct, frozen=True):
    """What gets a row: one algorithm, or the verdict of several."""

    name: str
    spec: str
    specs: tuple[str, ...]
    algorithms: tuple[Algorithm, ...]

    @property
    def can_use_labels(self) -> bool:
        return any(map(can_use_labels, self.algorithms))


class Trial:
    def __init__(self, dataset: Dataset, engine: Engine, plan: Plan) -> None:
        self.engine, self.plan = engine, plan
        self.seconds = defaultdict[str, float](float)
        self.lexicon: Lexicon = engine.lexicon
        self.names: dict[str, str] = {}  # the corpus's own word for a sense key
        self._given = locate(dataset, self.lexicon)
        if not plan.folds and (plan.label_map or plan.folds == 0) and self.label_map:
            self._given, self.names = self.label_map.apply(self._given)
        settled = settle(self._given, self.lexicon)
        self.dataset, self.labels = settled.dataset, () if engine.trained else settled.labels
        self.passages = self._chosen(self.dataset.passages)
        self.instances = [each for passage in self.passages for each in passage.instances]
        self.is_semcor = dataset.source == SEMCOR
        self.dealt = deal(self.passages, plan.folds, plan.seed) if self._has_folds() else None
        if self.labels:
            assert isinstance(self.lexicon, CompiledLexicon)
            uncounted = [structs.replace(label, count=0) for label in self.labels]
            self.lexicon = with_labels(self.lexicon, "labels", uncounted)
        self.names |= {label.key: label.text for label in settled.labels}

    @cached_property
    def label_map(self) -> LabelMap | None:
        if self.plan.label_map:
            return LabelMap(self.plan.label_map, self.engine.lexicon, self.plan.encoding)
        lexicon, instances = self.engine.lexicon, self._given.instances
        own = not self._given.all_words and not any(words_of(each, lexicon) for each in instances)
        return LabelMap.beside(self._given, lexicon) if own and not self.engine.trained else None

    @cached_property
    def sheets(self) -> list[Sheet]:
        own = {label.key for label in self.labels}
        return [
            given_sheet(structs.replace(p, document=None) if self.plan.raw else p, self.lexicon)
            if not own.isdisjoint(p.instances[0].labels)
            else self._sheet(p, self.lexicon)
            for p in self._reading(self.passages)
        ]

    @cached_property
    def validation(self) -> CrossValidation | None:
        if self.dealt is None:
            return None
        if self.is_semcor:
            examples = self.engine.workshop.examples
        else:
            # Training takes the tags that the test has, unless the test's depend on the tagger.
            pairs = zip(self.passages, self.sheets, strict=True)
            tagged = (p if s.raw else structs.replace(p, document=s.document) for p, s in pairs)
            examples = ExampleSet.of(
                self.dataset.name, (as_examples(p, self.lexicon) for p in tagged)
            )
        return CrossValidation(
            self.engine,
            self.lexicon,
            examples,
            self.sheets,
            self.dealt,
            is_own_corpus=self.is_semcor,
        )

    def is_mapped(self, entrant: Entrant) -> bool:
        """Whether it answers in the lexicon's senses, which are then read as labels."""
        return bool(self.labels and not entrant.can_use_labels and self.label_map)

    def run(self, entrants: Sequence[Entrant]) -> dict[str, list[Answer]]:
        """Each entrant's answer for each instance, by spec."""
        answers = {e.spec: self._through_map(e) for e in entrants if self.is_mapped(e)}
        others = [entrant for entrant in entrants if entrant.spec not in answers]
        if self.validation:
            return answers | self.cross_validate(self.validation, others)[0]
        return answers | {
            entrant.spec: self._as_shipped(entrant, self.sheets) for entrant in others
        }

    def cross_validate(
        self, validation: CrossValidation, entrants: Sequence[Entrant], size: int | None = None
    ) -> tuple[dict[str, list[Answer]], int]:
        """The answers, and how many examples a fold was trained on, on average."""
        found: dict[str, dict[int, list[Answer]]] = {entrant.spec: {} for entrant in entrants}
        trained_on, done, total = [], 0, len(self.sheets) * len(entrants)
        doing = f"Cross-validating on {self.dataset.name}" + f", {size} texts" * bool(size)
        for fold in validation.folds(size, self.plan.seed):
            documents = {number: fold.document(number) for number in fold.numbers}
            trained_on.append(len(fold.examples))
            if len(fold.examples) > _LARGE_FOLD:
                gc.collect()  # Algorithms and their resources refer to each other, and so linger.
            for entrant in entrants:
                engine, start = fold.engine.using(entrant.specs), time.process_time()
                for number, document in documents.items():
                    report(doing, done := done + 1, total)
                    found[entrant.spec][number] = list(
                        answer(engine, self.sheets[number], document)
                    )
                self.seconds[entrant.spec] += 0 if size else time.process_time() - start
        answers = {
            spec: [each for number in sorted(sheets) for each in sheets[number]]
            for spec, sheets in found.items()
        }
        return answers, round(sum(trained_on) / len(trained_on))

    def _as_shipped(self, entrant: Entrant, sheets: Sequence[Sheet]) -> list[Answer]:
        engine, start = self.engine.using(entrant.specs), time.process_time()
        answers: list[Answer] = []
        for sheet in sheets:
            report(
                f"Testing {entrant.spec} on {self.dataset.name}", len(answers), len(self.instances)
            )
            answers += answer(engine, sheet)
        self.seconds[entrant.spec] += time.process_time() - start
        return answers

    def _through_map(self, entrant: Entrant) -> list[Answer]:
        assert self.label_map
        labels = {
            key: label.key
            for label in self.labels
            for key in self.label_map.keys(label.text, label.lemma)
        }
        return [
            structs.replace(each, keys=tuple(labels.get(key, key) for key in each.keys))
            for each in self._as_shipped(entrant, self._mapped_sheets)
        ]

    @cached_property
    def _mapped_sheets(self) -> list[Sheet]:
        assert self.label_map
        given, sheets = {passage.id: passage for passage in self._given.passages}, []
        for passage in self._reading(self.passages):
            [original], [instance] = given[passage.id].instances, passage.instances
            keys = self.label_map.keys(original.labels[0], instance.lemma or "")
            mapped = structs.replace(passage, instances=(structs.replace(original, labels=keys),))
            sheets.append(self._sheet(mapped, self.engine.lexicon))
        return sheets

    def _sheet(self, passage: Passage, lexicon: Lexicon) -> Sheet:
        complete = all(each.lemma and each.pos for each in passage.instances)
        given = not self.plan.raw and (complete or self.dataset.all_words)
        return (given_sheet if given else raw_sheet)(passage, lexicon)

    def _reading(self, passages: Sequence[Passage]) -> Iterator[Passage]:
        for done, passage in enumerate(passages):
            report(f"Preparing {self.dataset.name}", done, len(passages))
            yield passage

    def _has_folds(self) -> bool:
        plan, name = self.plan, self.dataset.name
        if self.engine.trained and plan.folds:
            raise WsdError("--folds trains anew on the data, so it can't go with --trained.")
        if self.labels and plan.folds == 0:
            raise WsdError(
                f"{name} has its own labels, so it needs folds, --trained or --label-map."
            )
        usual = self.labels or self.dataset.lexical_sample or self.is_semcor or plan.curve
        has_folds = bool(plan.folds or (plan.folds is None and usual and not self.engine.trained))
        if plan.curve and not has_folds:
            raise WsdError(
                "A learning curve needs folds, so it can't go with --folds 0 or --trained."
            )
        return has_folds

    def _chosen(self, passages: Sequence[Passage]) -> list[Passage]:
        """Those of the instances that the plan asks for, in the corpus's order."""
        plan, order = self.plan, list(range(len(passages)))
        random.Random(plan.seed).shuffle(order)
        room, chosen = plan.limit, {}
        for number in order:
            if kept := tuple(filter(self._is_wanted, passages[number].instances))[:room]:
                chosen[number] = structs.replace(passages[number], instances=kept)
                room = None if room is None else room - len(kept)
        if not chosen:
            raise WsdError(f"{self.dataset.name} has no target that --word and --pos ask for.")
        return [chosen[number] for number in sorted(chosen)]

    def _is_wanted(self, instance: Instance) -> bool:
        if not (self.plan.words or self.plan.pos):
            return True
        lemma, pos = self.word_of(instance)
        wanted = not self.plan.words or lemma in self.plan.words
        return wanted and self.plan.pos in (None, pos)

    def word_of(self, instance: Instance) -> tuple[str | None, str | None]:
        """Its lemma and part of speech, as the corpus gives them or else as its label has them."""
        if instance.lemma and instance.pos:
            return instance.lemma, instance.pos
        return next(iter(words_of(instance, self.lexicon)), (instance.lemma, instance.pos))
