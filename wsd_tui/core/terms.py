"""How words are matched: folding, stop words and stems."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

WORD = re.compile(r"[^\W_]+")

_STOP_WORDS = """
a an the this that these those some any each every either neither no such both all another other
i me my mine myself you your yours yourself yourselves he him his himself she her hers herself
it its itself we us our ours ourselves they them their theirs themselves one oneself
someone somebody something anyone anybody anything everyone everybody everything nobody nothing
who whom whose which what whoever whatever when where why how there here
am is are was were be been being have has had having do does did doing done
will would shall should can could may might must ought not nor
and or but if because as while whether although though unless until since than so then yet
of in on at by for with about against between among into onto through during before after
above below to from up down out off over under upon within without across along around toward
towards per via also very too just only more most much many even again ever
s t d ll re ve m n don doesn didn isn aren wasn weren hasn haven hadn wouldn couldn shouldn
e g etc especially usually
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()  # A Snowball stemmer keeps state between calls.


def fold(text: str) -> str:
    """The form under which a lexicon files a word: `Café au lait` is `cafe_au_lait`."""
    if not text.isascii():
        # One at a time, because sorting a long run of accents takes quadratic time.
        letters = "".join([unicodedata.normalize("NFKD", each) for each in text.replace("’", "'")])
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "_".join(text.casefold().split())


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """The Snowball stem of a word, after folding."""
    with _stemmer_lock:
        return str(_stemmer.stemWord(fold(word)))
