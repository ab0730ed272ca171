"""Completes what a labelled corpus leaves unsaid: where each word is, and what its labels mean."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct, structs

from wsd_tui.core.document import Span
from wsd_tui.core.errors import FormatError
from wsd_tui.core.inflection import regular_bases
from wsd_tui.core.lexicon import POS_NAMES, Lexicon, Pos
from wsd_tui.core.progress import report
from wsd_tui.core.terms import WORD, fold
from wsd_tui.corpora.passages import Dataset, Instance, Passage
from wsd_tui.engine.labels import OwnLabel, label_key
from wsd_tui.engine.pinning import tokenised
from wsd_tui.text.marks import read_marks

_WORDNET_KEY = re.compile(r".+%[1-5]:\d+:\d*:.*|.+\.[nvasr]\.\d\d")
_RARE_COUNT, _RARE_SHARE = 3, 0.02


class Settled(Struct, frozen=True):
    """Every instance has a span, and sense keys as its labels."""

    dataset: Dataset
    labels: tuple[OwnLabel, ...]  # those that the lexicon lacks, and that aren't meant for it


def locate(dataset: Dataset, lexicon: Lexicon) -> Dataset:
    """Find the words that are given by `*marks*` or by name."""
    passages = [
        passage if passage.instances[0].span else _located(passage, lexicon, dataset.source)
        for passage in dataset.passages
        if passage.instances
    ]
    return structs.replace(dataset, passages=tuple(passages))


def settle(dataset: Dataset, lexicon: Lexicon) -> Settled:
    dataset = locate(dataset, lexicon)
    given = Counter(label for instance in dataset.instances for label in instance.labels)
    lacking = {label for label in given if not lexicon.sense(label)}
    unknown = {label for label in lacking if dataset.all_words or _WORDNET_KEY.fullmatch(label)}
    own = lacking - unknown
    uses: defaultdict[str, list[OwnLabel]] = defaultdict(list)
    passages = []
    for before, passage in zip(dataset.passages, _with_words(dataset, own, lexicon), strict=True):
        instances = []
        for original, instance in zip(before.instances, passage.instances, strict=True):
            keys = []
            for label in instance.labels:
                if label in own and instance.lemma:
                    keys.append(key := label_key(instance.lemma, label))
                    uses[key].append(OwnLabel(key, label, instance.lemma, original.pos))
                else:
                    keys += _keys_of(label, instance, passage.text, lexicon)
            instances.append(structs.replace(instance, labels=tuple(dict.fromkeys(keys))))
        passages.append(structs.replace(passage, instances=tuple(instances)))
    dataset = structs.replace(dataset, passages=tuple(passages))
    # A label is no longer the corpus's own if a trained set has put it in the lexicon.
    labels = _merged(
        [each for key, each in uses.items() if not lexicon.sense(key)], dataset, lexicon
    )
    notes = [*dataset.notes, *_rare(labels)]
    if unknown:
        count, first = sum(given[key] for key in unknown), ", ".join(sorted(unknown)[:3])
        notes.append(f"Sense keys that {lexicon.name} lacks: {count:,}, such as {first}.")
    return Settled(structs.replace(dataset, notes=tuple(notes)), labels)


def _merged(uses: list[list[OwnLabel]], dataset: Dataset, lexicon: Lexicon) -> tuple[OwnLabel, ...]:
    """A label is tied to a part of speech only if the corpus gives one, and always the same."""
    untagged = {use.lemma for each in uses for use in each if not use.pos}
    keys = {key for instance in dataset.instances for key in instance.labels} if uses else set()
    labels = []
    for each in sorted(uses, key=lambda each: each[0].key):
        first = each[0]
        tied = first.lemma not in untagged and all(use.pos == first.pos for use in each)
        pos = first.pos if tied else None
        beside = any(sense.key in keys for sense in lexicon.senses(first.lemma, pos))
        labels.append(structs.replace(first, pos=pos, count=len(each), beside_senses=beside))
    return tuple(labels)


def _located(passage: Passage, lexicon: Lexicon, source: str) -> Passage:
    [instance] = passage.instances
    text, marks = read_marks(passage.text)
    word = instance.word or instance.lemma
    spans = [(mark.start, mark.end) for mark in marks]
    if len(marks) == 1:
        found = structs.replace(instance, span=spans[0], pos=instance.pos or marks[0].pos)
    elif not word:
        cause = "mark one word as *word*, or give 'word', or 'start' and 'end'"
        raise FormatError(source, instance.line, cause)
    elif not (places := list(_occurrences(text, fold(word), lexicon))):
        raise FormatError(source, instance.line, f"the word '{word}' is not in the text")
    else:
        span = min(places, key=lambda place: place not in spans)
        found = structs.replace(instance, span=span)
    return structs.replace(passage, text=text, instances=(found,))


def _occurrences(text: str, wanted: str, lexicon: Lexicon) -> Iterator[Span]:
    """Where a word or phrase stands, inflected or not."""
    parts, words = WORD.findall(wanted), list(WORD.finditer(text))
    for start in range(len(words) - len(parts) + 1 if parts else 0):
        run = words[start : start + len(parts)]
        if all(part in _forms(word[0], lexicon) for part, word in zip(parts, run, strict=True)):
            yield run[0].start(), run[-1].end()


def _forms(word: str, lexicon: Lexicon) -> set[str]:
    word = fold(word)
    known = {base for pos in POS_NAMES for base in lexicon.base_forms(word, pos)}
    return {word, *known} if known else {word, *regular_bases(word, "n"), *regular_bases(word, "v")}


def _keys_of(label: str, instance: Instance, text: str, lexicon: Lexicon) -> list[str]:
    """A concept's name, such as `bank.n.01`, stands for the labelled word's own sense in it."""
    sense = lexicon.sense(label)
    if sense is None or sense.key == label or instance.span is None:
        return [label]
    forms = {instance.lemma, *_forms(text[slice(*instance.span)], lexicon)}
    senses = lexicon.concept_senses(sense.concept)
    return [each.key for each in senses if each.lemma in forms] or [each.key for each in senses]


def _with_words(dataset: Dataset, own: set[str], lexicon: Lexicon) -> list[Passage]:
    """Give a lemma and a part of speech to each word that has an own label and lacks them."""
    passages = list(dataset.passages)
    guesses: dict[int, tuple[str, Pos]] = {}
    for number, passage in enumerate(passages if own else ()):
        instance = passage.instances[0]
        if not (own.isdisjoint(instance.labels) or (instance.lemma and instance.pos)):
            report(f"Reading {dataset.name}", number, len(passages))
            passages[number] = structs.replace(passage, document=tokenised(passage, lexicon))
            guesses[number] = _guess(passages[number], lexicon)
    report("")
    lemmas = {lemma for lemma, _ in guesses.values()}
    for number, (guess, pos) in guesses.items():
        [instance] = passages[number].instances
        # Where a corpus labels both "glasses" and "glass", they are one word.
        lemma = instance.lemma or min(_forms(guess, lexicon) & lemmas, key=lambda f: (len(f), f))
        completed = structs.replace(instance, lemma=lemma, pos=pos)
        passages[number] = structs.replace(passages[number], instances=(completed,))
    return passages


def _guess(passage: Passage, lexicon: Lexicon) -> tuple[str, Pos]:
    [instance] = passage.instances
    document, (start, end) = tokenised(passage, lexicon), instance.span or (0, 0)
    readings = [
        reading
        for target in document.targets
        for reading in target.readings
        if document.span(reading) == (start, end) and reading.particle is None
    ]
    lemma = readings[0].lemma if readings else None
    pos: Pos = readings[0].pos if readings else "n"
    written = passage.text[start:end]
    named = instance.word if instance.word and fold(instance.word) != fold(written) else None
    return instance.lemma or fold(named or lemma or written), instance.pos or pos


def _rare(labels: tuple[OwnLabel, ...]) -> Iterator[str]:
    totals: Counter[str] = Counter()
    for label in labels:
        totals[label.lemma] += label.count
    for label in labels:
        if label.count <= min(_RARE_COUNT, _RARE_SHARE * totals[label.lemma]):
            share = f"{label.count} of the {totals[label.lemma]:,} examples of '{label.lemma}'"
            yield f"The label '{label.text}' has only {share}. Is it mistyped?"
