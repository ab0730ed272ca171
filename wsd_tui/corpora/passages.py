"""Labelled text, in the one shape that every corpus format is read into."""

from msgspec import Struct

from wsd_tui.core.document import Document, Span
from wsd_tui.core.lexicon import Pos


class Instance(Struct, frozen=True, gc=False):
    """One labelled word."""

    id: str
    span: Span | None  # None until it is found by its marks, or as `word`
    labels: tuple[str, ...]  # sense keys or the corpus's own labels; any of them is right
    lemma: str | None = None
    pos: Pos | None = None
    line: int | None = None
    word: str | None = None


class Passage(Struct, frozen=True):
    """A text that stays whole: it is all for training or all for testing."""

    id: str
    text: str
    instances: tuple[Instance, ...]
    document: Document | None = None  # if the corpus comes with tokens and tags


class Dataset(Struct, frozen=True):
    name: str
    source: str  # the file, for messages
    passages: tuple[Passage, ...]
    all_words: bool = False  # running text whose labels are all meant as sense keys
    lexical_sample: bool = False  # many examples of a few words, to be cross-validated
    notes: tuple[str, ...] = ()

    @property
    def instances(self) -> list[Instance]:
        return [instance for passage in self.passages for instance in passage.instances]
