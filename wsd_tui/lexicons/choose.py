"""Opens the lexicon that a user names: `NAME`, `NAME:ARGUMENT` or a path, joined by `+`."""

import os.path
from collections.abc import Mapping
from functools import partial
from pathlib import PurePath

from msgspec import structs

from wsd_tui.core.errors import FormatError, WsdError, unknown
from wsd_tui.core.extensions import LexiconProvider
from wsd_tui.core.lexicon import Lexicon
from wsd_tui.lexicons.counts import with_counts
from wsd_tui.lexicons.private import digest, private_cache
from wsd_tui.lexicons.store import CompiledLexicon
from wsd_tui.lexicons.wordnet import WORDNET
from wsd_tui.storage.cache import disk_cache

Providers = Mapping[str, LexiconProvider]
Layer = tuple[str, str]  # a provider's name, and its argument

_MOST_PLUS_SIGNS = 16


def open_lexicon(spec: str, providers: Providers) -> CompiledLexicon:
    layers = read_layers(spec, providers)
    # All are opened first, so that a mistake in the last is reported before any download.
    sources = [providers[name].open(argument) for name, argument in layers]
    lexicon: CompiledLexicon | None = None
    origin, public = "", True
    for (name, argument), source in zip(layers, sources, strict=True):
        origin += f"+{name}:{_existing(argument) or argument}"
        public = public and source.public
        above = source.entries_above
        read = partial(above, lexicon) if above and lexicon else source.entries
        lexicon = CompiledLexicon(
            structs.replace(source, entries=lambda read=read: with_counts(read())),
            lexicon,
            cache=disk_cache if public else partial(private_cache, origin),
        )
    assert lexicon is not None
    return lexicon


def edition_of(lexicon: Lexicon) -> str | None:
    """A short mark that changes whenever a lexicon does. The default one needs none."""
    if isinstance(lexicon, CompiledLexicon) and lexicon.name != WORDNET.name:
        return digest(lexicon.fingerprint)
    return None


def read_layers(spec: str, providers: Providers) -> list[Layer]:
    """A file's name may itself hold `+` or `:`, so what exists decides where a layer ends."""
    if spec.count("+") > _MOST_PLUS_SIGNS:
        raise WsdError(f"A lexicon's name can hold at most {_MOST_PLUS_SIGNS} plus signs.")
    pieces, layers = spec.split("+"), []
    while pieces:
        joined = ["+".join(pieces[:count]) for count in range(len(pieces), 0, -1)]
        text = next((each for each in joined if _is_certain(each, providers)), pieces[0])
        pieces = pieces[text.count("+") + 1 :]
        while pieces[:1] == [""] and ":" in text:  # A version may end in one, as 2025+ does.
            text += "+" + pieces.pop(0)
        layers.append(_layer(text, providers))
    if len(set(layers)) < len(layers):
        raise WsdError(f"'{spec}' names the same lexicon twice.")
    return layers


def _is_certain(text: str, providers: Providers) -> bool:
    name, _, argument = text.partition(":")
    return bool(text in providers or _existing(text) or (name in providers and _existing(argument)))


def _layer(text: str, providers: Providers) -> Layer:
    # A registered name wins, so a folder that happens to be called `wordnet` is never read.
    if text not in providers and (path := _existing(text)):
        for provider in providers.values():
            if text.lower().endswith(provider.suffixes):
                return provider.name, text
        if text.lower().endswith((".xml", ".xml.gz", ".xml.xz")):
            raise FormatError(text, None, "to read a WN-LMF wordnet, install the plugin wsd-wn")
        return "princeton" if os.path.isdir(path) else "glossary", text  # noqa: PTH112
    name, _, argument = text.partition(":")
    if name.lower() in providers:
        return name.lower(), argument
    given = PurePath(text)
    if given.drive or (not argument and (given.suffix[1:2].isalpha() or given.name != text)):
        raise FormatError(text, None, "there is no such file or folder")
    raise unknown("lexicon", name, providers)


def _existing(text: str) -> str | None:
    """Unlike pathlib's, these functions take any text without raising."""
    path = os.path.expanduser(text)  # noqa: PTH111
    return os.path.realpath(path) if os.path.exists(path) else None  # noqa: PTH110
