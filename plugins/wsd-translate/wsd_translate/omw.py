"""Reads the Open Multilingual Wordnet 1.4, whose rows name WordNet 3.0's synsets by offset."""

from collections.abc import Iterator
from importlib.resources.abc import Traversable

from wsd_tui.plugin_api import Tables, WsdError, corpus, pack_strings

_TABLE = """
als sq Albanian, arb ar Arabic, bul bg Bulgarian, cat ca Catalan, cmn zh Chinese, dan da Danish,
ell el Greek, eus eu Basque, fin fi Finnish, fra fr French, glg gl Galician, heb he Hebrew,
hrv hr Croatian, ind id Indonesian, isl is Icelandic, ita it Italian, jpn ja Japanese,
lit lt Lithuanian, nld nl Dutch, nno nn Nynorsk, nob nb Norwegian, pol pl Polish,
por pt Portuguese, ron ro Romanian, slk sk Slovak, slv sl Slovene, spa es Spanish,
swe sv Swedish, tha th Thai, zsm ms Malay
"""
LANGUAGES = {code: (short, name) for code, short, name in map(str.split, _TABLE.split(","))}
_POS_OF_DIGIT = dict(zip("12345", "nvara", strict=True))
_MOST_WORDS = 8


def language_code(given: str) -> str:
    for code, (short, name) in LANGUAGES.items():
        if given.lower() in (code, short, name.lower()):
            return code
    names = ", ".join(sorted(name for _, name in LANGUAGES.values()))
    raise WsdError(f"there are no translations into '{given}'. Choose from: {names}.")


def compile_language(code: str) -> Tables:
    """Each WordNet 3.0 sense key that has a translation, and the words of that translation."""
    words: dict[str, dict[str, None]] = {}
    for project in sorted(corpus("omw-1.4").iterdir(), key=lambda folder: folder.name):
        if project.is_dir() and (file := project / f"wn-data-{code}.tab").is_file():
            for synset, word in _lemmas(file, code):
                words.setdefault(synset, {})[word] = None
    if not words:
        raise WsdError(f"this copy of the Open Multilingual Wordnet has no {LANGUAGES[code][1]}")
    translated = {}
    for line in (corpus("wordnet") / "index.sense").read_text("utf-8").splitlines():
        key, offset, *_ = line.split()
        if found := words.get(f"{offset}-{_POS_OF_DIGIT[key.rpartition('%')[2][0]]}"):
            more = f" and {len(found) - _MOST_WORDS} more" * (len(found) > _MOST_WORDS)
            translated[key] = ", ".join(list(found)[:_MOST_WORDS]) + more
    return {
        **pack_strings("key", translated, searchable=True),
        **pack_strings("words", translated.values()),
    }


def _lemmas(file: Traversable, code: str) -> Iterator[tuple[str, str]]:
    for line in file.read_text("utf-8").split("\n"):
        synset, *fields = line.split("\t")
        # Other rows hold definitions, examples and roots. GAP! marks a meaning with no word.
        if len(fields) > 1 and fields[0] in ("lemma", f"{code}:lemma") and "GAP!" not in fields[1]:
            word = fields[1].replace("_", " ")
            if word := " ".join((word.replace("+", "") if code == "cmn" else word).split()):
                yield synset.replace("-s", "-a"), word
