"""Documents as a sparse matrix of senses, for scikit-learn."""

import re
import sys
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b
from numbers import Integral
from threading import Lock
from typing import Any

from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.utils.validation import check_is_fitted

from wsd_tui.core.errors import WsdError, unknown
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.core.results import Comparison
from wsd_tui.core.terms import STOP_WORDS, fold
from wsd_tui.engine.engine import Engine
from wsd_tui.engine.setup import Setup
from wsd_tui.engine.stream import Edition, map_documents

FEATURES = ("words", "lemmas", "senses", "multiwords", "hypernyms", "supersenses")
DEFAULT_ALGORITHM = "lesk-corpus"
REMEMBERED_WORDS = 10_000_000  # at 8 bytes each
_ENTRY_WORDS = 40  # what an entry costs besides its words

Keys = tuple[str, ...]  # the sense of each word of a document
_WORD = re.compile(r"[^\W\d_]{2,}")


class SenseVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Counts the senses in documents, as `CountVectorizer` counts their words.

    A document is a string, or a record that was tagged before. A process tags each string only
    once, whichever vectorizer, fold or `features` asks for it.

    Parameters
    ----------
    features : one or several of "words", "lemmas", "senses", "multiwords", "hypernyms" and
        "supersenses". Columns are named like `word=bank` and `sense=bank.n.01`.
    algorithm : as for `wsd tag -a`, such as "svm" or "lesk-simplified:prior=on". None gives the
        default verdict, which is more accurate and much slower.
    hypernym_depth : how many steps up from each sense "hypernyms" goes.
    lexicon, trained, plugins : as the command's `--lexicon`, `--trained` and `--plugin`.
    min_df, max_df, max_features, binary : as in `CountVectorizer`.
    n_jobs : how many processes tag, as in joblib.
    """

    def __init__(
        self,
        features: str | Sequence[str] = "senses",
        *,
        algorithm: str | None = DEFAULT_ALGORITHM,
        hypernym_depth: int = 2,
        lexicon: str = "wordnet",
        trained: str | None = None,
        plugins: Sequence[str] = (),
        min_df: float = 1,
        max_df: float = 1.0,
        max_features: int | None = None,
        binary: bool = False,
        n_jobs: int | None = None,
    ) -> None:
        self.features, self.algorithm, self.hypernym_depth = features, algorithm, hypernym_depth
        self.lexicon, self.trained, self.plugins = lexicon, trained, plugins
        self.min_df, self.max_df, self.max_features = min_df, max_df, max_features
        self.binary, self.n_jobs = binary, n_jobs

    def fit(self, X: Iterable[str | Comparison], y: object = None) -> "SenseVectorizer":
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str | Comparison], y: object = None) -> Any:
        limits = {"min_df": self.min_df, "max_df": self.max_df, "max_features": self.max_features}
        counter = CountVectorizer(analyzer=list, binary=self.binary, **limits)
        matrix = counter.fit_transform(self._terms(X))
        self.counter_, self.vocabulary_ = counter, counter.vocabulary_
        return matrix

    def transform(self, X: Iterable[str | Comparison]) -> Any:
        check_is_fitted(self)
        return self.counter_.transform(self._terms(X))

    def get_feature_names_out(self, input_features: object = None) -> Any:
        check_is_fitted(self)
        return self.counter_.get_feature_names_out()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _terms(self, documents: Iterable[str | Comparison]) -> Iterator[list[str]]:
        kinds = self._kinds()
        texts, keys = _taken_apart(documents)
        if kinds == {"words"}:
            yield from map(_words, texts)
            return
        algorithms = (self.algorithm,) if self.algorithm else ()
        plugins = tuple(map(str, self.plugins))
        edition = Edition.of(Setup(algorithms, str(self.lexicon), self.trained, plugins))
        waiting = (text for text, own in zip(texts, keys, strict=True) if own is None)
        tagged = _MEMO.tag(waiting, edition, self.n_jobs)

        @lru_cache(None)
        def terms_of(key: str) -> list[str]:
            return _sense_terms(key, kinds, self.hypernym_depth, edition.engine.lexicon)

        for text, own in zip(texts, keys, strict=True):
            terms = [
                term for key in (tagged[text] if own is None else own) for term in terms_of(key)
            ]
            yield terms + _words(text) if "words" in kinds else terms

    def _kinds(self) -> set[str]:
        kinds = self.features.split("+") if isinstance(self.features, str) else self.features
        for kind in kinds or [""]:
            if kind not in FEATURES:
                raise ValueError(str(unknown("kind of feature", str(kind), FEATURES)))
        if not isinstance(self.hypernym_depth, Integral) or self.hypernym_depth < 1:
            raise ValueError(f"hypernym_depth is a whole number from 1, not {self.hypernym_depth}.")
        return set(kinds)


def _taken_apart(documents: Iterable[str | Comparison]) -> tuple[list[str], list[Keys | None]]:
    """Each document's text, and its senses if it has them already."""
    if isinstance(documents, str) or getattr(documents, "ndim", 1) != 1:
        raise ValueError("Pass a list or one column of documents, not one string or a table.")
    texts: list[str] = []
    keys: list[Keys | None] = []
    for document in documents:
        if not isinstance(document, str | Comparison):
            raise ValueError(f"Document {len(texts)} is {document!r:.40}, not a string.")
        texts.append(document if isinstance(document, str) else document.text)
        keys.append(None if isinstance(document, str) else _keys(document))
    return texts, keys


