"""What the lesk, similarity and graph families share. This file holds only their options."""

from wsd_tui.core.options import Option

GLOSS_PARTS = ("synonyms", "definition", "examples")


def prior_option(default: bool = False) -> Option:
    return Option("prior", default, "Mix in how frequent each sense is.")


def window_options(window: int, scope: str = "sentence") -> tuple[Option, ...]:
    return (
        Option("window", window, "How many content words to read on each side.", (), 1, 50),
        Option("scope", scope, "Where the window stops.", ("sentence", "text")),
    )


def gloss_options(parts: tuple[str, ...] = GLOSS_PARTS) -> tuple[Option, ...]:
    return (
        Option("gloss", parts, "The parts of an entry that make up its gloss.", GLOSS_PARTS),
        Option("stemming", True, "Match words by their stems."),
        Option("stop-words", True, "Leave out words such as 'the' and 'of'."),
    )
