"""The built-in lexicons, declared as a plugin declares its own."""

from wsd_tui.core.errors import WsdError
from wsd_tui.core.extensions import LexiconProvider
from wsd_tui.core.source import LexiconSource
from wsd_tui.corpora.table import TABLE_SUFFIXES
from wsd_tui.lexicons.glossary import open_glossary
from wsd_tui.lexicons.glossary_file import JSON_SUFFIXES
from wsd_tui.lexicons.wordnet import OPEN_ENGLISH, WORDNET, WORDNET_31, open_princeton


def _fixed(name: str, description: str, source: LexiconSource) -> LexiconProvider:
    def open_source(argument: str) -> LexiconSource:
        if argument:
            raise WsdError(f"Nothing follows '{name}:'. To add a file, write {name}+{argument}.")
        return source

    return LexiconProvider(name=name, description=description, open=open_source)


PROVIDERS = (
    _fixed("wordnet", "Princeton WordNet 3.0", WORDNET),
    _fixed("wordnet31", "Princeton WordNet 3.1", WORDNET_31),
    _fixed("oewn", "Open English WordNet 2021", OPEN_ENGLISH),
    _fixed(
        "wordnet2021", "Open English WordNet 2021, by the name that NLTK gives it", OPEN_ENGLISH
    ),
    LexiconProvider(
        name="glossary",
        description="Your own words and definitions, from a CSV, TSV or JSON file",
        open=open_glossary,
        suffixes=(*TABLE_SUFFIXES, *JSON_SUFFIXES),
    ),
    LexiconProvider(
        name="princeton",
        description="Any wordnet in Princeton's database format, from a folder or a zip file",
        open=open_princeton,
        suffixes=(".zip",),
    ),
)