def _keys(comparison: Comparison) -> Keys:
    for failure in comparison.errors:  # First senses must not pass for the algorithm's.
        raise WsdError(f"{failure.algorithm} failed: {failure.message}")
    return tuple([sys.intern(word.verdict.key) for word in comparison.words])


def _words(text: str) -> list[str]:
    return [f"word={word}" for word in _WORD.findall(fold(text)) if word not in STOP_WORDS]


def _sense_terms(key: str, kinds: set[str], depth: int, lexicon: Lexicon) -> list[str]:
    if not (sense := lexicon.sense(key)):
        raise ValueError(f"{lexicon.name} has no sense {key}. Pass the lexicon that tagged it.")
    above = lexicon.ancestors(sense.concept) if "hypernyms" in kinds else {}
    values = {
        "lemmas": [sense.lemma],
        "senses": [sense.name],
        "multiwords": [sense.lemma] * ("_" in sense.lemma),
        "hypernyms": [lexicon.concept(n).name for n, steps in above.items() if 0 < steps <= depth],
        "supersenses": [sense.supersense] * bool(sense.supersense),
    }
    return [
        f"{kind[:-1]}={value}" for kind in FEATURES[1:] if kind in kinds for value in values[kind]
    ]


def _tag(engine: Engine, text: str) -> Keys:
    return _keys(engine.disambiguate(engine.read(text)))


class _Memo:
    """The senses of the texts seen most lately. It outlives clones, as a search needs it to."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[Edition, bytes], Keys] = OrderedDict()
        self._size, self._lock = 0, Lock()

    def tag(self, texts: Iterable[str], edition: Edition, jobs: int | None) -> dict[str, Keys]:
        names = {text: (edition, blake2b(text.encode(errors="replace")).digest()) for text in texts}
        with self._lock:
            found = {text: self._kept[name] for text, name in names.items() if name in self._kept}
            for text in found:
                self._kept.move_to_end(names[text])
        new = [text for text in names if text not in found]
        answers = map_documents(_tag, new, edition, size=len, jobs=jobs)
        for text, keys in zip(new, answers, strict=True):
            found[text] = tuple(map(sys.intern, keys))  # A worker's strings arrive as copies.
            self._keep(names[text], found[text])
        return found

    def _keep(self, name: tuple[Edition, bytes], keys: Keys) -> None:
        with self._lock:
            if name not in self._kept:
                self._kept[name] = keys
                self._size += len(keys) + _ENTRY_WORDS
            while self._size > REMEMBERED_WORDS:
                self._size -= len(self._kept.popitem(last=False)[1]) + _ENTRY_WORDS


_MEMO = _Memo()
