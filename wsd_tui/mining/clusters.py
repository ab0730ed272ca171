"""Senses found without an inventory, as a lexicographer finds them (Morariu et al., 3.1).

Gather a word's lines, divide them into clusters, say what each cluster's lines have in common,
and write that down as a dictionary entry.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import log
from unicodedata import normalize

import numpy as np

from wsd_tui.core.errors import WsdError
from wsd_tui.core.examples import ExampleSet
from wsd_tui.core.inflection import regular_bases, unchanging_start
from wsd_tui.core.tables import Strings
from wsd_tui.core.terms import STOP_WORDS, WORD, fold, stem
from wsd_tui.corpora.unlabelled import Record
from wsd_tui.mining.concordance import LIMIT, Concordance, Group, Likeness, Occurrence
from wsd_tui.mining.contexts import words_around
from wsd_tui.mining.division import Divider
from wsd_tui.mining.kwic import counted, places

MOST_LINES, FEWEST_LINES = 20_000, 4
TELLING_WORDS = 8
_NAMES = {"encoder": "the encoder", "words": "shared words"}
_NAMING_REACH = 15  # words on each side


def cluster_concordance(
    word: str,
    records: Iterable[Record],
    *,
    clusters: int | None = None,
    by: Likeness = "encoder",
    limit: int | None = LIMIT,
    origin: str = "in your text",
) -> Concordance:
    """Each cluster lists its most typical lines first."""
    lines = list(islice(find_lines(word, counted(records)), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        lines, origin = lines[:MOST_LINES], f"(the first) {origin}"
    if len(lines) < (needed := max(FEWEST_LINES, clusters or 0)):
        raise WsdError(f"Clustering needs {needed} lines with '{word}', and found {len(lines)}.")
    members = Divider(lines, by).divide(clusters)
    groups = [
        Group(
            f"cluster {number}",
            None,
            ", ".join(words) or "no word stands out",
            len(rows),
            tuple(lines[row] for row in rows[:limit]),
        )
        for number, (rows, words) in enumerate(
            zip(members, telling_words(lines, members), strict=True), 1
        )
    ]
    return Concordance(word, f"{origin}, clustered by {_NAMES[by]}", tuple(groups))


def corpus_records(examples: ExampleSet) -> Iterator[Record]:
    """A tagged corpus's texts, without its tags."""
    tables, sentences = examples.tables, Strings(examples.tables, "sentence.text")
    edges = np.searchsorted(tables["sentence.tokens"], tables["document.tokens"]).tolist()
    for name, first, stop in zip(examples.documents, edges, edges[1:], strict=False):
        text = "\n".join(sentences[number] for number in range(first, stop))
        yield Record(name, 1, name, text, verbatim=True)


def find_lines(word: str, records: Iterable[Record]) -> Iterator[Occurrence]:
    """Matches the word and its regular inflections, as no lexicon is asked."""
    wanted = WORD.findall(fold(word))
    if not wanted:
        raise WsdError(f"'{word}' has no letters or digits to look for.")

    @lru_cache(1 << 16)
    def bases(text: str) -> frozenset[str]:
        form = fold(text)
        return frozenset([form, *regular_bases(form, "n"), *regular_bases(form, "v")])

    for record in records:
        text = normalize("NFC", record.text())  # A loose accent would end a word.
        if unchanging_start(wanted[0]) not in fold(text):
            continue
        tokens = list(WORD.finditer(text))
        runs = (
            tokens[n : n + len(wanted)] for n, t in enumerate(tokens) if wanted[0] in bases(t[0])
        )
        spans = [
            (run[0].start(), run[-1].end())
            for run in runs
            if len(run) == len(wanted)
            and all(part in bases(token[0]) for part, token in zip(wanted, run, strict=True))
        ]
        for span, place in zip(spans, places(record, text, spans), strict=True):
            yield Occurrence.at(text, *span, place)


def telling_words(lines: Sequence[Occurrence], members: Sequence[Sequence[int]]) -> list[list[str]]:
    """The words that a cluster's lines hold more often than the rest, by log-likelihood ratio."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    held = [Counter[str]() for _ in members]
    for counts, rows in zip(held, members, strict=True):
        for row in rows:
            near = (w for side in words_around(lines[row]) for w in side[:_NAMING_REACH])
            words = {stem(w): w for w in near if w not in STOP_WORDS and w.isalpha() and len(w) > 2}
            words.pop(stem(lines[row].word), None)
            counts.update(list(words))
            for root, word in words.items():
                spellings[root][word] += 1
    overall = sum(held, Counter[str]())
    named = []
    for counts, rows in zip(held, members, strict=True):
        ratios = {
            root: _likelihood_ratio(count, len(rows), overall[root], len(lines))
            for root, count in counts.items()
            if count * len(lines) > overall[root] * len(rows) or len(members) == 1
        }
        best = sorted(ratios, key=lambda root: (-ratios[root], -counts[root], root))
        named.append([spellings[root].most_common(1)[0][0] for root in best[:TELLING_WORDS]])
    return named


def _likelihood_ratio(inside: int, size: int, overall: int, total: int) -> float:
    """Dunning's statistic, halved, for a word in `inside` of `size` lines and `overall` of all."""

    def fit(hits: int, trials: int) -> float:
        return sum(count * log(count / trials) for count in (hits, trials - hits) if count)

    return fit(inside, size) + fit(overall - inside, total - size) - fit(overall, total)
