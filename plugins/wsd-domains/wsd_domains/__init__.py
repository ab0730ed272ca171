"""Nearby words vote for the senses that share a topic with them, such as music or law."""

from collections.abc import Iterator
from functools import lru_cache

from wsd_tui.plugin_api import (
    Algorithm,
    Contribution,
    Document,
    Features,
    Lexicon,
    Option,
    Sense,
    Target,
    hookimpl,
    scorer,
)

WSD_API = 1


@lru_cache(maxsize=10_000)
def topics(concept: int, lexicon: Lexicon) -> set[int]:
    """The topics that a concept, or anything above it, is filed under or is itself."""
    found: set[int] = set()
    for above in lexicon.ancestors(concept):
        found.update(topic for _, topic in lexicon.related(above, "topic_domain"))
    if lexicon.related(concept, "in_topic_domain"):
        found.add(concept)
    return found


def votes(
    sense: Sense, voters: list[Target], document: Document, lexicon: Lexicon
) -> Iterator[Contribution]:
    """Each word has one vote, shared among its senses by how common they are."""
    for word in voters:
        total = sum(other.count + 1 for other in word.candidates)
        for other in word.candidates:
            if shared := topics(sense.concept, lexicon) & topics(other.concept, lexicon):
                topic = lexicon.concept(min(shared)).words[0]
                weight = (other.count + 1) / total
                yield Contribution(f"{topic}: {other.name}", weight, document.span(word))


def score(
    target: Target, document: Document, lexicon: Lexicon, window: int
) -> tuple[list[float], list[Features]]:
    voters = [word for word in document.neighbours(target, window) if word.lemma != target.lemma]
    evidence = [
        Features(tuple(votes(sense, voters, document, lexicon)), "votes", sense=sense.key)
        for sense in target.candidates
    ]
    scores = [record.total for record in evidence]
    return scores, [record for record in evidence if record.contributions]


@hookimpl
def register_algorithms() -> Iterator[Algorithm]:
    yield Algorithm(
        name="domains",
        description="Nearby words vote for the senses that share a WordNet topic with them.",
        factory=scorer(score),
        options=(Option("window", 10, "Words on each side that vote.", minimum=1, maximum=100),),
        additive=True,
    )
