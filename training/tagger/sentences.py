"""The tagger's training text. A label is the set of tags that its source leaves open."""

import re
from collections.abc import Iterator
from itertools import chain
from zlib import crc32

from training.neural.passages import WRITTEN_EXAMPLES
from training.tagger.forms import Forms
from training.tagger.tagsets import (
    PUNCTUATION,
    UNKNOWN,
    Label,
    brown_label,
    label_of,
    mark_auxiliaries,
    penn_label,
)
from wsd_tui.core.lexicon import Lexicon, Pos, Sense
from wsd_tui.core.terms import STOP_WORDS, fold
from wsd_tui.corpora.fetch import corpus
from wsd_tui.corpora.semcor import FULLY_TAGGED
from wsd_tui.text.tags import TAGS_OF_POS
from wsd_tui.text.tokens import token_spans

Sentence = list[tuple[str, Label]]
_SEMCOR_WORD = re.compile(r'<(?:wf|punc)(?:[^>]*?lexsn="(\d))?([^>]*)>([^<]*)<')
_POS_OF_DIGIT: dict[str, Pos] = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
_WORDS_HELD_OUT_EVERY = 10
_SURELY_PARTICLES = (["up"], ["down"], ["off"], ["out"])
_BEFORE_ADJECTIVES = frozenset(
    ["very", "so", "too", "quite", "feel", "felt", "seem", "seems", "seemed", "looked", "became"]
)
_PARTICIPLES = label_of("participle", "verb-ing")
_FUNCTION_WORDS = """
like near past round inside outside behind beyond besides opposite next till once back away please
yes well ok okay hello hi plus minus despite except following including regarding concerning beneath
throughout alongside aboard half ca wo need dare zero two three four five six seven eight nine ten
eleven twelve fifteen twenty thirty forty fifty sixty hundred thousand million billion none unlike
whenever wherever apart aside
"""
_OPEN_TO_DOUBT = STOP_WORDS | set(_FUNCTION_WORDS.split())


