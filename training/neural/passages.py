"""The training text: SemCor, WordNet's examples, and our model-written examples."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wsd_tui.core.document import Labelled, head_of
from wsd_tui.core.lexicon import POS_NAMES, Lexicon, Sense
from wsd_tui.core.terms import STOP_WORDS, fold
from wsd_tui.corpora.semcor import FULLY_TAGGED, VERBS_ONLY, read_semcor

WRITTEN_EXAMPLES = Path(__file__).parent / "model-written"
HELD_OUT_EVERY = 31  # six of the fully tagged texts
PACKED_SHARE, PACKED_TOKENS = 0.6, 72
VERB_REACH, WELL_KNOWN_COUNT = 12, 60
_WORD = re.compile(r"[^\W_]+(?:[-'][^\W_]+)*")


@dataclass
class Question:
    start: int  # the head word's characters
    end: int
    gold: list[int]  # concepts
    own: tuple[Sense, ...]  # the senses of the right lemma and part of speech
    others: list[Sense]  # the senses of every other reading


@dataclass
class Passage:
    text: str
    questions: list[Question]


def held_out(lexicon: Lexicon) -> list[Labelled]:
    return list(read_semcor(lexicon, FULLY_TAGGED))[HELD_OUT_EVERY // 2 :: HELD_OUT_EVERY]


def semcor_passages(lexicon: Lexicon, *, development: bool) -> Iterator[Passage]:
    """Lone sentences and runs of them, as the model meets both in use."""
    chance = random.Random(0)
    for number, text in enumerate(read_semcor(lexicon, FULLY_TAGGED)):
        if (number % HELD_OUT_EVERY == HELD_OUT_EVERY // 2) != development:
            continue
        sentences = list(text.document.sentences)
        while sentences:
            run = sentences.pop(0)
            if chance.random() < PACKED_SHARE:
                while sentences and sentences[0].stop - run.start <= PACKED_TOKENS:
                    run = range(run.start, sentences.pop(0).stop)
            yield _cut(text, run, lexicon)


def verb_passages(lexicon: Lexicon) -> Iterator[Passage]:
    """Texts with only their verbs tagged teach little a word, so only the best parts are kept."""
    for text in read_semcor(lexicon, VERBS_ONLY):
        wanted: dict[int, list[int]] = {}
        for target, keys in zip(text.document.targets, text.gold, strict=True):
            sense = next(sense for sense in target.candidates if sense.key in keys)
            if len(target.candidates) > 1 and sense.count < WELL_KNOWN_COUNT:
                sentence = text.document.tokens[target.token].sentence
                wanted.setdefault(sentence, []).append(target.token)
        for sentence, tokens in wanted.items():
            whole = text.document.sentences[sentence]
            first = max(whole.start, tokens[0] - VERB_REACH)
            yield _cut(text, range(first, min(whole.stop, tokens[-1] + VERB_REACH + 1)), lexicon)


def wordnet_passages(lexicon: Lexicon) -> Iterator[Passage]:
    """Each example in which one of its concept's words can be found."""
    for concept in range(len(lexicon)):
        for example in lexicon.concept(concept).examples:
            words = list(_WORD.finditer(example))
            found = (
                _locate(words, range(len(words)), sense, lexicon)
                for sense in lexicon.concept_senses(concept)
            )
            if question := next(filter(None, found), None):
                # Users write sentences, and the form alone must not give the source away.
                whole = len(words) > 4 and concept % 2
                text = example[0].upper() + example[1:] if whole else example
                yield Passage(text + "." * (whole and text[-1].isalnum()), [question])


def written_passages(lexicon: Lexicon) -> Iterator[Passage]:
    for file in sorted(WRITTEN_EXAMPLES.glob("*.tsv")):
        for line in file.read_text("utf-8").splitlines():
            key, marked = line.split("\t")
            text, sense = marked.replace("*", ""), lexicon.sense(key)
            words = list(_WORD.finditer(text))
            starred = [n for n, word in enumerate(words) if word.start() == marked.index("*")]
            if sense and (question := _locate(words, starred, sense, lexicon)):
                yield Passage(text, [question])


def _cut(text: Labelled, run: range, lexicon: Lexicon) -> Passage:
    tokens = text.document.tokens
    words = [token.text for token in tokens[run.start : run.stop]]
    offset = tokens[run.start].start
    questions = [
        Question(
            tokens[target.token].start - offset,
            tokens[target.token].end - offset,
            [sense.concept for sense in target.candidates if sense.key in keys],
            target.candidates,
            _other_readings(words, target.token - run.start, target.candidates, lexicon),
        )
        for target, keys in zip(text.document.targets, text.gold, strict=True)
        if target.token in run
    ]
    return Passage(text.document.text[offset : tokens[run[-1]].end], questions)


def _locate(
    words: list[re.Match[str]], starts: range | list[int], sense: Sense, lexicon: Lexicon
) -> Question | None:
    texts, parts = [word[0] for word in words], sense.lemma.split("_")
    for first in starts:
        run = texts[first : first + len(parts)]
        if len(run) == len(parts) and all(
            part == fold(word) or part in lexicon.base_forms(word, sense.pos)
            for part, word in zip(parts, run, strict=True)
        ):
            head, own = first + head_of(run, sense.pos), lexicon.senses(sense.lemma, sense.pos)
            others = _other_readings(texts, head, own, lexicon)
            return Question(*words[head].span(), [sense.concept], own, others)
    return None


def _other_readings(
    words: list[str], head: int, own: tuple[Sense, ...], lexicon: Lexicon
) -> list[Sense]:
    """The head under every lemma and part of speech, alone and in multiwords that it heads."""
    senses: dict[int, Sense] = {}
    for pos in POS_NAMES:
        for form in {fold(words[head]): None} | dict.fromkeys(lexicon.base_forms(words[head], pos)):
            lemmas = [form]
            for first in range(max(0, head - 2), head + 1):
                for last in range(head, min(len(words), first + 4)):
                    run = [fold(word) for word in words[first : last + 1]]
                    if len(run) > 1 and first + head_of(run, pos) == head:
                        run[head - first] = form
                        lemmas.append("_".join(run))
            if pos == "v":  # a particle may follow the object
                later = map(fold, words[head + 2 : head + 5])
                lemmas += [f"{form}_{word}" for word in later if word in STOP_WORDS]
            for lemma in lemmas:
                senses |= {sense.concept: sense for sense in lexicon.senses(lemma, pos)}
    known = {sense.concept for sense in own}
    return [sense for concept, sense in senses.items() if concept not in known]
