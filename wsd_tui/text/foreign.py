"""Notices a sentence in another language, where "pan", "chat" and "gift" are not our words."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from wsd_tui.core.terms import STOP_WORDS
from wsd_tui.text import reasons
from wsd_tui.text.words import Word

# Function words of French, Spanish, Portuguese, Italian, German and Dutch, folded. Those that are
# also everyday English, such as "die" and "son", are left out. Other scripts match nothing anyway.
_FUNCTION_WORDS = """
le la les un une des du de et est sont dans sur avec pas je tu il elle nous vous ils qui que ce
el los las una del en y es esta por para yo su al se lo muy pero
o os um uma da na em nao com eu ao
gli di che non sono nel nella della sul e
der das den dem ein eine einen und ist sind nicht ich sie wir mit auf zu von auch
het een ik niet op zijn dat
"""
_FOREIGN = frozenset(_FUNCTION_WORDS.split())
# Single letters, such as "a", are function words in many languages.
_ENGLISH = frozenset(word for word in STOP_WORDS - _FOREIGN if len(word) > 1)
_LEAST = 2


def revise_foreign(
    texts: Sequence[str], words: Sequence[Word], sentence: range
) -> Iterator[tuple[int, Word]]:
    """Each word of a foreign sentence, skipped and kept out of multiwords."""
    run = slice(sentence.start, sentence.stop)
    if _is_foreign(texts[run], words[run]):
        for token, word in enumerate(words[run], sentence.start):
            if word.tag not in ("PUNCT", "SYM", "NUM"):
                skipped = word.skipped(reasons.FOREIGN, "X")
                yield token, structs.replace(skipped, spellings=(), openings=())


def _is_foreign(texts: Sequence[str], words: Sequence[Word]) -> bool:
    """Names such as "de la Hoya" and phrases such as "je ne sais quoi" leave a sentence English."""
    foreign = sum([word.form in _FOREIGN for word in words])
    if foreign < _LEAST or foreign <= 2 * sum([word.form in _ENGLISH for word in words]):
        return False
    return any(
        text.islower() and word.reason == reasons.NOT_IN_LEXICON and word.form not in _FOREIGN
        for text, word in zip(texts, words, strict=True)
    )
