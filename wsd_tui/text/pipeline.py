"""Turns raw text into a Document."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence

from msgspec import structs

from wsd_tui.core.document import Document, Skipped, Span, Target, Token, head_of
from wsd_tui.core.errors import WsdError
from wsd_tui.core.lexicon import POS_NAMES, Lexicon, Pos
from wsd_tui.core.terms import fold
from wsd_tui.text import reasons
from wsd_tui.text.foreign import revise_foreign
from wsd_tui.text.lemmas import Option, lemmas_of, normalised, weigh
from wsd_tui.text.marks import Mark, read_marks
from wsd_tui.text.multiwords import Matcher
from wsd_tui.text.names import Names
from wsd_tui.text.nouns import revise_common_nouns, revise_modals
from wsd_tui.text.objects import revise_perfects, revise_verbs
from wsd_tui.text.tagger import shipped_tagger
from wsd_tui.text.tags import TAGS_OF_POS, UNIVERSAL, Guess
from wsd_tui.text.targets import choose_targets, parts_of
from wsd_tui.text.tokens import as_read, sentence_ranges, token_spans
from wsd_tui.text.words import Word, read_word

Wanted = tuple[int, int] | tuple[int, int, Pos | None]


def parse(
    text: str,
    lexicon: Lexicon,
    *,
    marks: bool = False,
    id: str | None = None,
    words: Iterable[Wanted] = (),
) -> Document:
    """Find the targets in a text.

    With `marks`, `*word*` and `*word/v*` are read and removed. `words` are ranges of the text
    that remains, each with a part of speech or without, and are taken as marked.
    """
    text, typed = read_marks(text) if marks else (text, [])
    return Parse(text, lexicon, [*typed, *(Mark(*word) for word in words)]).document(id)


def tag_words(words: Sequence[str]) -> list[str]:
    """The Universal Dependencies tags of one sentence that is already split into tokens."""
    return [UNIVERSAL[guess.best] for guess in shipped_tagger().guess([words])]


class Parse:
    """A text on its way to being a Document."""

    def __init__(self, text: str, lexicon: Lexicon, marks: Iterable[Mark] = ()) -> None:
        self.text, self.lexicon = text, lexicon
        marks = sorted((m for m in marks if 0 <= m.start < m.end <= len(text)), key=_edges)
        cuts = sorted({edge for mark in marks for edge in _edges(mark)})
        self.spans = token_spans(text, self._is_word, cuts)
        self.sentences = sentence_ranges(text, self.spans)
        self.texts = [as_read(text[start:end]) for start, end in self.spans]
        guesses = shipped_tagger().guess([self.texts[s.start : s.stop] for s in self.sentences])
        self.words = [read_word(lexicon, *pair) for pair in zip(self.texts, guesses, strict=True)]
        names = Names(lexicon, self.texts, self.words)
        for sentence in self.sentences:
            self._revise(revise_foreign(self.texts, self.words, sentence))
            self._revise(revise_modals(lexicon, self.words, sentence))
            self._revise(names.revise(sentence))
            self._revise(revise_perfects(self.words, sentence))
            self._revise(revise_verbs(lexicon, self.words, sentence))
        self.matcher = Matcher(lexicon, self.texts, self.spans, self.words)
        self._marked: set[int] = set()
        self._phrases: list[Target] = []
        self._lacking: list[Skipped] = []
        for mark in marks:
            self._obey(mark)
        for sentence in self.sentences:
            self._revise(revise_common_nouns(lexicon, self.texts, self.words, sentence))

    def document(self, id: str | None = None) -> Document:
        inside_phrases = {token for phrase in self._phrases for token in phrase.tokens}
        words = [
            target
            for sentence in self.sentences
            for target in choose_targets(
                sentence, self.words, self.matcher.matches(sentence), self._marked
            )
            if target.token not in inside_phrases
        ]
        if self._phrases:
            words = sorted([*words, *self._phrases], key=lambda target: target.token)
        targets = [target for word in words for target in (word, *word.parts)]
        tokens = [
            Token(self.text[start:end], start, end, word.tag, word.lemma, number)
            for number, run in enumerate(self.sentences)
            for (start, end), word in zip(
                self.spans[run.start : run.stop], self.words[run.start : run.stop], strict=True
            )
        ]
        return Document(
            self.text, tuple(tokens), tuple(self.sentences), tuple(words), tuple(targets),
            self._skipped(targets), id,
        )  # fmt: skip

    def _revise(self, revisions: Iterable[tuple[int, Word]]) -> None:
        for token, word in list(revisions):  # Each rule sees the words as they were before it.
            self.words[token] = word

    def _skipped(self, targets: list[Target]) -> tuple[Skipped, ...]:
        covered = bytearray(len(self.words))
        for target in targets:
            best = target.readings[0]
            for token in range(best.first, best.last + 1):
                covered[token] = True
            if best.particle is not None:
                covered[best.particle] = True
        skipped = [
            Skipped(*span, word.reason or reasons.FUNCTION_WORD)
            for span, word, done in zip(self.spans, self.words, covered, strict=True)
            if not done and word.tag != "PUNCT"
        ]
        return tuple(sorted([*skipped, *self._lacking], key=lambda each: each.start))

    def _is_word(self, text: str) -> bool:
        return bool(lemmas_of(self.lexicon, fold(text)))

    def _obey(self, mark: Mark) -> None:
        tokens = range(bisect_left(self.spans, (mark.start,)), bisect_left(self.spans, (mark.end,)))
        # A mark may take in a full stop or a possessive, as in `*bank's*`.
        while len(tokens) > 1 and self.words[tokens[-1]].tag in ("PUNCT", "PART"):
            tokens = tokens[:-1]
        while len(tokens) > 1 and self.words[tokens[0]].tag == "PUNCT":
            tokens = tokens[1:]
        if not tokens or not self._marked.isdisjoint(tokens):
            return
        options = self._options(tokens, mark.pos)
        if not options and mark.pos and mark.typed:
            self._refuse(tokens, mark.pos)
        if not options and mark.typed and len(tokens) > 1:
            self._marked.update(token for token in tokens if self.words[token].options)
        elif len(tokens) == 1:
            self._marked.update(tokens)
            self.words[tokens[0]] = _asked_for(self.words[tokens[0]], options, mark.pos)
        elif options:
            self._marked.update(tokens)
            head = tokens[head_of([self.words[token].form for token in tokens], options[0].pos)]
            readings = [option.at(tokens[0], tokens[-1]) for option in options]
            parts = parts_of(tokens, self.words)
            self._phrases.append(Target.of(head, readings, parts, marked=True))
        else:
            self._lacking.append(Skipped(mark.start, mark.end, reasons.NOT_IN_LEXICON))

    def _options(self, tokens: range, pos: Pos | None) -> tuple[Option, ...]:
        word = self.words[tokens[-1]]
        if len(tokens) == 1 and word.options and not pos and word.tag != "PROPN":
            return word.options
        whole = [
            match.reading
            for match in self.matcher.matches(tokens)
            if match.tokens == list(tokens) and pos in (None, match.reading.pos)
        ]
        if whole:
            return normalised(Option(r.lemma, r.pos, r.senses, r.weight + 0.01) for r in whole)
        options = weigh(self.lexicon, fold(self._text_of(tokens)), word.guess, pos)
        if len(tokens) == 1 and word.tag == "PROPN" and word.options and pos in (None, "n"):
            entity = word.options[0]
            senses = dict.fromkeys(entity.senses + self.lexicon.senses(entity.lemma, "n"))
            return (structs.replace(entity, senses=tuple(senses)),)
        return options

    def _refuse(self, tokens: range, pos: Pos) -> None:
        """Raise if the lexicon has these words, but under other parts of speech only."""
        if has := [name for each, name in POS_NAMES.items() if self._options(tokens, each)]:
            raise WsdError(
                f"'{self._text_of(tokens)}' is not {_a(POS_NAMES[pos])} in {self.lexicon.name}, "
                f"only {' or '.join(map(_a, has))}."
            )

    def _text_of(self, tokens: range) -> str:
        return self.text[self.spans[tokens[0]][0] : self.spans[tokens[-1]][1]]


def _asked_for(word: Word, options: tuple[Option, ...], pos: Pos | None) -> Word:
    if not options:
        return word.skipped(reasons.NOT_IN_LEXICON, "X" if word.tag == "PUNCT" else word.tag)
    guess = Guess({TAGS_OF_POS[pos][0]: 1.0}) if pos else word.guess
    return structs.replace(word.taken_as(options), guess=guess)


def _edges(mark: Mark) -> Span:
    return mark.start, mark.end


def _a(name: str) -> str:
    return f"an {name}" if name[0] == "a" else f"a {name}"
