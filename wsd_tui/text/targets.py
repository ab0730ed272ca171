"""Chooses among a sentence's words and multiwords, so that its targets never overlap."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec import structs

from wsd_tui.core.document import Reading, Target
from wsd_tui.text import reasons
from wsd_tui.text.lemmas import DOUBT, ranked
from wsd_tui.text.multiwords import Match
from wsd_tui.text.words import Word

_LIKELY = 0.5
# A doubtful multiword takes its other words out of the context, so it must be worth that.
_WORTH_MERGING = 0.2
_LEAST_FOR_HEAD = 0.05  # Any idiom can be meant literally.


def choose_targets(
    sentence: range, words: Sequence[Word], matches: Iterable[Match], marked: Collection[int]
) -> Iterator[Target]:
    """The targets in order. A marked token stays a target of its own."""
    owner: dict[int, int] = {}
    chosen: dict[int, list[Match]] = {}
    for match in sorted(matches, key=_precedence):
        tokens = match.tokens
        own = range(match.reading.first, match.reading.last + 1)
        if any(t in marked and (len(own) > 1 or t != match.head) for t in tokens):
            continue
        rivals = chosen.get(match.head)
        others = [token for token in tokens if token != match.head and token not in owner]
        needed = _WORTH_MERGING if any(words[t].options for t in others) else DOUBT
        if not rivals and not words[match.head].options:
            needed = _LIKELY if words[match.head].reason != reasons.NOT_IN_LEXICON else needed
        if match.reading.weight >= needed and all(
            owner.get(token, match.head) == match.head for token in tokens
        ):
            chosen.setdefault(match.head, []).append(match)
            owner |= dict.fromkeys(tokens, match.head)
    for token in sentence:
        if token in chosen:
            yield _multiword(token, chosen[token], words, token in marked)
        elif token not in owner and words[token].options:
            yield single(token, words[token], token in marked)


def single(token: int, word: Word, marked: bool = False) -> Target:
    readings = [option.at(token, token) for option in word.options]
    return Target.of(token, readings, marked=marked)


def parts_of(tokens: Iterable[int], words: Sequence[Word]) -> list[Target]:
    return [single(token, words[token]) for token in tokens if words[token].options]


def _precedence(match: Match) -> tuple[bool, int, float]:
    likely = match.reading.weight >= _LIKELY
    return not likely, -len(match.tokens) * likely, -match.reading.weight


def _multiword(head: int, matches: list[Match], words: Sequence[Word], marked: bool) -> Target:
    readings: list[Reading] = []
    left = 1.0  # Each reading applies only if those before it don't.
    for match in matches:
        weight = match.reading.weight * max(left, _LEAST_FOR_HEAD)
        if not readings or weight >= DOUBT:
            readings.append(structs.replace(match.reading, weight=weight))
            left -= weight
    share = max(left, _LEAST_FOR_HEAD)
    own = [option.at(head, head, share=share) for option in words[head].options]
    readings = ranked([*readings, *own])
    tokens = sorted({token for match in matches for token in match.tokens})
    particles = {match.reading.particle for match in matches}
    parts = parts_of((token for token in tokens if token not in particles), words)
    return Target.of(head, readings, () if marked else parts, marked=marked)
