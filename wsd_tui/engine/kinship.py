"""Tells a near miss between two related senses from a real difference in meaning."""

from functools import lru_cache

from wsd_tui.core.lexicon import Lexicon, Sense

_CLOSE_RELATIONS = ("verb_group", "similar_to", "also_see", "derivation", "pertainym", "attribute")
_MOST_STEPS = 3
# Nouns meet soon at the top of the taxonomy ("act", "artifact") without being alike.
_SHALLOWEST_NOUN = 6


@lru_cache(1 << 13)
def are_near(lexicon: Lexicon, one: Sense, other: Sense) -> bool:
    """Whether they are linked, share a link, or sit close together in the taxonomy."""
    links = [
        {sense.concept, *(n for _, n in lexicon.related(sense.concept, *_CLOSE_RELATIONS))}
        for sense in (one, other)
    ]
    if links[0] & links[1]:
        return True
    above = lexicon.ancestors(other.concept)
    return any(
        ancestor in (one.concept, other.concept)
        or one.pos != "n"
        or len(lexicon.ancestors(ancestor)) > _SHALLOWEST_NOUN
        for ancestor, steps in lexicon.ancestors(one.concept).items()
        if ancestor in above and steps + above[ancestor] <= _MOST_STEPS
    )
