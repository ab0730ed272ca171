"""See what a word means in a sentence, and why."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wsd_tui.api import Reply, compare, disambiguate, disambiguate_many
    from wsd_tui.core.assemble import Given
    from wsd_tui.core.errors import WsdError
    from wsd_tui.evaluation import evaluate
    from wsd_tui.mining.vectorizer import SenseVectorizer

__version__ = "0.1.0"
__all__ = [
    "Given",
    "Reply",
    "SenseVectorizer",
    "WsdError",
    "compare",
    "disambiguate",
    "disambiguate_many",
    "evaluate",
]

# Imported on first use, so that the command starts at once.
_HOMES = {
    "Given": "core.assemble",
    "SenseVectorizer": "mining.vectorizer",
    "WsdError": "core.errors",
    "evaluate": "evaluation",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__
