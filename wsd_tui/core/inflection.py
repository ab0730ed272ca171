"""English regular endings, undone."""

from collections.abc import Iterator

from wsd_tui.core.lexicon import Pos

_PLURALS = [("ies", "y"), ("s", ""), ("es", "")]
_ENDINGS: dict[Pos, list[tuple[str, str]]] = {
    "n": [*_PLURALS, ("men", "man"), ("ves", "f")],
    "v": [*_PLURALS, ("ied", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "a": [("ier", "y"), ("iest", "y"), ("er", "e"), ("est", "e"), ("er", ""), ("est", "")],
    "r": [],
}
_VOWELS = frozenset("aeiouy")
# Words that the rules, or WordNet's list of irregular forms, take for forms of the wrong verb.
FALSE_FORMS = frozenset(
    [
        *(("singing", "singe"), ("singed", "sing"), ("swinging", "swinge"), ("swinged", "swing")),
        *(("dying", "dye"), ("putted", "put")),
    ]
)


def regular_bases(word: str, pos: Pos) -> Iterator[str]:
    """What a word would be without its ending. The lexicon decides which of them exist."""
    for ending, replacement in _ENDINGS[pos]:
        root = word.removesuffix(ending)
        if root == word or len(root + replacement) < 2:
            continue
        if ending == "s" and root.endswith("s"):  # "boss" is no plural of "bos"
            continue
        if ending == "es" and not root.endswith(("s", "x", "z", "ch", "sh", "o")):
            continue
        if ending in ("ed", "ing", "er", "est"):
            if _VOWELS.isdisjoint(root):  # "bed" and "thing" have no ending
                continue
            if not replacement and root[-1] == root[-2] and root[-1] not in _VOWELS:
                yield root[:-1]
            if not replacement and _would_double(root):  # "tap" gives "tapped", not "taped"
                continue
        yield root + replacement


def unchanging_start(lemma: str) -> str:
    """What every regular form of a lemma starts with. "woman" to "women" changes the most."""
    return lemma[: max(1, len(lemma) - 2)]


def _would_double(root: str) -> bool:
    """Whether a root is one syllable that ends in one vowel and one consonant."""
    vowels = [index for index, letter in enumerate(root) if letter in _VOWELS]
    return vowels == [len(root) - 2] and root[-1] not in "wxs"
