"""All that a plugin imports. These names keep their meaning while `API_VERSION` stays the same."""

from wsd_tui.core.algorithm import Algorithm, Disambiguator, Resources, lazy, scorer
from wsd_tui.core.decision import Decision
from wsd_tui.core.document import Document, Reading, Span, Target, Token
from wsd_tui.core.errors import FormatError, WsdError
from wsd_tui.core.evidence import (
    Contribution,
    Evidence,
    Example,
    Examples,
    Features,
    Match,
    Note,
    Overlap,
    Path,
    Step,
)
from wsd_tui.core.extensions import Annotator, LexiconProvider
from wsd_tui.core.lexicon import POS_NAMES, RELATIONS, Concept, Lexicon, Pos, Sense
from wsd_tui.core.options import Option
from wsd_tui.core.progress import report
from wsd_tui.core.source import Entry, Lemma, LexiconSource
from wsd_tui.core.tables import Strings, Tables, pack_strings
from wsd_tui.core.terms import STOP_WORDS, fold, stem
from wsd_tui.corpora.fetch import corpus
from wsd_tui.plugins.hooks import API_VERSION, hookimpl

__all__ = [
    "API_VERSION",
    "POS_NAMES",
    "RELATIONS",
    "STOP_WORDS",
    "Algorithm",
    "Annotator",
    "Concept",
    "Contribution",
    "Decision",
    "Disambiguator",
    "Document",
    "Entry",
    "Evidence",
    "Example",
    "Examples",
    "Features",
    "FormatError",
    "Lemma",
    "Lexicon",
    "LexiconProvider",
    "LexiconSource",
    "Match",
    "Note",
    "Option",
    "Overlap",
    "Path",
    "Pos",
    "Reading",
    "Resources",
    "Sense",
    "Span",
    "Step",
    "Strings",
    "Tables",
    "Target",
    "Token",
    "WsdError",
    "corpus",
    "fold",
    "hookimpl",
    "lazy",
    "pack_strings",
    "report",
    "scorer",
    "stem",
]
