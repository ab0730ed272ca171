"""The shipped networks, and the word pieces that they take."""

import re
from collections.abc import Sequence
from threading import Lock

import numpy as np
from msgspec import Struct
from tokenizers import Tokenizer

from wsd_tui.algorithms.neural.graph import Graph
from wsd_tui.algorithms.neural.inputs import WEIGHTS
from wsd_tui.algorithms.neural.vectors import SenseVectors
from wsd_tui.algorithms.neural.windows import MOST_PIECES
from wsd_tui.core.document import Span
from wsd_tui.core.tables import Array, Cache

_LONGEST_WORD = 60  # characters; what follows is never part of a real word
_LONGEST_GLOSS = 64
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")
_TOKEN = re.compile(r"\w+|\S")
_loaded: list["Networks"] = []
_loading = Lock()


class Pieces(Struct, frozen=True):
    ids: list[int]
    of_word: list[range]  # each word's places in `ids`


class Networks:
    word_width = 256  # In a sense's vector, the topic follows this many numbers.

    def __init__(self, cached: Cache) -> None:
        self._tokenizer = Tokenizer.from_file(str(WEIGHTS / "tokenizer.json"))
        # A user who types "<mask>" means those characters.
        self._tokenizer.encode_special_tokens = True
        self._start, self._end, self._unknown, self.mask = (
            self._tokenizer.token_to_id(mark) or 0 for mark in ("<s>", "</s>", "[UNK]", "<mask>")
        )
        self._context, self._topic = Graph("context", cached), Graph("topic", cached)
        self.senses = SenseVectors()

    def split(self, text: str, words: Sequence[Span]) -> Pieces:
        """Word pieces, at least one for each word and at most MOST_PIECES in all."""
        texts: list[str] = []
        for index, (start, end) in enumerate(words):
            word = text[start : min(end, start + _LONGEST_WORD)].translate(_PLAIN_QUOTES)
            # The encoder knows "don ' t", and our tokens are "do" and "n't".
            if word.lower() == "n't" and index and words[index - 1][1] == start:
                texts[-1], word = texts[-1] + word[0], word[1:]
            texts.append(word)
        encoding = self._tokenizer.encode(texts, is_pretokenized=True, add_special_tokens=False)
        by_word: list[list[int]] = [[] for _ in texts]
        for piece, word_number in zip(encoding.ids, encoding.word_ids, strict=True):
            by_word[word_number or 0].append(piece)
        most = max(map(len, by_word), default=1)
        while most > 1 and sum(min(len(own) or 1, most) for own in by_word) > MOST_PIECES - 2:
            most -= 1
        ids, of_word = [self._start], []
        for own in by_word:
            kept = own[:most] or [self._unknown]
            of_word.append(range(len(ids), len(ids) + len(kept)))
            ids += kept
        return Pieces([*ids, self._end], of_word)

    def words(self, ids: Array, wanted: Sequence[range]) -> Array:
        """For each row of pieces, the vector of each wanted word in that context."""
        sizes = np.array([len(word) for word in wanted])
        pooling = np.repeat(np.diag(1 / sizes), sizes, axis=1).astype(np.float32)
        places = np.array([place for word in wanted for place in word], np.int64)
        return self._context.run(ids, wanted=places, pooling=pooling)[0]

    def word_in(self, text: str, span: Span, reach: int) -> Array:
        """The vector of one word of an untokenised text, read with `reach` tokens on each side."""
        before = [token.span() for token in _TOKEN.finditer(text, 0, span[0])][-reach:]
        after = [token.span() for token in _TOKEN.finditer(text, span[1])][:reach]
        pieces = self.split(text, [*before, span, *after])
        return np.asarray(self.words(np.array([pieces.ids]), [pieces.of_word[len(before)]])[0, 0])

    def topics(self, ids: Array) -> Array:
        """For each row of pieces, a unit vector of what it is about."""
        return self._topic.run(ids)[0]

    def gloss(self, text: str) -> Array:
        """A sense's vector from its gloss alone, laid out as the shipped ones are."""
        ids = self._tokenizer.encode(text[:1000]).ids
        ids = ids if len(ids) <= _LONGEST_GLOSS else [*ids[: _LONGEST_GLOSS - 1], self._end]
        topic, meaning = self._topic.run(np.array([ids]))
        return np.concatenate([meaning[0], topic[0]])


def shared_networks(cached: Cache) -> Networks:
    """Loaded once in a process, however many lexicons and options it sees."""
    with _loading:
        if not _loaded:
            _loaded.append(Networks(cached))
        return _loaded[0]
