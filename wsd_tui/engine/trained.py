"""A user's own examples, as the engine uses them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from msgspec import structs

from wsd_tui import __version__
from wsd_tui.core.algorithm import Algorithm
from wsd_tui.core.document import Document, Labelled, Target
from wsd_tui.core.errors import WsdError
from wsd_tui.core.examples import ExampleSet, compile_examples
from wsd_tui.core.lexicon import POS_NAMES, Lexicon, Pos
from wsd_tui.core.progress import report
from wsd_tui.engine import trained_sets
from wsd_tui.engine.labels import with_labels
from wsd_tui.engine.pinning import as_examples
from wsd_tui.lexicons.store import CompiledLexicon

# The usual resources; or those with these examples; or with these examples and own labels.
Route = Literal["usual", "examples", "labels"]
NO_MEANINGS = "not applicable: own labels have no glosses or relations"


@dataclass(frozen=True)
class Trained:
    """For its words, the algorithms that learn use its examples, and lead.

    Own labels are concepts numbered after those of the lexicon beneath. Methods that need glosses
    or relations never meet one, so they go on using the tables compiled for that lexicon.
    """

    name: str
    version: str
    examples: ExampleSet
    words: frozenset[tuple[str, Pos]]
    lexicon: Lexicon  # with the labels, if there are any
    first_label: int

    def covers(self, target: Target) -> bool:
        return any((reading.lemma, reading.pos) in self.words for reading in target.readings)

    def has_labels(self, target: Target) -> bool:
        return any(sense.concept >= self.first_label for sense in target.candidates)

    def route(self, algorithm: Algorithm, target: Target) -> Route | None:
        """What an algorithm is handed for this target; None if it can't answer at all."""
        if self.has_labels(target):
            return "labels" if can_use_labels(algorithm) else None
        return "examples" if "examples" in algorithm.needs and self.covers(target) else "usual"

    def without_labels(self, document: Document) -> Document:
        words = (word for word in document.words if not self.has_labels(word))
        return structs.replace(document, words=tuple(words))


def can_use_labels(algorithm: Algorithm) -> bool:
    return set(algorithm.needs) <= {"examples"}


def open_trained(name: str, base: CompiledLexicon) -> Trained:
    """The set's text is what is kept. What is worked out from it is only a cache."""
    kept = trained_sets.describe(name)
    cache = trained_sets.cache_of(kept, f"{__version__} {base.fingerprint}")
    lexicon = with_labels(base, kept.name, kept.labels, cache)
    senses = [sense for key in kept.counts if (sense := lexicon.sense(key))]
    if not senses:
        raise WsdError(
            f"The set '{kept.name}' was labelled with the senses of {kept.lexicon}, "
            f"which {base.name} lacks. Choose that lexicon with --lexicon."
        )

    def texts() -> Iterable[Labelled]:
        for number, passage in enumerate(trained_sets.read_passages(kept.name)):
            report(f"Reading the set '{kept.name}'", number, kept.texts)
            yield as_examples(passage, lexicon)

    examples = ExampleSet(kept.name, cache("examples-1", lambda: compile_examples(texts())), cache)
    words = frozenset(
        (lemma, pos)
        for lemma in {sense.lemma for sense in senses}
        for pos in POS_NAMES
        if any(each.key in kept.counts for each in lexicon.senses(lemma, pos))
    )
    return Trained(kept.name, kept.version, examples, words, lexicon, len(base))
