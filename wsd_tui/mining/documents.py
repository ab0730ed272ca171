"""From a file's record to a Document, keeping whatever tokens and tags the file has."""

from collections import defaultdict

from wsd_tui.core.assemble import Given, assemble
from wsd_tui.core.document import POS_OF_TAG, TAGS, Document
from wsd_tui.core.lexicon import Lexicon, Pos
from wsd_tui.core.penn import universal_tag
from wsd_tui.corpora.conllu import Row, Sentence
from wsd_tui.corpora.unlabelled import Record
from wsd_tui.engine.engine import Engine
from wsd_tui.text.pipeline import tag_words

_MODIFIERS = ("compound", "amod")
_MOST_MODIFIERS = 3


def document_of(engine: Engine, record: Record) -> Document:
    """A CoNLL-U word's id is its sentence's and its own, as in `s1.4`."""
    if isinstance(record.content, str):
        return engine.read(record.content)
    if isinstance(record.content, Sentence):
        return assemble([_given(record.content, record.id, engine.lexicon)], engine.lexicon)
    return record.content.document(engine.lexicon)


def word_id(sentence_id: object, word: Row) -> str:
    return f"{sentence_id}.{word.id}"


def _given(sentence: Sentence, id: object, lexicon: Lexicon) -> list[Given]:
    words = sentence.words
    tags = [w.upos.upper() if w.upos.upper() in TAGS else universal_tag(w.xpos) for w in words]
    if any(word.upos == "_" and tag == "X" for word, tag in zip(words, tags, strict=True)):
        guessed = tag_words([word.form for word in words])
        tags = [guess if tag == "X" else tag for tag, guess in zip(tags, guessed, strict=True)]
    dependents: dict[str, list[Row]] = defaultdict(list)
    for word in words:
        dependents[word.head].append(word)
    given = []
    for word, tag in zip(words, tags, strict=True):
        pos = None if tag == "PROPN" else POS_OF_TAG.get(tag)
        lemma = pos and _lemma(word, pos, dependents[word.id], lexicon)
        given.append(Given(word.form, tag, lemma, pos is not None, word_id(id, word)))
    return given


def _lemma(word: Row, pos: Pos, dependents: list[Row], lexicon: Lexicon) -> str | None:
    """Where the file's own parse shows a phrasal verb or a compound, its head stands for it."""
    bases = (word.lemma, *lexicon.base_forms(word.form, pos))
    base = next((each for each in bases if lexicon.senses(each, pos)), word.lemma)
    lemmas = [base]
    if pos == "v":
        lemmas += [f"{base}_{each.form}" for each in dependents if each.relation == "compound:prt"]
    elif pos == "n":
        modifiers = {int(each.id): each.form for each in dependents if each.relation in _MODIFIERS}
        for before in range(int(word.id) - 1, int(word.id) - 1 - _MOST_MODIFIERS, -1):
            if before not in modifiers:
                break
            lemmas.append(f"{modifiers[before]}_{lemmas[-1]}")
    return next((lemma for lemma in reversed(lemmas) if lexicon.senses(lemma, pos)), None)