class Sources:
    def __init__(self, lexicon: Lexicon, forms: Forms) -> None:
        self.lexicon, self.forms = lexicon, forms

    def brown(self) -> Iterator[list[Sentence]]:
        """Each text. Where SemCor has it too, that settles what WordNet calls a word."""
        for file in sorted(corpus("brown").iterdir(), key=lambda file: file.name):
            if re.fullmatch(r"c[a-r]\d\d", file.name):
                lines = filter(None, map(str.split, file.read_text("latin-1").splitlines()))
                settled = _semcor_parts_of_speech(file.name[1:])
                yield [self._brown_sentence(line, settled) for line in lines]

    def masc(self) -> Iterator[list[Sentence]]:
        """Each text, less those from the Wall Street Journal, which test sets draw on."""
        folders = [corpus("masc_tagged") / name for name in ("spoken", "written")]
        for file in sorted(chain(*(f.iterdir() for f in folders)), key=lambda file: file.name):
            if not file.name.startswith("wsj"):
                lines = map(str.split, file.read_text("utf-8", "replace").splitlines())
                tagged = ([item.rpartition("_")[::2] for item in line] for line in lines)
                yield [
                    self._settle([(w, self._widen(w, penn_label(w, t))) for w, t in line if w])
                    for line in tagged
                    if len(line) > 2
                ]

    def wordnet(self) -> Iterator[Sentence]:
        """Its examples, in which one word's part of speech is known."""
        for number in range(len(self.lexicon)):
            for example in self.lexicon.concept(number).examples:
                words = self._words(example)
                senses = self.lexicon.concept_senses(number)
                found = (self._around(words, range(len(words)), sense) for sense in senses)
                if sentence := next(filter(None, found), None):
                    if len(words) > 3 and number % 3:
                        sentence[0] = words[0][0].upper() + words[0][1:], sentence[0][1]
                        sentence += [(".", PUNCTUATION)] * words[-1].isalpha()
                    yield sentence

    def written(self, *, held_out: bool) -> Iterator[Sentence]:
        """Our model-written examples, which are everyday sentences with one word marked."""
        for file in sorted(WRITTEN_EXAMPLES.glob("*.tsv")):
            for line in file.read_text("utf-8").splitlines():
                key, marked = line.split("\t")
                if (crc32(key.partition("%")[0].encode()) % _WORDS_HELD_OUT_EVERY == 0) != held_out:
                    continue
                words = self._words(marked.replace("*", ""))
                place = len(self._words(marked.partition("*")[0]))
                sense = self.lexicon.sense(key)
                if sense and (sentence := self._around(words, range(place, place + 1), sense)):
                    yield sentence

    def _words(self, text: str) -> list[str]:
        spans = token_spans(text, lambda word: fold(word) in self.forms.tags)
        return [text[start:end] for start, end in spans]

    def _around(self, words: list[str], places: range, sense: Sense) -> Sentence | None:
        first, *rest = sense.lemma.split("_")
        for place in places:
            word = words[place]
            if (
                word[0].lower() == first[0]
                and (rest == [] or sense.pos == "v")
                and [later.lower() for later in words[place + 1 : place + 1 + len(rest)]] == rest
                and (place == 0 or word.islower())
                and first in self.lexicon.base_forms(word, sense.pos)
            ):
                sentence = [(other, self._possible(other)) for other in words]
                label = self._possible(word) & frozenset(TAGS_OF_POS[sense.pos])
                if sense.pos == "v" and fold(word) != first:
                    label -= {"verb"}
                sentence[place] = word, label
                if rest in _SURELY_PARTICLES:
                    sentence[place + 1] = words[place + 1], label_of("particle")
                return sentence if label else None
        return None

    def _possible(self, word: str) -> Label:
        """The tags that WordNet allows, for a word that can't be a function word or a name."""
        form = word.lower()
        if form in _OPEN_TO_DOUBT:
            return UNKNOWN
        tags = frozenset(self.forms.tags.get(form, ()))
        return tags | {"name"} if tags and word != form else tags

    def _widen(self, word: str, label: Label) -> Label:
        """Corpora call "tired" and "fishing" verbs where WordNet may not, and the reverse."""
        possible = self._possible(word)
        if label & _PARTICIPLES:
            others = {"adjective", "noun"} if "verb-ing" in label else {"adjective"}
            return label | (possible & others)
        if label == {"adjective"} and possible and "adjective" not in possible:
            return possible
        return label

    def _brown_sentence(self, items: list[str], settled: dict[tuple[str, str], Pos]) -> Sentence:
        sentence: Sentence = []
        previous = ""
        for item in items:
            word, _, tag = item.rpartition("/")
            if not word or (word == previous and word in ";?!:"):  # Brown doubles these.
                continue
            pieces = self._words(word) if re.search(r"\w[-']\w|s'$|^cannot", word) else [word]
            labels = brown_label(word, tag)
            if len(pieces) == 1:
                label = self._widen(word, labels[0])
                pos = settled.get((previous, word))
                if pos and (agreed := label & frozenset(TAGS_OF_POS[pos])):
                    label = agreed
                labels = [label]
            elif len(pieces) != len(labels):
                labels = [
                    PUNCTUATION if piece == "-" else self._possible(piece) for piece in pieces
                ]
            sentence += zip(pieces, labels, strict=True)
            previous = word
        return self._settle(sentence)

    def _settle(self, sentence: Sentence) -> Sentence:
        """A participle that may be an adjective is one in "very tired" and "a broken cup"."""
        for place, (word, label) in enumerate(sentence[1:-1], 1):
            if "adjective" in label and label & _PARTICIPLES:
                (before, its), (_, following) = sentence[place - 1], sentence[place + 1]
                opens = its & {"determiner", "possessive", "adjective"} or (
                    "participle" in label and its & {"preposition", "verb"} and before != "have"
                )
                if before in _BEFORE_ADJECTIVES or (opens and following & {"noun", "plural"}):
                    sentence[place] = word, label - _PARTICIPLES - {"past"}
        return mark_auxiliaries(sentence)


def _semcor_parts_of_speech(name: str) -> dict[tuple[str, str], Pos]:
    """The part of speech of each sense-tagged word in a text, by the word before it and itself."""
    found: dict[tuple[str, str], Pos] = {}
    for part in FULLY_TAGGED:
        file = corpus("semcor") / part / "tagfiles" / f"br-{name}.xml"
        if file.is_file():
            previous = ""
            for digit, rest, text in _SEMCOR_WORD.findall(file.read_text("latin-1")):
                words = text.split("_")
                if digit and "pn=" not in rest and (len(words) == 1 or digit == "2"):
                    found[previous, words[0]] = _POS_OF_DIGIT[digit]
                previous = words[-1]
    return found
