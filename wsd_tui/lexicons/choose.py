"""Opens the lexicon that a user names."""

from collections.abc import Mapping

from wsd_tui.core.errors import unknown
from wsd_tui.core.extensions import LexiconProvider
from wsd_tui.lexicons.store import CompiledLexicon


def open_lexicon(spec: str, providers: Mapping[str, LexiconProvider]) -> CompiledLexicon:
    name, _, argument = spec.partition(":")
    if name not in providers:
        raise unknown("lexicon", name, providers)
    return CompiledLexicon(providers[name].open(argument))
