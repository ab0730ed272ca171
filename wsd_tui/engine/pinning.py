"""Makes labelled words the targets of a Document, each with the one reading that it is given."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import attrgetter

from msgspec import structs

from wsd_tui.core.document import TAG_OF_POS, Document, Labelled, Reading, Span, Target, head_of
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.corpora.passages import Instance, Passage
from wsd_tui.text.pipeline import parse


def tokenised(passage: Passage, lexicon: Lexicon) -> Document:
    """The corpus's own tokens, or else ours, with every labelled word taken as marked."""
    wanted = [(*each.span, each.pos) for each in passage.instances if each.span]
    return passage.document or parse(passage.text, lexicon, words=wanted)


def tokens_in(document: Document, span: Span) -> range:
    first = bisect_right(document.tokens, span[0], key=attrgetter("end"))
    return range(first, bisect_left(document.tokens, span[1], key=attrgetter("start")))


def pin(
    document: Document, instances: Iterable[Instance], lexicon: Lexicon
) -> tuple[Document, list[Target | None]]:
    """A document that asks about these words, and each one's target if the lexicon has it."""
    tokens, words = list(document.tokens), {word.token: word for word in document.words}
    head_at = {token: word.token for word in document.words for token in word.tokens}
    targets = [_target(document, instance, lexicon) for instance in instances]
    for target in filter(None, targets):
        for token in target.tokens:
            words.pop(head_at.get(token, -1), None)
            own = tokens[token]
            lemma = target.lemma if len(target.tokens) == 1 else own.lemma
            tokens[token] = structs.replace(own, tag=TAG_OF_POS[target.pos], lemma=lemma)
    words |= {target.token: target for target in targets if target}
    in_order = tuple(words[token] for token in sorted(words))
    pinned = structs.replace(document, tokens=tuple(tokens), words=in_order, skipped=())
    return pinned.asking(filter(None, targets)), targets


def as_examples(passage: Passage, lexicon: Lexicon) -> Labelled:
    """A settled passage to learn from. Its labels, not its tags, say which word each one is."""
    instances = []
    for instance in passage.instances:
        if senses := [sense for key in instance.labels if (sense := lexicon.sense(key))]:
            keys, word = tuple(sense.key for sense in senses), senses[0]
            # A label may hold under every part of speech, and then the word keeps its own.
            fits = instance.pos and word.key in (
                s.key for s in lexicon.senses(word.lemma, instance.pos)
            )
            pos = instance.pos if fits else word.pos
            instances.append(structs.replace(instance, labels=keys, lemma=word.lemma, pos=pos))
    document, targets = pin(tokenised(passage, lexicon), instances, lexicon)
    gold = [each.labels for each, target in zip(instances, targets, strict=True) if target]
    return Labelled(structs.replace(document, id=passage.id), tuple(gold))


def _target(document: Document, instance: Instance, lexicon: Lexicon) -> Target | None:
    if not (instance.span and instance.lemma and instance.pos):
        return None
    tokens, senses = (
        tokens_in(document, instance.span),
        lexicon.senses(instance.lemma, instance.pos),
    )
    if not (tokens and senses):
        return None
    head = tokens[head_of([document.tokens[token].text for token in tokens], instance.pos)]
    reading = Reading(instance.lemma, instance.pos, tokens[0], tokens[-1], senses)
    return Target(head, (reading,), senses, id=instance.id)
