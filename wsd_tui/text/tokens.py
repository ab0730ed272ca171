"""Splits text into tokens and sentences, as ranges of the text itself."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from wsd_tui.core.document import Span
from wsd_tui.core.terms import STOP_WORDS

HYPHENS = "-‐‑_"
LONGEST_WORD = 80

# A title stands before what it qualifies, so its full stop never ends a sentence.
_TITLES = "Mr|Mrs|Ms|Dr|Prof|Rev|Gen|Sen|Gov|Capt|Lt|Col|Sgt|St|Mt|mr|mrs|dr|vs|cf|approx"
_SHORTENED = (
    "etc|(?<=et\\ )al|Inc|Ltd|Corp|Co|Jr|Sr|Ave|Dept|Ph\\.D|Jan|Feb|Apr|Aug|Sept|Oct|Nov|Dec"
)
_BEFORE_NUMBER = "[Nn]o|[Ff]ig|[Vv]ol|pp?"
# `\w` leaves out combining accents, soft hyphens and the vowel signs of Indian scripts.
_MARKS = "\u00ad\u0300-\u036f\u0900-\u0963\u0966-\u0dff\u1ab0-\u1aff\u1dc0-\u1dff\ufe20-\ufe2f"
_LETTERS = rf"[^\W_]++(?:[{_MARKS}]++[^\W_]*+)*+"
_ADDRESS = r"""
    (?:[a-z]{2,8}://|www\.) [^\s<>"“”]* [^\s<>"“”'’.,;:!?)\]]
  | \w[\w.+-]{0,63}+ @ [\w-]{1,63}+ (?:\.[\w-]++)++
  | (?:[\w-]{1,63}+\.){1,4} (?:com|org|net|edu|gov|io|txt|pdf|csv|json|html|py)\b (?:/[\w/-]*+)?
  | (?<![\w/]) ~?(?:/\w[\w-]*+(?:\.\w++)*+){2,}+
  | (?<!\w) @\w++
"""
ADDRESS = re.compile(_ADDRESS, re.VERBOSE)
_TOKEN = re.compile(
    rf"""
    (?P<plain> [A-Za-z]++ (?![^\s,;!?)"”]) )
  | {_ADDRESS}
  | (?:[A-Za-z]\.){{2,8}}+ (?!\w) | (?:{_TITLES}|{_SHORTENED})\. | (?:{_BEFORE_NUMBER})\.(?=\ ?\d)
  | [A-HJ-Z]\.(?=\ [A-Z])
  | \d++ (?:[.,:/]\d++)++ [^\W_]*+
  | (?P<word> {_LETTERS} (?:(?:[{HYPHENS}'’]|(?<=[A-Z])&(?=[A-Z])){_LETTERS})*+ )
  | (?<=[\w.]) ['’][sS]\b | (?<!\w) ['’] (?:n['’] | (?:[Tt]is|[Tt]was|em)\b)
  | \.{{2,}}+ | -{{2,}}+ | [!?]++ | [^\s\u200b-\u200d\ufeff\ufe0f]
    """,
    re.VERBOSE,
)
_CLITIC = re.compile(r"(?:n['’]t|['’](?:s|re|ve|ll|d|m))$", re.IGNORECASE)
_HYPHEN = re.compile(f"[{HYPHENS}]")
_NEGATED = "do does did is are was were has have had could would should ca wo"
# Two words typed as one, and the length of the first.
_FUSED = {f"{verb}nt": len(verb) for verb in _NEGATED.split()} | {
    "cannot": 3, "im": 1, "ive": 1, "youre": 3, "theyre": 4, "thats": 4, "whats": 4,
}  # fmt: skip
# Spoken forms that the tagger hardly knows, each with a word that behaves as it does.
_SPOKEN = {
    "ain't": "is", "aint": "is", "'tis": "is", "'twas": "was", "'n'": "and", "'em": "them",
    "gonna": "to", "gotta": "must", "wanna": "would",
}  # fmt: skip
_NEVER_LAST = re.compile(rf"(?:{_TITLES}|e\.g|i\.e)\.")
_STOPS = frozenset(".!?…。")
_CLOSERS = frozenset("\"'”’)]»")
_WRAPPED_LINE = 60  # A line this long was probably broken to fit a page.


def token_spans(text: str, is_word: Callable[[str], bool], cuts: Sequence[int] = ()) -> list[Span]:
    """A hyphenated word stays whole if `is_word` accepts it. No token runs across a cut."""
    spans: list[Span] = []
    for start, end in pairwise([0, *cuts, len(text)]):
        for match in _TOKEN.finditer(text, start, end):
            word = match[0]
            if match.lastgroup and (fused := _FUSED.get(word.lower())):
                spans += pairwise([match.start(), match.start() + fused, match.end()])
            elif match.lastgroup == "word" and not word.isalnum() and not _spoken(word):
                spans += _pieces(text, *match.span(), is_word)
            else:
                spans.append(match.span())
    return spans


def as_read(token: str) -> str:
    """The spelling by which a token is tagged and looked up."""
    if len(token) > 3 * LONGEST_WORD:  # Its ends tell what it is, and caches must stay small.
        return token[: 2 * LONGEST_WORD] + token[-LONGEST_WORD:]
    return _spoken(token) or token


def _spoken(token: str) -> str | None:
    return _SPOKEN.get(token.lower().replace("’", "'"))


def _pieces(text: str, start: int, end: int, is_word: Callable[[str], bool]) -> Iterator[Span]:
    edges = [end]
    while clitic := _CLITIC.search(text, max(start + 1, edges[-1] - 3), edges[-1]):
        edges.append(clitic.start())
    hyphens = list(_HYPHEN.finditer(text, start, edges[-1]))
    if hyphens and (edges[-1] - start > LONGEST_WORD or not is_word(text[start : edges[-1]])):
        edges += [edge for hyphen in hyphens for edge in hyphen.span()]
    return pairwise(sorted({start, *edges}))


def sentence_ranges(text: str, spans: Sequence[Span]) -> list[range]:
    """The tokens of each sentence."""
    starts, stop = [0], ""
    for index, ((start, end), (following, following_end)) in enumerate(pairwise(spans), 1):
        last = text[end - 1]
        if last in _STOPS:
            stop = text[start:end]
        elif last not in _CLOSERS:
            stop = ""
        gap = text[end:following]
        if not stop and gap in ("", " "):
            continue
        after = text[following:following_end]
        if (stop and _stops(stop, last, gap, after)) or _breaks(text, start, end, gap, after):
            starts.append(index)
        if gap:
            stop = ""
    return [range(*pair) for pair in pairwise([*starts, len(spans)])] if spans else []


def _stops(stop: str, last: str, gap: str, after: str) -> bool:
    """Whether a full stop or its like, perhaps inside quotes, ends the sentence."""
    if not gap:
        return stop in _STOPS and last == stop and after.istitle()
    if stop[0].isalpha():  # an abbreviation
        opens = after.istitle() and after.lower() in STOP_WORDS
        return opens and not _NEVER_LAST.fullmatch(stop)
    trails_on = stop.startswith(("..", "…")) or (last in _CLOSERS and stop != ".")
    return not (trails_on and after[0].islower())


def _breaks(text: str, start: int, end: int, gap: str, after: str) -> bool:
    """Whether the layout ends the sentence: a blank line, a heading or an item in a list."""
    breaks = len(f"{gap}.".splitlines()) - 1
    if breaks != 1:
        return breaks > 1
    if after in ("-", "*", "•"):
        return True
    short = end < _WRAPPED_LINE or "\n" in text[end - _WRAPPED_LINE : end]
    unfinished = text[start:end] in STOP_WORDS or text[start:end] == ","
    return short and not unfinished and not after[0].islower()
