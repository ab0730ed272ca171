"""Loads what algorithms ask for, and builds each algorithm once."""

from functools import cached_property
from threading import RLock

from wsd_tui.core.algorithm import Algorithm, Disambiguator
from wsd_tui.core.document import Document
from wsd_tui.core.examples import ExampleSet
from wsd_tui.core.lexicon import PARENT_RELATIONS, Lexicon
from wsd_tui.core.tables import Cache
from wsd_tui.corpora.compiled import BrownFrequencies, semcor_examples
from wsd_tui.engine.setup import Choice, read_spec
from wsd_tui.lexicons.store import CompiledLexicon
from wsd_tui.lexicons.wordnet import WORDNET
from wsd_tui.plugins.registry import Registry
from wsd_tui.storage.cache import disk_cache
from wsd_tui.text.pipeline import parse

_MISSING = {"taxonomy": "the lexicon has no taxonomy", "examples": "there are no tagged examples"}


def algorithms_cache() -> Cache:
    """A new one each time, so that a table stays in memory only while its user holds it."""
    return disk_cache("algorithms", "1")


class Workshop:
    """Implements `wsd_tui.core.algorithm.Resources`. Without `examples`, they are SemCor's."""

    def __init__(
        self, registry: Registry, lexicon: Lexicon, examples: ExampleSet | None = None
    ) -> None:
        self.registry, self.lexicon, self._own_examples = registry, lexicon, examples
        self._built: dict[str, Disambiguator] = {}
        # A lock for each, because a plugin's factory runs on another thread and may build others.
        self._building: dict[str, RLock] = {}

    @cached_property
    def examples(self) -> ExampleSet:
        if self._own_examples is not None:
            return self._own_examples
        return semcor_examples(lambda: CompiledLexicon(WORDNET))

    @property
    def cached(self) -> Cache:
        return algorithms_cache()

    def per_million(self, word: str) -> float:
        return self._brown.per_million(word)

    def parse(self, text: str) -> Document:
        return parse(text, self.lexicon)

    def build(self, spec: str) -> Disambiguator:
        with self._building.setdefault(spec, RLock()):
            if spec not in self._built:
                choice = read_spec(spec, self.registry)
                if spec != choice.spec:
                    return self.build(choice.spec)
                self._built[spec] = self.build_anew(choice)
            return self._built[spec]

    def build_anew(self, choice: Choice) -> Disambiguator:
        options = {name.replace("-", "_"): value for name, value in choice.options.items()}
        return choice.algorithm.factory(self, **options)

    def why_not_applicable(self, algorithm: Algorithm) -> str | None:
        unmet = [need for need in algorithm.needs if need in _MISSING and need in self._lacking]
        return f"not applicable: {_MISSING[unmet[0]]}" if unmet else None

    @cached_property
    def _brown(self) -> BrownFrequencies:
        return BrownFrequencies()

    @cached_property
    def _lacking(self) -> set[str]:
        # A lexicon without tagged counts has none of SemCor's senses.
        has = {
            "taxonomy": any(
                self.lexicon.related(concept, *PARENT_RELATIONS)
                for concept in range(len(self.lexicon))
            ),
            "examples": self._own_examples is not None or self.lexicon.concept_counts().any(),
        }
        return {need for need, met in has.items() if not met}
