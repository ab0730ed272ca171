"""How often a word keeps its sense within a text, and beside the same word."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from wsd_tui.core.document import Document, Labelled, Target
from wsd_tui.core.lexicon import Sense
from wsd_tui.core.terms import STOP_WORDS
from wsd_tui.corpora.semcor import read_semcor
from wsd_tui.evaluation.reproductions import Run, Table

DISTANCES = (1, 2, 3, 5)
_ANYWHERE, _DISCOURSE = "anywhere in SemCor", "in one text"
_NOTES = (
    "A group is two or more uses of one ambiguous word. 'One sense' is the share of groups with a "
    "single sense. 'Agree' is the chance that a use has the sense of another from its group.",
    "The paper cites, for a discourse, 98 with two coarse senses and 33 with many; for a "
    "collocation, 97 with coarse senses and under 70 with fine ones.",
)


def one_sense(run: Run) -> Iterator[Table]:
    groups = gather(read_semcor(run.engine.lexicon), run.limit)
    columns = ("", "groups", "one sense", "agree", "one supersense", "supersenses agree")
    rows = []
    for kind, found in groups.items():
        repeated = [senses for senses in found.values() if len(senses) > 1]
        fine = consistency([[sense.key for sense in senses] for senses in repeated])
        coarse = consistency([[sense.supersense for sense in senses] for senses in repeated])
        rows.append((kind, len(repeated), *fine, *coarse))
    yield Table("How often a word keeps its sense", columns, tuple(rows), _NOTES)


def gather(
    texts: Iterable[Labelled], limit: int | None = None
) -> dict[str, dict[Hashable, list[Sense]]]:
    """The tagged senses of ambiguous words, grouped in each of the ways that are compared."""
    kinds = (_ANYWHERE, _DISCOURSE, *map(_collocation, DISTANCES))
    groups: dict[str, dict[Hashable, list[Sense]]] = {kind: defaultdict(list) for kind in kinds}
    read = 0
    for text in texts:
        for target, gold in zip(text.document.targets, text.gold, strict=True):
            tagged = [sense for sense in target.candidates if sense.key == gold[0]]
            for kind, context in _contexts(text.document, target) if target.candidates[1:] else ():
                groups[kind][target.lemma, target.pos, context] += tagged
        if limit and (read := read + len(text.gold)) >= limit:
            break
    return groups


def consistency(groups: Sequence[Sequence[str]]) -> tuple[float | None, float | None]:
    """The percentage of groups with one label, and of uses that agree with another of the group."""
    if not groups:
        return None, None
    counts = [Counter(group) for group in groups]
    pure = sum(len(each) == 1 for each in counts) / len(counts)
    agreeing = sum(n * (n - 1) / (each.total() - 1) for each in counts for n in each.values())
    return round(100 * pure, 2), round(100 * agreeing / sum(map(len, groups)), 2)


def _contexts(document: Document, target: Target) -> Iterator[tuple[str, Hashable]]:
    yield _ANYWHERE, None
    yield _DISCOURSE, document.id
    sentence = document.sentence(target)
    for distance in DISTANCES:
        for side, place in enumerate((target.tokens[0] - distance, target.tokens[-1] + distance)):
            lemma = document.tokens[place].lemma if place in sentence else ""
            if lemma.isalpha() and lemma not in STOP_WORDS:
                yield _collocation(distance), (side, lemma)


def _collocation(distance: int) -> str:
    return "beside one content word" if distance == 1 else f"{distance} tokens from it"
